#!/usr/bin/env bats
# counter-merge on the forms that mark their runs: perf stat, and MMTk's logs.
# shellcheck disable=SC2154

load ../helpers
load counter

PERF=$SAMPLES/perf
MARK='# started on Mon Jan  4 10:00:00 2027\n\n'
RAN=900,100.00,,
OPENING='==== MMTk Statistics Totals ====\n'
CLOSING='---- End MMTk Statistics ----\n'

# faults ARGUMENT...: COUNT|MISSING|TOTAL of the page faults.
faults() {
    counter-merge "$@" | sed -En 's/^page-faults[^\t]*\t\t?([0-9]+)\t([0-9]+)\t([0-9]+)\t.*/\1|\2|\3/p'
}

# added_up COLUMN: the sum of that column, in perf's rows for page faults.
added_up() {
    grep page-faults | sed 's/a,b/ab/' | awk -F , -v column="$1" '{ sum += $column } END { print sum }'
}

@test "the real perf stat is read, as CSV and as JSON" {
    perf stat -x, -e page-faults true 2>&1 | has '^[0-9]*,,page-faults' ||
        skip "perf is not installed, or may not count here"
    for _ in 1 2 3; do perf stat -x, -o runs.csv --append -e task-clock,page-faults true; done
    warns '^$' faults runs.csv
    same "$output" "3|0|$(added_up 1 <runs.csv)"
    [[ $(totals runs.csv) == *task-clock*'|ns|3|0|'* ]]
    perf stat -x, -o intervals.csv -I 10 -e page-faults sleep 0.05
    faults intervals.csv | is "1|0|$(added_up 2 <intervals.csv)"
    if perf stat -j -o run.json -e page-faults true; then
        [[ $(faults run.json) == '1|0|'[1-9]* ]]
    fi
}

@test "each run is one observation, msec become ns, and what was not counted is missing" {
    expected=$(grep -hv '^#' "$SAMPLES"/runs/A.[12].csv | totals)
    totals "$SAMPLES"/runs/A.[12].csv | is "$expected"
    totals "$PERF/tab.csv" | is \
        'context-switches||1|0|51 cycles||0|1|0 page-faults||1|0|2368 task-clock|ns|1|0|9450000'
    faults "$PERF/append.csv" | is "3|0|$(added_up 1 <"$PERF/append.csv")"
    expected=$(faults "$PERF/append.csv")
    faults --totals "$PERF/append.csv" | is "$expected"
    cat "$PERF"/{default,semicolon,tab}.csv | faults | is '3|0|8638'
    faults "$PERF"/default.{csv,json} | is '2|0|7805'
}

@test "events and threads may hold the separator" {
    [[ $(totals "$PERF/comma-event.csv") == *' software/config=2,period=1000/||1|0|2368 '* ]]
    [[ $(totals -q --by thread "$PERF/perthread.csv") == *' a,b;"q"-21659|page-faults||1|0|2560 '* ]]
    each_gives 'an-event-named-at-length,x=1|1|0|5' <<END
5,,an-event-named-at-length,x=1,$RAN\n
5;;an-event-named-at-length,x=1;12345678901234567890;100.00\n
         summary, 5, , an-event-named-at-length,x=1, 900, 100.00, 1.5, K/sec\n
END
}

@test "intervals and threads are summed, and the summary is not added again" {
    summary=$(grep summary "$PERF/interval-summary.csv" | added_up 2)
    faults -q "$PERF/interval-summary.csv" | is "1|0|$summary"
    faults -q "$PERF/bare-summary.csv" | is '1|0|5439'
    summary=$(sed -En 's/^\{"counter-value" : "([0-9]+).*page-faults.*/\1/p' "$PERF/interval-summary.json")
    faults -q "$PERF/interval-summary.json" | is "1|0|$summary"
    faults -q "$PERF/perthread.csv" | is "1|0|$(added_up 2 <"$PERF/perthread.csv")"
    faults -q "$PERF/perthread-interval.csv" | is "1|0|$(added_up 3 <"$PERF/perthread-interval.csv")"
}

