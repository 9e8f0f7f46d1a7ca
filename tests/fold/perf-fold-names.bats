#!/usr/bin/env bats
# Which files perf-fold takes its names from, and which symbols. No test here needs perf.
# shellcheck disable=SC2154

load ../helpers
load perf-fold

TEXT=0xffffffff81000000

# in_function NAME FILE [OPTION]...: folds a sample at that function's start, for /tree.
# The variable `identity` has further arguments of mmap, and `path` another path.
in_function() {
    local address
    address=$(address_of "$1" "$2")
    made_up >perf.data <<<"recording(mmap(1, 0x51000, 0x1000, '${path:-/tree}', 0x1000, ${identity:-})
        + sample(1, 0x50000 + $address))"
    perf-fold "${@:3}" perf.data 2>messages | sed 's/^:1;//; s/ 1$//'
}

build_id_of() {
    readelf -n "$1" | awk '/Build ID/ { print $3 }'
}

build_tree() {
    [[ $HOSTTYPE == x86_64 ]] || skip "the made-up maps have the layout of x86-64"
    export HOME=$PWD
    unset PERF_BUILDID_DIR
    mkdir root
    build tree tree.c
    build other tree.c -Dknead=wrong
    id=$(build_id_of tree)
}

@test "of aliases the best is taken, and a symbol with no size reaches to the next" {
    assemble root/lib.so <<'END'
.macro symbol name, size
    .type \name, %function
    .size \name, \size
\name:
.endm
.globl unsized, strong, global, __under, plain, short, longest
.weak feeble
symbol unsized, 0; symbol sized, 16; .skip 16
symbol feeble, 16; symbol firm, 16; .skip 16
symbol local_name, 16; symbol global, 16; .skip 16
symbol __under, 16; symbol plain, 16; .skip 16
symbol short, 16; symbol longest, 16; .skip 16
label: .skip 32
symbol outer, 48; .skip 16; symbol inner, 16; .skip 48
symbol versioned, 16; .skip 16
END
    objcopy --redefine-sym versioned=versioned@@V1 root/lib.so
    folded <<<'recording(mmap(1, 0, 0x2000, "/lib.so") + sample(1, *range(0x1008, 0x10c8, 16)))' |
        is ':1;versioned;[lib.so];outer;inner;outer;label;label;longest;plain;global;firm;sized 1'
}

@test "an entry of the PLT has its function's name, and is unwound" {
    [[ $HOSTTYPE == x86_64 ]] || skip "the entries are those of x86-64"
    mkdir root
    for flags in -fcf-protection=none '-fcf-protection -Wl,-z,ibtplt' -static; do
        # shellcheck disable=SC2086
        echo 'int main(int c, char **v) { return __builtin_strlen(*v) + c; }' |
            cc -O1 -no-pie -x c $flags -o root/app -
        entry=$(objdump -d root/app | awk '/<main>:/, /ret/ { if (/call/) print $--NF }')
        root=$(address_of _start root/app)
        folded <<<"recording(mmap(1, 0x400000, 0x100000, '/app') + sample(1, 0x$entry))" | is ':1;strlen@plt 1'
        [[ $flags == -static ]] ||
            folded <<<"recording(mmap(1, 0x400000, 0x100000, '/app') + copied(1, 0x$entry, words($root + 9)),
                events=[DWARF])" | is ':1;_start;strlen@plt 1'
    done
}

@test "an entry of an aarch64 PLT has its function's name" {
    command -v aarch64-linux-gnu-gcc || skip "there is no compiler for aarch64"
    mkdir root
    echo 'void far(void); void near(void) { far(); }' |
        aarch64-linux-gnu-gcc -shared -nostdlib -x c -o root/lib.so -
    entry=$(aarch64-linux-gnu-objdump -d root/lib.so | awk '/<far@plt>:/ { print $1 }')
    folded <<<"recording(mmap(1, 0, 0x2000, '/lib.so') + sample(1, 0x$entry + 12))" | is ':1;far@plt 1'
}

