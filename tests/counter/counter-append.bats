#!/usr/bin/env bats
# counter-merge >> FILE: an append is all or nothing, and a torn row does not spoil the file.
# shellcheck disable=SC2154

load ../helpers
load counter

many_keys() {
    awk 'BEGIN { for (key = 0; key < 2000; key++) printf "%01000d time %d\n", key, key }' >in
}

@test "appends at the same time do not mix, even through one descriptor" {
    many_keys
    for label in a b c d; do counter-merge -l "$label=1" in; done | counter-merge >expected
    printf '%s\n' a b c d | xargs -P 4 -I {} sh -c 'counter-merge -l {}=1 in >>own'
    printf '%s\n' a b c d | xargs -P 4 -I {} counter-merge -l {}=1 in >shared
    counter-merge own | cmp - expected
    counter-merge shared | cmp - expected
}

@test "a signal during an append takes effect only after it" {
    many_keys
    counter-merge in >whole
    python3 - <<'END'
import os, signal, subprocess
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
    with open(number.name, "ab") as store:
        job = subprocess.Popen(["counter-merge", "in"], stdout=store)
    while job.poll() is None and not os.path.getsize(number.name):
        pass
    job.send_signal(number)
    job.wait()
END
    for store in SIGINT SIGTERM SIGHUP; do cmp "$store" whole; done
}

@test "an append that does not fit leaves the file as it was" {
    many_keys
    counter-merge <<<'t 1' | tee before >store
    exits 1 'cannot write the output: File too large' bash -c 'ulimit -f 100; counter-merge in >>store'
    cmp store before
    run -1 bash -c 'ulimit -f 100; counter-merge in >log 2>&1'
    run -1 bash -c 'counter-merge -f mmtk <<<"t 1" >>log 2>&1'
    cut -d ' ' -f 2-4 log | is $'cannot write the\n-f mmtk needs'
}

@test "output into the middle of a file is no append" {
    seq 100 >store
    counter-merge <<<'t 1' 1<>store
    sed -n '2p; $p' store | is $'t\t1\t0\t1\t1\t1\t1\n100'
}

@test "a file that lacks its last newline draws a warning, and can be appended to" {
    counter-merge <<<'t 2' | head -c -1 >store
    warns 'store:2: the last row has no newline' totals store
    warns 'did not end in a newline' bash -c 'counter-merge <<<"t 3" >>store'
    warns '^$' totals store
    same "$output" 't|2|0|5'
}

@test "a torn row is named, and --skip-bad gets past it, wherever it was cut" {
    for format in tsv csv; do
        printf 'a time 3\ngc time 4000\n' | counter-merge -l config=old -f $format >first
        counter-merge -l config=new -f $format <<<'gc time 7' >second
        for cut in 2 9 12 20 26 28 32 36 38 39; do
            head -c -$cut first >appended
            counter-merge -q -l config=new -f $format <<<'gc time 7' >>appended
            head -c -$cut first | cat - second >fused
            for file in appended fused; do
                # A whole store could have these very bytes, so they only draw a warning.
                if grep -qE $'^(o|ol|old)config\t' $file; then
                    warns "$file:3: .*torn" counter-merge $file
                    continue
                fi
                fails "$file:3: .*(torn|cut)" counter-merge $file
                totals -q --skip-bad $file | is 'new|gc|time|1|0|7 old|a|time|1|0|3'
            done
        done
    done
}

@test "the header that is fused to a torn row may have other labels" {
    header="name,counter,$FIGURES\na,t,1,0,1,1,1,1\n"
    for torn in 'b,t,1,0,2name' 'b,tiname' 'b,name'; do
        given "$header$torn,counter,unit,$FIGURES\nc,t,s,1,0,3,3,3,9\n"
        tr , '\t' <in | totals -q --skip-bad | is 'a|t||1|0|1 c|t|s|1|0|3'
    done
    given "${header}bcounter,$FIGURES\nt,1,0,3,3,3,9\n"
    tr , '\t' <in | totals -q --skip-bad | is '|t|1|0|3 a|t|1|0|1'
    given "${header}b,tihost,counter,$FIGURES\nh,t,1,0,3,3,3,9\n"
    tr , '\t' <in >fused
    fails 'fused:3: a torn row is fused.*keep the header' counter-merge --skip-bad fused
    for name in testname test_name; do
        given "$header$name,counter,$FIGURES\nh,t,1,0,3,3,3,9\n"
        tr , '\t' <in | totals | is '|a|t|1|0|1 h||t|1|0|3'
    done
    tr , '\t' <in | warns '^$' counter-merge
    sed 's/test_/ol/' in | tr , '\t' | warns '-:3.*torn row|torn row.*-:3' counter-merge
}

