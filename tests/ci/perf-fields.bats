#!/usr/bin/env bats
# The fields of perf script -F, alone and in pairs, change no stack.

load ../helpers
load ../fold/perf_fields

@test "fields around a frame with no call chain" {
    record_all_fields -e page-faults:u -c 9
    check_fields 2 ip sym dso symoff
}

@test "fields around a call chain" {
    record_all_fields -e cpu-clock:u -F 200 -g
    check_fields 2 ip sym dso symoff
}

@test "fields around a tracepoint's text" {
    record_all_fields -e syscalls:sys_enter_clock_nanosleep
    check_fields 2 trace ip sym dso
}
