#!/usr/bin/env bats

load ../helpers

total_weight() {
    awk '{ sum += $NF } END { printf "%.0f", sum }'
}

# named FRAME [OPTION]...: what becomes of a frame line, less its address.
named() {
    printf 'app 1 1.000000: 1 cycles:\n\t4f0 %s\n' "$1" | stackcollapse "${@:2}" | sed 's/^app;//; s/ 1$//'
}

# root_of HEADER [OPTION]...
root_of() {
    printf '%s\n' "$1" | stackcollapse "${@:2}"
}

@test "every sample of a real recording is counted" {
    for pair in hydro-fp-v0:4177 hydro-dwarf-noinline:2059 postgres-dwarf:836 python-fp:1723 \
        dso-space:168 tp-sched-switch:121; do
        stackcollapse --count "$DATA/fold/${pair%:*}.perf.txt.gz" | total_weight | is "${pair#*:}"
    done
}

@test "one recording has the same samples however perf script prints it" {
    for file in "$DATA"/fold/F-*; do
        [[ $file != *minimal* ]] || continue
        warns '^$' stackcollapse --count "$file"
        total_weight <<<"$output" | is 180
    done
    stackcollapse "$DATA/fold/F-pid.perf.txt.gz" >plain
    for form in header misc noevent notid notime ns sideband; do
        stackcollapse "$DATA/fold/F-$form.perf.txt.gz" | cmp plain -
    done
    stackcollapse "$DATA/fold/F-pid.perf.txt.gz" | total_weight | is 360721440
}

@test "stacks are summed over files and sorted bytewise by their text" {
    printf 'a 1 1.000000: 2 c:\n\t1 g (/x)\n\t2 f (/x)\na 1 1.000000: 3 c:\n\t1 f2 (/x)\n\n' >one
    printf 'a 1 1.000000: 4 c:\n\t1 f (/x)\n\na 1 1.000000: 5 c:\n\t7 g+0x9 (/x)\n\t2 f (/x)\n' >two
    prints stackcollapse one two <<'END'
a;f 4
a;f2 3
a;f;g 7
END
}

@test "a frame's caller is read, not taken from the last time" {
    for caller in 'f (/x)' 'f (/x)' 'f2 (/x)' 'f (/y)' 'g (/x)' 'f'; do
        printf 'a 1 1.000000: 1 c:\n\t1 leaf (/x)\n\t2 %s\n\n' "$caller"
    done >in
    prints stackcollapse in <<'END'
a;f2;leaf 1
a;f;leaf 4
a;g;leaf 1
END
}

@test "headers that differ in a digit or a blank keep their own fields" {
    printf '%s\n' 'w1 10 1.000000: 25 c:' 'w2 11 1.000000: 30 c:' 'w2  1 1.000000:  7 c:' \
        'w2  1 1.000000:  7 c:u:' 'w2  1 1.000000:  7 c' >in
    warns 'left out' stackcollapse --tid in
    same "$output" $'w1-?/10 25\nw2-?/1 7\nw2-?/11 30'
}

@test "a comm may look like any other field" {
    root_of '  my app 2 17/18 [003] K 5.000000: 9 cycles:u:' --tid | is 'my_app_2-17/18 9'
    root_of '#a;b: 1.5: -1 [-01] 5.000000: 9 c:' --pid | is '#a:b:_1.5:-? 9'
    root_of '   7 5.000000: sched:sched_switch: prev=a' | is '[unknown] 1'
    root_of 'app 5.25: 3 c:' | is 'app 3'
    root_of 'app   123 cycles:' --tid | is 'app-?/123 1'
    root_of 'app        123 cycles:' | is 'app 123'
}

@test "without call chains the frame follows the event" {
    root_of 'app 1 1.000000: 5 c:  4f0 main+0x1 (/bin/app)' | is 'app;main 5'
    root_of 'app 1 1.000000: 5 c:              4f0 main' | is 'app;main 5'
    root_of 'app 1 1.000000: probe:f: add 3 items' | is 'app 1'
    root_of 'app 1 1.000000:           401000 main' | is 'app;main 1'
    root_of $'app 1 1.000000: 5 c: 4f0 main (/bin/app)\n\t1 f (/x)' | is 'app;f 5'
}