@test "a header with no rows under it may be fused to a torn row, or be torn itself" {
    header="name,counter,$FIGURES\na,t,1,0,1,1,1,1\n"
    for rest in "b,tcounter,$FIGURES\n" "name,counter,$FIGURES\nb,t,1\n" 'name,cou\n' "name,value\n"; do
        given "$header$rest"
        tr , '\t' <in >torn
        fails 'torn:[34]: the row is torn' counter-merge torn
        totals -q --skip-bad torn | is 'a|t|1|0|1'
    done
}

@test "whole CSV tables open when joined, even if a label's name has quotes" {
    counter-merge -f csv <<<'t 1' >first
    for name in 'a"' 'a"b' 'a","b'; do
        counter-merge -f csv -l "$name=x" <<<'t 2' | cat first - >joined
        totals joined 2>&1 | is '|t|1|0|1 x|t|1|0|2'
    done
    # A row that was torn just after its first cell leaves these very bytes.
    counter-merge -f csv -l name=x <<<'t 1' >joined
    counter-merge -f csv -l 'a"name=x' <<<'t 2' >>joined
    warns 'joined:3: .*torn' counter-merge joined
}

@test "a row may be torn within a figure that has a sign or a point" {
    for torn in 'b,t,1,0,-' 'b,t,1,0,-2.' 'b,t,1,0,-2.5'; do
        given "name,counter,$FIGURES\na,t,1,0,1,1,1,1\n${torn}host,counter,$FIGURES\nh,t,1,0,3,3,3,9\n"
        tr , '\t' <in | totals -q --skip-bad | is '|a|t|1|0|1 h||t|1|0|3'
    done
}

@test "whole tables open whatever follows a header: a comment, another header, or a known name" {
    row='t,1,0,1,1,1,1'
    while IFS='|' read -r text expected; do
        given "$text"
        tr , '\t' <in | totals 2>&1 | is "$expected"
    done <<END
counter,$FIGURES\nname,counter,$FIGURES\n# note\na,$row\n|a|t|1|0|1
counter,$FIGURES\nhost,counter,$FIGURES\nname,counter,$FIGURES\na,$row\n|a|t|1|0|1
counter,$FIGURES\n#name,counter,$FIGURES\n$row\n|t|1|0|1
ba,counter,$FIGURES\na,counter,$FIGURES\nba,counter,$FIGURES\nx,$row\n|x|t|1|0|1
END
}

@test "a store that cannot be read gets a newline in any case" {
    counter-merge <<<'t 2' | head -c -1 >store
    mkfifo input
    counter-merge input >>store &
    # Once it has opened its input, it may open nothing more.
    { prlimit --pid $! --nofile=3 && echo 't 3'; } >input
    wait $!
    totals store 2>&1 | is 't|2|0|5'
}

@test "a store that cannot be locked, written or cut back gives the error of the write" {
    many_keys
    : >store
    exits 1 'cannot write the output' bash -c 'counter-merge in 1<store'
    exits 1 'cannot write the output' bash -c 'counter-merge <in >&-'
    cat >sealed.py <<'END'
import fcntl, os
store = os.memfd_create("store", os.MFD_ALLOW_SEALING)
fcntl.fcntl(store, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK)
os.dup2(store, 1)
os.execvp("counter-merge", ["counter-merge", "in"])
END
    exits 1 'cannot write the output: File too large' bash -c 'ulimit -f 100; python3 sealed.py'
}
