#!/usr/bin/env bats

load ../helpers
load rec

write_trace() {
    trace <<'END'
0 -1 7 push User wait
0 0 1 set Runtime base
1 0 1 push Runtime empty
1 0 1 pop
2 -1 0 mark phase
3 0 -1 set Task <a&"b">
4 0 1 set Runtime hidden
6.000001 0 -1 set Task <a&"b">
8 0 1 end
END
}

@test "an interval is a longest stretch of one state, clipped to the range" {
    write_trace
    sorted() { rec-timeline -f tsv "$@" | sort; }
    prints sorted --from 0.5 --to 7 in <<'END'
0|-1||2.000000|2.000000|Program|phase
0|-1|7|0.500000|7.000000|User|wait
0|0||0.500000|3.000000|Runtime|base
0|0||3.000000|6.000001|Task|<a&"b">
0|0||6.000001|7.000000|Task|<a&"b">
rank|worker|thread|start|end|type|name
END
    run -0 sorted --to 2 in
    [[ $output != *phase* ]]
}

@test "Perfetto gets named processes and threads, and exact microseconds" {
    write_trace
    events() {
        rec-timeline -f perfetto "$@" | python3 -c 'import json, sys
events = json.load(sys.stdin, parse_float=str)["traceEvents"]
names = {(e["pid"], e.get("tid")): e["args"]["name"] for e in events if e["name"].endswith("_name")}
for e in events:
    if e["ph"] != "M":
        print(names[e["pid"], None], names.get((e["pid"], e["tid"])), e["ts"], e.get("dur"), e["name"])
' | sort
    }
    prints events in <<'END'
rank 0 None 2000.000 None phase
rank 0 thread 7 0.000 8000.000 wait
rank 0 worker 0 0.000 3000.000 base
rank 0 worker 0 3000.000 3000.001 <a&"b">
rank 0 worker 0 6000.001 1999.999 <a&"b">
END
    events in in | cut -d ' ' -f 2 | uniq -c | xargs | is '5 0 5 1'
    prints events /dev/null </dev/null
    misused 'second FILE' rec-timeline -f tsv in in
}

@test "span-summary finds each task of the table in the Perfetto trace" {
    rec-states -f tsv "$DATA/rec/mpichol-2x2.rec.gz" |
        awk -F '\t' '$3 == "Task" { sub(/\./, "", $4); printf "%s %d %.0f\n", $1, $2, $4 }' >table
    rec-timeline -f perfetto "$DATA/rec/mpichol-2x2.rec.gz" | span-summary |
        awk -F '\t' '/chol_model/ { print $NF, $3, $1 }' | sort | diff table -
}

@test "the chart is XML in which names stay text, and its legend has the shares" {
    write_trace
    sed -i 's/b">/&\xff\x01/' in
    rec-timeline in | svg_says 'texts[:3], texts[-2:]' | is \
        "['<a&\"b\">\\\\xff\\\\x01 62.5%', 'runtime 37.5%', 'worker 0'] ['8', 'time (ms)']"
    rec-timeline /dev/null | svg_says texts | is "['no worker time']"
}

@test "rows are grouped by rank, and time that was not recorded is marked" {
    rec-timeline "$DATA/rec/mpichol-2x2.rec.gz" | svg_says '*(t for t in texts if t[:4] in ("rank", "work"))' | is \
        'rank 0 worker 0 worker 1 rank 1 worker 0 worker 1'
    rec-timeline -q "$DATA/rec/own-cut-2.rec.gz" | svg_says '"not recorded" in texts' | is True
}

@test "a wide interval has exact edges and a tooltip" {
    trace <<'END'
0 0 -1 set Task a
1.001 0 -1 set Other Idle
4 0 1 end
END
    # The plot is 400 pixels wide from x = 84, and a row is drawn in tenths of a pixel.
    rec-timeline --width 516 in | svg_says '*(f"{tip}|{at['"'x'"']}|{at['"'width'"']}" for tip, at in tips.items())' |
        is 'a: 1.00 ms from 0 ms|840|1001 Idle: 3.00 ms from 1.001 ms|1841|2999'
}

@test "intervals that share a bin are stacked by their part of it" {
    awk 'BEGIN { for (i = 0; i < 16384; i++)
        printf "%.6f 0 -1 set Task a\n%.6f 0 -1 set Other Idle\n", i * 256e-6, (i + 0.25) * 256e-6
        print "4.194304 0 1 end" }' | trace
    rec-timeline in >chart.svg
    has -F 'fill="#e9ebee" d="M840 0V48h8840V0"' chart.svg
    has -F 'fill="#0072b2" d="M840 0V12h8840V0"' chart.svg
}

@test "the legend has the shares of the table of the same trace" {
    for name in chol-small-eager-2 own-cut-2 mpichol-2x2; do
        for option in --quiet --no-windows --from=100; do
            rec-states "$option" -f markdown "$DATA/rec/$name.rec.gz" |
                awk -F ' *[|] *' '$4 == "Task" && $6 + 0 > 0.1 { gsub(/\\/, ""); print $2, $6 }' >shares
            rec-timeline "$option" "$DATA/rec/$name.rec.gz" | svg_says '*texts, sep="\n"' |
                grep -xFf shares | sort | diff shares -
        done
    done
}

