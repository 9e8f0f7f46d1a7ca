#!/usr/bin/env bats
# Each limit is a clear refusal in little memory, and no small input costs much.
# shellcheck disable=SC2154,SC2317

load ../helpers
load jobs

# confined MIB COMMAND...: the CPU limit only turns a hang into a failure.
confined() (
    # A sanitizer reserves terabytes.
    [[ -n ${SANITIZED:-} ]] || ulimit -v $(($1 * 1024))
    ulimit -t 60
    "${@:2}"
)

@test "a gzip bomb with no newline stops at the line limit" {
    head -c 20000000 /dev/zero | tr '\0' x | gzip -9 >part.gz
    for _ in {1..100}; do cat part.gz; done >bomb.gz
    check() {
        has_trait binary && return
        fails 'bomb.gz:1: line is longer than the limit of 64 MiB' confined 400 "${job[@]}" bomb.gz
    }
    for_each_filter check
}

@test "a gzip bomb of short lines takes no memory" {
    repeat $'a;b 1\n' 5000000 | gzip -1 >bomb.gz
    run -0 confined 32 fold-opmap -q bomb.gz
    [[ ${lines[1]} == *$'\t5000000\t'* ]]
}

@test "a line just under the limit is read" {
    { head -c $((64 * 1024 * 1024 - 2)) /dev/zero | tr '\0' x && echo ' 7'; } >in
    run -0 confined 400 fold-opmap -q in
    [[ ${lines[1]} == *$'\t7\t'* ]]
}

@test "huge exponents are settled at once" {
    fails 'weight' confined 32 fold-opmap <<<'a 1e999999999999999999999'
    run -0 confined 32 fold-opmap -q <<<$'a 1e-999999999999999999999\na 0e99999999999\na 2'
    [[ ${lines[1]} == *$'\t2\t'* ]]
}

@test "deep brackets and many operators in a symbol take linear time" {
    for piece in '(' '<' 'a(' 'f()::' ' (' 'op_1v1__a__1<' '->x' ': 1.0: '; do
        { echo 'app 1 1.000000: 1 cycles:' && printf '\t1 ' && repeat "$piece" 300000 &&
            echo ' (/tmp/perf-1.map)' && repeat "$piece" 300000 && echo; } >in
        confined 200 stackcollapse -q in >folded
        confined 200 fold-opmap -q --stacks folded | has ' [0-9]*$'
    done
}

@test "a pattern that backtracks is an error, not a miss" {
    run_of_a=$(repeat a 60)
    fails 'backtracks less' confined 400 fold-opmap --pattern '^(a+)+$' <<<"${run_of_a}b 1"
}

@test "JSON may nest 64 deep, and --skip-bad does not lift that" {
    line=$(sed -n 1p "$DATA/span/lenient.jsonl")
    opening=$(repeat [ 99999)
    closing=$(repeat ] 63)
    span-summary <<<"{\"x\":${opening:0:63}$closing,${line#?}" | has src/a.rs
    fails '-:2: .*limit of 64' confined 32 span-summary --skip-bad <<<"$line"$'\n'"{\"x\":$opening"
}

@test "spans may not ask for a vast table" {
    many=$(repeat 1, 5000)
    sed "1!d; s/\[1000\]/[${many}1]/" "$DATA/span/lenient.jsonl" >in
    fails 'in:1: .*limit of 4,096' confined 32 span-summary in
}

@test "a lane holds 65,536 pushed states" {
    push=$'E: PushState\nN: a\nC: User\nW: 0\nT: 1\nS: 1\n\n'
    repeat "$push" 65536 | confined 32 rec-states | has '"a",65536'
    repeat "$push" 65537 >in
    fails 'in:458758: .*limit of 65,536' confined 32 rec-states --skip-bad in
}

@test "many workers, windows and ranks stay cheap" {
    awk 'BEGIN {
        for (i = 0; i < 30000; i++) printf "E: SetState\nN: t%d\nC: Task\nW: %d\nT: -1\nS: 0\n\n", i, i
        for (i = 0; i < 60000; i++)
            printf "E: ProgEvent\nN: %s_profiling\nW: -1\nT: 0\nS: %d\n\n", i % 2 ? "stop" : "start", i
    }' >in
    confined 100 rec-states in | has -xF '"[unknown]",30000,"Other",899970000.000000'
    confined 400 rec-timeline -q in | tail -n 1 | has -x '</svg>'
    repeat $'E: SetState\nN: Initializing\nC: Runtime\nW: 0\nT: 1\nS: 0\n\nE: SetState\nN: End\nW: 0\nT: 1\nS: 1\n\n' 50000 >in
    confined 32 rec-states in | has '"Initializing",50000,"Runtime",50000.000000'
}
