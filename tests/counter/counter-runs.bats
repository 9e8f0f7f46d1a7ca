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

# adds_up RUNS COLUMN FILE: the file has so many runs, whose page faults are the sum of that column.
adds_up() {
    local sum
    sum=$(added_up "$2" <"$3")
    faults -q "$3" | is "$1|0|$sum"
}

@test "the real perf stat is read, as CSV, as JSON and as a report" {
    perf stat -x, -e page-faults true 2>&1 | has '^[0-9]*,,page-faults' ||
        skip "perf is not installed, or may not count here"
    for _ in 1 2 3; do perf stat -x, -o runs.csv --append -e task-clock,page-faults true; done
    warns '^$' faults runs.csv
    adds_up 3 1 runs.csv
    totals runs.csv | has 'task-clock.*|ns|3|0|'
    perf stat -x, -o intervals.csv -I 10 -e page-faults sleep 0.05
    adds_up 1 2 intervals.csv
    if perf stat -j -o run.json -e page-faults true; then
        faults run.json | has '^1|0|[1-9]'
    fi
    for _ in 1 2; do perf stat -o runs.txt --append -e task-clock,page-faults true; done
    sum=$(awk '/page-faults/ { sum += $1 } END { print sum }' runs.txt)
    faults runs.txt | is "2|0|$sum"
    totals runs.txt | has '^elapsed|ns|2|0|[1-9]'
}

@test "each run is one observation, msec become ns, and what was not counted is missing" {
    expected=$(grep -hv '^#' "$SAMPLES"/runs/A.[12].csv | totals)
    totals "$SAMPLES"/runs/A.[12].csv | is "$expected"
    totals "$PERF/tab.csv" | is \
        'context-switches||1|0|51 cycles||0|1|0 page-faults||1|0|2368 task-clock|ns|1|0|9450000'
    adds_up 3 1 "$PERF/append.csv"
    expected=$(faults "$PERF/append.csv")
    faults --totals "$PERF/append.csv" | is "$expected"
    cat "$PERF"/{default,semicolon,tab}.csv | faults | is '3|0|8638'
    faults "$PERF"/default.{csv,json} | is '2|0|7805'
}

