#!/usr/bin/env bats
# counter-import on the tools whose results stand amid other output.
# shellcheck disable=SC2154,SC2016

load ../helpers
load counter
load import

@test "go: each result is a run, in Go's units and the benchmark's own" {
    sample_rows go.txt 2,5p | sed 's,example.com/demo/codec|Encode/size=16-2|,,g' | is \
        'time|ns|60.78 speed|bytes/s|263240000 memory|bytes|32 allocs||1'
    sample_rows go-mixed.txt '3p; 10,13p' | sed 's,example.com/demo/,,g' | is \
        'codec|Lookup|hits/op|hits/op|0.5 store|Noisy|time|ns|30.28 store|Noisy-2|time|ns|57.16 store|Broken|time|ns| store|Logged|time|ns|0.5148'
    warns 'go-mixed.txt:25: a run failed' counter-import "$TOOLS/go-mixed.txt"
}

@test "go: the runs of one benchmark may have different counters" {
    long=a-unit-of-more-than-thirty-two-bytes
    each_imports <<END
BenchmarkA 1 1 a 2 b\nBenchmarkA 1 3 a 4 b\nBenchmarkA 1 5 b 6 a\nBenchmarkA 1 7 b\nBenchmarkA 1 8 b 9 c\n => A|a|a|1 A|b|b|2 A|a|a|3 A|b|b|4 A|b|b|5 A|a|a|6 A|b|b|7 A|b|b|8 A|c|c|9
BenchmarkA 1 1 ${long}1\nBenchmarkA 1 2 ${long}1\nBenchmarkA 1 3 ${long}2\n => A|${long}1|${long}1|1 A|${long}1|${long}1|2 A|${long}2|${long}2|3
pkg: p\nBenchmarkA 1 1 a\nBenchmarkA 1 2 a\npkg: q\nBenchmarkA 1 3 a\n => p|A|a|a|1 p|A|a|a|2 q|A|a|a|3
END
}

@test "go: a benchmark's own output does not hide its result, or pass for one" {
    each_imports <<'END'
BenchmarkA-2\nBenchmarkA-2 \t10\t5 ns/op\nBenchmarking 3 4 things\n => A-2|time|ns|5
BenchmarkA-2 \t3 4 items\nBenchmarkA was called\n   10\t5 ns/op\n => A-2|time|ns|5
goos: linux\nreadyBenchmarkA \tdone10\t5 ns/op\n => A|time|ns|5
goos: linux\nBenchmarkA \tready\n   10     5 ns/op\n => A|time|ns|5
goos: linux\nBenchmarkS \t--- SKIP: BenchmarkS\n--- FAIL: TestB\nBenchmarkA 1 5 ns/op => A|time|ns|5
END
    given 'goos: linux\nBenchmarkA-2 \t--- FAIL: BenchmarkA-2\nBenchmarkB-2 \tpanic: no\n'
    warns '-:2: a run failed.*-:3: a benchmark began and has no result' rows <in
    same "$output" 'A-2|time|ns|'
}

@test "go: a log is known by any of its lines" {
    each_imports <<'END'
ok\nBenchmarkA \tready\n   10\t5 ns/op\n => A|time|ns|5
 hello\n\tone 2/op\nBenchmark-2 10 5 ns/op\n => -2|time|ns|5
END
    rows -q <<<'--- FAIL: BenchmarkA' | is 'A|time|ns|'
    each_is_refused <<'END'
BenchmarkA x 5 ns/op\n => no known form
BenchmarkA 1 2 3\n => no known form
BenchmarkA 1\n => no known form
END
}

@test "go: a damaged result is malformed, and a cut one is dropped" {
    each_is_refused <<'END'
goos: linux\nBenchmarkA 10 5 ns/op 32\n => in:2: expected a count of iterations
goos: linux\nBenchmarkA 10 5 ns/op 1,5 B/op\n => in:2: expected a count
goos: linux\nBenchmarkA  ready\n  10  5 ns/op\n => in:3: no benchmark.s name
goos: linux\nPASS\n => no result of a benchmark
END
    for end in '5' '5 ns/' '5 ns/op 3' '5 ns/op 3 allocs'; do
        given "BenchmarkA 10 4 ns/op\nBenchmarkB 10 $end"
        warns 'cut short, at -:2' rows <in
        same "$output" 'A|time|ns|4'
    done
}

@test "cargo: Rust's harness groups digits, and a panic is a failed run" {
    sample_rows libtest.txt '2,$p' | is \
        'text::add|time|ns|0.24 text::broken|time|ns| text::copy|time|ns|717.29 text::nap|time|ns|1072308.2'
    each_imports <<'END'
test a b ... bench: 2,835 cycles/iter (+/- 14)\ntest c ... bench: 5 MB/s (+/- 1) => a b|cycles/iter|cycles/iter|2835 c|speed|bytes/s|5000000
test t ... ok\ntest a ... ready\nsetbench:        5 ns/iter (+/- 1)\ntest b ... go\nbench:  6 ns/iter (+/- 1)\n => a|time|ns|5 b|time|ns|6
END
    given 'test a ... bench: 5 ns/iter (+/- 1)\ntest b ... bench: 7 ns/i'
    warns 'cut short, at -:2' rows <in
    same "$output" 'a|time|ns|5'
}

