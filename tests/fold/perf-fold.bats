#!/usr/bin/env bats
# perf-fold on stored and made-up recordings: records, processes and chains.
# shellcheck disable=SC2154

load ../helpers
load perf-fold

stored() {
    perf-fold --symfs "$STORED/root" "${@:2}" "$STORED/$1"
}

# refused PATTERN <<<PYTHON
refused() {
    made_up >perf.data
    fails "^perf-fold: perf.data: .*$1" perf-fold perf.data
}

@test "a DWARF recording is unwound to its root, with inlines and lines, and nothing is amiss" {
    stored shop.data.gz --count >stacks 2>messages
    [[ ! -s messages ]]
    weight_of '^shop;_start;run_shop;shop::close_day;' <stacks | is 476
    weight_of ';shop::print_invoices;shop::discount;shop::mix;$' <stacks | is 63
    stored shop.data.gz --count --no-inline | weight_of ';shop::print_invoices;$' | is 89
    stored shop.data.gz --count --srcline |
        weight_of 'close_day:shop.cc:79;shop::print_invoices:shop.cc:72;shop::discount:shop.cc:67;shop::mix:shop.cc:2[12];$' | is 63
    stored shop.data.gz --count --raw-symbols | weight_of ';_ZN4shop8discountERKNS_5OrderE;' | is 77
}

@test "aarch64 is unwound from a leaf, a prologue and an epilogue" {
    prints stored tiny-arm64.data <<'END'
tiny-arm64;_start;outer 1000
tiny-arm64;_start;outer;middle 700
tiny-arm64;_start;outer;middle;leaf 4000
END
}

@test "on aarch64, the caller of a leaf is taken from its register" {
    mkdir root
    cp "$STORED/root/app/tiny-arm64" root/app
    for name in leaf middle outer; do
        address_of $name root/app | sed "s/^/$name = /; s/$/;;/"
    done >addresses
    folded <<<"$(<addresses) recording(mmap(1, 0x210000, 0x1000, '/app')
        + sample(1, IN_USER, leaf, outer + 16, tail=words(2, middle + 8 | 0x7f << 48))
        + sample(1, IN_USER, middle + 8, outer + 16, tail=words(2, middle + 8)), {ARCH: string('aarch64')},
        [attr(fields=USUAL | REGISTERS, registers=1 << 30)])" | is ':1;outer;middle 1,:1;outer;middle;leaf 1'
}

@test "the branch stack has the callers only if it is one of calls" {
    stored tiny-lbr.data --no-inline | weight_of '^tiny;_start;compute;spin;$' | is 6000
    for case in '2048|app;c;b;a 1' '8|app;d;a 1' '2048 + 2**17 + 2**19|app;c;b;a 1'; do
        folded <<<"kind = ${case%|*};; recording(JIT + sample(1, IN_USER, A, D + 1, tail=struct.pack('<I', 4)
            + bytes(4) + words(2, *[0] * (kind >> 17 & 1), B, A, 0, C, B, 0, 0, 0)),
            events=[attr(fields=USUAL | RAW | BRANCHES, branches=kind)])" | is "${case#*|}"
    done
}

@test "perf 7.2's compressed records and deferred chains are read" {
    stored tiny-compressed2.data -q --count --no-inline | weight_of ';_start;compute;spin;$' | is 153
    stored tiny-deferred.data -q --count --no-inline --kernel --kallsyms "$STORED/tiny.kallsyms" |
        weight_of ';_start;ask_kernel;entry_SYSCALL_64_after_hwframe_.k.;do_syscall_64_.k.;$' | is 56
}

@test "a deferred chain joins the samples of its own thread and cookie" {
    folded <<<'held = lambda tid, cookie, period: sample(1, IN_USER, A, DEFERRED, cookie, tid=tid, period=period);;
        recording(JIT + fork(1, 1, tid=2) + held(1, 6, 1) + held(1, 7, 2) + held(2, 7, 4) + held(1, 7, 8)
        + other(22, words(7, 3, IN_USER, B, C + 1), 2, tid=1) + other(22, words(7, 0), 3, tid=9))' |
        is 'app;[truncated];a 5,app;c;b;a 10'
    has 'never came' messages
}

@test "a return address is looked up at one less, and the first of each context as it is" {
    folded <<<'recording(JIT + sample(1, IN_USER, B, B, D) + sample(1, IN_GUEST, A, IN_USER, C, period=2))' |
        is 'app;c;[unknown] 2,app;c;a;b 1'
    folded --addrs --jit <<<'recording(JIT + mmap(1, 0x5000, 0x1000, "/lib/x.so", 0x300)
        + sample(1, 0x1f00, 0x5010, 0x9999))' | is 'app;[unknown <9999>];[x.so <310>];[perf-1.map <1f00>]_[j] 1'
}

