#!/usr/bin/env bats
# shellcheck disable=SC2154

load ../helpers
load cfg

F='int a.A.f(int)'
REAL=$DATA/cfg/bench-x86_64-short.cfg.gz

@test "the name, the flags and the code get every event, padded to one width" {
    { header "$F" && { block B0 Add 0 4 && flags='"catch_block" "" bare' block B1 Mul 8; } | pass; } >in
    rows "page-faults|1|8|$F" "cpu-cycles|995|0|$F" "cpu-cycles|5|0x8|$F" 'cpu-cycles|1000|0|other' >p
    changed() { cfg-annotate -q -p p in | grep -E '^_|%' | sed 's/$/$/'; }
    prints changed <<'END'
  name "[cpu-cycles: 50.00%, page-faults: 100.00%] int a.A.f(int)"$
    flags "cpu-cycles: 99.50%" "page-faults: 00.00%" "HI"  $
cpu-cycles: 995 (99.50%) 0x00000000: d503201f|nop$
page-faults:   0 (0.00%)$
_                        0x00000004: d503201f|nop$
    flags "cpu-cycles: 00.50%" "page-faults: 100.00%" "catch_block"      $
cpu-cycles:    5 (0.50%) 0x00000008: d503201f|nop$
page-faults: 1 (100.00%)$
END
}

@test "heat changes at 1, 10, 30 and 50 percent" {
    { header "$F" && { block B0 Add 0 && block B1 Add 64; } | pass; } >in
    for pair in 9: 10:LO 99:LO 100:MO 299:MO 300:CO 499:CO 500:HI 1000:HI; do
        rows "e|${pair%:*}|0|$F" "e|$((1000 - ${pair%:*}))|40|$F" >p
        cfg-annotate -q -p p in | sed -nE '1,/end_block/s/.*flags.*"(..)" *$/\1/p' | is "${pair#*:}"
    done
}

@test "taking the annotation off a real dump gives the dump back" {
    cfg-annotate -q -p "$DATA/cfg/bench.perf.data.gz" "$REAL" >out
    sed -E '/^cpu-clock:/d; s/^(_|task-clock:[^)]*\)) +//; s/name "\[[^]]*%\] /name "/
        /^    flags/s/ "([a-z-]+: [0-9.]+%|LO|MO|CO|HI)"//g; s/ +$//' out >stripped
    gzip -dc "$REAL" | sed -E 's/ +$//' | diff stripped -
}

@test "real recordings are placed, under full names and short ones" {
    for profile in bench.perf.data.gz bench-mini.perf.data.gz bench-zstd.perf.data; do
        warns 'placed (100.0|99.9)% of' cfg-annotate -p "$DATA/cfg/$profile" "$REAL"
        [[ $output == *'%] int demo.Bench.sum(int[])'* && $output == *'%] long demo.Bench.sum('* ]]
    done
}

@test "the weights from perf script are the sums of its periods" {
    gzip -dc "$DATA/cfg/bench.perf-script.txt.gz" | sed -nE 's/.* ([0-9]+) cpu-clock: +[0-9a-f]+ (.*)\+0x.*odex\)/\1\t\2/p' |
        awk -F '\t' '{ sum[$2] += $1 } END { for (name in sum) printf "%d\t%s\n", sum[name], name }' |
        sed 's/ .DEDUPED.//' | sort >expected
    wc -l <expected | is_over 5
    cfg-annotate -q -p "$DATA/cfg/bench.perf-script.txt.gz" "$REAL" | cfg-hot --by method |
        sed 1d | cut -f 2- | sort | diff expected -
}

@test "only the first frame that is not inlined counts, and it needs an offset" {
    method "$F" 0 4 >in
    cat >p <<END
# a comment
app 1 1.0: 30 cycles:u:
	1004 int a.A.tiny()+0x0 (inlined)
	1004 $F+0x4 (/a/base.odex (deleted))

app 1 2.0: 50 cycles:u:
	9000 memcpy (/a/libc.so)
	1000 $F+0x0 (/a/base.odex)

app 1 3.0: 10 cycles:u:
	2000 [unknown] (/a/base.odex)

app 1 4.0: 10 cycles:u:

END
    warns 'placed 30.0% of 100 cycles:u; 10.0% .* no symbol; 60.0% in native' cfg-annotate -p p in
    [[ $output == *'[cycles:u: 75.00%]'* ]]
    sed 's/+0x4//' p >bare
    fails 'bare:2: .*-F \+symoff' cfg-annotate -p bare in
    name=$(repeat a 300)
    sed "s/ $F / $name /" bare >long
    fails "'a{200}' has no offset" cfg-annotate -p long in
    matched -p - in <<<"app 1 1.000000:             1004 $F+0x4" | is "[samples: 100.00%] $F"
}

