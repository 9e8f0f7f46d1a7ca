#!/usr/bin/env bats
# Lines, arithmetic, labels and output. The other forms of input have files of their own.
# shellcheck disable=SC2154

load ../helpers
load counter

@test "any split, order and merge tree gives the bytes of an exact model" {
    python3 "$BATS_TEST_DIRNAME/counter_law.py"
}

@test "threads are merged away, and the minimum is the least value" {
    prints counter-merge "$SAMPLES/work.tsv" <<'END'
name|counter|count|missing|total|min|max|sumsq
gc::work::Prepare<plan::Immix>|time|1|0|4800000|4800000|4800000|23040000000000
gc::work::Prepare<plan::SemiSpace>|time|2|0|5500000|2100000|3400000|15970000000000
gc::work::ScanStack<vm::Thread>|cache-misses|2|0|797|377|420|318529
gc::work::ScanStack<vm::Thread>|time|2|0|248500|98100|150400|32243770000
END
}

@test "lines may be laid out with any blanks, amid comments" {
    each_gives 'scan|time|2|0|7' <<'END'
scan time 3\nscan time 4
  scan   time   3  \n\n# scan time 9\n  scan   time   4\n
# a\tb\n0 scan time 3\n#1 scan time 9\n 1 scan time 4\n
0\tscan\ttime\t3\t\n1\tscan\ttime\t  4 \n
0\t scan\t time\t 3\n1\t scan\t time\t 4\n
END
}

@test "with TABs a field may hold spaces or be empty, and a backslash is text" {
    given 'GC 0\ta\\nb c\ttime\t3\n\t\t\t4\nGC 0\ta\\nb c\ttime\t\n'
    totals --by thread,name in | is '||value|1|0|4 GC 0|a\\nb c|time|1|1|3'
    given 'scan\ttime\t\nscan\ttime\t4\n'
    totals --input lines in | is 'scan|time|1|1|4'
}

@test "what stands for no value is missing, and never a zero" {
    printf 't %s\n' '<not counted>' 5 '<not supported>' NA N/a '#N/A' NaN -nan +inf -Infinity >in
    prints counter-merge in <<'END'
counter|count|missing|total|min|max|sumsq
t|1|9|5|5|5|25
END
}

@test "sums are exact, however large or fine the values" {
    printf 'big 9999999999999999\n%.0s' {1..2000} >in
    printf '%s\n' 'big 18446744073709551615' 'fine .1' 'fine 2E-1' 'fine -25e-19' >>in
    prints counter-merge in <<'END'
counter|count|missing|total|min|max|sumsq
big|2001|0|38446744073709549615|9999999999999999|18446744073709551615|340482366920938463386481119284349110225
fine|3|0|0.299999999999999998|-0.000000000000000002|0.2|0.050000000000000000000000000000000004
END
}

@test "more keys than are remembered give the same rows as few" {
    awk 'BEGIN { for (i = 0; i < 120000; i++) print i % 3, "n" i * 7919 % 60000, "time", i % 2 }' >in
    counter-merge in | awk -F '\t' 'NR > 1 { print $1, $3 }' >actual
    seq -f 'n%.0f 2' 0 59999 | sort | cmp - actual
}

@test "a malformed line is named, with its cause" {
    each_fails <<'END'
t 1\nt 2\nt 12ms\n|in:3: the value '12ms' is not a number
t 1\nt 1,234.5\n|in:2: .*thousands separators
t 1\nt 1,5\n|in:2: .*decimal comma
t 1\nt 2e19\n|in:2: .*below 2\^64
t 1\nt 1 234\n|in:2: .*more fields
a b t 1\na b c d e <not counted>\n|in:2: .*more fields
a\tt\t1\nt\t1\n|in:2: .*fewer fields
t 1,234\n|in:1: no known form.*thousands separator
a b c t 1\n|in:1: no known form.*too many fields
\n# t\ntook 3 ms\n|in:3: no known form.*--input.*--values.*-x,
END
    each_fails --input lines <<'END'
t\n|in:1: expected \[\[thread\] name\] counter value
t -\n|in:1: the value '-' is not a number
END
}

