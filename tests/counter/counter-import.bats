#!/usr/bin/env bats
# counter-import: its table, its labels, and how it tells the form of an input.
# shellcheck disable=SC2154

load ../helpers
load counter
load import

@test "the real hyperfine is read, with its parameters and its failures" {
    command -v hyperfine || skip "hyperfine is not installed"
    hyperfine -N -i -r 3 -L Code 0,3 --export-json runs.json 'sh -c "exit {Code}"' &>log
    warns 'a run failed' counter-import -l host=a runs.json
    counter-merge <<<"$output" >merged
    cut -f 1-7 merged | tr '\t' '|' | is 'code|host|name|counter|unit|count|missing
0|a|sh -c "exit 0"|time|ns|3|0
3|a|sh -c "exit 3"|time|ns|0|3'
    sum=$(python3 -c 'import decimal, json
times = json.load(open("runs.json"), parse_float=decimal.Decimal)["results"][0]["times"]
print(format((sum(times) * 10**9).normalize(), "f"))')
    sed -n 2p merged | cut -f 8 | is "$sum"
}

@test "the real GNU time is read" {
    [[ -x /usr/bin/time ]] || skip "GNU time is not installed"
    /usr/bin/time -v sleep 0.05 2>log
    run -1 /usr/bin/time -v -a -o log false
    # shellcheck disable=SC2016
    run -137 /usr/bin/time -v -a -o log sh -c 'kill -9 $$'
    warns 'log:[0-9]+ and 1 more: a run failed' counter-import log
    sed -n 2p <<<"$output" | cut -f 4 | is_over 49000000
    cut -f 4 <<<"$output" | grep -c '^$' | is 8
}

@test "the real perf stat is read, in all its forms" {
    perf stat -x, -e page-faults true 2>&1 | has '^[0-9]*,,page-faults' ||
        skip "perf is not installed, or may not count here"
    for option in '-x,' --no-big-num; do
        for _ in 1 2 3; do perf stat "$option" -o "runs$option" --append -e page-faults true; done
        counter-import "runs$option" | grep -c 'page-faults.*[1-9]' | is 3
    done
}

@test "the runs of perf and MMTk merge to what counter-merge gives" {
    for file in perf/{append.csv,default.json,perthread-interval.csv,report.txt} mmtk.log; do
        counter-merge -q "$SAMPLES/$file" >expected
        counter-import -q <"$SAMPLES/$file" | counter-merge | cmp - expected
    done
}

@test "a path is the label file, unless an option sets labels" {
    printf 'pkg: p\nBenchmarkB-4 10 5 ns/op\nBenchmarkA-4 10 6 ns/op\n' >old.txt
    echo 7 >new.txt
    prints counter-import old.txt new.txt <<'END'
file|pkg|name|counter|unit|value
old.txt|p|B-4|time|ns|5
old.txt|p|A-4|time|ns|6
new.txt|||value||7
END
    rows new.txt - <<<8 | is 'new.txt|value|7 |value|8'
    rows -l Zone=b -l arch=arm old.txt | is 'arm|p|b|B-4|time|ns|5 arm|p|b|A-4|time|ns|6'
    rows --file-labels '(?<build>\w+)\.' new.txt | is 'new|value|7'
    fails "pkg is 'p' here, but an option sets it to 'q'" counter-import -l pkg=q old.txt
    fails "the label 'value' is named like a column" counter-import -l value=1 old.txt
    fails 'does not match' counter-import --file-labels '(?<n>[0-9])' old.txt
}

@test "every format has the same rows, of which most are copied from a template" {
    printf 'BenchmarkA"\\ 1 %s ns/op\n' 1.5 2 NaN -3 4 >in
    counter-import -f json <in | python3 -c 'import json, sys
rows = json.load(sys.stdin)
assert [row["value"] for row in rows] == [1.5, 2, None, -3, 4]
assert all(row["name"] == "A\"\\" and row["unit"] == "ns" for row in rows)'
    counter-import -f csv <in | sed -n '4p; 6p' | is '"A""\","time","ns",
"A""\","time","ns",4'
    counter-import -f table <in | has '^A"\\ *time *1.50 ns$'
    counter-import -f markdown <in | has '^| A.* | time *| *4 ns |$'
    counter-merge -f markdown <<<'t 1' | has '^| t *| *1 |'
}

@test "more rows than fit in memory come out in order" {
    seq -f '%.0f.123456789012345678' 1000000 >in
    TMPDIR=$PWD counter-import <in >out
    sed 1d out | cut -f 2 | cmp - in
}

@test "numbers are one to a line, and are tried last" {
    rows <<<$'# a remark\n1.50\n\n-2e3\n# more\n  7\nNA' | is 'value|1.5 value|-2000 value|7 value|'
    fails "-:2: '1,234' has a thousands separator" counter-import <<<$'1\n1,234'
    fails "-:1: '1,5' has a decimal comma" counter-import <<<'1,5'
    fails "-:1: '1.234.567' has thousands" counter-import <<<'1.234.567'
    fails 'no known form' counter-import <<<'1 apple'
    rows -q --skip-bad <<<$'1\nx\n3' | is 'value|1 value|3'
    rows <<<$'42\nBenchmarkA 10 5 ns/op' | is 'A|time|ns|5'
    { seq 200000 && echo 'BenchmarkA 10 5 ns/op'; } >in
    fails 'in:200001: .*--input go' counter-import --skip-bad in
    rows --input go <in | is 'A|time|ns|5'
}

@test "empty input gives a header, and unknown input a list of the forms" {
    for form in hyperfine jmh go time perf perf-text numbers; do
        counter-import --input "$form" </dev/null | is $'counter\tvalue'
    done
    for text in 'took 12 ms' '{"rows": [1, 2]}' '[INFO] done'; do
        fails '-:1: no known form.*hyperfine, pytest, gbench, jmh, go, cargo, time, .*numbers$' \
            counter-import --skip-bad <<<"$text"
    done
    fails 'expected an array' counter-import --input jmh "$TOOLS/hyperfine-1.15.json"
    fails 'no line is of the form that --input go names' counter-import --input go <<<PASS
}

@test "output that has no single runs is refused with the option that gives them" {
    fails '--export-json' counter-import "$TOOLS/hyperfine.csv"
    fails '--benchmark_format=json' counter-import "$TOOLS/gbench.csv"
    fails 'aggregates_only' counter-import "$TOOLS/gbench-aggregates.json"
}

@test "counter-merge names the tool whose output it is given" {
    for pair in hyperfine:hyperfine-1.15.json gbench:gbench.json jmh:jmh.json pytest:pytest.json \
        go:go.txt cargo:libtest.txt time:time.txt; do
        fails "in the ${pair%:*} form; .*counter-import" counter-merge "$TOOLS/${pair#*:}"
    done
}

@test "CRLF, a byte order mark, gzip and naming the form change nothing" {
    for pair in hyperfine:hyperfine-1.15.json gbench:gbench.json jmh:jmh.json pytest:pytest.json \
        go:go-mixed.txt cargo:criterion.txt cargo:libtest.txt time:time.txt; do
        counter-import -q <"$TOOLS/${pair#*:}" >expected
        { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$TOOLS/${pair#*:}"; } | gzip >in.gz
        counter-import -q --file-labels '(?<x>x)?' in.gz | cmp - expected
        counter-import -q --input "${pair%:*}" <"$TOOLS/${pair#*:}" | cmp - expected
    done
}