@test "only code that was compiled ahead of time counts, and the summary has the rest" {
    { method "$F" 0 && header 'void a.A.bare()'; } >in
    rows "e|10|0|$F|a.odex" "e|10|0|$F|boot.oat" "e|10|0|$F [DEDUPED]|a@classes.dex" "e|5|2|$F" \
        'e|4|0|void a.A.bare()' 'e|11|0|absent' "e|20|0|$F|[JIT app cache]" \
        "e|10|0|$F|/tmp/perf-1.map" "e|20|0|$F|base.vdex" "unseen|1|0|$F|libc.so" >p
    warns . cfg-annotate -p p in
    [[ $output == *"[e: 70.00%] $F"* ]]
    same "${stderr_lines[0]}" "cfg-annotate: placed 30.0% of 100 e; 11.0% in methods not in the dump; \
4.0% in methods with no listing; 5.0% off any instruction, as with a stale dump; \
30.0% in JIT code; 20.0% in native or interpreted code"
    [[ ${stderr_lines[1]} == *'shares its deduplicated code' ]]
    rows "e|999999|0|$F" 'e|1|0|absent' >p
    warns 'placed 99.9% .* under 0.1%' cfg-annotate -p p in
}

@test "a profile of which nothing is placed names the likely cause" {
    { method "$F" 0 && header 'void a.A.bare()' && method 'int a.A.h(int)' 0 &&
        method 'int a.A.h(long)' 0; } >in
    while IFS=';' read -r row cause; do
        rows "$row" >profile
        exits 1 "no sample lands.*$cause" cfg-annotate -q -p profile in
    done <<END
e|1|0|absent;not in the dump
e|1|0||a.odex;no symbol
e|1|0|void a.A.bare();disassembler
e|1|2|$F;stale
e|1|2|a.A.f;does not fit
e|1|0|a.A.h;ambiguous
e|1|0|$F|[JIT app cache];JIT
e|1|0|$F|libc.so;native
END
    fails 'profile is empty' cfg-annotate -p /dev/null in
    rows "e|0|0|$F" >profile
    warns '/dev/null is empty' cfg-annotate -p /dev/null -p profile in
}

@test "events have a fixed order, and options may leave out their modifiers" {
    method "$F" 0 4 >in
    rows "z|1|0|$F" "sched:sched_wakeup|1|0|$F" "page-faults|1|4|$F" "instructions:k|1|0|$F" \
        "instructions:u|1|0|$F" "cycles:P|1|0|$F" "cpu/a=1,b=2/|1|0|$F" >p
    events() { matched -p p in "$@" | sed 's/: 100.00%//g; s/ int.*//'; }
    events | is '[cycles:P, instructions:k, instructions:u, page-faults, z, sched:sched_wakeup, a=1,b=2]'
    events -e 'z, instructions' | is '[instructions:k, instructions:u, z]'
    events -e cpu/a=1,b=2/,instructions:u | is '[instructions:u, cpu/a=1,b=2/]'
    warns 'placed 100.0% of 1 page-faults' cfg-annotate -p p --primary-event page-faults in
    fails "no event matches 'sched'; .* are cycles:P, " cfg-annotate -p p -e sched in
    fails "no event matches 'z'; .*kept" cfg-annotate -p p -e cycles --primary-event z in
    rows "z|1|0|$F" 'y|1|0|other' >p
    exits 1 'not in the dump' cfg-annotate -p p -e y in
}

