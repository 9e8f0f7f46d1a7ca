#!/usr/bin/env bats
# perf-fold on programs that the real perf records, against perf script.
# shellcheck disable=SC2154

load ../helpers
load perf-fold

# like_perf RECORDING [OPTION]...: from main down, each stack has the very samples that perf finds.
like_perf() {
    from_main() { grep '^main;\(bake\|slice\);\?[a-z;]* '; }
    perf script -i "$1" --no-inline | stackcollapse -q --skip-after main "${@:2}" | from_main >expected
    perf-fold -q --no-inline --skip-after main "${@:2}" "$1" | from_main | diff expected -
    has '^main;bake;proof;knead ' expected

    by_thread() { sed 's/;.* / /' | awk '{ sum[$1] += $2 } END { for (t in sum) printf "%s %.0f\n", t, sum[t] }' | sort; }
    perf script -i "$1" -G -F comm,pid,tid,time,period,event | stackcollapse -q --tid "${@:2}" | by_thread >expected
    perf-fold -q --tid "${@:2}" "$1" | by_thread | diff expected -
}

@test "frame pointers give perf's samples, with inlined functions below them" {
    need_perf
    build tree tree.c
    record -g ./tree
    like_perf perf.data
    like_perf perf.data --count
    perf fold <perf.data | weight_of '^tree;.*main;bake;proof;knead;churn;$' | is_over 0
}

@test "DWARF gives perf's samples, in a file, a stream and a folder, compressed or not" {
    need_perf
    build tree tree.c -fomit-frame-pointer
    for options in '' -z --threads '--threads -z'; do
        # shellcheck disable=SC2086
        record $options --call-graph dwarf,2048 ./tree
        like_perf perf.data
        perf-fold -q perf.data | grep ';knead' | weight_of '^tree;.truncated' | is 0
    done
    record --call-graph dwarf,2048 -o - ./tree | tee stream | perf-fold -q >piped
    like_perf stream
    perf-fold -q stream | cmp - piped
}

@test "each sample has the stack that perf gives it at that very time" {
    need_perf
    build tree tree.c
    for chains in fp dwarf,2048; do
        record -F 299 --call-graph $chains ./tree
        perf script --no-inline --ns -F comm,tid,time,ip,sym >text
        python3 - <<'END'
import subprocess
samples = [block.strip().splitlines() for block in open("text").read().strip().split("\n\n")]
times = [int(lines[0].split()[-1].strip(":").replace(".", "")) for lines in samples]
compared = 0
for time, lines in zip(times, samples):
    names = [line.split()[1] for line in lines[1:]]
    if "main" in names and names[0] in ("knead", "slice"):
        start, end = (f"{time - times[0] + n}e-6" for n in (0, 1))
        ours = subprocess.check_output(["perf-fold", "-q", "--no-inline", "--count", "--skip-after=main",
                                        "--from", start, "--to", end, "perf.data"], text=True)
        assert ours == ";".join(names[names.index("main")::-1]) + " 1\n", (ours, lines)
        compared += 1
assert compared
END
    done
}

@test ".debug_frame unwinds where there is no .eh_frame" {
    need_perf
    build tree tree.c -fomit-frame-pointer -fno-asynchronous-unwind-tables -gz
    record --call-graph dwarf,2048 ./tree
    perf-fold -q perf.data | weight_of '^tree;_start;.*;main;bake;proof;knead;' | is_over 0
}

@test "a group's members have perf's weights" {
    need_perf
    build tree tree.c
    EVENTS='{cpu-clock,task-clock}:uS' record -g ./tree
    like_perf perf.data -e task-clock
}

@test "threads, children, libraries at one address and exec keep their own names" {
    need_perf
    build crowd crowd.c -no-pie -pthread -ldl
    build tree tree.c -no-pie
    build one.so tree.c -shared -fPIC
    build two.so tree.c -shared -fPIC -Dknead=whisk
    record -g ./crowd ./tree
    like_perf perf.data
    perf-fold -q --no-inline perf.data >stacks
    for stack in 'crowd;.*in_thread;before_rename' 're_named;.*in_thread;after_rename' \
        'crowd;.*main;in_child' 'crowd;.*use_library;knead' 'crowd;.*use_library;whisk'; do
        weight_of "^$stack;$" <stacks | is_over 0
    done
    weight_of '^crowd;.*(bake|after_rename);|^tree;.*in_child' <stacks | is 0
}

@test "unwinding passes signals, realigned frames and last calls, and says where it stops" {
    need_perf
    build corners corners.c -fomit-frame-pointer
    record --call-graph dwarf,16384 ./corners
    warns 'truncated.*dwarf,65528' perf-fold --no-inline perf.data
    for stack in '.truncated.;(dig;)+at_bottom' '_start;.*;main;aligned;below_aligned' \
        '_start;.*;main;.*;in_handler' '_start;.*;main;ends_in_call;leave'; do
        all=$(weight_of ";${stack##*[;+]};$" <<<"$output")
        ((all > 0))
        weight_of "^corners;$stack;$" <<<"$output" | is "$all"
    done
    record --call-graph dwarf,65528 ./corners
    perf-fold -q --no-inline perf.data | grep ';at_bottom ' | sed 's/.*;main;//' | grep -o dig | wc -l | is 151
}

@test "a rebuilt program is named from perf's cache, or not at all" {
    need_perf
    build tree tree.c
    record -g ./tree
    build tree tree.c -Dknead=wrong
    perf-fold -q perf.data | weight_of ';bake;knead;' | is_over 0
    rm -r .debug
    warns 'changed since the recording.*tree' perf-fold perf.data
    weight_of 'wrong|knead' <<<"$output" | is 0
}

@test "the kernel's frames have perf's names" {
    need_perf
    EVENTS=cpu-clock:k record -g dd if=/dev/zero of=/dev/null bs=64k count=20000 status=none ||
        skip "perf may not record the kernel here"
    perf script | stackcollapse --count | weight_of ';vfs_read;' >expected
    perf-fold -q --count perf.data | weight_of ';vfs_read;' | diff expected -
    rm -r .debug
    perf-fold -q --count perf.data | weight_of ';vfs_read;' | diff expected -
}
