#!/usr/bin/env bats

load ../helpers
load cfg

inputs() {
    method 'void a.A.g()' 0 4 >app.v2.cfg
    rows 'a|1|0|void a.A.g()' >one
    rows 'b|1|4|void a.A.g()' 'c|1|0|void a.A.g()' >'two 2'
}

@test "the output goes beside the dump, and is that of cfg-annotate" {
    inputs
    mkdir a.d && cp app.v2.cfg a.d/bare && gzip -k app.v2.cfg
    for pair in app.v2.cfg:app.v2-annotated.cfg a.d/bare:a.d/bare-annotated \
        app.v2.cfg.gz:app.v2-annotated.cfg; do
        perf2cfg --perf-data one 'two 2' --cfg "${pair%:*}"
        cfg-annotate -p one -p 'two 2' app.v2.cfg | cmp - "${pair#*:}"
        expected=$(stat -c %a one)
        stat -c %a "${pair#*:}" | is "$expected"
        rm "${pair#*:}"
    done
}

@test "options are passed on in either spelling, and a link or a pipe is written through" {
    inputs
    cfg-annotate -p one -p 'two 2' -e a,b --primary-event b app.v2.cfg >expected
    ln -s target link
    perf2cfg --cfg=app.v2.cfg --perf-data=one 'two 2' --events=a,b --primary-event=b --output-file=link
    cmp expected target
    perf2cfg --cfg app.v2.cfg --perf-data one --perf-data 'two 2' -ea,b --primary-event b \
        --output-file /dev/stdout | cmp - expected
}

@test "a failure leaves no file, and an older output as it was" {
    inputs
    mkdir folder && head -n -1 app.v2.cfg >folder/cut.cfg && echo older >folder/kept
    fails 'cut short' perf2cfg --cfg folder/cut.cfg --perf-data one
    fails 'cut short' perf2cfg --cfg folder/cut.cfg --perf-data one --output-file folder/kept
    find folder -type f | sort | xargs | is 'folder/cut.cfg folder/kept'
    same "$(<folder/kept)" older
}

@test "bad usage is exit 2" {
    misused 'are needed' perf2cfg --cfg a
    misused 'needs an argument' perf2cfg --cfg --perf-data b
    misused 'belongs to no option' perf2cfg --cfg a b
}