@test "a short name goes to the only overload that fits, wherever that is in the class" {
    { method "$F" 0 4 && method 'void a.A.g()' 0 && method 'int a.A.f(long)' 0 8 &&
        method 'int a.B.f(int)' 0 4 8; } >in
    at() { echo "app 1 1.0: 1 e: $1 a.A.f+0x${1: -1} (a.odex)"; }
    { at 1000 && at 1004; } >profile
    matched -p profile in | is "[e: 100.00%] $F"
    { at 1000 && at 1008; } >profile
    matched -p profile in | is '[e: 100.00%] int a.A.f(long)'
    { at 1004 && at 2000; } >profile
    warns 'placed 50.0% .* 50.0% ambiguous' cfg-annotate -p profile in
    rows 'e|1|4|a.A.f' >profile
    exits 1 'ambiguous' cfg-annotate -p profile in
    rows 'e|1|0|a.A.g' 'e|1|0|void a.A.g()' >profile
    matched -p profile in | is '[e: 100.00%] void a.A.g()'
}

@test "a symbol that two listings of one method fit is an error" {
    { method "$F" 0 && method "$F" 0; } >twice
    { method "$F" 0 && method 'void b.B.g()' 0 && method "$F" 0; } >apart
    for name in "$F" a.A.f; do
        rows "e|1|0|$name" >profile
        exits 1 'twice:[0-9]+: a second listing' cfg-annotate -p profile twice
        rows "e|1|0|$name" >profile
        exits 1 'apart:[0-9]+: a second listing' cfg-annotate -p profile apart
    done
    { header "$F" && method "$F" && method "$F" 0; } >in
    rows "e|1|0|$F" >profile
    matched -p profile in | is "[e: 100.00%] $F"
}

@test "a class that outgrows memory is spooled, and a spool that fails is an error" {
    { method "$F" 0 4 && header 'void a.A.g()' && seq 10000000 13000000 | pass other &&
        block B0 Add 0 | pass; } >class
    { cat class && sed 's/a\.A/a.B/' class; } >in
    rows "e|1|4|$F" 'e|3|0|void a.A.g()' 'e|1|0|void a.B.g()' 'e|1|0|int a.B.f(int)' >profile
    cfg-annotate -q -p profile in >full
    rows 'e|1|4|a.A.f' 'e|3|0|a.A.g' 'e|1|0|a.B.g' 'e|1|0|a.B.f' >p
    mkdir spool
    TMPDIR=spool cfg-annotate -q -p p in | cmp - full
    find spool -mindepth 1 | is ''
    TMPDIR=absent fails 'temporary file in absent.*TMPDIR' cfg-annotate -p p in
    fails 'cannot write a temporary file' bash -c 'trap "" XFSZ; ulimit -f 1000; cfg-annotate -p p in'
}

@test "--trim keeps isa headers, and the disassembly of matched methods" {
    { header 'isa:arm64 x' && method 'void a.A.g()' 0 && echo && method "$F" 0 &&
        method 'void a.A.h()' 0 && header 'isa:arm64 y'; } >in
    rows "e|9|0|$F" 'e|1|2|a.A.h' >p
    names() { cfg-annotate -q --trim -p p in | grep '^  name\|^$'; }
    prints names <<END
  name "isa:arm64 x"
  name "[e: 90.00%] $F"
  name "disassembly (after)"
  name "isa:arm64 y"
END
}

@test "blank lines, other text and a missing last newline are copied, from several files" {
    { echo && header "$F" && echo 'a remark' && block B0 Add 0 |
        sed 's/^0x/(pool)\n0x10\n0xzz:\n  0x/' | pass 'disassembly (baseline after)' | sed 's/^begin_cfg/&\n/'; } >one
    method 'void a.A.g()' 0 | head -c -1 >two
    rows "e|1|0|$F" >profile
    cfg-annotate -q -p profile one /dev/null two two >out
    cat one two - two <<<"" >copied
    run -1 diff copied out
    grep -c '^>' <<<"$output" | is 3
}

@test "an ISA must run on the profile's machine, and profiles must agree" {
    for case in arm:aarch64:0 arm:armv7l:0 arm64:armv8l:0 x86:i686:0 riscv64:riscv64:0 \
        arm64:armv7l:1 x86_64:i686:1; do
        IFS=: read -r isa machine code <<<"$case"
        { method "$F" 0 && header "isa:$isa features"; } >in
        rows "#arch $machine" "e|1|0|$F" >profile
        exits "$code" 'placed|ISA is' cfg-annotate -p profile in
    done
    rows '#arch aarch64' >p
    fails 'recorded on x86_64, but p on aarch64' cfg-annotate -p p -p "$DATA/cfg/bench.perf.data.gz" in
}

