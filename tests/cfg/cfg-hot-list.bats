#!/usr/bin/env bats
# cfg-hot --list, and what people see of cfg-hot.
# shellcheck disable=SC2154

load ../helpers
load cfg

F='int a.A.f(int)'

@test "the list has every instruction of the hottest method, by address, with shares of the whole" {
    annotate
    prints cfg-hot --list in <<END
share|weight|offset|block|loop|op|instruction|method
0.100000|10|0x00000000|B0||Goto|nop|$F
0.100000|10|0x00000004|B3||Add|nop|$F
0.250000|25|0x00000008|B1|B1|BoundsCheck|nop|$F
0.150000|15|0x0000000c|B1|B1|Add|nop|$F
0.200000|20|0x00000010|B1|B1|Add|nop|$F
END
    cfg-hot --list -e 'a: 1%' in | cut -f 2,8 | is $'weight\tmethod\n3\tvoid a.A.g()'
    cfg-hot --list -e 'a: 1%' -m a.A in | cut -f 2 | xargs | is 'weight 0 0 1 0 0 3'
    fails "no annotated method has 'cold'" cfg-hot --list -m cold in
    misused 'takes no --by' cfg-hot --list --by op in
}

@test "the rows of a real list that have weight are those of --by insn" {
    real arm >in
    cfg-hot --by insn in | sort >expected
    cfg-hot --list -m '' in | cut -f 1-4,6- | awk -F '\t' '$2 != 0' | sort | cmp - expected
}

@test "a list that outgrows memory is spooled" {
    real arm >one
    for _ in {1..90}; do cat one; done >in
    wc -c <in | is_over 26000000
    expected=$(grep -c ' 0x[0-9a-f]\{8\}: ' in)
    cfg-hot --list -m '' in | sed 1d | wc -l | is "$expected"
    TMPDIR=absent fails 'temporary file' cfg-hot --list -m '' in
}

@test "for people the list has headings, and loops in the margin" {
    {
        header "$F"
        {
            block FrameEntry FrameEntry 0
            loop=B1 block B1 If 4
            loop='B2 outer_loop:B1' block B2 Div 8 12
            loop=B1 block B3 Goto 16
            block SlowPaths DivSlowPath 20 | sed 's/nop/bl\t  \x1b/'
        } | pass
    } >plain
    rows "cpu-clock|1000|4|$F" "cpu-clock|1950000|c|$F" "cpu-clock|49000|14|$F" |
        cfg-annotate -q -p - plain >in
    prints on_screen 80 cfg-hot --list in <<END
$F
100.0% of 2.00 ms of cpu-clock
 share   weight     offset  instruction           op
                    FrameEntry
                         0  nop
                 ┌  B1: 0.1%  loop B1: 97.5%
  0.1%  1.00 µs  │       4  nop                   If
                 │┌ B2: 97.5%  loop B2: 97.5%
                 ││      8  nop                   Div
 97.5%  1.95 ms  │└      c  nop
                 │  B3
                 └      10  nop                   Goto
                    SlowPaths: 2.5%
                      DivSlowPath: 2.5%
  2.5%  49.0 µs         14  bl \\x1b
END
    in_colour 80 cfg-hot --list in >screen
    grep $'\e\\[31m' screen | grep -c 97.5% | is 1
    grep $'\e\\[33m' screen | grep -c 2.5% | is 1
    grep -c $'\e\\[3[13]m' screen | is 2
}

@test "every view of real code fits the window, names the event and keeps the ends of names" {
    real arm >in
    cfg-hot --by method in | sed -E '1d; s/^[^(]*\.//' | sort -u >ends
    for view in '--by block' '--by method' '--by loop' '--by insn' '--list -m .'; do
        read -ra options <<<"$view"
        for width in 200 40 80; do
            on_screen $width cfg-hot "${options[@]}" in >screen
            [[ $width == 40 && $view != --list* ]] || widest_line <screen | is_at_most $width
        done
        grep -q '3.49 M cpu-cycles' screen
        grep -oFf ends screen | sort -u | cmp - ends
        [[ $view == --list* ]] || grep -c weight screen | is 1
    done
}

@test "a long name gives up its package, and a table its details, before the call" {
    name='void com.example.app.ui.MainActivity.onCreate(android.os.Bundle, int)'
    { header "$name" && block B0 InvokeStaticOrDirect 0 | pass; } >plain
    rows "e|1|0|$name" | cfg-annotate -q -p - plain >in
    on_screen 200 cfg-hot in | has "InvokeStaticOrDirect  $name"
    on_screen 80 cfg-hot in | has 'B0  *…[.a-z]*MainActivity.onCreate(android.os.Bundle, int)$'
    on_screen 40 cfg-hot --list in | sed -n 1p | is '…tivity.onCreate(android.os.Bundle, int)'
}

@test "a clock is shown as time, unless its samples had no periods" {
    real x86_64 >in
    cfg-hot --by method -m 'sum(long' -f markdown in >table
    grep -q '916 ms of task-clock' table
    grep -q '16.9% .* 155 ms ' table
    cfg-hot --list -m 'sum(long' -f markdown in | has '93.0 ms .* 0x6d .* idiv'
    method "$F" 0 >plain
    echo "app 1 1.000000: cpu-clock:u: 1000 $F+0x0 (a.odex)" | cfg-annotate -q -p - plain >counted
    cfg-hot -f table counted | sed -n 1p | is 'Shares of 1 cpu-clock:u'
}
