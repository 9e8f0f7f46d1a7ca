#!/usr/bin/env bats
# cfg-hot, and the reader of annotated dumps that it shares with cfg-dot.
# shellcheck disable=SC2154

load ../helpers
load cfg

F='int a.A.f(int)'

@test "blocks are ranked by their share of the weight on instructions, ties as first seen" {
    annotate
    prints cfg-hot in <<END
share|weight|block|loop|op|method
0.600000|60|B1|B1|Add|$F
0.200000|20|B0||Add|void a.A.g()
0.100000|10|B0||Goto|$F
0.100000|10|B3||Add|$F
END
}

@test "each view has its own rows" {
    annotate
    views() { for by in method loop op; do cfg-hot --by $by in; done && cfg-hot --by insn -e 'a: 1%' in; }
    prints views <<END
share|weight|method
0.800000|80|$F
0.200000|20|void a.A.g()
share|weight|loop|method
0.600000|60|B1|$F
0.200000|20||$F
0.200000|20||void a.A.g()
share|weight|op
0.650000|65|Add
0.250000|25|BoundsCheck
0.100000|10|Goto
share|weight|offset|block|op|instruction|method
0.750000|3|0x00000000|B0|Add|nop|void a.A.g()
0.250000|1|0x00000008|B1|BoundsCheck|nop|$F
END
}

@test "-m keeps the rows of some methods, with their shares of the whole" {
    annotate
    prints cfg-hot -m A.g --by op in <<END
share|weight|op
0.200000|20|Add
END
    cfg-hot in | grep -v A.g >expected
    cfg-hot -m '(int' in | cmp - expected
    fails "no annotated method has 'cycles'" cfg-hot -m cycles in
}

@test "-e finds an event however a CPU with one kind of core spells it, but picks no kind of core" {
    method "$F" 0 >plain
    rows "z|1|0|$F" "cpu/branches/P|2|0|$F" >p
    cfg-annotate -q -p p plain >joined
    cfg-annotate -q -p p -e z,cpu/branches/P plain >printed
    for event in branches branches:P cpu/branches/P; do
        cfg-hot -e $event joined | cut -f 2 | xargs | is 'weight 2'
        cfg-hot -e $event printed | cut -f 2 | xargs | is 'weight 2'
    done
    fails 'no event matches' cfg-hot -e cpu_atom/branches/P joined
}

@test "every view of a real profile adds up to the same weight, trimmed or not" {
    set -- -q -p "$DATA/cfg/bench-arm.samples.tsv" "$DATA/cfg/bench-arm-short.cfg.gz"
    expected=$(awk -F '\t' '$1 == "cpu-cycles" { sum += $2 } END { printf "%.0f 1.00", sum }' "$3")
    for by in block method loop op insn; do
        cfg-annotate "$@" | cfg-hot --by $by >table
        awk '{ share += $1; sum += $2 } END { printf "%.0f %.2f", sum, share }' table | is "$expected"
        cfg-annotate --trim "$@" | cfg-hot --by $by | cmp - table
    done
}

@test "dumps that were annotated apart add up, by the first event" {
    annotate
    rows "cycles:u|5|0|$F" "cpu-cycles|7|0|$F" | cfg-annotate -q -p - plain >second
    cfg-hot --by method in second | cut -f 2 | xargs | is 'weight 85 20'
    cfg-hot --by method -e cycles in | cut -f 2 | xargs | is 'weight 80 20'
}

@test "a dump that lacks the event is an error, though another has it" {
    annotate
    rows "other|9|0|$F" | cfg-annotate -q -p - plain >second
    cat in second >joined
    for filter in cfg-hot cfg-dot; do
        fails "second:1: .*lacks the event 'cycles:u'" $filter in second
        fails "joined:[0-9]+: .*lacks the event 'cycles:u'" $filter joined
        fails "no event matches 'other'" $filter -e other in second
        fails 'plain: .*no annotation' $filter in plain
        fails 'plain: .*no annotation' $filter plain in
    done
}

@test "no annotation, an absent event and damaged counts are errors" {
    annotate
    for filter in cfg-hot cfg-dot; do
        fails 'no annotation; .*cfg-annotate' $filter plain
        fails "no event matches 'x'; .* are cycles:u, a: 1%" $filter -e x in
        head -n -1 in >dump
        fails 'cut short' $filter dump
        sed '2s/%] /% /' in >dump
        fails ':1: .*annotation of .* is malformed' $filter dump
        sed '14s/ 10 / 1x /' in >dump
        fails ':14: .*count is malformed' $filter dump
        sed '14s/cycles/other/' in >dump
        fails ':14: .*count is malformed' $filter dump
        sed 14d in >dump
        fails ':14: .*out of place' $filter dump
        sed '14s/0x.*//' in >dump
        fails ':14: .*no instruction' $filter dump
        sed 15d in >dump
        fails ':15: .*count is missing' $filter dump
    done
}

@test "a count or a share with any part missing is an error, never a lost weight" {
    annotate
    for edit in 's/u: /u /' 's/ (/(/' 's/ (/ /' 's/(1/(x/' 's/(10\./(10/' 's/\.00/./' 's/%//' 's/)//' 's/(.*//'; do
        sed "14$edit" in >dump
        fails ':14: the dump is damaged' cfg-hot dump
    done
    sed '2s/%, /%; /; 2s/%] /%/' in >dump
    fails ':1: .*malformed' cfg-hot dump
}

@test "blank lines and other text among the code change nothing" {
    annotate
    cfg-hot --by insn in >expected
    sed 's/$/\n/; s/^ <|@/(pool)\n_\ncycles:u\nother <|@\n&/' in | cfg-hot --by insn | cmp - expected
}

@test "code may lack its encoding or its text, and a block its operations" {
    { header "$F" && { block B0 Add 0 4 | sed 's/00: d503201f\tnop/00: addq/; s/\tnop//; s/ loop:none//' &&
        printf '%s\n' begin_block nameless 'name B1' 'name "B1' 'name "B1"' 'flags "open' end_block; } | pass; } >plain
    rows "e|2|0|$F" "e|1|4|$F" >profile
    cfg-annotate -q -p profile plain >in
    cfg-hot --by insn -f csv in | cut -d , -f 6 | xargs -d '\n' | is '"instruction" "addq" ""'
    cfg-dot in | shapes | is '2 0 0'
}