# names_in_plt MACHINE ENTRY_SIZE CODE OFFSETS: folds a stack of these offsets in a made-up PLT.
# It starts at 0x1000. The slot 0x2000 is that of far, 0x2008 has a symbol with no name, 0x2010 one
# that does not exist, and 0x2018 is filled by the function at 0x500, which has four names.
names_in_plt() {
    made_up >root/lib.so <<<"symbol = lambda name, info: struct.pack('<IBxHQQ', name, info, 0, 0x500, 0);;
        elf_file($1, [('.plt.got', 1, 0, $2, $3), ('.dynstr', 3, 0, 0, b'\0far\0__pick\0weak\0pick\0'),
            ('.dynsym', 11, 2, 24, symbol(0, 0) + symbol(1, 0x12) + symbol(0, 0x12) + symbol(5, 0x1a)
                + symbol(12, 0x2a) + symbol(17, 0x1a) + symbol(12, 0x2a) + symbol(5, 0x1a)),
            ('.rela.dyn', 4, 3, 24, words(0x2000, 1 << 32, 0, 0x2008, 2 << 32, 0, 0x2010, 99 << 32, 0,
                0x2018, 0, 0x500))])"
    folded <<<"recording(mmap(1, 0, 0x2000, '/lib.so') + sample(1, *(0x1000 + n for n in [$4])))"
}

@test "an entry of a PLT is named only if it is whole, and its slot has a function's name" {
    mkdir root
    jumps="b''.join(b'\xff\x25' + struct.pack('<i2x', 0xffa) for _ in range(4)) + b'\x90' * 8 + b'\xff\x25'"
    names_in_plt 62 8 "$jumps" '0, 9, 17, 25, 33, 41, 99' |
        is ':1;[lib.so];[lib.so];[lib.so];pick@plt;[lib.so];[lib.so];far@plt 1'
    names_in_plt 62 0 "b'\xff\x25\x12\x10\0\0\x66\x90\xff\x25\xf2\x0f\0\0\x66\x90'" '0, 9' |
        is ':1;far@plt;pick@plt 1'
    names_in_plt 243 8 "$jumps" 0 | is ':1;[lib.so] 1'
    names_in_plt 183 0 "struct.pack('<8I', 0xb0000010, 0xf9400211, 0, 0, 0xb0000010, 0, 0, 0xb0000010)" '4, 29' |
        is ':1;[lib.so];far@plt 1'
}

@test "a debug file alone serves only where the map fits its segment of code" {
    build_tree
    build root/tree tree.c -Wl,-z,noseparate-code
    knead=$(address_of knead root/tree)
    objcopy --only-keep-debug root/tree
    folded <<<"recording(mmap(1, 0, 0x9000, '/tree') + sample(1, $knead, 0x8000))" | is ':1;[tree];knead 1'
    folded <<<"recording(mmap(1, 0, 0x9000, '/tree', 0x1000) + sample(1, $knead))" | is ':1;[tree] 1'
    objcopy --only-keep-debug tree root/tree
    knead=$(address_of knead tree)
    folded <<<"recording(mmap(1, 0x1000, 0x9000, '/tree', 0x1000) + sample(1, $knead))" | is ':1;[tree] 1'
}

@test "a file with damaged headers names nothing wrongly" {
    build_tree
    # In turn: the index of the sections' names, the count of sections, and that of segments.
    for at in 62 60 56; do
        made_up >root/tree <<<"data = open('tree', 'rb').read();; data[:$at] + bytes(2) + data[$at + 2:]"
        in_function knead tree --symfs root | is '[tree]'
    done
    made_up >root/tree <<<"elf_file(62, [('.symtab', 2, 0, 24, b''), ('.plt', 8, 0, 0, b'x'),
        ('.dynsym', 11, 99, 24, bytes(24))], loads=300)"
    folded <<<"recording(mmap(1, 0, 2**30, '/tree') + sample(1, 0x1000, 2**29))" | is ':1;[tree];[tree] 1'
}

@test "a file is used only with the recorded build id, wherever it is found" {
    build_tree
    identity="build_id=bytes.fromhex('$id')"
    in_function knead tree --symfs root | is '[tree]'
    has 'not found: /tree (100.0% of the weight)' messages
    cp other root/tree
    in_function knead tree --symfs root | is '[tree]'
    has 'changed since the recording.*/tree' messages
    for place in ".debug/.build-id/${id:0:2}/${id:2}/elf" "root/usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug"; do
        install -D tree "$place"
        in_function knead tree --symfs root | is knead
        objcopy --only-keep-debug tree "$place"
        in_function knead tree --symfs root | is knead
        rm "$place"
    done
    install -D tree "cache/.build-id/${id:0:2}/${id:2}"
    PERF_BUILDID_DIR=cache in_function knead tree | is knead
}