@test "a first start voids the intervals before it, however late it comes" {
    # These are more intervals than are held back in memory.
    awk 'BEGIN { for (i = 0; i < 900000; i++) print i, 0, -1, "set Task early"
        print 900000, -1, 0, "mark start_profiling"; print 900001, 0, -1, "set Task late\n900004 0 1 end" }' | trace
    rec-timeline -f tsv in | grep Task | cut -f 4,5,7 | xargs |
        is '900000.000000 900001.000000 early 900001.000000 900004.000000 late'
    rec-timeline in | svg_says '*texts[:4]' | is 'late 75.0% early 25.0% worker 0 900000'
    sed -i s/start_profiling/phase/ in
    rec-timeline -f tsv in | grep Task | cksum >held-back
    rec-timeline -f tsv --no-windows in | grep Task | cksum | cmp - held-back
}

@test "a state that lasts through many windows fills only those" {
    awk 'BEGIN { print 0, 0, 1, "set Other Idle\n0 1 -1 set Task a"
        for (i = 0; i < 40000; i += 4) print i, -1, 0, "mark start_profiling\n" i + 1, -1, 0, "mark stop_profiling"
        print 40000, -1, 0, "mark start_profiling\n40000 1 -1 set Task a\n50000 1 1 end" }' | trace
    rec-timeline -f tsv in | grep -c Idle | is 10001
    rec-timeline in | svg_says '*texts[:3], *sorted(tips)' |
        is 'a 25.0% idle 75.0% not recorded Idle: 10.0 s from 40000 ms a: 10.0 s from 40000 ms'
}

# tasks COUNT POWER: so many kinds of task in a row, of which the nth takes n^POWER ms.
tasks() {
    awk -v count="$1" -v power="$2" 'BEGIN { for (n = 1; n <= count; n++) {
        printf "%f 0 -1 set Task t%02d\n", time, n; time += n ^ power }
        printf "%f 0 1 end\n", time }' | trace
}

@test "a task keeps its colour in a zoom, and in another trace with the same tasks" {
    colours() { rec-timeline "$@" | svg_says '*sorted(colours.items()), sep="\n"'; }
    tasks 12 1
    colours in >all
    cut -d ' ' -f 2 all | sort -u | wc -l | is 12
    colours --from 50 in >zoom
    tail -n 3 all | diff - zoom
    tasks 12 -1
    colours in | diff all -
}

@test "with more tasks than colours, the longest get one each" {
    tasks 40 0
    # t01, t15 and t29 all want the first colour.
    sed -i 's/N: t0[23]/N: t15/; s/N: t0[45]/N: t29/' in
    rec-timeline in | svg_says 'len(set(colours.values())), *texts[:2], texts[14]' |
        is '15 t15 7.5% t29 7.5% other tasks 55.0%'
}

@test "several traces share one scale and one legend, and start at 0 unless a time is given" {
    trace <<<$'10 0 -1 set Task a\n12 0 1 end'
    mv in '<short>'
    trace <<<$'11 0 -1 set Task a\n12 0 -1 set Task b\n15 0 1 end'
    rec-timeline --title 'a & b' --width 516 '<short>' in /dev/null >chart.svg
    svg_says 'svg.get("width"), *texts[:11], texts[-1], sep="|"' <chart.svg | is \
        '516|a & b|a 100.0% / 25.0% / 0%|b 0% / 75.0% / 0%|2.00 ms from 10.0 ms|<short>|worker 0|4.00 ms from 11.0 ms|in|worker 0|no worker time|/dev/null|time since the start (ms)'
    places='*(at["x"] + "+" + at["width"] for at in tips.values())'
    svg_says "$places" <chart.svg | is '840+2000 840+1000 1840+3000'
    rec-timeline --width 516 --to 14 '<short>' in | svg_says "$places" | is '840+2000 1840+1000 2840+2000'
}

@test "a title that is too long for one line takes several" {
    rec-timeline --width 240 --title 'Cholesky on two workers under the eager scheduler' /dev/null |
        svg_says '*texts[:-1], sep="|"' | is 'Cholesky on two workers|under the eager scheduler'
}

@test "a chart spans the widest range of times, and a single nanosecond" {
    trace <<<$'-9000000000000 0 -1 set Task a\n9000000000000.000001 0 1 end'
    rec-timeline in in | svg_says '*tips' | is 'a: 18000000000 s from -9000000000000 ms'
    rec-timeline --from 9000000000000 in | svg_says '*texts[2:-1]' | has '^9000000000000'
}

@test "each trace numbers its own ranks" {
    rec-timeline "$DATA"/rec/{mpichol-2x2,chol-lws-2,mpichol-2x2}.rec.gz |
        svg_says '*(t for t in texts if t.startswith("rank"))' | is 'rank 0 rank 1 rank 0 rank 1'
}

@test "a chart goes to no terminal, and its options need it" {
    run -2 on_screen 80 rec-timeline /dev/null
    [[ $output == *redirect* && $output != *'<svg'* ]]
    misused 'only for -f svg' rec-timeline -f tsv --title a
    for width in 0 199 100001 wide 1e3; do
        misused 'from 200 to 100000' rec-timeline --width "$width"
    done
}

@test "64 busy workers with many kinds of task fit in 2 MB" {
    awk 'BEGIN { srand(1); for (step = 0; step < 5000; step++) for (worker = 0; worker < 64; worker++)
        printf "%.3f %d -1 set Task a_rather_long_name_for_a_task_of_the_kind_%d\n", step + rand(), worker, rand() ^ 4 * 70 }' |
        trace
    rec-timeline in >chart.svg
    wc -c <chart.svg | is_at_most 2000000
    svg_says 'texts[0][:13], texts[14][:11], "worker 63" in texts' <chart.svg | is \
        'a_rather_long other tasks True'
}

@test "the README's picture is what make picture draws" {
    rec-timeline -q "$DATA/rec/chol-small-eager-2.rec.gz" | cmp - "$ROOT/man/timeline.svg"
}