@test "every kind of scope is the label thread" {
    while read -r fields key value id; do
        given "$MARK$fields,5,,e,$RAN\n"
        totals --by thread in | is "$id|e|1|0|5"
        given "$MARK{\"$key\":$value,\"aggregate-number\":2,\"counter-value\":\"5\",\"event\":\"e\"}\n"
        totals --by thread in | is "$id|e|1|0|5"
    done <<'END'
CPU3 cpu "3" CPU3
CPU3 cpu 3 CPU3
CPU3 cpu "CPU3" CPU3
S0,2 socket "S0" S0
S0-D1,2 die "S0-D1" S0-D1
S0-D1-C2,2 core "S0-D1-C2" S0-D1-C2
N1,2 node "N1" N1
#a-1,b-77 thread "#a-1,b-77" #a-1,b-77
END
}

@test "without marks, a row that cannot belong to the run begins another" {
    each_gives 'a|2|0|3' -q <<END
1,,a,$RAN\n2,,a,$RAN\n
CPU0,1,,a,$RAN\nCPU1,0,,a,$RAN\nCPU1,2,,a,$RAN\n
CPU0,1,,a,$RAN\nS0,4,2,,a,$RAN\n
2.000000000,1,,a,$RAN\n1.000000000,2,,a,$RAN\n
1,,a,$RAN\n1.000000000,2,,a,$RAN\n
1.000000000,1,,a,$RAN\n1,,a,$RAN\n2,,a,$RAN\n
END
    warns "perthread-joined.csv:1: no '# started on'.*--append" faults "$PERF/perthread-joined.csv"
    same "$output" "3|0|$(added_up 2 <"$PERF/perthread-joined.csv")"
}

@test "runs with ever new thread ids stay apart" {
    awk -v ran=$RAN 'BEGIN {
        for (i = 0; i < 140000; i++) print (i % 35000 ? "" : "# started on\n") "t-" i ",1,,a," ran
    }' >in
    totals in | is 'a|4|0|140000'
}

@test "rows that hold only a metric are skipped, and an estimate draws a warning" {
    given "${MARK}1.000000000,CPU0,8,,a,900,50.00,2.1,IPC\n1.000000000,CPU0,,,,,,0.04,stalls\n,,,,,0.1,x\n,,,,\n"
    warns '^[^ ]* in:3: a counter ran under 100%' totals in
    same "$output" 'a|1|0|8'
    given '{"counter-value":"8","event":"a","pcnt-running":50.00}\n{"metric-value":1,"metric-unit":"x"}\n'
    warns 'in:1 and 1 more: a counter ran under 100%' totals in in
    same "$output" 'a|2|0|16'
}

@test "a run that was killed or never started is left out, with a warning" {
    given "${MARK}1,,a,$RAN\n${MARK}2,,a,$RAN\n3,,b,90"
    warns 'in:7: the row ends early, so its whole run is left out' totals in
    same "$output" 'a|1|0|1'
    given '{"counter-value":"1","event":"a"}\n{"counter-value":"2","event":"a"}\n{"counter-va'
    warns 'in:3: the row ends early' totals in
    same "$output" 'a|1|0|1'
    given "$MARK${MARK}1,,a,$RAN\n$MARK"
    warns 'in:1 and 1 more: a run of perf stat has no rows' totals in
    same "$output" 'a|1|0|1'
}

@test "what would give a wrong mean is refused even with --skip-bad, naming the cure" {
    while read -r file pattern; do
        fails "$file:[0-9]+: .*$pattern" counter-merge --skip-bad "$PERF/$file"
    done <<'END'
repeat.csv --append
repeat.json --append
locale-de.csv LC_ALL=C
locale-de.json LC_ALL=C
event-twice.csv name=
perthread.json -x,
human.txt -x,
END
    each_fails --skip-bad <<END
1,,a,$RAN\n1,,b,0.5%,$RAN|in:2: .*--append
1,,a,$RAN\n1;;b;0,5%;900;100,00;;|in:2: .*LC_ALL=C
${MARK}2.000000000,1,,a,$RAN\n1.000000000,1,,a,$RAN\n|in:4: 'a' goes back in time
${MARK}1,,a,$RAN\nCPU0,1,,b,$RAN\n|in:4: 'b' has another kind of scope
-2e13,msec,a,$RAN\n|in:1: .*limit of 2\\^64
{"counter-value":"1,5","event":"a"}\n|LC_ALL=C
{"counter-value":"1","event":"a","cgroup":"web"}\n|the key 'cgroup' may be a scope
{}\n{"metric-value":1}\n|in:1: .*--metric-only
END
}

