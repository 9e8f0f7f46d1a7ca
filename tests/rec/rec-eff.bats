#!/usr/bin/env bats

load ../helpers

write_states() {
    cat >states <<'END'
"Name","Count","Type","Duration"
"gemm",3,"Task",50
"Scheduling",1,"Runtime",10
"Overhead",1,"Runtime",20
"Sleeping",1,"Other",20
"Scheduling",1,"User",-999
END
}

@test "the four factors multiply to the parallel efficiency" {
    write_states
    for option in -s45 -s=45 --seq-task-time=45 --seq_task_time=4.5e1; do
        prints rec-eff "$option" states <<'END'
"Efficiency","Value"
"Parallel",0.450000
"Task",0.900000
"Runtime",0.750000
"Scheduling",0.833333
"Pipeline",0.800000
END
    done
}

@test "-t prints the four times, and skips the warnings of StarPU's script" {
    write_states
    sed -i "1i WARNING: \"a\n3a warning: b, \"c\\n,,,\\nWARNING: d" states
    prints rec-eff -t -f tsv states <<'END'
Time|Duration
Runtime|20.000000
Task|50.000000
Idle|20.000000
Scheduling|10.000000
END
    rec-eff -t "$DATA/rec/chol-lws-2.script.csv" | has -x '"Task",2219.024933'
}

@test "a task may be named like a warning, and a table may lack its ranks" {
    printf 'name\ttype\tduration\tworker\nWARNING:\tTask\t3\t0\nb\tTask\t1\t1.0\n\t\t\t\n' >in
    rec-eff -q in | tail -n 1 | is '"Balance",0.666667'
}

@test "several runs stand side by side, against a sequential one" {
    write_states
    printf 'rank\tworker\tname\ttype\tduration\n0\t0\ta\tTask\t60\n1\t0\tb\tOther\t40\n' >two
    printf '0\t-1\tc\tUser\t1\n0\t1\ta\tTask\t40\n' >>two
    prints rec-eff -r states -f tsv states two <<'END'
Efficiency|states|two
Parallel|0.500000|0.357143
Task|1.000000|0.500000
Runtime|0.750000|1.000000
Scheduling|0.833333|1.000000
Pipeline|0.800000|0.714286
Balance||0.555556
END
}

@test "without a sequential time, Task is 1 and a warning says so" {
    write_states
    warns '-s or -r' rec-eff states
    same "${lines[2]}" '"Task",1.000000'
}

@test "a table that has been through a spreadsheet gives the same result" {
    write_states
    rec-eff -t states >clean
    tr -d '"' <states >bare
    for variant in 's/,/ , /g' 's/.*/\U&/' 's/,/;/g; s/50/50,0/; 1i sep=;' '1i Results, 3 March\n' \
        '3a ,,,' 's/,/\t/g' 's/[^,]*/"&"/g; s/,/\t/g' 's/,-999/,n\/a/' 's/$/,,/'; do
        echo "$variant"
        sed "$variant" bare | rec-eff -t | diff clean -
    done
}

@test "what would give a wrong number is refused by its cause" {
    write_states
    sed 's/50/"1,050.5"/' states | fails '-:2: .*thousands' rec-eff -t
    sed 's/50/1,050.5/' states | fails '-:2: .*thousands' rec-eff -t
    sed '1a ,,,ms' states | fails '-:2: .*second header' rec-eff -t
    sed 's/50/-50/' states | fails '-:2: .*negative' rec-eff -t
    fails '-:2: .*not an integer' rec-eff -t <<<$'worker,name,type,duration\n1.5,a,Task,1'
    fails '-:2: .*not an integer' rec-eff -t <<<$'rank,worker,name,type,duration\nx,1,a,Task,1'
    sed 2d states | fails 'no task time' rec-eff -s 1
    fails 'rec-states' rec-eff "$DATA/rec/own-cut-2.rec.gz"
    sed 's/50/x/' states | warns 'skipped 1' rec-eff -t --skip-bad
}

@test "a mistyped Type is left out, but not in silence" {
    write_states
    warns '^$' rec-eff -t states
    sed -i 's/Runtime/Runtme/' states
    warns '2 rows of a Type .* the first at states:3$' rec-eff -t states
    same "${lines[1]}" '"Runtime",0.000000'
}

@test "the sequential time is above 0, and given once" {
    for time in 0 -5 fast; do
        misused 'above 0' rec-eff -s "$time"
    done
    misused 'choose one' rec-eff -s 1 -r states
    misused 'both be standard input' rec-eff -r -
}