@test "events and threads may hold the separator" {
    totals "$PERF/comma-event.csv" | has -F ' software/config=2,period=1000/||1|0|2368 '
    totals -q --by thread "$PERF/perthread.csv" | has -F ' a,b;"q"-21659|page-faults||1|0|2560 '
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
    adds_up 1 2 "$PERF/perthread.csv"
    adds_up 1 3 "$PERF/perthread-interval.csv"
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
S0-D0-L3-ID8,2 cache "S0-D0-L3-ID8" S0-D0-L3-ID8
S0-D0-CLS8,2 cluster "S0-D0-CLS8" S0-D0-CLS8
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
    adds_up 3 2 "$PERF/perthread-joined.csv"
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

@test "the rows of TopdownL1 have a run time, but only a metric" {
    each_gives 'a|1|0|8' <<END
8,,a,$RAN\n,900,100.00,,,,TopdownL1\n,,,,,41.0,%  tma_retiring\n,900,100.00,,,37.0,%  tma_bad\n
8;;a;900;100,00;;\n;900;100,00;;;;TopdownL1 (cpu_core)\n
${MARK}1.000000000,CPU0,8,,a,$RAN\n1.000000000,CPU0,,900,100.00,,,37.00,%  tma_bad\n
END
}

@test "the cure for an estimate is taskset only on a CPU with several kinds of core" {
    warns 'estimate; .*taskset' counter-merge <<<5,,cpu_atom/cycles/u,900,2.00,,
    warns 'estimate; count fewer events at once$' counter-merge <<<5,,cpu/cycles/u,900,2.00,,
}

@test "decimal commas are read where commas do not separate the fields" {
    totals "$PERF/semicolon-de_DE.csv" | has -F 'task-clock|ns|1|0|4230000'
    totals "$PERF/tab-fr_FR.csv" | has -F 'task-clock|ns|1|0|4660000'
}

@test "a row that cat has fused to half a row is malformed" {
    for whole in "13.10,msec,task-clock,$RAN" "9,,cpu/event=1,edge/u,$RAN" "<not counted>,,c,$RAN"; do
        for half in '2,' 2,ms '2,,' 2,,page-f 2,,cpu/event=1,um 2,,b,900,100.00,254.8; do
            given "$half$whole\n1,,a,$RAN\n"
            fails 'in:1: .*(fused|not a row)' counter-merge --input perf in
            totals -q --skip-bad --input perf in | is 'a|1|0|1'
        done
    done
    each_fails <<END
t-1,1,,a,$RAN\nt-2,23t-3,5,,a,$RAN\n|in:2: .*fused
1.000000000,t-1,1,,a,$RAN\n1.0000     2.000000000,t-1,5,,a,$RAN\n|in:2: .*fused
${MARK}1,,a,${RAN}K/s${MARK}2,,a,$RAN\n|in:3: the row ends early
END
    given '{"counter-value":"1","event":"a"}\n{"counter-va{"counter-value":"2","event":"b"}\n'
    fails 'in:2: .*fused' counter-merge in
    totals -q --skip-bad in | is 'a|1|0|1'
    given "9,,cpu/event=0x3c,umask=0,edge,inv/u,web,$RAN\n"
    totals in | is 'cpu/event=0x3c,umask=0,edge,inv/u,web|1|0|9'
}

@test "perf's report is read in any locale, with its times in ns" {
    totals "$PERF/report.txt" | has -F 'elapsed|ns|2|0|130507149 instructions||0|2|0 page-faults||2|0|51300'
    totals "$PERF/report-7.2.txt" | has -F 'sys|ns|1|0|35012000 task-clock|ns|1|0|35840000 user|ns|1|0|8753000'
    totals "$PERF"/report-{de_CH,de_DE,fr_FR}.txt | is 'cycles||0|3|0 duration_time|ns|3|0|209474439 elapsed|ns|3|0|209474439 page-faults||3|0|76953 sys|ns|3|0|110019000 task-clock|ns|3|0|107130000 user|ns|3|0|20010000'
}

@test "a report may stand amid other output, and have metrics, units, cgroups and estimates" {
    cat >in <<'END'
ranks: 2
 Performance counter stats for 'sh -c a
b':
     4 000 123      cycles                #    3.199 GHz        (75.00%)
                                          #    0.04  stalls     [75.00%]
             TopdownL1 (cpu_core)         #     25.3 %  tma_backend_bound
         21,75 Joules power/energy-pkg/
             7      faults   web                                (100,00%)
           1,5      task-clock (msec)
   1,253000000 seconds time elapsed
3 solutions found
END
    warns '^[^ ]* in:4: a counter ran under 100%' totals in
    same "$output" 'cycles||1|0|4000123 elapsed|ns|1|0|1253000000 faults,web||1|0|7 power/energy-pkg/|Joules|1|0|21.75 task-clock|ns|1|0|1500000'
}

@test "a report that is cut short is dropped, and one that cannot be summed is refused" {
    for end in -c-5 -c-14 -n-3 -n-9; do
        head "$end" "$PERF/report.txt" >in
        warns 'in:24: dropped a report of perf stat' faults in
        same "$output" '1|0|25650'
    done
    title=" Performance counter stats for 'a':\n"
    last='  1.0 seconds time elapsed\n'
    each_fails <<END
$title  5  a\n|in:1: no report of perf stat is whole
${title}CPU0  5  a\n$last|in:2: a report by CPU or thread.*-x
${title}  7z-12  <not counted>  a\n$last|in:2: a report by CPU or thread
$title  1.5  2.5\n$last|in:2: not a line of perf stat's report.*--metric-only
$title  5x  a\n$last|in:2: not a line
$title  5  a b c\n$last|in:2: not a line
$title  5  a\n  6  a\n$last|in:3: 'a' comes twice
END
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
report-repeat.txt --append
END
    each_fails --skip-bad <<END
1,,a,$RAN\n1,,b,0.5%,$RAN|in:2: .*--append
1,,a,$RAN\n1;;b;0,5%;900;100,00;;|in:2: .*--append
${MARK}2.000000000,1,,a,$RAN\n1.000000000,1,,a,$RAN\n|in:4: 'a' goes back in time
${MARK}1,,a,$RAN\nCPU0,1,,b,$RAN\n|in:4: 'b' has another kind of scope
-2e13,msec,a,$RAN\n|in:1: .*limit of 2\\^64
{"counter-value":"1,5","event":"a"}\n|LC_ALL=C
{"counter-value":"1","event":"a","cgroup":"web"}\n|the key 'cgroup' may be a scope
{}\n{"metric-value":1}\n|in:1: .*--metric-only
END
}

@test "other output amid perf's rows is malformed" {
    many=$(seq -s , 200)
    for line in 'done' "x,,a,$RAN" "1,,,$RAN" "1,2,a,$RAN" "S0,x,,a,$RAN" "S0-x,1,1,,a,$RAN" \
        "X0,1,1,,a,$RAN" 1,,a,900,100 'x,,,,,1,y' "$many"; do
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

@test "a log is read as one, though its first lines read as observations" {
    each_gives 'GC|1|0|3 time|1|0|7' <<END
ranks: 2\n${OPENING}GC\n3\nTotal time: 7\n$CLOSING
the value is\nready\n${OPENING}GC\n3\nTotal time: 7ms\n$CLOSING
END
    given "${OPENING}GC\n3\n$CLOSING"
    { seq -f 'loading file %.0f now' 200000 && cat in; } | totals | is 'GC|1|0|3'
    { seq -f 'step %.0f' 200000 && cat in; } >long
    fails 'long:200001: .*--input mmtk' counter-merge --skip-bad long
    totals --input mmtk long | is 'GC|1|0|3'
    fails 'no line is of the form that --input mmtk names' counter-merge --input mmtk <<<'t 1'
}

@test "the block of a run that DaCapo reports as failed is dropped" {
    block() { printf %s "===== DaCapo 9 pmd starting =====\n${OPENING}GC\n$1\n$CLOSING"; }
    good=$(block 3)
    bad=$(block 100)
    failed='===== DaCapo 9 pmd FAILED =====\n'
    given "$good===== DaCapo 9 pmd PASSED in 9 msec =====\n${bad}bad digest\n$failed$good===== DaCapo 9 h2 starting =====\n$failed"
    warns '^[^ ]* in:13: dropped the MMTk block of a run that DaCapo reports as failed$' totals in
    same "$output" 'GC|2|0|6'
    given "$bad$failed"
    fails 'every run as failed' counter-merge in
}

@test "a line opens a block only if it is ruled on both sides" {
    each_fails <<END
MMTk Statistics Totals ====\nGC\n3\n$CLOSING|in:1: no known form
==== MMTk Statistics Totals\nGC\n3\n$CLOSING|in:1: no known form
END
}

@test "a block that -f mmtk wrote can be read" {
    counter-merge -f mmtk "$SAMPLES/work.tsv" | totals | has -F ' work.Prepare.time.min|1|0|2.1 '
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
    given "$OPENING"
    seq -s ' ' 100001 >>in
    fails 'in:2: .*limit of 100000 columns' counter-merge in
}
