#!/usr/bin/env bats
# The input that fold-top, fold-prune, fold-flame and fold-opmap share.
# shellcheck disable=SC2016

load ../helpers

@test "comments, blanks and every spelling of a weight are understood" {
    printf '# made by 3\n#none\n#tag;f 1\n\n  a b;c\t.5 \r\na b;c 1e1\nz 18446744073709551615\n' >in
    prints fold-prune in <<'END'
#tag;f 1
a b;c 10.5
z 18446744073709551615
END
}

@test "an empty stack or frame is unknown, and a last semicolon is ignored" {
    printf '1\n 2\n; 4\na;;b 1\n;a 1\na;b; 1\na;b 1\n' >in
    prints fold-prune in <<'END'
[unknown] 7
[unknown];a 1
a;[unknown];b 1
a;b 2
END
}

@test "a semicolon before a space is part of its frame, whatever the line before was" {
    printf '%s 1\n' 'a;[u8;4]' 'a;[u8; 4]' 'a;[u8;4]' 'a;[u8' 'a;[u8; 4];b' >in
    fold-top in | cut -f 4,5 | sed 1d | sort | is $'1\tb\n2\t4]\n2\t[u8; 4]\n3\t[u8\n5\ta'
}

@test "mangled frames join their plain twins, and keep their suffixes" {
    cat >in <<'END'
main;_ZN3geo4Mesh6refineEi 1
main;geo::Mesh::refine 2
main;_ZN3geo4Mesh6refine17h0123456789abcdefE 4
main;_ZdlPv@plt;_RNvCs1_3net4poll_[k] 1
main;_RINvCs1_3geo3dotAhj3_EB2_ 1
main;_Ready;_Zip 1
END
    prints fold-prune in <<'END'
main;_Ready;_Zip 1
main;geo::Mesh::refine 7
main;geo::dot::<[u8: 3]> 1
main;operator delete@plt;net::poll_[k] 1
END
    fold-top --callers '^geo::Mesh' in | sed 1d | is $'1.000000\t7\tmain'
}

@test "the order of the lines changes nothing" {
    stackcollapse "$DATA/fold/postgres-dwarf.perf.txt.gz" >sorted
    shuf --random-source=sorted sorted >shuffled
    fold-prune shuffled | cmp - sorted
    fold-top sorted >expected
    fold-top shuffled | cmp - expected
}

@test "names of any length stay apart, though only their last bytes differ" {
    for length in {1..40}; do
        start=$(repeat x "$length")
        printf 'r;%s 1\n' "$start" "${start}a" "${start}b"
    done | sort >in
    fold-prune in in | sed 's/2$/1/' | cmp - in
}

@test "a stack may be very deep" {
    seq -f 'f%g' -s ';' 100000 | sed 's/$/ 1/' >in
    fold-prune in in | sed 's/2$/1/' | cmp - in
    fold-top in | wc -l | is 100001
}

@test "two weights on every line are a base and a profile" {
    printf '# diff\na;b 1 2\n\n# more\n 3 4\n5 6\na;b 0.5 0\n' >in
    prints fold-prune in <<'END'
[unknown] 8 10
a;b 1.5 2
END
    printf 'a;b 1.5\n8\n' >old
    printf 'a;b 2\n10\n' | fold-top --base old >expected
    fold-top in /dev/null | cmp - expected
}

@test "one line with one weight among the first 1,000 makes the input plain" {
    repeat $'job 7 1\n' 999 >in
    echo 'main 2' >>in
    fold-prune in | is $'job 7 999\nmain 2'
    fold-prune <<<'4242 7' | is '4242 7'
}

@test "after 1,000 lines with two weights, a line with one is malformed" {
    repeat $'a 1 2\n' 1000 >in
    echo 'b 3' >>in
    fails 'in:1001: the line has one weight' fold-prune in
    warns 'skipped 1 ' fold-prune --skip-bad in
    same "$output" 'a 1000 2000'
}

@test "a malformed line does not make differential input plain" {
    printf 'a 1 2\nnoise\nb 3 4\nc' >in
    fails "in:2: the weight 'noise'" fold-prune in
    fold-prune -q --skip-bad in | is $'a 1 2\nb 3 4'
}

@test "differential input that was cut between two weights stays differential" {
    { repeat $'a 1 2\n' 10; printf 'b 3'; } >in
    warns 'cut short, at in:11' fold-prune in
    same "$output" 'a 10 20'
    printf 'job 7 1\nmain 2' | fold-prune | is $'job 7 1\nmain 2'
}

@test "differential input goes with no other kind" {
    echo 'a 1 2' >both
    echo 'a 1' >plain
    fails 'both has two weights on a line, and plain has one' fold-prune plain both
    fails 'both has two weights on a line, and plain has one' fold-prune both plain
    fails 'both .* --base' fold-top --base plain both
    fails 'both .* --base' fold-top --base both plain
    fails 'both .* --callees' fold-top --callees a both
}

@test "a bad weight is an error with its line, in the base too" {
    printf 'a 1\nb -1\nc many\n' >in
    fails "in:2: the weight '-1' is negative$" fold-prune in
    fails 'in:2: ' fold-top --base in <<<'a 1'
    fails 'thousands separator' fold-top <<<'a 1,000'
    fails 'too large' fold-top <<<'a 18446744073709551616'
    warns 'skipped 2 malformed records, the first at in:2' fold-top --skip-bad in
    fails 'stackcollapse first' fold-top "$DATA/fold/F-pid.perf.txt.gz"
}

@test "a comparison needs a base with weight, and a profile" {
    echo 'a 1' >in
    fails '/dev/null: the base weighs 0' fold-top --base /dev/null in
    fails '-: the base weighs 0' fold-top <<<'a 0 1'
    fails 'empty input' fold-top --base in /dev/null
    fold-prune <<<'a 0 1' | is 'a 0 1'
    misused 'normalize needs' fold-top --normalize in
    misused 'both be standard input' fold-top --base -
}
