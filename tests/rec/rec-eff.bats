#!/usr/bin/env bats

load ../helpers
load rec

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

# write_run WORKERS: a table in which tasks, 120 ms when sequential, get slower by a fifth a worker.
write_run() {
    awk -v count="$1" 'BEGIN { print "Worker,Name,Type,Duration"
        for (w = 0; w < count; w++) print w ",gemm,Task," (96 + 24 * count) / count "\n" w ",Idle,Other," w
        print "-1,Wait,User,999" }' >"$1.csv"
}

@test "--runs has a row for each file, and what needs workers is undefined without them" {
    write_states
    write_run 1
    write_run 4
    prints rec-eff -r 1.csv --runs -f tsv 4.csv 1.csv states <<'END'
Run|Workers|Makespan|Speedup|Parallel|Task|Runtime|Scheduling|Pipeline|Balance
4.csv|4|51.000000|2.352941|0.606061|0.625000|1.000000|1.000000|0.969697|1.000000
1.csv|1|120.000000|1.000000|1.000000|1.000000|1.000000|1.000000|1.000000|1.000000
states||||1.200000|2.400000|0.750000|0.833333|0.800000|
END
}

@test "people get several runs as one table, even at 80 columns" {
    for workers in 1 2 4 8; do write_run "$workers"; done
    on_screen 80 rec-eff -r 1.csv {1,2,4,8}.csv >narrow
    widest_line <narrow | is_at_most 80
    cut -d ' ' -f 1 narrow | xargs | is 'Run 1.csv 2.csv 4.csv 8.csv Task'
    has -x 'Task loses most in 2.csv, 4.csv, 8.csv.' narrow
    on_screen 200 rec-eff -r 1.csv {1,2}.csv | has '^Run  *Workers  Makespan  Speedup  Parallel '
    COLUMNS=80 rec-eff -r 1.csv -f markdown {2,4}.csv >table.md
    has -F '| Scheduling |' table.md
    has -xF '| 4.csv | 4 | 51.0 ms | 2.35 | 60.6% | 62.5% | 100.0% | 100.0% | 97.0% | 100.0% |' table.md
    on_screen 80 rec-eff -t {1,2}.csv | has '^Time  *1.csv  *2.csv$'
}

@test "the figure has lines against the workers, on a scale that suits them" {
    for workers in 1 2 3 4 8; do write_run "$workers"; done
    marks='*(at["transform"] for tip, at in tips.items() if ": Task" in tip)'
    rec-eff -r 1.csv -f svg --width 404 {8,1,4,2}.csv >figure.svg
    svg_says '*texts' <figure.svg | is \
        'Parallel Task Runtime Scheduling Pipeline 0% 20% 40% 60% 80% 100% efficiency 1 2 4 8 workers (log scale)'
    # The plot is 200 pixels high from y = 68, and Task is 1, 5/6, 5/8 and 5/12.
    svg_says "$marks" <figure.svg | is \
        'translate(88.0 68.0) translate(182.7 101.3) translate(277.3 143.0) translate(372.0 184.7)'
    rec-eff -r 1.csv -f svg {1,2,3,4}.csv | svg_says 'texts[-1]' | is workers
}

@test "the figure has bars if the workers do not tell the runs apart" {
    write_states
    write_run 2
    cp 2.csv '<b>&"'
    bars='*(at["height"] for tip, at in tips.items() if ": Task" in tip)'
    rec-eff -s 120 -f svg --width 444 --title '<i>' 2.csv '<b>&"' >figure.svg
    svg_says "$bars, texts[0], texts[-2], texts[-1]" <figure.svg | is '166.7 166.7 <i> <b>&" 2 workers'
    rec-eff -s 120 -f svg --width 444 2.csv states | svg_says "$bars, '300%' in texts or '250%' in texts" |
        is '66.7 192.0 True'
    rec-eff -s 120 -f svg --width 444 2.csv | svg_says "$bars" | is 166.7
}

@test "a figure goes to no terminal, and -t has no other layout" {
    run -2 on_screen 80 rec-eff -f svg /dev/null
    [[ $output == *redirect* ]]
    misused 'only for -f svg' rec-eff --width 500
    misused 'choose one' rec-eff -t --runs
    misused 'choose one' rec-eff -t -f svg
}

@test "a reference that is not sequential, or has other tasks, draws a warning" {
    write_run 1
    write_run 2
    echo '0,[unknown],Task,1' >>2.csv
    warns '^$' rec-eff -r 1.csv 2.csv
    warns 'reference 2.csv has 2 workers' rec-eff -r 2.csv 1.csv
    warns '^$' rec-eff -t -r 2.csv 1.csv
    sed '$a 0,trsm,Task,1' 1.csv >extra
    warns "only extra has tasks named 'trsm'" rec-eff -r 1.csv 2.csv extra
    warns "only the reference has tasks named 'trsm'" rec-eff -r extra 2.csv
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
    sed 's/^"gemm"/#gemm/' states | fails '-:2: .*begins with #' rec-eff -t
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
