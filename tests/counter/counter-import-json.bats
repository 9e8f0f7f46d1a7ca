#!/usr/bin/env bats
# counter-import on the tools that write JSON.
# shellcheck disable=SC2154,SC2016

load ../helpers
load counter
load import

@test "hyperfine: each time is a run, exactly, and parameters are labels" {
    sample_rows hyperfine-1.20-scan.json 1,2p | is \
        'mode|size|name|counter|unit|value fast|2|./load 2 fast|time|ns|1682900.0000000002'
    sample_rows hyperfine-clash.json 1p | is 'param_count|param_name|name|counter|unit|value'
    each_imports <<'END'
{"results": [{"times": [1234567.123456789012, 2.5e-27, 3.5E-27], "command": "a"}]} => a|time|ns|1234567123456789.012 a|time|ns|0.000000000000000002 a|time|ns|0.000000000000000004
{"results": [{"command": "a", "times": [1], "parameters": {"Thread": 4, "x": ""}}, {"command": "a", "times": [2], "parameters": null}]} => 4|a|time|ns|1000000000 |a|time|ns|2000000000
END
    given '{"results": [\n{"command": "a", "times": [1, 2, 3], "exit_codes": [0.0, 1, null]}]}'
    warns '-:2 and 1 more: a run failed' rows <in
    same "$output" 'a|time|ns|1000000000 a|time|ns| a|time|ns|'
}

@test "hyperfine: one command may have more runs than a record has room for" {
    padding=$(repeat " " 1000)
    { printf '{"results": [{"command": "a", "times": [1' && repeat ",$padding 1" 70000 && echo ']}]}'; } >in
    counter-import in | wc -l | is 70002
}

@test "a result that is malformed is named, and can be skipped" {
    each_is_refused <<'END'
{"results": [\n{"command": "a"}]} => in:2: the result has no 'times'
{"results": [{"command": "a", "times": [1], "exit_codes": [0, 0]}]} => not as many exit codes as times
{"results": [{"command": "a", "times": [1e11]}]} => limit of 2\^64
{"results": [{"command": "a\\u0000", "times": [1]}]} => holds a NUL
{"results": [{"command": "a", "times": []}]} => have no run
{"results": [{"command": "a", "times": [1], "parameters": {"n": "1", "N": "2"}}]} => two columns are named 'n'
{"results": [{"command": "a",\n"times": ["1"]}]} => in:2: expected a number
{"machine_info": {}, "benchmarks": [{"fullname": "a", "stats": {"min": 1}}]} => no 'mean'
{"machine_info": {}, "benchmarks": [{"fullname": "a", "stats": {"mean": "1"}}]} => expected a number
{"benchmarks": [{"name": "a", "real_time": 1, "cpu_time": 1, "time_unit": "days"}]} => time_unit is not known
END
    given '{"results": [{"command": "a"}, {"command": "b", "times": [1]}]}'
    rows -q --skip-bad <in | is 'b|time|ns|1000000000'
}

@test "cut JSON is an error, and joined documents must be one tool's" {
    for file in hyperfine-1.15.json gbench.json jmh.json pytest.json; do
        head -n -3 "$TOOLS/$file" >in
        fails 'in:[0-9]+: the JSON is cut short' counter-import --skip-bad in
        counter-import -l a=b "$TOOLS/$file" "$TOOLS/$file" >expected
        cat "$TOOLS/$file" "$TOOLS/$file" | counter-import -l a=b | cmp - expected
    done
    cat "$TOOLS"/{hyperfine-1.15,gbench}.json >in
    fails "the document that ends here has no '" counter-import in
}