@test "a listed build id holds only if its path stands for one file" {
    build_tree
    cp tree root/tree
    knead=$(address_of knead tree)
    start="ID = bytes.fromhex('$id');; at = lambda pid, inode, generation=0: mmap(pid, 0, 0x2000, '/tree',
        inode=inode, generation=generation) + sample(pid, $knead);;"
    folded <<<"$start recording(at(1, 5) + at(2, 5, 9), {BUILD_IDS: build_id_entry('/tree', ID, USER)})" |
        is ':1;knead 1,:2;knead 1'
    folded <<<"$start stream(build_id_entry('/tree', ID[::-1]) + at(1, 5))" | is ':1;[tree] 1'
    for second in 'at(2, 6)' 'at(2, 5, 2)'; do
        folded <<<"$start recording(at(1, 5, 1) + $second, {BUILD_IDS: build_id_entry('/tree', ID)})" |
            has ':1;.tree. 1'
    done
}

@test "with no build id, a file must have the recorded inode and be no newer" {
    build_tree
    path=$PWD/tree
    inode=$(stat -c %i tree)
    identity="inode=$inode" in_function knead tree | is knead
    identity="inode=$inode + 1" in_function knead tree | is '[tree]'
    in_function knead tree | is '[tree]'
    has 'not known to be the file that ran' messages
    touch -d tomorrow tree
    identity="inode=$inode" in_function knead tree | is '[tree]'
    in_function knead tree --symfs / | is knead
}

@test "a debug link is followed by build id or by checksum, but not to another build" {
    build_tree
    for flags in -Wl,--build-id -Wl,--build-id=none; do
        build tree tree.c $flags
        objcopy --only-keep-debug tree tree.debug
        objcopy --strip-all --add-gnu-debuglink=tree.debug tree root/tree
        for folder in root root/.debug root/usr/lib/debug; do
            install -D tree.debug $folder/tree.debug
            in_function knead tree --symfs root --srcline | has '^knead:tree.c:4'
            objcopy --only-keep-debug other $folder/tree.debug
            in_function knead tree --symfs root | is '[tree]'
            has 'no symbols: /tree' messages
        done
    done
}

@test "what is no regular ELF file is not opened, or not used" {
    build_tree
    mkfifo root/tree
    in_function knead tree --symfs root | is '[tree]'
    rm root/tree
    cp "$PROGRAMS/tree.c" root/tree
    in_function knead tree --symfs root | is '[tree]'
    for size in 0 40 3000; do
        head -c $size tree >root/tree
        in_function knead tree --symfs root | is '[tree]'
    done
}

@test "debug information that is damaged costs only the inlines" {
    build_tree
    echo nonsense >nonsense
    for section in .debug_info .debug_abbrev .debug_line; do
        objcopy --update-section $section=nonsense tree root/tree
        in_function knead tree --symfs root --srcline | has ^knead
    done
}

@test "the last entry of a JIT map wins, and lines of other forms are passed over" {
    mkdir -p root/tmp
    printf '1000 400 old\r\nnonsense\n0x1100 0x100 JS:new thing \r\n\n12' >root/tmp/perf-1.map
    folded <<<'recording(JIT + sample(1, A, B + 1, C + 1))' | is 'app;old;JS:new thing;old 1'
    folded <<<'recording(mmap(2, A, 9, "/memfd:code (deleted)") + sample(2, A))' | is ':2;[perf-2.map] 1'
    has 'no names for generated code: /tmp/perf-2.map' messages
}

