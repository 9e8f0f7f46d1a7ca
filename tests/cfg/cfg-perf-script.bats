#!/usr/bin/env bats
# What cfg-annotate makes of the ways in which perf script spells events and frames.

load ../helpers
load cfg

# sample EVENT PERIOD OFFSET [AFTER-THE-DSO]
sample() {
    printf 'app 1 1.000000: %s %s:  %16x void a.A.f()+0x%s (/x/base.odex%s\n' \
        "$2" "$1" $((0x1000 + $3)) "$3" "${4:-)}"
}

annotate() {
    method 'void a.A.f()' 0 4 | cfg-annotate -q -p "$@"
}

@test "an event on several kinds of core is one event" {
    { sample cycles:P 1 0 && sample cycles:P 9 4; } >plain
    { sample cpu_atom/cycles/P 1 0 && sample cpu_core/cycles:P/ 9 4; } >hybrid
    annotate plain >expected
    annotate hybrid | cmp - expected
    annotate hybrid -e cycles | cmp - expected
}

@test "a name as perf printed it picks one kind of core, and other PMUs stay apart" {
    { sample cpu_atom/cycles/ 1 0 && sample cpu_core/cycles/ 9 4 && sample uncore_0/cycles/ 2 0; } >in
    annotate in | has -F 'name "[cycles: 100.00%, uncore_0/cycles/: 100.00%]'
    annotate in -e cpu_atom/cycles/ | has -F 'name "[cpu_atom/cycles/: 100.00%]'
    annotate in --primary-event cpu_core/cycles/ | has -F '100.00%, cpu_core/cycles/: 100.00%'
}

@test "dsoff and the fields after a frame change nothing" {
    sample cycles 1 4 >plain
    sample cycles 1 4 '+0x2004) insn: 1f 20 03 d5               0 4K' >extended
    annotate plain >expected
    annotate extended | cmp - expected
}
