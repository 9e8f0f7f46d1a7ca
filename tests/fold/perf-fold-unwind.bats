#!/usr/bin/env bats
# perf-fold's unwinder on call frame information that compilers seldom write.

load ../helpers
load perf-fold

# unwound DIRECTIVES STACK [FRAME-POINTER]: the stack of a sample in `leaf`, which has those
# directives. ROOT is a return address in `root`, and BASED one in a function whose frame rbp finds.
unwound() {
    [[ $HOSTTYPE == x86_64 ]] || skip "the code is that of x86-64"
    assemble "root/${name:-lib.so}" <<END
leaf: .cfi_startproc; $1; .skip 16; .cfi_endproc
root: .cfi_startproc; .cfi_undefined rip; .skip 16; .cfi_endproc
based: .cfi_startproc; .cfi_def_cfa rbp, 16; .skip 16; .cfi_endproc
bare: .skip 16
END
    folded <<<"ROOT, BASED, BARE = 0x1011, 0x1021, 0x1031;; recording(mmap(1, 0, 0x2000, '/${name:-lib.so}')
        + copied(1, 0x1001, words($2), ${3:-0}), {ARCH: string('x86_64')}, [DWARF])" |
        sed 's/^:1;//; s/ 1$//'
}

@test "a register may be saved in another, at an expression, or as a value" {
    unwound '.cfi_def_cfa_offset 0; .cfi_register rip, rbp' 0 ROOT | is 'root;leaf'
    unwound '.cfi_escape 0x10, 16, 2, 0x77, 8' '0, ROOT' | is 'root;leaf'
    unwound '.cfi_val_offset rbp, 0' 'BASED, 0, ROOT' | is 'root;based;leaf'
    unwound '.cfi_escape 0x16, 6, 2, 0x77, 16' 'BASED, 0, 0, ROOT' | is 'root;based;leaf'
}

@test "in an epilogue, a register that has been popped keeps its value" {
    unwound '.cfi_offset rbp, -16' 'BASED, 0, ROOT' 0x7008 | is 'root;based;leaf'
}

@test "a rule that cannot be followed truncates the stack, and never loops" {
    too_long=$(repeat ', 0x30' 70)
    for directives in '.cfi_def_cfa rbx, 8' '.cfi_def_cfa rbp, 8' '.cfi_return_column 40' \
        '.cfi_register rip, rbx' '.cfi_escape 0x0f, 1, 0x96' '.cfi_def_cfa 40, 8' \
        ".cfi_escape 0x0f, 70$too_long" '.cfi_def_cfa_offset 0; .cfi_same_value rip'; do
        unwound "$directives" ROOT | is '[truncated];leaf'
    done
    unwound '.cfi_same_value rip' '0, 0' | is '[truncated];leaf;leaf;leaf;leaf'
    unwound '.cfi_offset rbp, 64' 'BASED, 0, ROOT' 0x7008 | is '[truncated];based;leaf'
}

@test "code with no information ends the stack, unless perf inject made it" {
    unwound '' 'BARE, 0, ROOT' 0x7008 | is '[truncated];bare;leaf'
    name=jitted-1-2.so unwound '' 'BARE, 0, ROOT' 0x7008 | is 'root;bare;leaf'
}

@test "a file of another machine is not unwound" {
    [[ $HOSTTYPE == x86_64 ]] || skip "the code is that of x86-64"
    mkdir root
    cp "$STORED/root/app/tiny-arm64" root/app
    leaf=$(address_of leaf root/app)
    folded <<<"recording(mmap(1, 0x210000, 0x1000, '/app') + copied(1, $leaf, words($leaf)), events=[DWARF])" |
        is ':1;[truncated];leaf 1'
}

@test "a killed recording of aarch64 is known by its registers" {
    python3 - "$STORED/tiny-arm64.data" >killed <<'END'
import struct, sys
data = open(sys.argv[1], "rb").read()
start, size = struct.unpack_from("<QQ", data, 40)
sys.stdout.buffer.write(data[:48] + bytes(8) + data[56:start + size])
END
    perf-fold -q --symfs "$STORED/root" killed | weight_of '_start;outer;middle;leaf;$' | is 4000
}