@test "the kernel and its modules are named from a list of any boot, and BPF from its record" {
    printf '%b\n' 'ffffffff95000000 T _stext' 'ffffffff95000000 T _text' 'ffffffff95000100 t first' \
        'ffffffff95000200 W __second' 'ffffffff95000200 T second' 'ffffffff95000300 T _etext' \
        'ffffffffc0500010 t read_disk\t[my_disk]' 'ffffffffc0400000 t other\t[more]' >symbols
    script="K, M = $TEXT, 0xffffffffa0000000;; recording(kernel_map(K, 0x1000)
        + kernel_map(M, 0x1000, '/lib/my-disk.ko.xz') + kernel_map(M + 0x1000, 0x1000, '[gone]')
        + other(17, struct.pack('<QIHH', M + 0x2000, 16, 1, 0) + padded('bpf_prog_x'))
        + sample(0, IN_KERNEL, K + 0x100, K + 0x300, K + 0x301, M + 0x20, M + 0x1001, M + 0x2001, mode=KERNEL))"
    folded --kallsyms symbols --kernel <<<"$script" |
        is 'swapper;bpf_prog_x_[k];[[gone]]_[k];read_disk_[k];[[kernel.kallsyms]]_[k];second_[k];first_[k] 1'
    folded <<<"$script" | has '^swapper;bpf_prog_x\(;\[[^;]*\)\{5\} 1$'
    has 'no kernel symbols.*--kallsyms' messages
    sort -k 3 symbols >by-name
    fails 'by-name:[0-9]+: .*out of order' perf-fold --kallsyms by-name perf.data
    sed -i '/\t/d; s/^[0-9a-f]*/0000000000000000/' symbols
    fails 'symbols: no kernel symbol with an address' perf-fold --kallsyms symbols perf.data
}

@test "perf's cached list names the kernel of its build id" {
    mkdir -p cache/.build-id/ab/cd
    printf '%s\n' 'ffffffff95000000 T _text' 'ffffffff95000100 t cached' >cache/.build-id/ab/cd/kallsyms
    PERF_BUILDID_DIR=cache folded <<<"recording(kernel_map($TEXT, 0x1000, build_id=b'\xab\xcd')
        + sample(0, $TEXT + 0x100, mode=KERNEL))" | is 'swapper;cached 1'
}

@test "a kernel whose place was not recorded is named only from a list that the user gives" {
    printf '%s\n' '0000000000000000 A fixed' 'ffffffff81000000 t start' 'ffffffff81000100 D data' >symbols
    release=$(uname -r)
    script="recording(mmap(-1, 2**63, 2**63, '[kernel.kallsyms]_text', misc=KERNEL)
        + sample(0, $TEXT + 0x100, $TEXT + 1, $TEXT, mode=KERNEL), {RELEASE: string('$release')})"
    folded --kallsyms symbols <<<"$script" | is 'swapper;[[kernel.kallsyms]];start;[[kernel.kallsyms]] 1'
    folded <<<"$script" | has -x 'swapper\(;..kernel.kallsyms..\)* 1'
    folded --kallsyms symbols <<<"recording(kernel_map($TEXT, 9) + sample(0, $TEXT, mode=KERNEL))" |
        is 'swapper;[[kernel.kallsyms]] 1'
}

@test "the files that leave the most weight without names are listed, but not a trifle" {
    folded <<<'recording(b"".join(mmap(1, n << 12, 9, f"/{n}.so") + sample(1, n << 12, (n << 12) + 1, period=n)
        for n in range(1, 6)))' | has -F '[5.so];[5.so] 5'
    is 'perf-fold: not found: /5.so (33.3% of the weight), /4.so (26.7%), /3.so (20.0%) and 2 more; put a copy under --symfs' <messages
    folded <<<'recording(JIT + sample(1, A, period=1000) + sample(1, 0x1f00))' | has 'app;a 1000'
    [[ ! -s messages ]]
}

@test "this machine's vdso serves only for a recording of this kernel" {
    release=$(uname -r)
    script='recording(mmap(1, 2**40, 0x2000, "[vdso]") + b"".join(sample(1, 2**40 + n)
        for n in range(0, 0x2000, 2)), {RELEASE: string(release)})'
    folded <<<"release = '$release';; $script" | has clock_gettime
    folded <<<"release = '2.6';; $script" | is ':1;[[vdso]] 4096'
}

@test "the kernel's build id counts for more than its release" {
    [[ -r /sys/kernel/notes ]] || skip "the kernel does not tell its build id"
    release=$(uname -r)
    script='recording(kernel_map(2**63, 9, build_id=ID) + mmap(1, 2**40, 0x2000, "[vdso]")
        + b"".join(sample(1, 2**40 + n) for n in range(0, 0x2000, 2)), {RELEASE: string(release)})'
    folded <<<"ID = open('/sys/kernel/notes', 'rb').read().split(b'\3\0\0\0GNU\0')[1][:20];;
        release = '2.6';; $script" | has clock_gettime
    folded <<<"ID, release = b'other', '$release';; $script" | is ':1;[[vdso]] 4096'
}

