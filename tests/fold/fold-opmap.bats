#!/usr/bin/env bats
# shellcheck disable=SC2016

load ../helpers

# owner STACK [OPTION]...: its id, side and operator.
owner() {
    fold-opmap -q "${@:2}" <<<"$1 1" | sed 1d | cut -f 3- | tr '\t' ,
}

write_stacks() {
    cat >in <<'END'
main;op_1v1__map__10;f 2
main;op_1v1__map__10;op_2v1__map__send9 3
main;op_3v1__sink__recv9 3
main;op_4v1__map__loc_a_1;op_4v1__map__loc_a_1 1.5
main 0.5
END
}

@test "the shares of a real profile match the program's known ones, and add up to 1" {
    stackcollapse "$DATA/fold/hydro-fp-v0.perf.txt.gz" | fold-opmap --by id >table
    awk -F '\t' 'BEGIN { split("5 20 10 5 25 5 0 5 5", truth, " ") }
        NR > 1 { sum += $1 }
        $3 ~ /^[0-9]$/ { found++; if ((100 * $1 - truth[$3 + 1]) ^ 2 > 1.3 ^ 2) exit 1 }
        END { if (found != 8 || (sum - 1) ^ 2 > 1e-10) exit 1 }' table
}

@test "the leaf-most operator takes the whole weight, and the heaviest comes first" {
    write_stacks
    prints fold-opmap in <<'END'
share|weight|id|side|operator
0.300000|3|9|recv|sink
0.300000|3|9|send|map
0.200000|2|10||map
0.150000|1.5|loc_a_1||map
0.050000|0.5|||[unattributed]
END
}

@test "--by id and --by name merge rows" {
    write_stacks
    prints fold-opmap --by id -f csv in <<'END'
"share","weight","id","operator"
0.600000,6,"9","map,sink"
0.200000,2,"10","map"
0.150000,1.5,"loc_a_1","map"
0.050000,0.5,,"[unattributed]"
END
    prints fold-opmap --by name -f json in <<'END'
[
{"share":0.650000,"weight":6.5,"operator":"map"},
{"share":0.300000,"weight":3,"operator":"sink"},
{"share":0.050000,"weight":0.5,"operator":"[unattributed]"}
]
END
}

@test "ties go by id: numbers by value, then the others" {
    printf 'op_1v1__a__%s 0\n' loc_b 100000000000000000000 loc_a 9 09 10 >in
    fold-opmap in | cut -f 3 | xargs | is 'id 09 9 10 100000000000000000000 loc_a loc_b'
}

@test "a name is a whole word outside generic arguments" {
    while IFS='|' read -r stack expected; do
        echo "$stack"
        owner "$stack" | is "$expected"
    done <<'END'
a::op_1v1___counter__3__async::{{closure}}|3,,_counter
a::op_1v1__filter_map__2::op_2v1__fold__4|4,,fold
a::op_1v1__map__1::Pull<b::op_2v1__src__0::Pull<[u8; 4]>>|1,,map
<m::op_2v1__map__1::Pull<op_9v9__x__9> as Iterator>::next|1,,map
f::<fn() -> op_1v1__map__1>|,,[unattributed]
sg_1v1_node_2v1_sink_feed_flush_8|8,,sink_feed_flush
sink_feed_flush_7;sink_feed_flush_7x;x_sink_feed_flush_6;sg_1v1_sink_feed_flush_5|7,,sink_feed_flush
xop_1v1__map__1;op_1v1__map__1x;op_1__map__1;op_1v1____1;op_1v1__map;op_1v1__map__send|,,[unattributed]
op_1v1__a__1;hash_1;map_2;loop_3|1,,a
op_1v1__utf8__1;op_v1__a__1::op_1v__a__1::op_1v1_a__1;sg_1_sink_feed_flush_5|1,,utf8
x;f<[u8; 4], op_1v1__a__1>;|,,[unattributed]
f as <op_1v1__a__1>::g|1,,a
END
}

@test "--pattern names the operators of any engine" {
    owner 'main;ExecSort;qsort' --pattern '^Exec\w' | is ,,ExecS
    owner 'main;ExecSort;qsort' --pattern '^Exec(.*)' | is ,,Sort
    owner 'n7_join;x' --pattern '(n)(?<id>\d+)_(?<name>.*)' | is 7,,join
    owner 'b' --pattern '(?J)(?<name>a)|(?<name>b)' | is ,,b
    long=$(repeat ab 20000)
    owner "${long}c" --pattern '^(?:a|b)*(c)' | is ,,c
    long=$(repeat a 999)
    fails "on 'a{200}'; .*backtracks" fold-opmap --pattern '^(a+)+$' <<<"${long}b 1"
    misused 'offset 1' fold-opmap --pattern '('
}