@test "cargo: criterion's middle value is the run, and a long name stands above it" {
    sample_rows criterion.txt '2,$p' | is 'fib 20|time|ns|34891 fib 2|time|ns|26.62 exactly_23_characters_x|time|ns|162.44 checksum/byte_by_byte/64|time|ns|369.88 checksum/byte_by_byte/262144|time|ns|1335300'
    each_imports <<'END'
a time:   [1 ps 2.5 ps 3 ps]\nb time:   [999 ms 1.5 s 2 s]\nc time:   [1 us 2 us 3 us] => a|time|ns|0.0025 b|time|ns|1500000000 c|time|ns|2000
test x ... slow\nBenchmarking all files\n      time:   [1 cycles 2 cycles 3 cycles]\n => Benchmarking all files|cycles|cycles|2
END
    each_is_refused <<'END'
a time:   [1 ns 2,5 ns 3 ns]\n => in:1: the result is not a number with a unit
a time:   [1 ns 2 ns]\n => in:1: the result is not
END
    given 'a time:   [1 ns 2 ns 3 ns]\nb time:   [1 ns 2'
    warns 'cut short, at -:2' rows <in
}

@test "time: each report is a run, which fails by its status or by a signal" {
    sample_rows time.txt 2,5p | is 'elapsed|ns|30000000 user|ns|0 sys|ns|20000000 max_rss|bytes|42790912'
    sample_rows time-failed.txt '5,6p; $p' | is 'max_rss|bytes|9498624 elapsed|ns| max_rss|bytes|'
    for pair in 12:34.56=754560000000 1:02:03=3723000000000; do
        sed "s/0:00.03/${pair%=*}/; 1s/^/no newline/" "$TOOLS/time.txt" | rows | has "^elapsed|ns|${pair#*=} "
    done
    cat "$TOOLS"/time{-failed,}.txt | sed 's,load 40",load\n40",' | rows -q | has ' elapsed|ns|30000000 '
}

@test "time: a report that is cut short or broken is dropped" {
    for edit in '$d' '$s/0$//' 26,30d '27s/0.09/-1/' '27s/0.09/1:2/' 27p '29s/0:00/9999999999:00/'; do
        sed "$edit" "$TOOLS/time.txt" >in
        warns 'in:25: dropped a report of time -v' counter-import in
        wc -l <<<"$output" | is 5
    done
    head -n 5 "$TOOLS/time.txt" >in
    fails 'in:1: no report of time -v is whole' counter-import in
}

@test "go: a number is written in its shortest form, in the first run and in later ones" {
    for _ in 1 2 3; do printf 'BenchmarkA\t1\t1.50 ns/op\t007 B/op\t2.0 x\t0.000 y\n'; done >in
    counter-import <in | cut -f 4 | paste -s -d ' ' | is 'value 1.5 7 2 0 1.5 7 2 0 1.5 7 2 0'
}

@test "go: lines that only resemble results are other output" {
    each_imports <<'END'
Benchmark\t1\t2 ns/op\n => time|ns|2
BenchmarkÄ\t1\t2 ns/op\n => Ä|time|ns|2
BenchmarkA 1 2 ns/op\t3 B/op\n => A|time|ns|2 A|memory|bytes|3
Benchmarking\t1\t2 x\n5 6 apples\nBenchmarkA\t1\t2 ns/op\n => A|time|ns|2
goos: linux\nBenchmarkA\tword\t7\tword\t1\t2 ns/op\n => A|time|ns|2
 see the ns/op\n read 5 B/op\tor 6 B/op\nBenchmarkA\t1\t2 ns/op\n => A|time|ns|2
END
}

@test "go: a line with more than 255 values is refused" {
    { printf 'goos: linux\nBenchmarkA\t1' && printf '\t%d x/op' {1..256} && echo; } >in
    fails 'in:2: expected a count' counter-import in
}

@test "perf's report may group digits with apostrophes, and have a decimal sign of two bytes" {
    title=" Performance counter stats for 'x':"
    each_imports <<END
$title\n 1'234'567      cycles\n 1.5 seconds time elapsed\n => cycles||1234567 elapsed|ns|1500000000
$title\n 1٬234٫5 msec task-clock\n 1٫5 seconds time elapsed\n => task-clock|ns|1234500000 elapsed|ns|1500000000
END
}

@test "a damaged line of perf's report is refused" {
    title=" Performance counter stats for 'x':"
    printf -v nines '9%.0s' {1..60}
    for line in ' 12' ' 12 msec a b c' ' 12      34' " $nines      cycles"; do
        given "$title\n$line\n 1.5 seconds time elapsed\n"
        fails "in:2: not a line of perf stat's report" counter-import in
    done
    for seconds in 15 '1x.5' '1.5  2.5'; do
        given "$title\n 12      cycles\n $seconds seconds time elapsed\n"
        fails 'no report of perf stat is whole' counter-import in
    done
}
