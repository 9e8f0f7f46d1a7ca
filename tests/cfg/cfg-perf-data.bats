#!/usr/bin/env bats
# cfg-annotate's reader of simpleperf's perf.data.
# shellcheck disable=SC2154

load ../helpers
load cfg

# weights <<<PYTHON: the placed weight at each offset of f and g.
weights() {
    { method 'int a.A.f(int)' 0 4 && method 'void a.A.g()' 0 4; } >in
    recording >perf.data
    cfg-annotate -q -p perf.data in | cfg-hot --by insn |
        awk -F '\t' 'NR > 1 { printf "%s%s+%d:%s", (NR > 2 ? " " : ""), substr($7, index($7, "(") - 1, 1), substr($3, 10), $2 }'
}

# refused PATTERN <<<PYTHON
refused() {
    method 'int a.A.f(int)' 0 4 >in
    recording >perf.data
    fails "^cfg-annotate: perf.data: .*$1" cfg-annotate -p perf.data in
}

@test "a child keeps the maps that it forked with, and a new map replaces what it overlaps" {
    weights <<<'recording(MAP + fork(2, 1) + fork(1, 1) + sample(1, 0x1000, 1)
        + mmap(1, 0x1000, 0x100, "libc.so") + sample(1, 0x1000, 100) + sample(1, 0x1104, 2)
        + sample(2, 0x1004, 4) + sample(3, 0x1004, 100) + sample(2, 0x1004, 100, mode=KERNEL)
        + mmap(2, 0x1000, 0x100, ODEX, protection=0x4005) + sample(2, 0x1004, 100), SYMBOLS)' | is \
        'f+4:4 g+4:2 f+0:1'
}

@test "an address follows the file offset, where that is known" {
    for features in 'FILES: file_entry(ODEX, S, min_vaddr=0x7000, tail=struct.pack("<Q", 0x3000))' \
        'PROTOBUF_FILES: protobuf_entry(ODEX, S, 0x7000, 0x3000, b"\x49" + bytes(8) + b"\x55" + bytes(4))' \
        'FILES: file_entry(ODEX, S, min_vaddr=0x8000, tail=b""), PROTOBUF_FILES: b"ignored"' \
        'FILES: file_entry(ODEX, S, min_vaddr=0x8000, tail=b"\xff" * 8)' \
        'FILES: file_entry(ODEX, [(0x1000, 8, F)], kind=5)'; do
        weights <<<"S = [(0x7000, 0x2000, 'oatexec'), (0x8000, 8, F), (0x8004, 0, G)];
            recording(mmap(1, 0x1000, 0x1000, ODEX + ' (deleted)', 0x4000, 5) + sample(1, 0x1004), {$features})" | is f+4:1
    done
}

@test "dex files and symbol maps do not count, whatever their names" {
    for case in DEX:interpreted SYMBOL_MAP:JIT; do
        method 'int a.A.f(int)' 0 >in
        recording <<<"recording(MAP + sample(1, 0x1000), {FILES: file_entry(ODEX, [(0, 8, F)],
            ${case%:*}, tail=struct.pack('<IQ', 1, 0))})" >perf.data
        fails "${case#*:}" cfg-annotate -p perf.data in
    done
}

@test "a listing that is longer than its symbol is another compilation" {
    weights <<<'recording(MAP + sample(1, 0x1000) + sample(1, 0x1100) * 4,
        {FILES: file_entry(ODEX, [(0, 7, F), (0x100, 9, G)])})' | is g+0:4
}

@test "events are named by the meta feature or by number, and picked by id" {
    method 'int a.A.f(int)' 0 >in
    recording >perf.data <<'END'
meta = b"empty\0\0trace_offcpu\0true\0event_type_info\0a,b,4,1\nbad\nlater,4,1\nsched:sched_switch,2,9\0";
recording(MAP + record(32774, struct.pack("<3Q", 1, 5, 77))
    + b"".join(sample(1, 0x1000, event=id) for id in (0, 1, 2, 3, 4, 77)), SYMBOLS | {META: meta},
    [(0, 3, 32), (4, 1, 16), (2, 9, 0), (1, 2, 48), (1, 5, 0), (7, 7, 0)])
END
    matched -p perf.data in | sed 's/: 100.00%//g; s/ int.*//' | is \
        '[cache-misses:u, page-faults, a,b:k, type1-config5, type7-config7]'
}

@test "records may be huge, have data after them, or span compressed bodies" {
    weights <<<'skipped = record(32770, bytes(600000)) + record(71, struct.pack("<Q", 9)) + bytes(9);
        recording(MAP + skipped + compressed(skipped + sample(1, 0x1004) * 20000, 7) + record(81, b"")
        + compressed(sample(1, 0x1100, 5)) + sample(1, 0x1000, 2), SYMBOLS)' | is 'f+4:20000 g+0:5 f+0:2'
}

@test "a file, a pipe and gzip give one result, past the size that is kept in memory" {
    weights <<<'recording(MAP + sample(1, 0x1004) * 500000, SYMBOLS)' | is f+4:500000
    cfg-annotate -q -p perf.data in >expected
    gzip -1 <perf.data >perf.data.gz
    cfg-annotate -q -p perf.data.gz in | cmp - expected
    gzip -dc perf.data.gz | cfg-annotate -q -p - in | cmp - expected
}