@test "an unknown symbol is named after its file" {
    named '[unknown] (/lib/my dir (old)/libc.so.6 (deleted))' | is '[libc.so.6]'
    named '([vdso])' | is '[[vdso]]'
    named '[unknown] ([unknown])' | is '[unknown]'
    named '[unknown] (/lib/libm.so)' --addrs | is '[libm.so <4f0>]'
    named '[unknown]' --addrs | is '[unknown <4f0>]'
}

@test "argument lists go, and whatever only looks like one stays" {
    named 'operator<<''(ostream&) (/x)' | is 'operator<<'
    while IFS='|' read -r raw expected; do
        named "$raw (/x)" | is "$expected"
        named "$raw (/x)" --raw-symbols | is "${raw//;/:}"
    done <<'END'
f(int, char) const|f
(anonymous namespace)::g(int)|(anonymous namespace)::g
f(int) const &::{lambda(int)#1}::operator()(int) const|f::{lambda(int)#1}::operator()
std::function<void (int)>::swap(x)|std::function<void (int)>::swap
a::operator->()|a::operator->
a::operator>>=(int)|a::operator>>=
a::operator[](int)|a::operator[]
net/http.(*conn).serve|net/http.(*conn).serve
<fn() -> u8 as T>::call|<fn() -> u8 as T>::call
drop<[u8; 4]>|drop<[u8: 4]>
RegExp:(a)b|RegExp:(a)b
f(int|f
my_operator(int)|my_operator
f() volatile::g(int)|f::g
>a(int)|>a
JS:*render /srv/app/(auth)/page.js:1:16|JS:*render /srv/app/(auth)/page.js:1:16
JS:*list /srv/(..)(..)operator/(a)/page.js:1|JS:*list /srv/(..)(..)operator/(a)/page.js:1
py::load:/home/me/copy(1)/app.py|py::load:/home/me/copy(1)/app.py
Ratio::operator/(Ratio const&) const|Ratio::operator/
END
}

# shellcheck disable=SC2016
@test "legacy Rust symbols are repaired" {
    hash=::h0123456789abcdef
    named '_$LT$a..B$u20$as$u20$c..D$GT$::_$u7b$$u7b$closure$u7d$$u7d$'"$hash (/x)" | is \
        '<a::B as c::D>::{{closure}}'
    named 'f$LT$$RF$a$C$$BP$b$SP$$LP$$RP$$GT$$XX$$u7f$'"$hash (/x)" | is 'f<&a,*b@()>$XX$$u7f$'
    named 'a..b::h0123 (/x)' | is 'a..b::h0123'
    named 'a..b::x0123456789abcdef (/x)' | is 'a..b::x0123456789abcdef'
    named 'a_$u1f$_$uzz$_$u20x$u'"$hash (/x)" | is 'a_$u1f$_$uzz$_$u20x$u'
}

# shellcheck disable=SC2016
@test "Java frames lose their L and are split at inlined calls" {
    named 'Lpkg/A;::run->Lpkg/B;::get (/tmp/perf-1.map)' --jit | is 'pkg/A:::run_[j];pkg/B:::get_[i]'
    named 'LCounter;::add(I)V (/tmp/jitted-1-2.so)' | is 'Counter:::add'
    named 'java.util.Map::get->java.Node::key (/tmp/perf-1.map)' | is 'java.util.Map::get;java.Node::key_[i]'
    named 'LazyCompile:a->b (/tmp/perf-1.map)' | is 'LazyCompile:a->b'
    named 'Lé$1;::a->1->b-> (/tmp/perf-1.map)' | is 'é$1:::a->1;b->_[i]'
    for name in Loop L/a a.b-\>c; do
        named "$name (/tmp/perf-1.map)" | is "$name"
    done
    named 'Lpkg/A;::run (/x)' --all | is 'Lpkg/A:::run'
}

@test "kernel and JIT frames are marked on request" {
    for dso in '[kernel.kallsyms]' /boot/vmlinux-6 /m/a.ko /m/a.ko.zst '[ext4]'; do
        named "f ($dso)" --kernel | is 'f_[k]'
        named "f ($dso)" --jit | is f
    done
    for dso in /tmp/perf-1.map /a/jitted-1-2.so '[JIT app cache]' '/memfd:jit-cache (deleted)'; do
        named "f ($dso)" --all | is 'f_[j]'
    done
    for dso in '[vdso]' '[heap]' '[a' /tmp/perf-x.map /bin/perf-1 /jitted-1 /lib/a.so inlined; do
        named "f ($dso)" --all | is f
    done
}

@test "--srcline appends the lines that perf found" {
    for _ in 1 2; do
        printf 'a 1 1.000000: 1 c:\n\t1 f\n  f.h:3 (inlined)\n\t1 g ([k])\n  g.c:9\n'
        printf '\t2 h (/x)\n  ??:0\n\t3 i (/x)\n  x[3]\n\n'
    done >in
    prints stackcollapse --srcline --kernel in <<<'a;i;h;g:g.c:9_[k];f:f.h:3 2'
    prints stackcollapse in <<<'a;i;h;g;f 2'
    printf 'a 1 1.000000: 1 c:\n\t1 f (/x)\n  %s\n' f.c:1 f.c:2 f.c:1 :3 v2 $'f.c:1\n  more' >in
    warns "1 stray line.*'more'" stackcollapse --srcline in
    same "$output" $'a;f 2\na;f:f.c:1 3\na;f:f.c:2 1'
}

@test "--skip-after keeps the leaf-most such frame, by either of its names" {
    printf 'a 1 1.000000: 1 c:\n\t1 f (/x)\n\t1 run(int) (/x)\n\t1 run(int) (/x)\n\t1 main (/x)\n' >in
    prints stackcollapse --skip-after run --skip-after main in <<<'run;f 1'
    prints stackcollapse --skip-after 'run(int)' in <<<'run;f 1'
    named 'La;::f->Lb;::g (/tmp/perf-1.map)' --skip-after 'b:::g' --skip-after 'a!' | is 'b:::g_[i]'
}

@test "--skip-after warns of a name that no frame has" {
    printf 'a 1 1.000000: 1 c:\n\t1 f (/x)\n\t1 run (/x)\n\t1 main (/x)\n' >in
    warns "^stackcollapse: --skip-after 'mian' matched no frame" \
        stackcollapse --skip-after run --skip-after mian --skip-after main in
    same "$output" 'run;f 1'
    warns '^$' stackcollapse --skip-after run --skip-after main in
}

@test "the first event is kept, and the others are reported" {
    file=$DATA/fold/multi-event.perf.txt.gz
    warns '335.*cpu-clock' stackcollapse --count "$file"
    total_weight <<<"$output" | is 927
    stackcollapse -q --count -e cpu-clock "$file" | total_weight | is 335
    stackcollapse -q --count -e page-faults "$file" | total_weight | is 927
    fails 'page-faults/period=1/.*cpu-clock' stackcollapse -e cycles "$file"
}

@test "an exact event name beats a prefix, and both kinds of core are one event" {
    printf 'a 1 1.000000: %s:\n' '1 cycles:k' '2 cycles' '4 cpu_core/instr/u' '8 cpu_atom/instr/u' >in
    prints stackcollapse -q -e cycles in <<<'a 2'
    prints stackcollapse -q -e instr:u in <<<'a 12'
    prints stackcollapse -q -e instr in <<<'a 12'
    prints stackcollapse -q -e cpu_atom/instr/u in <<<'a 8'
    prints stackcollapse -q -e cpu_atom in <<<'a 8'
    prints stackcollapse -q -e cpu_atom/instr/ in <<<'a 8'
    printf 'a 1 1.000000: %s:\n' '1 cpu_core/x' '2 cpu_core/x/' '4 cpu_atom/x/' '8 cpu_atom/x/:u' '16 x:u' >in
    prints stackcollapse -q -e x in <<<'a 6'
    prints stackcollapse -q -e x:u in <<<'a 24'
}

@test "an event is one on every kind of core, and other PMUs stay apart" {
    printf 'a 1 1.000000: %s:\n' '1 armv8_cortex_a55/cycles/P' '2 armv9_cortex_x2/cycles:P/' \
        '4 apple_icestorm_pmu/cycles/P' '8 cpu/cycles/P' '16 cycles:P' '32 uncore_imc_0/cycles/P' \
        '64 uncore_imc_1/cycles/P' '128 cpu/mem-loads,ldlat=30/P' '256 cpu_core/x:u/p' '512 cpu//' >in
    while read -r event weight; do
        stackcollapse -q -e "$event" in | is "a $weight"
    done <<'END'
cycles 31
cycles:P 31
cpu/cycles/P 8
uncore_imc_1 64
mem-loads 128
x:up 256
cpu// 512
END
}

@test "a better event takes the place of all that was summed without call chains" {
    printf 'a 1 1.000000: %s: 4f0 f (/x)\n' '1 cycles:k' '2 cycles' '4 cycles' >in
    printf '%s 1 1.000000: 8 cycles: 4f0 f (/x)\n' b a >>in
    prints stackcollapse -q -e cycles in <<<$'a;f 14\nb;f 8'
}

@test "only so many of the events that were left out are listed" {
    { echo 'a 1 1.000000: 1' && printf 'a 1 1.000000: 1 e%s:\n' {1..23}; } >in
    warns 'kept \(no event name\) and left out 23 .* 1 of e20 and 3 more events' stackcollapse in
}

@test "what only resembles a field stays in the comm, and a dso needs a blank before it" {
    for comm in 'a [1' 'a [x]' 'a -' 'a x/1' 'a 1-2' K; do
        root_of "$comm 5.000000: 9 c:" | is "${comm// /_} 9"
    done
    root_of 'a .5: v1.5: 7 c:' --tid | is 'a_.5:_v1.5:-?/7 1'
    named 'f(x)' --raw-symbols | is 'f(x)'
    named 'f x)' | is 'f x)'
}

@test "more distinct frames than the cache holds change nothing" {
    awk 'BEGIN { for (i = 0; i < 100000; i++) printf "a 1 1.000000: 1 c:\n\t%x f (/x)\n\t1 g (/x)\n", i }' >in
    prints stackcollapse in <<<'a;g;f 100000'
}

@test "perf's own warnings are skipped and summed up" {
    printf 'Warning:\na 1 1.000000: 1 c:\n\t1 f (/x)\nlost 3 chunks!\n\n\t2 g (/x)\n\nCheck IO!\n' >in
    warns "3 stray lines, the first at in:1: 'Warning:'" stackcollapse in
    same "$output" 'a;g;f 1'
}

@test "a deep indent before many colons takes linear time" {
    python3 -c 'print("a 1 1.000000: 1 c:\n" + " " * 2000000 + "V" * 2000000 + "a: " * 2000000)' >in
    # The limit only turns a hang into a failure.
    ulimit -t 60
    warns '1 stray line' stackcollapse in
}

@test "frames with no header are malformed" {
    printf '\t1 f (/x)\n\na 1 1.000000: 1 c:\n' >in
    fails 'in:1: .*-F' stackcollapse in
    fails '-F must keep time or event' stackcollapse "$DATA/fold/F-minimal.perf.txt.gz"
    warns 'skipped 1 malformed' stackcollapse --skip-bad in
    same "$output" 'a 1'
}

@test "a last sample that is cut inside a frame is dropped with a warning" {
    printf 'a 1 1.000000: 1 c:\n\t1 f (/x)\n\na 1 1.000000: 1 c:\n\t1 f (/x)\n\t2 ma' >in
    warns 'cut short, at in:4' stackcollapse in
    same "$output" 'a;f 1'
    warns '2 last records' stackcollapse in in
}

@test "a header that cat joined to a cut call chain is malformed, and so are both samples" {
    printf 'app  2231 [001]  2135.132391:       2500 cycles:\n\t%16s f+0x1 (/bin/app)\n' 4f0 >whole
    printf '  app.c:3\n\t%16s main+0x9 (/bin/app)\n\n' 5f0 >>whole
    sed 's/ 2135.132391://' whole >untimed
    for cut in $'\t' $'\t     5f' $'\t     5f0 mai' $'\t     5f0 main+0x9 (/bin/app)' '  ap' '      5f0 main+0x9'; do
        for file in whole untimed; do
            { cat "$file" && head -n 2 "$file" && printf %s "$cut" && cat "$file" "$file"; } >in
            fails 'in:8: a header starts in the middle' stackcollapse in
            warns 'skipped 1 malformed' stackcollapse --skip-bad in
            same "$output" 'app;main;f 5000'
        done
    done
}

@test "a cut frame is malformed whatever kind of line cat has joined to it" {
    printf ' 2231  2135.132391:       2500 cycles:\n\t%16s f+0x1 (/bin/app)\n' 4f0 >whole
    for first in '' $'# ========\n' $'app 7 1.000000: PERF_RECORD_COMM: app:7/7\n'; do
        { cat whole && printf '\t     5f0 mai%s' "$first" && cat whole; } >in
        fails 'in:3: a header starts in the middle' stackcollapse in
    done
}

@test "a header that cat joined to a cut header is malformed" {
    for tid in 2231 122231; do
        printf '%16s %5d [001]  2135.132391:       2500 cycles:  %16s f+0x1 (/bin/app)\n' app $tid 4f0 >whole
        for length in 16 22 27 35 41 50 58 70 80 90; do
            { cat whole && head -c $length whole && cat whole whole; } >in
            fails 'in:2: a header starts in the middle' stackcollapse in
            prints stackcollapse -q --skip-bad in <<<'app;f 5000'
        done
    done
    fails '-:1: a header starts' stackcollapse <<<'app 122231 12135.1app 122231 12135.132391: 1 c:'
    fails '-:1: a header starts' stackcollapse <<<'app 7 cycles: 4f0 f (/bapp 7 cycles: 4f0 f (/bin)'
    root_of 'Jit thread pool worker 10 of 12345 7 1.000000: 1 c:' | is 'Jit_thread_pool_worker_10_of_12345 1'
    root_of 'app 7 1.000000: printk:console: done at 2.500000: ok' | is 'app 1'
}

@test "an indent is no sign of a cut where perf or the whole text has it" {
    printf '\tx 1 1.000000: 1 c:\n\t\t1 f\n%.0s' 1 2 >in
    prints stackcollapse in <<<'x;f 2'
    printf 'a 1 1.000000: 1 c:\n\t1 f (/x)\n%16s 1 1.000000: 1 c:\n' b >in
    printf 'a 1 1.000000: 1 c:\n\t1 f (/x)\n    1 1.000000: 1 c:\n' >>in
    printf 'a 1 1.000000: 1 c: 1 g (/x)\n b 1 1.000000: 1 c:\na 1 1.000000: 1 c:\n b 1 1.000000: 1 c:\n' >>in
    prints stackcollapse in <<<$'[unknown] 1\na 1\na;f 2\na;g 1\nb 3'
}

@test "what resembles another field is still a header or a frame" {
    root_of '|pipe 1 1.000000: 1 metric:' | is '|pipe 1'
    root_of '|1 x 1 1.000000: 1 c:' | is '|1_x 1'
    printf 'a 1 1.000000: 1 c: text\n\t%16s\n%s\n' 4f0 '5f0 g (/x)' >in
    printf 'a 1 1.000000: 1 c: text\n\t%s\n%s\nface off\n' '4f0 [unknown] (/lib/x)' '5f0 g (/x)' >>in
    warns "1 stray line.*'face off'" stackcollapse in
    same "$output" $'a;g;[unknown] 1\na;g;[x] 1'
}

@test "a perf.data is sent to perf-fold" {
    printf 'PERFILE2h\0\0\0\0\0\0\0' >perf.data
    fails 'perf.data:1: .*use perf-fold' stackcollapse perf.data
    fails 'perf.data:1: .*use perf-fold' fold-top perf.data
}

@test "weights never wrap" {
    printf 'a 1 1.000000: %s c:\n' 18446744073709551615 1 >in
    fails 'in:2: .*64 bits' stackcollapse in
    fails '-:1: .*64 bits' stackcollapse <<<'a 1 1.000000: 18446744073709551616 c:'
}

@test "the peers' options are taken, or refused with the cure" {
    named 'f (/x)' -n 4 | is f
    misused 'perf script --inline' stackcollapse --inline
    misused '\+srcline' stackcollapse --context
}

@test "a program that perf records here and now is counted whole" {
    perf record -q -e cpu-clock:u -g -o probe.data true 2>/dev/null || skip "perf may not record here"
    perf record -q -N -e cpu-clock:u -g -o perf.data awk 'BEGIN { while (i < 3e6) i++ }'
    samples=$(perf script -F event -G | wc -l)
    ((samples > 0))
    perf script | stackcollapse --count | total_weight | is "$samples"
    perf script | stackcollapse --count | fold-opmap --by name --pattern '^awk$' | sed 1d | is \
        $'1.000000\t'"$samples"$'\tawk'
}