@test "--skip-bad skips lines, the first too, but not all of them" {
    given 'starting\n# t 9\nt 1\nhalf way there\nt 2\n'
    warns 'skipped 2 .*in:1' totals --input lines --skip-bad in
    same "$output" 't|2|0|3'
    given 'starting\n'
    fails 'no record is good' counter-merge --input lines --skip-bad in
}

@test "a last line that is cut short is dropped with a warning" {
    given 'a t 1\na t 2\na t'
    warns 'cut short, at in:3' totals in
    same "$output" 'a|t|2|0|3'
}

@test "no observations give a header, which is valid input" {
    for form in lines table merged perf perf-json mmtk; do
        counter-merge --input "$form" --by host <<<'# nothing' >empty
        counter-merge -f csv empty | tr -d '"' | is "counter,$FIGURES"
    done
}

@test "--by keeps the labels it names, and those that options set" {
    totals --by THREAD -l host=a "$SAMPLES/work.tsv" | is \
        'a|0|cache-misses|1|0|420 a|0|time|2|0|2250400 a|1|cache-misses|1|0|377 a|1|time|3|0|8298100'
    expected=$(totals "$SAMPLES/table.csv")
    totals --by 'bench, config' --by unit "$SAMPLES/table.csv" | is "$expected"
    fails "--by names 'nmae'" counter-merge --by nmae "$SAMPLES/work.tsv"
    misused 'empty name' counter-merge --by name, "$SAMPLES/work.tsv"
}

@test "-l sets a label, but never overwrites one" {
    given 'config,value\nnew,1\n,2\n'
    totals -l Config=new -l config=new -l counter=t -l thread=N=1 in | is 'new|N=1|t|2|0|3'
    fails "in:2: config is 'new' here, but an option sets it to 'old'" counter-merge -l config=old in
    fails 'two values' counter-merge -l a=1 -l a=2 in
    for argument in config config= =new; do
        misused 'LABEL=VALUE' counter-merge -l "$argument" in
    done
}

@test "--file-labels takes labels from each path" {
    echo 't 1' | tee old-x.1 new.1 >new.2
    pattern='^(?<config>old|new)(-(?<host>\w))?'
    totals -l day=3 --file-labels "$pattern" old-x.1 new.1 new.2 | is 'new|3||t|2|0|2 old|3|x|t|1|0|1'
    totals -l host=x --file-labels "$pattern" old-x.1 new.1 | is 'new|x|t|1|0|1 old|x|t|1|0|1'
    fails "gives config the value 'new', but it is set to 'old'" \
        counter-merge -l config=old --file-labels "$pattern" new.1
    fails 'new.1: the path does not match' counter-merge --file-labels '(?<a>old)' old-x.1 new.1
    misused 'named group' counter-merge --file-labels '(old)' old-x.1
}

@test "a label must have a name that reads back" {
    each_fails <<'END'
,value\n0,1\n|in:2: the label '' has no name
a,#b,value\nx,y,1\n|begins with #
Total,value\nx,1\n|named like a figure.*--by
ratio,value\nx,1\n|named like a figure
a\\nb\tvalue\nx\t1\n|line break
END
    given 'count,,value\n3,x,1\n'
    totals --by counter in | is 'value|1|0|1'
    fails "the label 'min' is named like a figure" counter-merge -l min=1 /dev/null
    name=$(repeat n 256)
    fails 'limit of 255 bytes' counter-merge -l "$name=1" /dev/null
    { printf 'l%d,' {1..1000} && echo value && seq -s , 1001; } >in
    fails 'in:2: .*limit of 1000 labels' counter-merge in
}