@test "a recording with no symbols is sent to perf script" {
    refused 'perf script' <<<'recording(MAP, {})'
    refused 'perf script' <<<'b"PERFILE2" + struct.pack("<Q", 16)'
}

@test "each kind of damage is named" {
    while IFS='|' read -r pattern script; do
        refused "damaged: $pattern" <<<"whole = recording(MAP + sample(1, 0x1000), SYMBOLS); \
patch = lambda at, n: whole[:at] + struct.pack('<Q', n) + whole[at + 8:]; $script"
    done <<'END'
the header|whole[:12]
the header|whole[:100]
the header|patch(8, 72)
the list of events|patch(16, 0)
the list of events|patch(16, 2**63)
the list of events|patch(32, 2**64 - 1)
the data section|patch(40, 2**64 - 8)
a list of ids|patch(184, 2**40)
a feature|whole[:-1]
a record is shorter|recording(bytes(8), SYMBOLS)
a record is longer|recording(struct.pack("<IHH", 32774, 65535, 0), SYMBOLS)
a record is too short|recording(record(9, bytes(8)), SYMBOLS)
a record is too short|recording(record(1, bytes(32) + b"path"), SYMBOLS)
a record is too short|recording(record(32774, struct.pack("<Q", 2**60)), SYMBOLS)
an id|recording(record(32774, struct.pack("<3Q", 1, 1, 1)), SYMBOLS)
the last record|recording(MAP[:-1], SYMBOLS)
the last record|recording(record(71, struct.pack("<Q", 2**64 - 1)), SYMBOLS)
the last record|recording(compressed(MAP[:-1]), SYMBOLS)
zstd reports|recording(record(81, b"no zstd at all"), SYMBOLS)
the zstd stream|recording(record(81, compressed(MAP)[8:-2]), SYMBOLS)
the list of symbols|recording(MAP, {FILES: sized(b"a\0" + bytes(12) + b"\xff" * 4)})
the list of symbols has a number|recording(MAP, {PROTOBUF_FILES: sized(b"\xff" * 11)})
the list of symbols has a field|recording(MAP, {PROTOBUF_FILES: sized(b"\x0b")})
the meta feature|recording(MAP, SYMBOLS | {META: b"key"})
a feature is too short|recording(MAP, SYMBOLS | {ARCH: b"\xff" * 8})
the lists of ids|data = recording(MAP, SYMBOLS, [(0, 0, 0)] * 4); __import__("re").sub(rb"[hpx\x80]\0{7}\x08\0{7}", struct.pack("<QQ", 0, 400), data)
END
}

@test "a zstd bomb is refused, and a storm of forks is cheap" {
    refused 'unpacks past the limit' <<<'recording(compressed(record(4, bytes(65000)) * 500) * 20, SYMBOLS)'
    [[ -n ${SANITIZED:-} ]] || ulimit -v 400000
    weights <<<'recording(MAP + b"".join(mmap(1, n << 16, 99, "lib") + fork(n, 1)
        + mmap(n, n << 15, 99, "lib") for n in range(2, 30000)) + sample(29999, 0x1000), SYMBOLS)' | is f+0:1
}

@test "a sample with no period weighs 1, and one between symbols is in the total only" {
    weights <<<'import perf_data; perf_data.SAMPLE_FIELDS = 1 << 16 | 3; '\
'at = lambda ip: record(9, struct.pack("<QQII", 0, ip, 1, 1)); recording(MAP + record(4, b"")
        + at(0x1004) + at(0x10) + at(0x1004) + at(0x1050) + at(0x9000),
        SYMBOLS)' | is f+4:2
    matched -p perf.data in | is '[cpu-cycles: 66.67%] int a.A.f(int)'
}

@test "a split record counts as the whole one" {
    weights <<<'ids = record(32774, struct.pack("<3Q", 1, 0, 77));
        recording(MAP + split(record(32770, bytes(200000))) + split(ids, 5)
        + compressed(split(sample(1, 0x1004, 3, 77), 9)) + sample(1, 0x1100, 100, 1),
        SYMBOLS, [(0, 0, 0), (0, 1, 0)])' | is f+4:3
    refused 'a split record lacks' <<<'recording(record(32772, MAP[:9]) + MAP, SYMBOLS)'
    refused 'a split record lacks' <<<'recording(split(MAP[:-1]), SYMBOLS)'
}

@test "an id that no event has is damage, unless there is one event" {
    weights <<<'recording(MAP + sample(1, 0x1004, event=99), SYMBOLS)' | is f+4:1
    refused 'an id that no event has' <<<'recording(MAP + sample(1, 0x1004, event=99), SYMBOLS,
        [(0, 0, 0), (0, 1, 0)])'
}

@test "a second recording after the first is an error, but other spare bytes are not" {
    weights <<<'recording(MAP + sample(1, 0x1004), SYMBOLS) + b"spare"' | is f+4:1
    refused 'a second perf.data' <<<'(recording(MAP + sample(1, 0x1004), SYMBOLS) + b"spare") * 2'
}