@test "a chain that reaches the kernel's limit is truncated" {
    folded <<<'recording(JIT + sample(1, IN_USER, *[A + 1] * 127) + sample(1, IN_USER, *[B + 1] * 126))' |
        sed -E 's/(;a){127}/;A/; s/(;b){126}/;B/' | is 'app;[truncated];A 1,app;B 1'
    has 'in 1 sample (50.0%).*perf_event_max_stack' messages
}

@test "generated code is unwound by its frame pointer, and what cannot be unwound says why" {
    folded <<<'recording(JIT + copied(1, A, words(0x7010, B + 1, 0x7020, C + 1), 0x7000), events=[DWARF])' |
        is 'app;[truncated];c;b;a 1'
    has 'copied too little' messages
    folded <<<'recording(JIT + copied(1, A, words(0x7000, A + 1), 0x7000) + copied(1, B, words(0, 9), 0x7000)
        + copied(1, 0x9000, b""), events=[DWARF])' |
        is 'app;[truncated];[unknown] 1,app;[truncated];a;a 1,app;[truncated];b 1'
    has 'no unwinding information' messages
    folded <<<'recording(JIT + copied(1, A, b""), events=[DWARF])' | is 'app;[truncated];a 1'
    has 'no stack to copy' messages
    for case in 'abi=1), {}' 'abi=2), {ARCH: string("riscv64")}'; do
        folded <<<"recording(JIT + copied(1, A, bytes(8), $case, [DWARF])" | is 'app;[truncated];a 1'
        has 'only x86-64 and aarch64' messages
    done
}

@test "records count in the order of their times, also from one round to the next" {
    for form in recording stream 'lambda r: recording(compressed(r))'; do
        folded <<<"($form)(JIT + sample(1, A, time=10) + sample(1, B, time=30) + sample(1, A, time=50) + ROUND
            + comm(1, 'late', 40) + comm(1, 'early', 20) + sample(1, C, time=70) + ROUND
            + comm(1, 'last', 60) + ROUND + ROUND + sample(1, D, time=80))" |
            is 'app;a 1,early;b 1,last;c 1,last;d 1,late;a 1'
    done
}

@test "where perf -z stops at a full record, the rest is reported and not taken for damage" {
    # A zstd frame of one plain block, and then a compressed one that is cut off at `size`.
    start='head = lambda size, kind: (size << 3 | kind << 1).to_bytes(3, "little");;
        packed = lambda plain, size: record(81, (bytes.fromhex("28b52ffd0038") + head(len(plain), 0)
            + plain + head(100000, 2) + bytes(size))[:size]);;
        two = JIT + sample(1, A) + sample(1, B);;'
    for form in recording stream; do
        for plain in two 'two + sample(1, C)[:20]'; do
            folded <<<"$start $form(packed($plain, 65527))" | is 'app;a 1,app;b 1'
            has '^perf-fold: perf.data: perf left its last samples unwritten' <messages
        done
    done
    refused 'runs past the end' <<<"$start recording(packed(two + sample(1, C)[:20], 60000))"
}

@test "a round that outgrows the memory, and a great many stacks, lose nothing and show progress" {
    made_up >perf.data <<<'big = lambda t: b"".join(sample(1, *(A + 1 + (n >> s & 255) for s in (0, 8, 16)),
        *[B + 1] * 20, time=t + n) for n in range(150000));;
        stream(JIT + big(10**6) + comm(1, "new", 10**6 + 1000) + ROUND + big(2 * 10**6) + ROUND)'
    perf-fold --symfs root perf.data >stacks
    weight_of '^app;' <stacks | is 1001
    weight_of '^new;' <stacks | is 298999
    hindered slow 1200 on_screen 80 perf-fold --symfs root perf.data |
        has -E 'iB/s, [0-9]+%, [0-9]+:[0-9][0-9] left'
    gzip -1 perf.data
    perf-fold --symfs root perf.data.gz | cmp - stacks
}

@test "stacks that repeat keep their weights, however often they fill the memory" {
    folded <<<'stream(JIT + b"".join(sample(1, (A, B, C)[n % 3] + n % 97, *[D + 1] * 40, period=n % 3 + 1)
        for n in range(150000)))' | sed 's/d;//g' | is 'app;a 50000,app;b 100000,app;c 150000'
}

