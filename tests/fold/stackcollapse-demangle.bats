#!/usr/bin/env bats
# shellcheck disable=SC2016

load ../helpers

# fold_symbols [OPTION]... <SYMBOLS: the name that each of them gets, in sorted order.
fold_symbols() {
    awk '{ printf "app 1 1.000000: 1 c:\n\t4f0 %s+0x1 ([kernel.kallsyms])\n", $0 }' |
        stackcollapse "$@" | sed 's/^app;//; s/ 1$//'
}

# stays_mangled PYTHON-EXPRESSION: the limits only turn a hang or a deep stack into a failure.
stays_mangled() {
    python3 -c "import string
def ref(n): return 'S_' if n == 0 else 'S%s_' % (string.digits + string.ascii_uppercase)[n - 1]
print($1)" | sort >symbols
    (ulimit -t 60 -s 2048 && fold_symbols <symbols) | cmp - symbols
}

@test "C++ and both kinds of Rust symbol are demangled and tidied" {
    while IFS='|' read -r symbol expected; do
        fold_symbols <<<"$symbol" | is "$expected"
        fold_symbols --raw-symbols <<<"$symbol" | is "$symbol"
    done <<'END'
_ZN2ns5grindIlLi4EEEvT_|ns::grind<long, 4>
_ZNSs4sizeEv|std::string::size
_ZZ4bodyPKcENKUliE_clEi|body::{lambda(int)#1}::operator()
_Z5caféi|café
_Znwm@plt|operator new@plt
_ZN2ns4partEi.cold|ns::part
_ZN4core3ptr28drop_in_place$LT$app..Op$GT$17h0123456789abcdefE|core::ptr::drop_in_place<app::Op>
_ZN3app4main17h0123456789abcdefE.llvm.123|app::main
_RNvCs1234_3app4main|app::main
_RNCNvCs1234_3app4main0B3_.llvm.123|app::main::{closure#0}
_RINvCs1_0geo3dotAhj3_EB2_|_RINvCs1_0geo3dotAhj3_EB2_
_ZN3cut4sho|_ZN3cut4sho
_Zero|_Zero
_Reset|_Reset
END
}

@test "marks follow the demangled name, and --skip-after takes either name" {
    fold_symbols --kernel <<<_ZN1a1bEv | is 'a::b_[k]'
    for name in _ZN1a1bEv a::b; do
        printf 'app 1 1.000000: 1 c:\n\t1 _ZN1a1bEv (/x)\n\t2 main (/x)\n' |
            stackcollapse --skip-after $name | is 'a::b 1'
    done
}

@test "a symbol of thousands of bytes is demangled" {
    python3 -c 'print("_Z1fI" + "5Thing" * 600 + "Evv")' | fold_symbols >actual
    python3 -c 'print("f<" + ", ".join(["Thing"] * 600) + ">")' | cmp - actual
    python3 -c 'print("_RINvC1a1f" + "NtC1a5Thing" * 10000 + "E")' | fold_symbols >actual
    python3 -c 'print("a::f::<" + ", ".join(["a::Thing"] * 10000) + ">")' | cmp - actual
}

@test "a symbol whose name doubles at each step stays mangled" {
    stays_mangled '"_Z1fI1AIiiE" + "".join("S0_I%s%sE" % (ref(n), ref(n)) for n in range(2, 36)) + "Evv"'
}

@test "a symbol that would overflow the stack stays mangled" {
    stays_mangled '"_Z1fI" + "P" * 4080 + "iEvv"'
    stays_mangled '"_Z1fI" + "1AI" * 1000 + "i" + "E" * 1001 + "vv"'
    stays_mangled '"_Z1fI" + "P" * 1000000 + "iEvv"'
    stays_mangled '"_R" + "Nv" * 2000 + "C1a" + "1b" * 2000'
    stays_mangled '"_Z1fI" + ("1BI" + "1AIRT_E" * 20 + "E") * 30 + "Evv"'
}

@test "a symbol that keeps the demangler busy stays mangled, and spoils no other" {
    python3 -c 'print("_ZN1AcvT_I" + "N1AcvT_I" * 60)' >slow
    { cat slow && echo _ZN1a1bEv; } | (ulimit -t 60 && fold_symbols) >actual
    { cat slow && echo a::b; } | cmp - actual
}

@test "after many such symbols, the rest are not tried" {
    stays_mangled '"\n".join("_ZN1AcvT_I" + "N1AcvT_I" * 60 + "%03d" % n for n in range(1000))' 2>messages
    has 'too long to demangle' messages
}

@test "Rust symbols with countless lifetimes stay mangled" {
    stays_mangled '"\n".join("_RMINvC1a4f%03dFGzzzzzzzzz_EuEu" % n for n in range(1000))'
}