# How many of the bytes of knead, in root/tree, lie in the inlined churn.
inlined_in_knead() {
    local knead
    knead=$(address_of knead tree)
    made_up <<<"recording(mmap(1, 0, 0x2000, '/tree') + b''.join(sample(1, $knead + n) for n in range(20)))" |
        timeout 60 perf-fold --symfs root | weight_of ';knead;churn;$'
}

@test "split DWARF gives inlines only with its .dwo" {
    build_tree
    cc -O1 -g -gsplit-dwarf -c "$PROGRAMS/tree.c"
    cc -o tree tree.o
    cp tree root/tree
    inlined_in_knead | is_over 0
    rm tree.dwo
    inlined_in_knead | is 0
    mkfifo tree.dwo
    inlined_in_knead | is 0
}

@test "a .dwo is sought by any kind of path, and must be of the same build" {
    build_tree
    for flags in -gdwarf-4 "-fdebug-prefix-map=$PWD=.." "-o $PWD/tree.o"; do
        # shellcheck disable=SC2086
        cc -O1 -g -gsplit-dwarf $flags -c "$PROGRAMS/tree.c"
        cc -o tree tree.o
        cp tree root/tree
        inlined_in_knead | is_over 0
        cc -O1 -g -gsplit-dwarf -Dknead=wrong -c "$PROGRAMS/tree.c"
        inlined_in_knead | is 0
        rm tree.dwo
        mkfifo tree.dwo
        inlined_in_knead | is 0
        rm tree.dwo
    done
}

@test "a unit that names no folder has its .dwo beside the file, and one that names no .dwo has none" {
    build_tree
    cc -O1 -gdwarf-5 -gsplit-dwarf -S -dA "$PROGRAMS/tree.c"
    grep -q '(DW_AT_dwo_name)' tree.s || skip "the compiler does not comment on its DWARF"
    for attribute in dwo_name comp_dir; do
        # That attribute becomes a DW_AT_description.
        sed "s/.*(DW_AT_$attribute)/.uleb128 0x5a/" tree.s | cc -gsplit-dwarf -x assembler -c -o tree.o -
        cc -o tree tree.o
        cp tree root/tree
        inlined_in_knead | is 0
    done
    mv tree.dwo root
    inlined_in_knead | is_over 0
    rm root/tree.dwo
    mkfifo root/tree.dwo
    inlined_in_knead | is 0
}

@test "a unit that .debug_aranges leaves out, or a damaged section, loses no inlines" {
    build_tree
    build tree.o tree.c -c
    cc -g -c -x c -o listed.o - <<<'int listed(void) { return 1; }'
    cc -o tree listed.o tree.o
    cp tree root/tree
    plain=$(inlined_in_knead)
    is_over 0 <<<"$plain"
    objcopy --remove-section .debug_aranges tree.o
    cc -o root/tree listed.o tree.o
    inlined_in_knead | is "$plain"
    echo nonsense >nonsense
    objcopy --update-section .debug_aranges=nonsense tree root/tree
    inlined_in_knead | is "$plain"
}

@test "packed debug sections give the same inlines, and none once they are damaged" {
    build_tree
    cp tree root/tree
    plain=$(inlined_in_knead)
    is_over 0 <<<"$plain"
    for method in zlib-gnu zlib-gabi zstd; do
        objcopy --compress-debug-sections=$method tree root/tree
        inlined_in_knead | is "$plain"
    done
    # In turn: the method, the size by a little and by far, and the start of the data.
    # Only zlib has a checksum, which finds damage further on.
    for case in 'zlib-gabi 0 8 14 25 40' 'zstd 0 8 14 25'; do
        read -r method places <<<"$case"
        objcopy --compress-debug-sections="$method" tree packed
        start=$(objdump -h packed | awk '$2 == ".debug_info" { print "0x" $6 }')
        for at in $places; do
            made_up >root/tree <<<"data = bytearray(open('packed', 'rb').read());; data[$start + $at] ^= 64;; data"
            inlined_in_knead | is 0
        done
    done
}

@test "what dwz has moved to a shared file is read from that, and from no other" {
    command -v dwz || skip "dwz is not installed"
    build_tree
    cp tree root/tree
    dwz -m root/shared.debug -M shared.debug root/tree other
    inlined_in_knead | is_over 0
    cp other root/shared.debug
    inlined_in_knead | is 0
}