@test "a heap that cannot grow in place, as under an emulator, is no lack of memory" {
    stored shop.data.gz >stacks
    hindered wall 4096 stored shop.data.gz | cmp - stacks
}

@test "fork copies the comm and the maps, exec drops the maps, and a thread has its own comm" {
    folded --tid <<<'recording(JIT + fork(2, 1, 1) + fork(1, 1, 2, tid=3) + comm(1, "io;x y", 3, tid=3)
        + comm(1, "sh", 5, is_exec=True) + fork(4, 2, 1, misc=1 << 13) + fork(6, 5, 1)
        + sample(1, A, time=4, tid=3) + b"".join(sample(pid, B, time=6) for pid in (0, 1, 2, 4, 6)))' |
        is ':6-6/6;[unknown] 1,app-2/2;b 1,app-4/4;[unknown] 1,io:x_y-1/3;a 1,sh-1/1;[unknown] 1,swapper-0/0;[unknown] 1'
}

@test "a sample within exec has the old program's call of it, until the new one runs" {
    start='EXEC = JIT + comm(1, "new", 2, is_exec=True) + mmap(1, C, 0x100, "/new", time=3);;
        within = lambda *chain: sample(1, IN_USER, *chain, time=5, mode=KERNEL);;'
    folded <<<"$start recording(EXEC + within(A, B) + within(C, A + 1) + within(9))" |
        is 'new;[unknown] 1,new;[unknown];[new] 1,new;a 1'
    folded <<<"$start recording(EXEC + sample(1, C, time=4) + within(A))" | is 'new;[new] 1,new;[unknown] 1'
    folded <<<"$start recording(EXEC + other(2, words(1, 1), 4) + within(A))" | is 'new;[unknown] 1'
    folded <<<"$start recording(EXEC + record(9, words(1, 9, 2**32 + 1, 5, 1, 0, 2, 0x7000, 0x7000, A,
        16, 0, C + 1, 16), KERNEL), events=[DWARF])" | is 'new;[truncated];a;[unknown] 1'
}

@test "where both programs have code, the call of exec is the one after a system call" {
    made_up >root.old <<<'elf_file(62, [(".text", 1, 0, 0, b"\x0f\5\x0f\5\x90\x90\x90\x90\x90")])'
    made_up >root/new <<<'elf_file(62, [(".text", 1, 0, 0, b"\x90\x90\x0f\5\x90\x90\x0f\5\x90")])'
    mv root.old root/old
    script='recording(mmap(1, A, 0x1000, "/old", A) + comm(1, "new", 2, is_exec=True) + mmap(1, A, 0x1000, "/new", A, 3)
        + b"".join(sample(1, IN_USER, A + at, time=5, mode=KERNEL) for at in (2, 4, 6, 8, 0xfff)))'
    folded --addrs <<<"$script" |
        is 'new;[new <1004>] 1,new;[new <1006>] 1,new;[new <1008>] 1,new;[new <1fff>] 1,new;[old <1002>] 1'
    rm root/old
    folded <<<"$script" | is 'new;[new] 5'
}

@test "processes that have long exited are forgotten, and no others" {
    folded <<<'life = lambda pid: (fork(pid, 1, pid) + mmap(pid, 0x9000, 16, "/own", time=pid) + exit_of(pid, pid)
            + sample(pid, 0x9000, A + 1, time=pid) + (sample(5, D, time=pid) if pid % 1000 == 0 else b""));;
        recording(JIT + kernel_map(0xF000, 16) + b"".join(fork(pid, 1, 1) for pid in (2, 3, 4, 5, 6, 7))
        + fork(2, 2, 2, tid=20) + exit_of(2, 3) + exit_of(3, 3) + exit_of(5, 3) + mmap(8, A, 16, "/lone", time=3)
        + exit_of(4, 3) + comm(4, "setuid", 4, is_exec=True) + exit_of(7, 3) + fork(7, 1, 4)
        + sample(6, IN_KERNEL, 0xF000, DEFERRED, 7, time=4) + b"".join(map(life, range(100, 40100)))
        + other(22, words(7, 2, IN_USER, C), 50000, tid=6) + sample(2, B, tid=20, time=50000) + sample(3, B, time=50000)
        + sample(4, IN_USER, B, time=50000, mode=KERNEL) + sample(7, B, time=50000) + sample(8, A, time=50000))' |
        is ':3;[unknown] 1,:8;[lone] 1,app;a;[own] 40000,app;b 2,app;c;[[kernel.kallsyms]] 1,app;d 40,setuid;b 1'
}

