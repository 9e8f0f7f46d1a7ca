#!/usr/bin/env bats
# shellcheck disable=SC2154

load ../helpers
load cfg

F='int a.A.f(int)'

# The boxes, back edges and edges to slow paths that Graphviz finds, by the titles that it draws.
structure() {
    dot -Tjson | python3 -c 'import json, sys
graph = json.load(sys.stdin, strict=False)
titles = [next(step["text"] for step in item["_ldraw_"] if "text" in step) for item in graph["objects"]]
names = [title.split()[0] for title in titles]
for title, item in zip(titles, graph["objects"]):
    if title.startswith("loop "):
        print(title + ":", *sorted(names[node] for node in item["nodes"] if "Slow" not in names[node]))
for edge in graph.get("edges", []):
    if edge.get("dir") == "back":
        print("back:", names[edge["head"]], names[edge["tail"]])
    elif "Slow" in names[edge["head"]]:
        print("slow:", names[edge["tail"]], names[edge["head"]].split("Slow")[0])' | sort
}

@test "the hottest method has a node per block, and dashed edges to handlers" {
    annotate
    cfg-dot in | shapes | is '4 4 1'
    cfg-dot -e 'a: 1%' in | shapes | is '1 0 0'
    cfg-dot in | dot -Tsvg >picture
    grep -q '>B1 · 75.0%<' picture
    grep -q '>loop B1 · 75.0%<' picture
    grep -q '>80 cycles:u, 80.0% of the dump' picture
    grep -q nop picture
    cfg-dot --brief in >brief
    run -1 grep -q nop brief
}

@test "-m picks annotated methods by a part of their name" {
    annotate
    cfg-dot -m a.A. in | shapes | is '5 4 1'
    cfg-dot -m '' in | shapes | is '5 4 1'
    fails "no annotated method has 'cold'" cfg-dot -m cold in
    { header '[e: 01.00%] f' && method g 0; } >dump
    fails 'has a disassembly' cfg-dot dump
}

@test "names and code stay text in the picture" {
    name=$'void <b>&amp;"\\N\\\\.\xff\x01é()'
    long=$(repeat 0 20000)
    { header "$name" && { block ']' '' 0 | sed "s/nop/$long/" && block '' Add; } | pass; } >plain
    rows "e|1|0|$name" >profile
    cfg-annotate -q -p profile plain | cfg-dot | dot -Tsvg 2>warnings >picture
    [[ ! -s warnings ]]
    python3 -c 'import sys, xml.etree.ElementTree as tree
print(*tree.parse("picture").getroot().itertext(), sep="")' >text
    grep -qF 'void <b>&amp;"\N\\.\xff\x01é()' text
    grep -q '0\.\.\.' text
}

@test "real loops have boxes and back edges, and slow paths hang on the blocks that jump to them" {
    real x86_64 | cfg-dot -m 'sum(long' >graph
    structure <graph >found
    prints cat found <<END
back: B5 B4
back: B6 B2
loop B2 · 100.0%: B2 B3 B4 B5 B6
loop B4 · 100.0%: B4 B5
slow: B0 SuspendCheck
slow: B5 DivRemMinusOne
slow: B5 DivZeroCheck
slow: B5 SuspendCheck
slow: B6 SuspendCheck
END
    grep -q '155 ms of task-clock' graph
    run -1 grep -E 'Phi|ParameterValue|Exit' graph
    grep -q '>B8<' graph
}

@test "every slow path of real Thumb code hangs on a block" {
    real arm >in
    expected=$(grep -c 'disasm .*SlowPath' in)
    cfg-dot --brief -m '' in | structure | grep -c '^slow:' | is "$expected"
}

@test "only a jump leads to a slow path, and the path weighs in the box that it is in" {
    for case in 'jz/eq +8 (0x00000008):1' 'tbnz w3, #31, #+0x8 (addr 0x8):1' 'bne.w 0x00000008:1' \
        'adr lr, 0x00000008:0' 'ldr d0, pc+8 (addr 0x8):0' 'bic w0, w0, #0x8:0' 'b 0x00000004:0' \
        'bl 0x00000008:0' 'blt 0x00000008:1'; do
        {
            header "$F"
            { loop=B1 block B1 If 0 4 | sed "s|nop|${case%:*}|" && block SlowPaths ASlowPath 8 &&
                block SlowPaths EmptySlowPath; } | pass
        } >plain
        rows "e|1|0|$F" "e|3|8|$F" | cfg-annotate -q -p - plain | cfg-dot | structure >found
        if ((${case##*:})); then expected=$'loop B1 · 100.0%: B1\nslow: B1 A'; else expected='loop B1 · 25.0%: B1'; fi
        is "$expected" <found
    done
}

@test "loops that nest in a circle or without end still give a graph" {
    {
        header "$F"
        {
            loop='A outer_loop:B' block A Add 0
            loop='B outer_loop:A' block B Add 4
            for n in {1..40}; do loop="L$n outer_loop:L$((n + 1))" block "L$n" Add $((4 + 4 * n)); done
        } | pass
    } >plain
    rows "e|1|0|$F" | cfg-annotate -q -p - plain >in
    cfg-dot in | shapes | is '42 0 0'
    COLUMNS=80 cfg-hot --list -f table in | grep -c nop | is 42
}
