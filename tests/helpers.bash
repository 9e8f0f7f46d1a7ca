# Loaded by every bats file. Each test starts in an empty folder, with the built programs on PATH.
# shellcheck disable=SC2034,SC2154

bats_require_minimum_version 1.5.0

ROOT=$(realpath "${BASH_SOURCE[0]%/*}/..")
DATA=$ROOT/tests/data
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD/bin:$PATH
export LC_ALL=C
unset COLUMNS NO_COLOR

setup() {
    set -o pipefail
    shopt -s inherit_errexit
    cd "$BATS_TEST_TMPDIR" || return
}

# prints COMMAND... <<EOF: the command succeeds and prints the document, in which | is a TAB.
prints() {
    tr '|' '\t' >"$BATS_TEST_TMPDIR/.expected"
    "$@" </dev/null >"$BATS_TEST_TMPDIR/.actual"
    diff -u "$BATS_TEST_TMPDIR/.expected" "$BATS_TEST_TMPDIR/.actual"
}

# exits STATUS PATTERN COMMAND...: the command ends so, and its stderr matches the extended regex.
exits() {
    run --separate-stderr "${@:3}"
    [[ $status -eq $1 && $stderr =~ $2 ]] && return
    printf 'expected exit %s and /%s/ from: %s\ngot exit %s and: %s\n' \
        "$1" "$2" "${*:3}" "$status" "$stderr"
    return 1
}

# fails PATTERN COMMAND...: exit 1 with that message, and nothing on stdout.
fails() {
    exits 1 "$@"
    [[ -z $output ]]
}

# misused PATTERN COMMAND...: the same for bad usage.
misused() {
    exits 2 "$@"
    [[ -z $output ]]
}

# warns PATTERN COMMAND...: success with that message. The result is in $output.
warns() {
    exits 0 "$@"
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] && return
    printf 'expected: %s\n     got: %s\n' "$2" "$1"
    return 1
}

# COMMAND | is EXPECTED: unlike a command substitution in an argument, a pipe keeps the status.
is() {
    local actual
    actual=$(cat)
    same "$actual" "$1"
}

# COMMAND | is_over LIMIT, and COMMAND | is_at_most LIMIT: the command prints a whole number.
is_over() {
    compares -gt "$1"
}

is_at_most() {
    compares -le "$1"
}

compares() {
    local actual
    actual=$(cat)
    test "$actual" "$1" "$2" && return
    printf 'expected a number %s %s, got: %s\n' "$1" "$2" "$actual"
    return 1
}

# hindered FAULT NUMBER COMMAND...: see support/inject_faults.c.
hindered() {
    FAULT=$1 FAULT_AT=$2 FAULT_FIRED=fired LD_PRELOAD=$BUILD/faults.so \
        ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 "${@:3}"
}

# in_colour COLUMNS COMMAND...: prints what the command shows on a terminal of that width.
in_colour() {
    TERM=xterm python3 "$ROOT/tests/support/terminal.py" "$@"
}

on_screen() {
    NO_COLOR=1 in_colour "$@"
}

widest_line() {
    LC_ALL=C.UTF-8 wc -L
}

# repeat TEXT COUNT
repeat() {
    python3 -c 'import sys; sys.stdout.write(sys.argv[1] * int(sys.argv[2]))' "$@"
}

# has GREP-ARGUMENT...: unlike grep -q it reads to the end, so the writer gets no SIGPIPE.
has() {
    grep -c "$@" | grep -qvx 0
}