@test "the deferred chains of thousands of threads all join their samples" {
    folded <<<'recording(JIT + b"".join(fork(1, 1, tid, tid) + sample(1, IN_USER, A, DEFERRED, tid, time=tid, tid=tid)
        + other(22, words(tid, 2, IN_USER, B), tid, tid) for tid in range(2, 9002)))' | is 'app;b;a 9000'
}

@test "a stack's weight is exact up to 64 bits, and refused past them" {
    folded <<<'recording(JIT + sample(1, A, period=2**63) + sample(1, A + 1, period=2**63 - 2) + sample(1, A))' |
        is 'app;a 18446744073709551615'
    refused 'passes 64 bits' <<<'recording(JIT + sample(1, A, period=2**63) * 2)'
}

@test "a newline in a comm leaves one line to a stack" {
    made_up >perf.data <<<'recording(JIT + comm(1, "a\nb") + sample(1, A))'
    perf-fold --symfs root perf.data | wc -l | is 1
}

@test "events have their own layouts, and a sample with no period has its event's" {
    script='recording(JIT + record(9, words(2, A, 2**32 + 1, 1)) + sample(1, B, time=2, period=5), FEATURES,
        [attr(0, 8 << 32), attr(1, 2, IDENTIFIER | IP | TID | TIME, period=77, flags=32)])'
    folded <<<"FEATURES = {};; $script" | is 'app;a 77'
    has 'kept page-faults:u .* 1 of cycles' messages
    folded -e two <<<"FEATURES = {EVENT_NAMES: event_names('two', 'two:u')};; $script" | is 'app;b 5'
    folded -e new <<<"stream(record(66, words(8)) + bytes(8) + record(78, words(2, 1) + padded('new')) + JIT + sample(1, A))" |
        is 'app;a 1'
}

@test "samples of an event that matched less well are forgotten, from file to file" {
    made_up >first <<<'recording(JIT + sample(1, 0x1f00), {EVENT_NAMES: event_names("cycles:u")})'
    folded -e cycles first <<<'recording(JIT + sample(1, B), {EVENT_NAMES: event_names("cycles")})' | is 'app;b 1'
    is 'perf-fold: kept cycles and left out 1 sample: 1 of cycles:u; -e picks another event' <messages
}

@test "the records of an old perf have their ids further in, and may have no times" {
    script='FIELDS = IP | TID | TIME | 64;; ends = lambda time: words(0, time, 2);;
        at = lambda ip, time, id: record(9, words(ip, 2**32 + 1, time, id));;
        old = record(1, words(1, A, 0x1000, 0) + padded("//anon") + ends(5));;
        stream(at(A, 6, 1) + at(B, 7, 2) + old, events=[attr(1, n, FIELDS) for n in (0, 1)])'
    folded -e task-clock <<<"$script" | is ':1;b 1'
    folded <<<'recording(record(3, words(2**32 + 1) + padded("a") + words(0)) + record(9, words(A, 2**32 + 1))
        + record(9, words(A, 2**64 - 1)), events=[attr(fields=IP | TID)] * 2)' | is ':-1;[unknown] 1,a;[unknown] 1'
}

@test "maps of data and of guests, and what else is of no use, are passed over" {
    folded <<<'stream(JIT + b"".join(mmap(1, A, 9, "/other", misc=misc) for misc in (4, 5, USER | 1 << 13))
        + other(17, struct.pack("<QIHH", A, 16, 1, 1) + padded("gone")) + build_id_entry("/x", b"1", 4)
        + record(78, words(0, 1)) + record(78, words(2, 9)) + record(80, words(300)) + record(99, b"")
        + sample(1, A) + sample(1, B, time=2**64 - 1) + sample(1, A, mode=5))' |
        is 'app;[unknown] 1,app;a 1,app;b 1'
}

@test "with leader sampling, a weight is the growth of a count" {
    script='group = lambda t, x, y: sample(1, A if t < 3 else B, time=t, counts=words(2, 0, x, 1, 0, y, 2, 0));;
        recording(JIT + group(1, 10, 4) + group(2, 25, 4) + group(3, 26, 11), events=[attr(1, config,
        USUAL | READ, read_format=0b11101) for config in (0, 2)])'
    folded <<<"$script" | is 'app;a 25,app;b 1'
    folded -e page-faults --count <<<"$script" | is 'app;a 1,app;b 1'
    folded <<<'recording(JIT + b"".join(sample(1, A, tid=tid, counts=words(n, 0, 0, 1)) for tid, n in
        ((1, 5), (2, 7), (1, 6))), events=[attr(fields=USUAL | READ, read_format=7, flags=2)])' | is ':2;a 7,app;a 6'
}

