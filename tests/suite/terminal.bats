#!/usr/bin/env bats
# What a person sees, on a real pseudo-terminal.
# shellcheck disable=SC2154,SC2317

load ../helpers
load jobs

@test "a terminal gets an aligned table with percentages, bars and units" {
    printf 'op_1v1__a__1;漢字 3000000\nop_1v1__a__1;b\033[2J 1000000\n' >in
    prints on_screen 80 fold-opmap --by name --pattern '^[^o].*' in <<'END'
share             weight  operator
75.0% ███████▌    3.00 M  漢字
25.0% ██▌         1.00 M  b\x1b[2J
END
}

@test "rec-states adds each row's share of worker time, and rec-eff points at the greatest loss" {
    on_screen 80 rec-states "$DATA/rec/chol-lws-2.rec.gz" >states
    grep -q '^GEMM  *560  Task  *1.77 s  74.8% ███████▌$' states
    grep -q '^Waiting all tasks .* 1.15 s$' states
    rec-states "$DATA/rec/chol-lws-2.rec.gz" >lws
    on_screen 80 rec-eff -s 1595 lws | grep 'loses most$' | cut -d ' ' -f 1 | is Task
    printf 'Name,Type,Duration\na,Task,1595\nb,Other,999\n' >idle
    on_screen 80 rec-eff -s 1595 lws idle | grep 'loses most' | xargs | is \
        'Task loses most in lws. Pipeline loses most in idle.'
}

@test "every table fits the window" {
    check() {
        has_trait table || return 0
        for columns in 80 100 200; do
            on_screen "$columns" "${job[@]}" -q in >screen
            widest_line <screen | is_at_most "$columns"
            run -1 grep -E $'\t| $' screen
        done
    }
    for_each_filter check
}

@test "long names keep what tells them apart" {
    for type in u8 u16 String; do
        echo "<alloc::vec::into_iter::IntoIter<Pair<$type>,Global> as core::iter::traits::iterator::Iterator>::fold 1"
    done >in
    on_screen 70 fold-opmap --by name --pattern '.+' in >screen
    widest_line <screen | is_at_most 70
    for type in u8 u16 String; do grep -q "$type.*….*::fold$" screen; done
}

@test "a wide table is split into panels that repeat the names" {
    on_screen 80 span-summary --counters instructions,misses "$DATA/span/realistic.jsonl.gz" >screen
    grep -c '^name ' screen | is_over 1
    expected=$(grep -c '^name ' screen)
    grep -c '^process_map ' screen | is "$expected"
    grep -q '^resplit_7 .* 124 MiB' screen
}

@test "colour is only for a terminal that wants it" {
    prepare rec-eff
    in_colour 80 "${job[@]}" in | has $'\033\\[31m.*loses most'
    for quiet in 'on_screen 80' 'in_colour 80 env TERM=dumb' 'env TERM=xterm'; do
        # shellcheck disable=SC2086
        run -0 $quiet "${job[@]}" -f table in
        [[ $output == *Pipeline* && $output != *$'\033'* ]]
    done
}

@test "-f table in a pipe is as wide as COLUMNS says, or as it needs" {
    printf '%0200d 1\n' 7 >in
    COLUMNS=60 fold-opmap -f table --pattern '.+' in | widest_line | is 60
    fold-opmap -f table --pattern '.+' in | widest_line | is_over 200
}

# Under this fault the clock moves on by 600 ms each time that a filter looks at it.
slowly() {
    hindered slow 600 "$@"
}

@test "progress shows after a second, and is wiped before the result" {
    echo 'op_1v1__a__1 1' >in
    repeat $'op_1v1__a__1 1\n' 100000 >long
    slowly on_screen 80 fold-opmap -f tsv in | has '^share'
    run -0 slowly on_screen 80 sh -c 'cat long | fold-opmap -f tsv'
    pattern=$'^\rfold-opmap: [0-9.]+ [KM]?i?B at [0-9.]+ K?i?B/s.*\r\033.Kshare'
    [[ $output =~ $pattern ]]
    slowly on_screen 80 fold-opmap -f tsv -q long | has '^share'
    exits 0 '^$' slowly fold-opmap long
}

@test "progress through a file has percent and time left" {
    repeat $'op_1v1__a__1 1\n' 200000 >long
    slowly on_screen 80 fold-opmap long | has -E 'iB/s, [0-9]+%, [0-9]+:[0-9][0-9] left'
}
