#!/usr/bin/env bats
# Calls that fail, in every filter. See ../support/inject_faults.c.
# shellcheck disable=SC2154,SC2317

load ../helpers
load jobs

# survives_each KIND COMMAND...: whichever call fails, a message and exit 1, or the right result.
survives_each() {
    python3 "$BATS_TEST_DIRNAME/faults.py" "$BUILD/faults.so" "$@"
}

@test "any allocation may fail" {
    check() {
        gzip <in >in.gz
        survives_each alloc "${job[@]}" in.gz
    }
    for_each_filter check
    prepare fold-opmap
    survives_each alloc fold-opmap --pattern 'op_(\d+)' -f table in
}

@test "any read may fail" {
    check() {
        survives_each read "${job[@]}" in
    }
    for_each_filter check
}

@test "any write may fail" {
    check() {
        survives_each write "${job[@]}" in
    }
    for_each_filter check
}

@test "any close may fail" {
    check() {
        survives_each close "${job[@]}" in
    }
    for_each_filter check
}

@test "the size of reads and writes changes nothing" {
    check() {
        sed 's/$/\r/' in >crlf
        gzip <in >in.gz
        gives_clean hindered trickle 1 "${job[@]}" in
        for size in 2 3 17 64 65 1000 4096; do
            gives_clean hindered trickle "$size" "${job[@]}" in
        done
        has_trait binary || gives_clean hindered trickle 7 "${job[@]}" crlf
        gives_clean hindered trickle 5 "${job[@]}" in.gz
    }
    for_each_filter check
}

@test "interrupted reads and writes are taken up again" {
    check() {
        gives_clean hindered interrupt 999 "${job[@]}" in
    }
    for_each_filter check
}