@test "other output amid perf's rows is malformed" {
    for line in 'done' "x,,a,$RAN" "1,,,$RAN" "1,2,a,$RAN" "S0,x,,a,$RAN" "S0-x,1,1,,a,$RAN" \
        "X0,1,1,,a,$RAN" 1,,a,900,100 'x,,,,,1,y' "$(seq -s , 200)"; do
        given "1,,a,$RAN\n$line\n# a remark\n2,,b,$RAN\n"
        fails 'in:2: not a row of perf stat -x.*-o FILE' counter-merge in
        totals -q --skip-bad in | is 'a|1|0|1 b|1|0|2'
    done
    sed 's/^/{"counter-value":"1","event":"a"}\\n/; s/|/\\n|in:2: /' <<'END' | each_fails
done|not a row of perf stat -j
{"event":"b"}|counter-value, interval or pcnt-running is not a number
{"event":"b","counter-value":"1","interval":"x"}|counter-value, interval
{"event":"b","counter-value":-1,"pcnt-running":"x"}|counter-value, interval
{"counter-value":"1"}|a row needs one event
{"counter-value":"1","event":"b","event":"c"}|a row needs one event
{"counter-value":"1","event":"b","unit":null}|a row needs one event
{"counter-value":"1","event":"b","cpu":"0","die":"S0-D0"}|a row needs one event
{"counter-value":"1","event":"b\\u0000"}|a row needs one event
END
}

@test "the columns of MMTk's blocks are matched by name" {
    totals --totals "$SAMPLES/mmtk.log" | is \
        'GC|2|0|25 time|2|0|3144 time.other|2|0|2946.25 time.stw|2|0|197.75'
    each_gives 'GC|1|0|3 time|1|0|7' <<END
loading...${OPENING}GC\t\n\n3\t\nTotal time: 7 ms\n$CLOSING---- End of the run ----\n----\n
== Tabulate Statistics ==\ntime GC\n# a remark\n7 3\nTotal time: 9 ms\n-- End Tabulate Statistics --\n
ready\nthe value is\n====\n${OPENING}GC time\n3 7\n$CLOSING
END
}

@test "a line opens a block only if it is ruled on both sides" {
    each_fails <<END
MMTk Statistics Totals ====\nGC\n3\n$CLOSING|in:1: no known form
==== MMTk Statistics Totals\nGC\n3\n$CLOSING|in:1: no known form
END
}

@test "a block that -f mmtk wrote can be read" {
    [[ $(counter-merge -f mmtk "$SAMPLES/work.tsv" | totals) == *' work.Prepare.time.min|1|0|2.1 '* ]]
}

@test "a broken block is a crashed run, and is dropped with a warning" {
    good="${OPENING}GC\n3\n$CLOSING"
    while read -r broken; do
        given "$good$broken"
        warns 'in:[58].*: dropped an MMTk block' totals in
        same "$output" 'GC|1|0|3'
    done <<END
${OPENING}GC\n
${OPENING}GC\n4\n${OPENING}GC\n
${OPENING}GC\n$CLOSING
${OPENING}GC a\n4\n$CLOSING
${OPENING}GC\npanic\n4\n$CLOSING
${OPENING}GC\n4\nTotal time: ms\n$CLOSING
${OPENING}GC\n4\nTotal time: 5 s\n$CLOSING
${OPENING}GC\n4\nTotal time: 5 ms\n6\n$CLOSING
==== MMTk Stati\nGC\n4\n$CLOSING
END
    given "${OPENING}GC\n"
    fails 'in:1: no MMTk block is whole' counter-merge in
    given "$OPENING$(seq -s ' ' 100001)\n"
    fails 'in:2: .*limit of 100000 columns' counter-merge in
}
