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

# svg_says PYTHON: prints that expression of `svg`, the parsed document on stdin.
svg_says() {
    python3 -c "import sys, xml.etree.ElementTree as tree
svg = tree.parse(sys.stdin.buffer)
texts = [node.text for node in svg.iterfind('.//{*}text')]
print($1)"
}

@test "an interval is a longest stretch of one state, clipped to the cut" {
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
    misused 'second FILE' rec-timeline in in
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

@test "each colour covers its share of a row" {
    trace <<'END'
0 0 -1 set Task a
1.048576 0 -1 set Other Idle
4.194304 0 1 end
END
    rec-timeline in >chart.svg
    grep -qF 'fill="#0072b2" d="M0 0V48h512V0"' chart.svg
    grep -qF 'fill="#e9ebee" d="M512 0V48h1536V0"' chart.svg
}

@test "64 busy workers with many kinds of task fit in 2 MB" {
    awk 'BEGIN { srand(1); for (step = 0; step < 5000; step++) for (worker = 0; worker < 64; worker++)
        printf "%.3f %d -1 set Task a_rather_long_name_for_a_task_of_the_kind_%d\n", step + rand(), worker, rand() ^ 4 * 70 }' |
        trace
    rec-timeline in >chart.svg
    wc -c <chart.svg | is_at_most 2000000
    svg_says 'texts[0][:13], texts[7][:11], texts[71]' <chart.svg | is \
        'a_rather_long other tasks worker 63'
}

@test "the README's picture is what make picture draws" {
    rec-timeline -q "$DATA/rec/chol-small-eager-2.rec.gz" | cmp - "$ROOT/man/timeline.svg"
}
