#!/usr/bin/env bats

load ../helpers
load rec

@test "one pass gives what sorting and then summing gives, on random traces" {
    python3 "$BATS_TEST_DIRNAME/trace_model.py"
}

@test "a worker's rows add up to its lifetime, to the nanosecond" {
    for name in chol-lws-2 own-cut-2 own-names-2; do
        gzip -dc "$DATA/rec/$name.rec.gz" | sed 's/stop_profiling/phase/' >in
        awk -v RS= '{ sub(/\./, "", $NF); at = NF - 4; worker = $at }
            $2 == "SetState" && worker >= 0 { if (!(worker in born)) born[worker] = $NF; last[worker] = $NF }
            END { for (worker in born) printf "%d %.0f\n", worker, last[worker] - born[worker] }' in |
            sort >lifetimes
        rec-states -q --no-windows --by worker -f tsv in |
            awk -F '\t' 'NR > 1 && $2 >= 0 { sub(/\./, "", $6); sum[$2] += $6 }
                END { for (worker in sum) printf "%d %.0f\n", worker, sum[worker] }' | sort >sums
        wc -l <sums | is 2
        diff lifetimes sums
    done
}

@test "the task rows are those of StarPU's script" {
    tasks() { awk -F , '$3 == "\"Task\"" { printf "%s %d %.4f\n", $1, $2, $4 }' | sort; }
    tasks <"$DATA/rec/chol-lws-2.script.csv" >theirs
    rec-states "$DATA/rec/chol-lws-2.rec.gz" | tasks | diff theirs -
}

@test "time goes to the running task, else to the top of the stack, else to the base" {
    trace <<'END'
0 0 7 set Runtime Progressing
1 0 7 push Runtime Scheduling
3 0 7 pop
4 0 -1 set Task gemm
5 0 7 set Runtime Executing
9.0000005 0 -1 set Other Overhead
10.0000015 0 7 end
END
    prints rec-states in <<'END'
"Name","Count","Type","Duration"
"Executing",1,"Runtime",0.000000
"Overhead",1,"Runtime",1.000002
"Progressing",1,"Runtime",2.000000
"Scheduling",1,"Runtime",2.000000
"gemm",1,"Task",5.000000
END
}

@test "each MPI rank has its own workers" {
    rec-states --by worker -f tsv "$DATA/rec/mpichol-2x2.rec.gz" | cut -f 1,2 | uniq | xargs | is \
        'Rank Worker 0 -1 0 0 0 1 1 -1 1 0 1 1'
}

@test "a rank starts at the greatest step back before a worker initialises again" {
    trace <<'END'
1 0 7 set Runtime Initializing
2 0 7 set Runtime Initializing
9 0 7 end
8 -1 5 push User late
1 -1 5 push User early
3 0 7 set Runtime Initializing
4 0 7 end
END
    prints rec-states --by rank -f tsv in <<'END'
Rank|Name|Count|Type|Duration
0|Initializing|2|Runtime|8.000000
0|late|1|User|1.000000
1|Initializing|1|Runtime|1.000000
1|early|1|User|3.000000
END
}

@test "names stay text" {
    rec-states "$DATA/rec/own-names-2.rec.gz" >table
    for cell in '"gemm(1,2)"' '"say ""hi"""' '" lead"' '"café"'; do
        grep -qF "$cell," table
    done
    printf 'E: SetState\nN: =1+1\nC: Task\nW: 0\nT: -1\nS: 1\n' | rec-states | has -F "\"'=1+1\""
}

@test "fields may come in any order, among comments and unknown keys" {
    printf '# c\n\n\nS:1e0\nW:  0\nJob: 3\nX: 1\n# c\nT: 1\nC: Task\nN:a\nE: SetState\n \n' >in
    printf 'E: SetState\nN: End\nW: 0\nT: 1\nS: +3.5\n\n# c\n' >>in
    rec-states in | sed 1d | is '"a",1,"Task",2.500000'
}

# late COUNT: a start at 1 ms, written after so many later records.
late() {
    awk -v count="$1" 'BEGIN { print 0, 0, 1, "set Task a"
        for (i = 0; i < count; i++) print 2, 1, 2, "set Other Idle"
        print 1, -1, 0, "mark start_profiling" }' | trace
}

@test "a marker may come 65,536 records late, and no later" {
    late 65536
    rec-states in | has -x '"a",1,"Task",1.000000'
    late 65537
    fails 'records late.*--no-windows' rec-states --skip-bad in
    rec-states --from 1 in | has -x '"a",1,"Task",1.000000'
}

@test "a first start voids what was summed long before it" {
    awk 'BEGIN { print 0, 0, 1, "set Task a"; print 0, 0, 1, "push Runtime b"
        for (i = 0; i < 70000; i++) print 1, 1, 2, "set Other Idle"
        print 5, -1, 0, "mark start_profiling"; print 6, 0, 1, "pop"; print 8, 0, 1, "end" }' | trace
    prints rec-states -f tsv in <<'END'
Name|Count|Type|Duration
Idle|1|Other|3.000000
b|1|Runtime|1.000000
a|1|Task|2.000000
END
}

@test "markers out of order are an error" {
    trace <<'END'
5 -1 0 mark start_profiling
4 -1 0 mark stop_profiling
END
    fails 'in:13: stop_profiling is earlier' rec-states in
    warns '^$' rec-states --no-windows in
}