@test "--log adds each operator's CPU and items" {
    write_stacks
    printf 'Total 9%%\n_counter(9): 1\n[a] _optimize_counter(9): 12\nx_counter(10): 5\n' >log
    printf '_counter(loc_a_1): 0\n_counter(10) 3\nTotal 2.5%% User 1%%\nTotal x%%\n' >>log
    printf 'SubTotal 7%% Total 7 items _counter(): 1 _counter(9): 1st\n' >>log
    prints fold-opmap --by id --log log in <<'END'
share|weight|cpu|items|per_item|id|operator
0.600000|6|1.500000|12|0.500000|9|map,sink
0.200000|2|0.500000|||10|map
0.150000|1.5|0.375000|0||loc_a_1|map
0.050000|0.5|0.125000||||[unattributed]
END
    warns "no 'Total" fold-opmap --log "$DATA/fold/hydro-fp-v0.log" in
    fails '-:1: .*64 bits' fold-opmap --log - in <<<'_counter(9): 18446744073709551616'
    misused 'both be standard input' fold-opmap --log -
}

@test "--stacks keeps only operators, for a flame graph" {
    write_stacks
    prints fold-opmap --stacks in <<'END'
[unattributed] 0.5
map:10 2
map:10;map:send9 3
map:loc_a_1 1.5
sink:recv9 3
END
    prints fold-opmap --stacks --pattern '^main$' in <<<'main 10'
    misused 'neither' fold-opmap --stacks --by id in
    misused 'neither' fold-opmap --stacks --log in in
}

@test "sums are exact, and comments are skipped" {
    printf '# made by 3\n#none\n#op_1v1__a__1 0.1\nop_1v1__a__1\t0.2\nop_1v1__a__1 18446744073709551615\n 0\n' >in
    fold-opmap in | sed -n 2p | cut -f 2 | is 18446744073709551615.3
}

@test "more distinct frames than the cache holds change nothing" {
    awk 'BEGIN { for (i = 0; i < 100000; i++) print "op_1v1__a__1::f" i, 1 }' >in
    fold-opmap in | sed 1d | is $'1.000000\t100000\t1\t\ta'
}

@test "mangled names are read, and one in generic arguments owns nothing" {
    owner 'main;_RNvCs1_3app14op_2v1__map__2' | is 2,,map
    owner '_ZN3app14op_2v1__map__217h0123456789abcdefE_[i];f' | is 2,,map
    owner 'op_1v1__a__1;_ZN26drop$LT$op_2v1__map__2$GT$17h0123456789abcdefE' | is 1,,a
    owner 'op_1v1__a__1;drop$LT$op_2v1__map__2$GT$::h0123456789abcdef' | is 1,,a
    owner '_ZN2db4Sort4nextEv' --pattern '^db::(\w+)' | is ,,Sort
}

@test "--base gives a row to the operators of either profile, by the size of their change" {
    printf '%s\n' 'op_1v1__a__1 10' 'op_2v1__b__2 4' 'main 6' >old
    printf '%s\n' 'op_1v1__a__1 11' 'op_3v1__c__3 4' 'main 25' >new
    prints fold-opmap -q --by name --base old new <<'END'
change|base|share|weight|operator
0.200000|0|0.100000|4|c
-0.200000|4|0.000000|0|b
0.050000|10|0.275000|11|a
0.950000|6|0.625000|25|[unattributed]
END
    fold-opmap -q --normalize --base old new | cut -f 1 | xargs |
        is 'change -0.225000 -0.200000 0.100000 0.325000'
    fold-opmap -q --stacks --base old new >both
    paste -sd , both | is '[unattributed] 6 25,a:1 10 11,b:2 4 0,c:3 0 4'
    fold-opmap -q --pattern '^a' -f markdown both | has -E '[+]5.0% .* 10 .* 11 '
    misused 'both be standard input' fold-opmap --base - --log - new
}

@test "a number in the log that has separators is an error, and not its first group" {
    echo 'op_1v1__a__1 1' >in
    for count in 1,000 1.000 '1 000 000' "1'000" 1_000 $'1\xc2\xa0000' 1.5 1e6; do
        fails "-:1: the count '$count' has separators" fold-opmap --log - in <<<"_counter(1): $count"
    done
    fails "-:1: the total '2,5' has a decimal comma" fold-opmap --log - in <<<'Total 2,5%'
    for after in ',' . ', 100 more' ' 12 times' ' 200ms' ' …'; do
        fold-opmap -q --log - in <<<"_counter(1): 7$after" | cut -f 4 | xargs | is 'items 7'
    done
}

@test "lost weight draws a warning that names the cure" {
    warns 'call-graph dwarf' fold-opmap <<<$'a 2\nop_1v1__a__1 1'
    warns '^$' fold-opmap <<<$'a 1\nop_1v1__a__1 1'
    warns 'no frame names .*--pattern.*fold-top' fold-opmap <<<'a 1'
    warns 'over half' fold-opmap --pattern b <<<'a 1'
}
