#!/usr/bin/env bats
# The other fields of perf script -F change no stack. Those that need special hardware are written
# here in perf's layout; tests/ci/perf-fields.bats tries the rest in pairs, with perf itself.

load ../helpers
load perf_fields

HEADER='            mill  2228 [000]  2134.042341:        250 cycles: '
FRAME='     55a5c1783162 ns::grind<long, 4>+0x19 (/opt/my mill (2)/mill)'
SOURCE='|OP LOAD|LVL L1 hit|SNP None|TLB L1 or L2 hit|LCK No|BLK  N/A'
TRAILERS=(
    '       1a2b3c4d5' ' 4K' ' N/A 2M' '               0 N/A 4K' ' ilen: 4 insn: 66 0f ef c0'
    ' /' '               0 4K /system.slice/a.slice:cri:4f'
    ' insn: 66 0f' $'\t\tadd %rax,0x8(%rbx)' $'\t\tmov %rax,%rbx' $' \t IPC: 1.50 (3/2) '
    ' ABI:2    AX:0x835f4    SP:0x7ffc76a96148                0'
    ' 0x401118(/opt/sim)/0x401100(/opt/sim)/P/-/-/3/  0x401090(/opt/sim)/0x401110(/opt/sim)/M/X/A/9/ '
    'step+0x18(/opt/sim)/step+0x0(/opt/sim)/PN/-/-/3/COND                0'
    $'\n\tgrind+25:\n\t000055a5c1783162\tinsn: 66 0f ef c0'
    $'\n|12       case 3 ? x 1 y: z;' $'\n|13'
    $'\n            mill  2228 [000]  2134.042341: \tmetric:    0.50 insn per cycle'
)

# folds TEXT STACK [OPTION]...: the text, twice over, gives the stack and no message.
folds() {
    printf '%s\n' "$1" "$1" >in
    warns '^$' stackcollapse "${@:3}" in
    same "$output" "$2"
}

@test "fields before the ip are no part of its frame" {
    for fields in '               0' '  call                 ' ' /user.slice/a b' \
        '    7f987540f10f table+0x8 (/lib/libc.so.6)' 'ffff888003f4a000' \
        "    7f10aa001040     10268100142 $SOURCE                 41               0"; do
        folds "$HEADER$fields$FRAME" 'mill;ns::grind<long, 4> 500'
        folds "$HEADER$fields ffffffff823e9b3e __schedule" 'mill;__schedule 500'
    done
}

@test "fields after the ip are no part of its frame or its source line" {
    for fields in "${TRAILERS[@]}" ' =>           4011d0 turn+0x0 (/opt/mill)'; do
        folds "$HEADER$FRAME$fields" 'mill;ns::grind<long, 4> 500'
        [[ $fields == step* ]] && continue
        folds "$HEADER${FRAME% (/opt*}$fields" 'mill;ns::grind<long, 4> 500'
        folds "$HEADER$FRAME"$'\n  mill.c:5'"$fields" 'mill;ns::grind<long, 4>:mill.c:5 500' --srcline
    done
}

@test "fields below a call chain are no frames" {
    for fields in "${TRAILERS[@]}"; do
        folds "${HEADER##            }"$'\n\t            1162 f+0x1 (/x)\n'"$fields" 'mill;f 500'
        folds "${HEADER##            }"$'\n'"$fields" 'mill 500'
    done
}

@test "with no ip, no other field is taken for the frame" {
    for fields in '               0' "      1e05080021 $SOURCE" 'ffff888003f4a000 read rcu_lock' \
        'work ffff888003f4a000 queued on 3' ' ABI:2    AX:0x0                0'; do
        folds "$HEADER$fields" 'mill 500'
    done
    folds "${HEADER/cycles/page-faults}    7f987540f10f table+0x8 (/lib/libc.so.6)" 'mill 500'
}

@test "a path in a symbol is not taken for a cgroup" {
    for symbol in 'JS:*f /app/a.js:1:16' 'eval /app/a.rb+0x1' 'eval /app/a.rb (/tmp/perf-1.map)'; do
        expected=${symbol% (*}
        folds "$HEADER     55a5c1783162 $symbol" "mill;${expected%+0x1} 500"
    done
}

@test "a tracepoint's text does not hide its frame" {
    folds "${HEADER}from: 0x1 => insn: 3$FRAME" 'mill;ns::grind<long, 4> 500'
}

@test "the offset of dsoff is no part of the file's name" {
    folds "$HEADER     55a5c1783162 [unknown] (/opt/mill (deleted)+0x1162)" 'mill;[mill] 500'
}

@test "the time of day and a guest's ids are no part of the comm" {
    folds 'mill  2231 [001] U     2027-01-04 15:36:08.960705  2135.132391: 5 cycles:' 'mill 10'
    folds 'mill  2231 2027-01-04 15:36:08.960705          5 cycles:' 'mill 10'
    folds 'VM:  812 VCPU:003             mill  2231  2135.132391: 5 cycles:' 'mill 10'
    folds 'VM Thread  2231  2135.132391: 5 cycles:' 'VM_Thread 10'
    folds 'up 15:36:08.9 7 1.000000: 5 cycles:' 'up_15:36:08.9 10'
}

@test "perf's padding tells a number in the comm from a tid" {
    folds 'worker 1  2135.132391:          5 cycles:' 'worker_1-?/? 10' --tid
    folds 'worker     1  2135.132391:          5 cycles:' 'worker-?/1 10' --tid
}

@test "what cannot give the plain stacks is refused" {
    for ids in ' 2231   1' ' 2231/2231    1'; do
        fails '-:1: .*--Latency.*-F' stackcollapse <<<"    mill $ids  2135.132391: 5 cycles:"
    done
    fails '-:1: .*-F -brstacksym' stackcollapse <<<"$HEADER           401120 f+0x20g+0x1/f+0x0/P/-/-/3/"
}

@test "each field that perf has here gives the plain stacks" {
    record_all_fields -e cpu-clock:u -F 200
    check_fields 1 ip sym dso symoff
}
