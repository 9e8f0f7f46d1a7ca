# Small dumps and profiles for the tests of the cfg filters.
# shellcheck disable=SC2154

header() {
    printf 'begin_compilation\n  name "%s"\n  method "%s"\nend_compilation\n' "$1" "$1"
}

# block NAME OPERATION OFFSET...: an instruction of 4 bytes at each offset.
# The variables next, handlers, flags and loop fill in its fields.
block() {
    printf '  begin_block\n    name "%s"\n    successors%s\n    xhandlers%s\n    flags%s\n' \
        "$1" "${next:+ $next}" "${handlers:+ $handlers}" "${flags:+ $flags}"
    printf '    begin_HIR\n      0 0 v1 %s loop:%s' "$2" "${loop:-none}"
    (($# == 2)) || printf '\n0x%08x: d503201f\tnop' "${@:3}"
    (($# == 2)) || echo
    printf ' <|@\n    end_HIR\n  end_block\n'
}

# pass [NAME] <BLOCKS
pass() {
    printf 'begin_cfg\n  name "%s"\n' "${1:-disassembly (after)}"
    cat
    echo end_cfg
}

# method NAME OFFSET...
method() {
    header "$1"
    block B0 Add | pass 'builder (after)'
    block B0 Add "${@:2}" | pass
}

# rows ROW...: a profile, with | for TAB.
rows() {
    printf '%s\n' "$@" | tr '|' '\t'
}

# The shares and names of the annotated methods.
matched() {
    cfg-annotate -q "$@" | sed -n 's/^  name "\(\[.*\)"$/\1/p'
}

# recording <<<PYTHON: prints the value of the last line, with all of perf_data at hand.
recording() {
    PYTHONPATH=$ROOT/scripts/benchmarks python3 -B -c 'import sys
from perf_data import *
ODEX, F, G = "/a/base.odex", "int a.A.f(int)", "void a.A.g()"
MAP = mmap(1, 0x1000, 0x1000, ODEX)
SYMBOLS = {FILES: file_entry(ODEX, [(0, 8, F), (0x100, 8, G)])}
*steps, last = sys.stdin.read().strip().split(";")
exec(";".join(steps))
sys.stdout.buffer.write(eval(f"({last})"))'
}

# Writes the dump `plain`, with the method $F and two more, and `in`, which is that annotated.
annotate() {
    {
        header "$F"
        {
            next='"B1" "gone"' block B0 Goto 0
            { loop=B1 next='"B1"  "B3" ' handlers='"B2"' block B1 BoundsCheck 8 | head -n -2 &&
                block - Add 12 16 | tail -n +7; }
            block B2 Throw
            block B3 Add 4
        } | pass
        method 'void a.A.cold()' 0
        method 'void a.A.g()' 0
    } >plain
    rows "cycles:u|10|0|$F" "cycles:u|25|8|$F" "cycles:u|15|c|$F" "cycles:u|20|10|$F" "cycles:u|10|4|$F" \
        "cycles:u|20|2|$F" 'cycles:u|20|0|void a.A.g()' 'a: 1%|3|0|void a.A.g()' "a: 1%|1|8|$F" >p
    cfg-annotate -q -p p plain >in
}

# real ISA: the annotated dump of real code, where the ISA is x86_64 or arm.
real() {
    local profile=bench.perf.data.gz
    [[ $1 == x86_64 ]] || profile=bench-$1.samples.tsv
    cfg-annotate -q --trim -p "$DATA/cfg/$profile" "$DATA/cfg/bench-$1-short.cfg.gz"
}

# The nodes, edges and dashed edges that Graphviz finds.
shapes() {
    dot -Tplain | awk '$1 == "node" { nodes++ } $1 == "edge" { edges++; dashed += / dashed / }
        END { print nodes + 0, edges + 0, dashed + 0 }'
}