@test "gbench: repetitions are runs, with the benchmark's own counters" {
    sample_rows gbench.json 2,5p | is 'BM_Sum/64|real_time|ns|18.831645952812543 BM_Sum/64|cpu_time|ns|18.766791433485967 BM_Sum/64|Passes||3 BM_Sum/64|bytes_per_second|bytes/s|13641117124.753357'
    warns '^$' counter-import "$TOOLS/gbench.json"
    grep -c real_time <<<"$output" | is 12
    sample_rows gbench-error.json 2,3p | is 'BM_Open|real_time|ns| BM_Open|cpu_time|ns|'
    times='"real_time": 1.5, "cpu_time": 2e-3, "time_unit": "ms"'
    each_imports <<END
{"benchmarks": [{"name": "a", "skipped": true, $times}, {"name": "b", "skipped": false, "threads": 1, "new": 2, $times, "x": NaN, "label": "7", "threads": 4, "cpu_time": 5, "items_per_second": -Infinity}]} => b|real_time|ns|1500000 b|cpu_time|ns|2000 b|x|| b|threads||4 b|cpu_time||5 b|items_per_second|items/s|
{"benchmarks": [{"Passes": 3, "name": "a", $times, "iterations": 9}]} => a|real_time|ns|1500000 a|cpu_time|ns|2000 a|Passes||3
END
    given "{\"benchmarks\": [{\"name\": \"a\", $times}, {\"name\": \"b_mean\", \"run_type\": \"aggregate\", $times}]}"
    warns 'left out a benchmark that has only aggregates' counter-import in
}

@test "jmh: a fork's mean is a run, and the modes stay apart" {
    sample_rows jmh.json '2,$p' | is '100|demo.Lists.sort|speed|ops/s|410583.333333333333333333 100|demo.Lists.sort|speed|ops/s|399500 100|demo.Lists.sort|time|ns|2430 100|demo.Lists.sort|time|ns|2540 100|demo.Lists.sort|sample_time|ns|2700 100|demo.Lists.sort|shot_time|ns|183000 100|demo.Lists.sort|shot_time|ns|205100 |demo.Lists.empty|time|ns|0.31234567890123456 |demo.Lists.empty|time|ns|0.32'
}

# in_jmh: makes a document of each line, MODE UNIT MEMBERS => EXPECTED.
in_jmh() {
    sed -E 's/^(\S+) (\S+) (.*) => /[{"benchmark": "a", "mode": "\1", "primaryMetric": {"scoreUnit": "\2", \3}}] => /'
}

@test "jmh: all its units are converted, and a mean is rounded only once" {
    in_jmh <<'END' | each_imports
thrpt ops/ns "score": 1.5 => a|speed|ops/s|1500000000
thrpt ops/min "score": 100 => a|speed|ops/s|1.666666666666666667
thrpt ops/day "score": 43200, "rawData": [[]] => a|speed|ops/s|0.5
ss hr/op "score": 0.5 => a|shot_time|ns|1800000000000
avgt min/op "score": 1.0E-29 => a|time|ns|0.000000000000000001
avgt ns/op "rawData": [[4E-19, 4E-19, 1.4E-18], ["NaN", 1], [-1]] => a|time|ns|0.000000000000000001 a|time|ns| a|time|ns|-1
END
    in_jmh <<'END' | each_is_refused
avgt ops/s "score": 1 => the mode or its scoreUnit is not known
avgt weeks/op "score": 1 => is not known
best s/op "score": 1 => is not known
avgt s/op "scoreError": 1 => neither 'rawData' nor 'score'
avgt day/op "score": 1e9 => limit of 2\^64
END
}

@test "pytest: a file is one run of each test, with or without its rounds" {
    sample_rows pytest.json '2p; $p' | is \
        'test_text.py::test_join[10]|time|ns|838.7499974560342 test_text.py::TestCase::test_upper|time|ns|31.813333407626485'
    sample_rows pytest-saved.json '$=' | is 4
}

@test "a score may be null or NaN, bare or in quotes, but nothing else that is no number" {
    start='[{"benchmark":"a","mode":"avgt","primaryMetric":{"scoreUnit":"ns/op","score":'
    for score in null NaN '"NaN"'; do
        rows <<<"$start$score}}]" | is 'a|time|ns|'
    done
    for score in true '"soon"' '"1"'; do
        given "$start$score}}]"
        fails 'in:1: expected a number' counter-import in
    done
    given '{"context": {"num_cpus": 2}, "other": [1, '
    fails 'in:1: ' counter-import in
}