@test "what is ignored or left out is reported" {
    trace <<'END'
0 0 1 set Task a
1 0 1 pop
2 -1 0 mark stop_profiling
5 0 1 end
END
    warns '1 PopState with nothing pushed, the first at in:11$' rec-states in
    warns 'left out 1.00 ms in which recording was off' rec-states --to 3 in
}

@test "a task whose record slips in just after a stop gets no time in the next window" {
    trace <<'END'
0 -1 0 mark start_profiling
2 -1 0 mark stop_profiling
2.004 0 -1 set Task late
2.004 1 -1 set Task late
2.2 -1 0 mark start_profiling
2.3 2 -1 set Task inside
3 -1 0 mark stop_profiling
49.996 3 -1 set Task early
50 -1 0 mark start_profiling
53 0 -1 set Other Overhead
53 3 -1 set Other Overhead
53 -1 0 mark stop_profiling
END
    for option in --quiet --no-windows --from=0; do
        rec-states "$option" --by worker -f tsv in | grep -v Overhead >table
        prints cat table <<'END'
Rank|Worker|Name|Count|Type|Duration
0|0|[unknown]|1|Task|3.800000
0|1|[unknown]|1|Other|3.800000
0|2|[unknown]|1|Other|3.000000
0|2|inside|1|Task|0.700000
0|3|early|1|Task|3.000000
END
    done
}

@test "a task that ran at a stop gets no time after it" {
    trace <<'END'
0 -1 0 mark start_profiling
0 0 -1 set Task gemm
0 1 -1 set Task gemm
0 2 9 set Other Sleeping
2 -1 0 mark stop_profiling
50 -1 0 mark start_profiling
53 0 -1 set Other Overhead
54 1 8 set Runtime Scheduling
55 -1 0 mark stop_profiling
END
    for option in --quiet --no-windows --from=0; do
        prints rec-states "$option" --by worker -f tsv in <<'END'
Rank|Worker|Name|Count|Type|Duration
0|0|Overhead|1|Runtime|2.000000
0|0|[unknown]|1|Task|3.000000
0|0|gemm|1|Task|2.000000
0|1|[unknown]|1|Other|4.000000
0|1|Scheduling|1|Runtime|1.000000
0|1|gemm|1|Task|2.000000
0|2|Sleeping|1|Other|7.000000
END
    done
}

@test "a window that holds no time in any rank is an error" {
    cp "$DATA/rec/own-cut-2.rec.gz" in.gz
    for filter in rec-states rec-timeline; do
        fails 'holds no time; .* end at [0-9]+\.[0-9]{6}$' "$filter" --from 5000 in.gz
        fails 'holds no time' "$filter" --to 10 in.gz
        fails 'holds no time, as recording was off' "$filter" --from 310 --to 400 in.gz
        warns 'left out' "$filter" --from 300 --to 400 in.gz
        warns '^$' "$filter" --from 1 /dev/null
    done
    # Only the second rank lives so long.
    trace <<<$'0 0 1 set Runtime Initializing\n1 0 1 end\n0 0 1 set Runtime Initializing\n9 0 1 end'
    rec-states --from 5 --by rank in | sed 1d | is '1,"Initializing",1,"Runtime",4.000000'
}

@test "Markdown has the figures of the table for people" {
    rec-states -f markdown "$DATA/rec/chol-lws-2.rec.gz" | has -xF '| GEMM | 560 | Task | 1.77 s | 74.8% |'
}

@test "each kind of malformed record is named, with its line" {
    good=$'E: SetState\nN: a\nC: Task\nW: 0\nT: 1\nS: 5.000000\n'
    while IFS='|' read -r edit message; do
        bad=$(sed "$edit" <<<"$good")
        printf '%s\n%s\n\n' "$good" "$bad" >in
        fails "in:$message" rec-states in
        warns 'skipped 1 malformed' rec-states --skip-bad in
    done <<'END'
s/SetState/Set/|8: E 'Set' is not
s/N: a/N a/|9: expected 'KEY: value'
s/C:/N:/|10: a record has N twice
s/W: 0/W: x/|11: W 'x' is not an integer
s/T: 1/T: 1.5/|12: T '1.5' is not an integer
s/5.000000/nan/|13: S 'nan' is not a number
s/5.000000/5,5/|13: S '5,5'
s/5.000000/1e15/|13: S '1e15' is past the limit
s/5.000000/-1e15/|13: S '-1e15' is past the limit
s/5.000000/4/|13: time goes back on worker 0
/N:/d|8: a record has no N
/S:/d|8: a record has no S
END
}

@test "a last time that lost decimals is dropped with a warning" {
    trace <<'END'
1.000000 0 1 set Task a
2.000000 0 1 set Task b
25.500000 0 1 end
END
    head -c -4 in >short
    warns 'cut short' rec-states short
    same "${lines[2]}" '"b",1,"Task",0.000000'
    sed 's/00000$//; s/25.5/15.5/' in | head -c -5 | warns 'cut short.*goes back' rec-states
}

@test "times may be negative, or since 1970" {
    trace <<'END'
-9000000000000 0 1 set Task a
9000000000000.000001 0 1 end
END
    rec-states --from -1e18 --to 1e18 in | has -x '"a",1,"Task",18000000000000.000001'
}

@test "bad usage is refused before any reading" {
    misused 'only one FILE' rec-states a b
    misused 'below' rec-states --from 5 --to 5 a
    misused "'soon' is not a number" rec-states --to soon a
}
