#!/usr/bin/env bats
# perf-fold's inlined frames and source lines, against llvm-symbolizer's at every instruction.

load ../helpers

compile() {
    "$@" -std=c++23 -O2 -g -o app "$DATA/perf/programs/library.cc"
}

compare() {
    PYTHONPATH=$ROOT/scripts/benchmarks:$ROOT/tests/fold python3 -B "$BATS_TEST_DIRNAME/inlines.py" app
}

agrees() {
    compare | is_over 100
}

@test "g++, with each kind of debug information" {
    for flag in -gdwarf-5 -gdwarf-4 -gz -gz=zstd -flto; do
        compile g++ $flag
        agrees
    done
}

@test "clang++, with each kind of debug information" {
    for flag in -gdwarf-5 -gdwarf-4 -ffunction-sections; do
        compile clang++-22 $flag -Wl,--gc-sections
        agrees
    done
}

@test "split DWARF gives the inlines of its own .dwo, and none without" {
    for compiler in g++ clang++-22; do
        "$compiler" -std=c++23 -O2 -g -gsplit-dwarf -c -o app.o "$DATA/perf/programs/library.cc"
        "$compiler" -o app app.o
        agrees
    done
    clang++-22 -std=c++23 -O1 -g -gsplit-dwarf -c -o app.o "$DATA/perf/programs/library.cc"
    compare | is 0
}

@test "rustc" {
    command -v rustc || skip "rustc is not installed"
    rustc -O -g -o app - <<'END'
fn main() {
    let mut words: Vec<String> = std::env::args().map(|word| word.to_uppercase()).collect();
    words.sort_by_key(|word| word.len());
    println!("{:?}", words.iter().collect::<std::collections::BTreeSet<_>>());
}
END
    agrees
}