@test "--totals makes one observation of each input, or of each merged row" {
    printf '%s\n' 'a 1' 'a 2' 'a 0.5' 'b 1' 'b NA' >one
    printf '%s\n' counter,value a,-10 b,4 c,7 >two
    prints counter-merge --totals one two <<'END'
counter|count|missing|total|min|max|sumsq
a|2|0|-6.5|-10|3.5|112.25
b|1|1|4|4|4|16
c|1|0|7|7|7|49
END
    counter-merge one >merged
    counter-merge two >>merged
    counter-merge --totals one two >expected
    counter-merge --totals merged | cmp - expected
    given "counter,$FIGURES\nt,0,0,0,,,0\nu,0,3,0,,,0\n"
    totals --totals in | is 't|0|0|0 u|0|1|0'
}

@test "a count or a run's sum that reaches 2^64 is an error" {
    each_fails --totals <<'END'
t 1e19\nt 1e19\n|sum for counter=t reaches the limit of 2\^64
t -1e19\nt -1e19\n|reaches the limit of 2\^64
END
    printf 't 1e19\n%.0s' {1..34} >in
    fails 'reaches the limit of 2\^64' counter-merge --totals in
    given "counter,$FIGURES\nt,0,18446744073709551615,0,,,0\nt,0,1,0,,,0\n"
    fails 'a count reaches the limit' counter-merge in
}

@test "--short-names drops paths and balanced brackets, and never leaves nothing" {
    while IFS='|' read -r name short; do
        totals --short-names <<<"$name"$'\tt\t1' | is "$short|t|1|0|1"
    done <<'END'
gc::Scan<a::B<c::D>>|Scan
<a::X as b::Y>::run::Job|Job
Call<fn() -> a::B>|Call
std::operator<|operator<
a::operator>>|operator>>
a:b|a:b
:a|:a
a::|a::
<a::T>|<a::T>
END
}

@test "-f mmtk has true minima, scales only time, and rounds ties to even" {
    printf '%s\n' 'a::P<X> time 500' 'b::P time 2500' 'P misses 420' 'P misses -0.0035' 'P misses 1' \
        'Q time NA' >in
    counter-merge -f mmtk in >block
    sed -n '1p; $p' block | is \
        '============================ MMTk Statistics Totals ============================
------------------------------ End MMTk Statistics -----------------------------'
    sed -n 2p block | tr '\t' '\n' >names
    sed -n 3p block | tr '\t' '\n' >values
    prints paste names values <<'END'
total-work.count|3
total-work.time.max|0.002
total-work.time.min|0.000
total-work.time.total|0.003
work.P.count|3
work.P.misses.max|420.000
work.P.misses.min|-0.004
work.P.misses.total|420.996
work.P.time.max|0.002
work.P.time.min|0.000
work.P.time.total|0.003
work.Q.count|0
work.Q.time.max|-inf
work.Q.time.min|inf
work.Q.time.total|0.000
|
END
}

@test "-f mmtk refuses rows that its block cannot tell apart" {
    each_fails -f mmtk <<'END'
time 1\n|needs a name
name,counter,unit,value\na,time,ms,1\n|needs time in ns, not in 'ms'
name,counter,unit,value\na,rss,kB,1\nb,rss,MB,1\n|cannot add rss in 'MB' to rss in 'kB'
a.b c 1\na b.c 1\n|two columns named work.a.b.c.total
END
}

@test "JSON has exact numbers and nulls, and the table for people has units" {
    given 'counter,unit,value\na,,NA\nb,ns,1500000.25\n'
    counter-merge -f json in | python3 -c 'import json, sys
a, b = json.load(sys.stdin, parse_float=str)
assert (a["unit"], a["min"], b["sumsq"]) == (None, None, "2250000750000.0625"), (a, b)'
    prints counter-merge -f table in <<'END'
counter  count  missing    total      min      max
a            0        1
b            1           1.50 ms  1.50 ms  1.50 ms
END
}