@test "a dump that is cut, mixed, annotated or no dump is refused at its line" {
    method "$F" 0 >whole
    rows "e|1|0|$F" >p
    refused() { cat >in && exits 1 "^cfg-annotate: in:[0-9]+: .*$1" cfg-annotate -p p in; }
    for lines in 2 5 8 20; do head -n "$lines" whole | refused 'cut short'; done
    { cat whole && echo more; } | refused 'cut short'
    for lines in 2 8; do { head -n "$lines" whole && cat whole; } | refused 'is out of place'; done
    sed 2d whole | refused 'end_compilation is out of place'
    sed 5d whole | refused 'end_cfg is out of place'
    sed '/end_block/d' whole | refused 'has no end'
    sed '/begin_block/d' whole | refused 'has no beginning'
    sed '/Add loop:none$/d' whole | refused 'no HIR line'
    { header one && cat whole && block B0 Add 0 | pass; } | refused '-j1'
    cfg-annotate -q -p p whole | refused 'already annotated'
    refused 'not the start of a dump' <p
    fails 'whole:1: this is a dump' cfg-annotate -p whole p
}

@test "a malformed row is an error at its line, and counts are exact to 64 bits" {
    method "$F" 0 >in
    for row in "e|-1|0|$F" "e|1.5|0|$F" "e|1|x|$F" 'e|1|0' "|1|0|$F" "e|1|0|$F|a.odex|more"; do
        rows "e|18446744073709551615|0X0|$F" "$row" >p
        fails '^cfg-annotate: p:2: ' cfg-annotate -p p in
        warns 'skipped 1 malformed' cfg-annotate --skip-bad -p p in
        [[ $output == *'e: 18446744073709551615 (100.00%)'* ]]
    done
    fails 'overflows 64 bits' cfg-annotate --skip-bad -p p -p p in
    rows 'event|count|offset|symbol' >profile
    fails 'is a heading' cfg-annotate -p profile in
    rows "a\"b|1|0|$F" >profile
    fails 'cannot hold the name' cfg-annotate -p profile in
}

@test "rows may come from a spreadsheet" {
    method "$F" 0 >in
    rows '"#arch aarch64"|||' '|||' "\"e\"|\"1.5E+03\"| 0 |\"$F\"||" "e|500.0|0|$F" >p
    warns 'placed 100.0% of 2000 e' cfg-annotate -p p in
    rows "e|1,500|0|$F" >p
    fails 'p:1: .*thousands' cfg-annotate -p p in
}

@test "a profile is required, and cannot share standard input with the dump" {
    misused 'profile is needed' cfg-annotate in
    misused 'both be standard input' cfg-annotate -p -
}

@test "events and gathered text have limits" {
    method "$F" 0 >in
    seq 257 | sed 's/$/\t1\t0\tf/' >profile
    fails 'limit of 256' cfg-annotate -p profile in
    printf '%01025d\t1\t0\tf\n' 0 >profile
    fails 'limit of 1,024' cfg-annotate -p profile in
    endless() { { header "$F" && echo 'begin_cfg' && yes 'name "disassembly (after)"'; } | "$@"; }
    rows "e|1|0|$F" >profile
    exits 1 'limit of 64 MiB' endless cfg-annotate -p profile
}

@test "a profile's kind shows past its comments, though a comm may start like one" {
    method "$F" 0 >in
    { echo '# note' && echo "#1 7 1.000000: 5 e: 1000 $F+0x0 (a.odex)"; } >profile
    matched -p profile in | is "[e: 100.00%] $F"
    rows '# a|b|c|d' '#arch x' '#arch' '#arch x' "e|1|0|$F" '"|1|0|"|lib' '"e|1|0|f|lib' >profile
    matched -p profile in | is \
        "[e: 100.00%] $F"
    echo '# nothing else' >profile
    fails 'profile is empty' cfg-annotate -p profile in
    rows "e|0|0|$F|libc.so" >profile
    fails 'profile is empty' cfg-annotate -p profile in
    seq 21 | sed 's/.*/e&\t1\t0\tf/' >profile
    fails "are e1, .*e20 and more" cfg-annotate -e x -p profile in
}

