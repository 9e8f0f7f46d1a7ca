# Made-up and real recordings for the tests of perf-fold.
# shellcheck disable=SC2034

STORED=$DATA/perf
PROGRAMS=$STORED/programs

# made_up <<<PYTHON: prints the value of the last line, with all of linux_perf at hand.
# JIT maps the code of process 1, in which the functions a, b, c and d start at A, B, C and D.
made_up() {
    mkdir -p root/tmp
    [[ -e root/tmp/perf-1.map ]] || printf '%s 100 %s\n' 1000 a 1100 b 1200 c 1300 d >root/tmp/perf-1.map
    PYTHONPATH=$ROOT/scripts/benchmarks:$ROOT/tests/fold python3 -B -c 'import sys
from linux_perf import *
from perf_data import compressed
A, B, C, D = 0x1000, 0x1100, 0x1200, 0x1300
JIT = comm(1, "app") + mmap(1, 0x1000, 0x1000, "//anon")
*steps, last = sys.stdin.read().strip().split(";;")
exec("\n".join(step.strip() for step in steps))
sys.stdout.buffer.write(eval(f"({last})"))'
}

# folded [OPTION]... <<<PYTHON: the stacks on one line. The messages are left in `messages`.
folded() {
    made_up >perf.data
    perf-fold --symfs root "$@" perf.data 2>messages | paste -s -d ,
}

# address_of SYMBOL FILE
address_of() {
    nm "$2" | awk -v name="$1" '$3 == name { print "0x" $1 }' | grep .
}

# assemble FILE [FLAG]... <<<ASSEMBLY: a library whose code starts at address and offset 0x1000.
assemble() {
    mkdir -p root
    cc -shared -nostdlib -x assembler -Wl,--build-id,-Ttext=0x1000,-z,max-page-size=0x1000 -o "$@" -
}

# build NAME SOURCE [FLAG]...: each function starts with its prologue, and not with inlined code.
build() {
    "${COMPILER:-cc}" -O1 -g -fno-omit-frame-pointer -fno-shrink-wrap -Wl,--build-id \
        -o "$1" "$PROGRAMS/$2" "${@:3}"
}

# record [OPTION]... COMMAND
record() {
    perf record -q --no-bpf-event -m 512 -F 1999 -e "${EVENTS:-cpu-clock:u}" -o perf.data "$@"
}

# Skips the test where perf may not record, and gives it a build-id cache of its own.
need_perf() {
    export HOME=$PWD DEBUGINFOD_URLS=
    unset PERF_BUILDID_DIR
    command -v perf || skip "perf is not installed"
    record true || skip "perf may not record here"
}

# weight_of PATTERN: sums the stacks on stdin that match. Each stack is given a ; at its end.
weight_of() {
    awk -v pattern="$1" '{ weight = $NF; sub(/ [0-9]+$/, ";") }
        $0 ~ pattern { sum += weight } END { printf "%.0f\n", sum }'
}