@test "lost samples are reported once" {
    folded <<<'recording(JIT + sample(1, A) + other(2, words(1, 6), 2) + other(13, words(3), 3)
        + other(13, words(6)) + other(13, words(50), misc=1 << 15))' | is 'app;a 1'
    has 'perf lost 9 samples (90.0%); .*-m' messages
}

@test "--from and --to count from the first sample, and windows that meet share none" {
    script='recording(JIT + b"".join(sample(1, f, time=7 + n * 500000) for n, f in enumerate((A, B, C, D))))'
    folded --to 0.5 <<<"$script" | is 'app;a 1'
    folded --from 0.5 --to 1.0000001 <<<"$script" | is 'app;b 1,app;c 1'
    folded --from 1.0000001 <<<"$script" | is 'app;d 1'
    warns 'no sample lies between' perf-fold --from 9 perf.data
    misused 'takes milliseconds' perf-fold --from 1s perf.data
    misused 'takes milliseconds' perf-fold --to -1 perf.data
    misused 'must not come after' perf-fold --from 2 --to 1 perf.data
    made_up >perf.data <<<'recording(record(9, words(A)), events=[attr(fields=IP)])'
    fails 'no times' perf-fold --to 1 perf.data
}

@test "a killed recording and a cut stream are read to their last whole record" {
    folded <<<'recording(JIT + sample(1, A) + sample(1, B)[:-3], {ARCH: b""}, is_killed=True)' | is 'app;a 1'
    has 'was killed' messages
    folded <<<'stream(JIT + sample(1, A) + sample(1, B)[:-3])' | is 'app;a 1'
    has 'cut short' messages
    folded <<<'recording(b"", {ARCH: string("x86_64")})' | is ''
    has 'has no samples' messages
}

@test "the files of a folder are one recording, and all must be there" {
    mkdir all
    made_up >all/data <<<'recording(JIT, {FOLDER: words(1)})'
    made_up >all/data.0 <<<'sample(1, A, time=1) + ROUND + ROUND + sample(1, B, time=3)'
    made_up >all/data.1 <<<'compressed(comm(1, "new", 2))'
    : >all/data.2
    perf-fold --symfs root all | xargs | is 'app;a 1 new;b 1'
    fails 'name their folder' perf-fold all/data
    rm all/data.1
    fails 'data.1: this part' perf-fold all
}

@test "several recordings add up, and a terminal stands for perf.data" {
    made_up >perf.data <<<'recording(JIT + sample(1, A, period=2**63))'
    perf-fold --symfs root --count perf.data perf.data | is 'app;a 2'
    fails 'passes 64 bits' perf-fold --symfs root perf.data perf.data
    python3 -c 'import os, subprocess
subprocess.run(["perf-fold", "--symfs", "root", "--count"], stdin=os.openpty()[1], check=True)' | is 'app;a 1'
}

@test "simpleperf's recordings are named from the symbols inside them" {
    perf-fold -q -e task-clock "$DATA/cfg/bench.perf.data.gz" | weight_of 'Bench.(machine|twinA);$' | is 291000000
}

@test "other data and damage are refused by name" {
    fails 'stackcollapse' perf-fold "$DATA/fold/dso-space.perf.txt.gz"
    fails 'no such directory' perf-fold --symfs absent "$STORED/tiny-lbr.data"
    while IFS='|' read -r pattern script; do
        refused "$pattern" <<<"$script"
    done <<'END'
big-endian|b"2ELIFREP" + bytes(200)
zcat|b"\x1f\x8b" + bytes(200)
not a perf.data|b"\x7fELF" + bytes(200)
the header|b"PERF"
a second perf.data|recording(JIT) * 2
a second perf.data|stream(JIT) * 2
only AUX data|recording(record(71, words(8)) + bytes(8))
the data section|recording(JIT + sample(1, A))[:-1]
no known type|recording(record(0, b""))
too short|recording(record(9, words(1, A, 1, 1, 1, 2**61)))
too short|recording(record(83, words(9)))
too short|recording(record(3, b""))
before any event|stream(sample(1, A), events=[])
an id that no event has|recording(sample(1, A, event=5), events=[attr(), attr()])
more events than the limit|stream(b"", events=[attr()] * 65537)
unpacks past the limit|recording(compressed(record(4, bytes(65000)) * 5000))
the list of build ids|recording(JIT, {BUILD_IDS: bytes(8)})
the list of event names|recording(JIT, {EVENT_NAMES: event_names("a")[:-1]})
END
}