@test "the warning about shared code says whether there is more of it" {
    { method "$F" 0 && method 'void a.A.g()' 0; } >in
    rows "e|1|0|$F [DEDUPED]" 'e|1|0|absent [DEDUPED]' 'e|1|0|void a.A.g() [DEDUPED]' >p
    warns 'not the only one' cfg-annotate -p p in
}

@test "current ART's names for shared code go to no method, and are not called missing" {
    method "$F" 0 >in
    for name in '[DEDUPED] a.A.?' '[DEDUPED] ?.<init>' '[DEDUPED] a.A.f' '[DEDUPED]'; do
        rows "e|1|0|$F" "e|3|0|$name" >tsv
        printf 'app 1 1.0: %s e: 1000 %s+0x0 (a.odex)\n' 1 "$F" 3 "$name" >script
        for profile in tsv script; do
            warns 'placed 25.0% of 4 e; 75.0% in code that several methods share$' cfg-annotate -p $profile in
            [[ $output == *"[e: 25.00%] $F"* ]]
        done
    done
    rows 'e|3|0|[DEDUPED]' 'e|1|0|absent' >p
    exits 1 'no sample lands.*without deduplicating' cfg-annotate -p p in
}

@test "over a fifth off the listed code is an error, and other methods count on neither side" {
    { method "$F" 0 4 && method 'void a.A.g()' 0 && header 'void a.A.bare()'; } >in
    for missed in "2|$F" '2|a.A.g'; do
        rows "e|80|4|$F" "e|20|$missed" 'e|500|0|absent' 'e|500|0|void a.A.bare()' "other|99|2|$F" >p
        warns 'placed 7.3%' cfg-annotate -p p in
        exits 1 'another build or ISA' cfg-annotate -p p --primary-event other in
        rows "e|1|$missed" >>p
        exits 1 'another build or ISA than the dump: 20.8% of the e ' cfg-annotate -q -p p in
    done
}

@test "what a failed run wrote is refused by the next filter, wherever the writes end" {
    rows "e|1|0|$F" "e|1|2|$F" >p
    for count in 1 100 5000; do
        { method "$F" 0 4 && seq -f '  filler %g' "$count" | pass other; } >one
        exits 1 'another build' bash -c 'cfg-annotate -q -p p one >out'
        fails 'cut short|is empty' cfg-hot out
    done
    rows "e|1|0|$F" >p
    exits 1 'second listing' bash -c 'cfg-annotate -q -p p one one >out'
    fails 'cut short' cfg-hot out
}

@test "a real recording is refused on the code of another ISA" {
    for profile in bench.perf.data.gz bench-mini.perf.data.gz bench.perf-script.txt.gz; do
        exits 1 'another build or ISA' cfg-annotate -p "$DATA/cfg/$profile" "$DATA/cfg/bench-arm-short.cfg.gz"
    done
}

@test "a dump with no disassembly pass gets no advice about dex2oat, whatever the profile" {
    { header area && block B0 Return | pass schedule; } >in
    for row in 'e|1|0|area' 'e|1|0|area|/tmp/perf-1.map' 'e|1|0|main|node'; do
        rows "$row" >p
        exits 1 'no disassembly pass.*V8' cfg-annotate -p p in
        [[ $stderr != *dex2oat* && $stderr != *compiler-filter* ]]
    done
    fails 'no disassembly pass' cfg-hot in
}

@test "of thousands of overloads, each symbol finds the one that fits, or is ambiguous" {
    template=$(method 'void a.A.f(a.T%d)' 0 4095)
    awk -v template="${template/00000fff/%08x}" 'BEGIN {
        for (n = 1; n <= 5000; n++) {
            printf template "\n", n, n, 4 * n
            printf "app 1 1.0: 3 e: %x a.A.f+0x%x (a.odex)\n", 65536 * n + 4 * n, 4 * n >"p"
            printf "app 1 1.0: 1 e: %x a.A.f+0x0 (a.odex)\n", 65536 * n + 32768 >"p"
        }
    }' >in
    cfg-annotate -p p in 2>summary | grep -c '^e: 3 (100.00%)' | is 5000
    grep -q 'placed 75.0% of 20000 e; 25.0% ambiguous' summary
}
