"""Checks both filters against a slow model, which looks at every moment of random traces."""

import json
import random
import subprocess
from collections import Counter, defaultdict

rng = random.Random(1)


def random_trace(count, duration):
    events = []
    for _ in range(count):
        event = {"ph": rng.choice("XXXBBEEbe"), "ts": rng.randrange(-3, duration),
                 "name": rng.choice("abc"), "pid": rng.choice([1, "p"]), "tid": rng.randrange(2),
                 "id": rng.randrange(3), "cat": "c"}
        if rng.random() < 0.97:
            event["dur"] = rng.randrange(8)
        events.append(dict(rng.sample(list(event.items()), len(event))))
    return events + [{"ph": "X", "ts": 0, "dur": 0, "name": "a", "pid": 1, "tid": 0}]


def find_spans(events):
    """By thread: (start, end, how late it ends in the file, name). Async spans come apart."""
    threads, stacks, asynchronous = defaultdict(list), defaultdict(list), []
    for place, event in sorted(enumerate(events), key=lambda pair: pair[1]["ts"]):
        phase, time, name = event["ph"], event["ts"], event["name"]
        thread = event["pid"], event["tid"]
        stack = stacks[(event["pid"], name, event["id"]) if phase in "be" else thread]
        span = [time, None, 2 * len(events) - place, name]
        if phase == "X" and "dur" in event:
            span[1:3] = time + event["dur"], place
        if phase in "XB":
            threads[thread].append(span)
        if phase in "Bb":
            stack.append(span)
        if phase in "Ee" and stack:
            span = stack.pop()
            span[1:3] = time, place
            asynchronous += [span] if phase == "e" else []
    for spans in threads.values():
        last = max(time for span in spans for time in span[:2] if time is not None)
        for span in spans:
            span[1] = last if span[1] is None else span[1]
    return threads.values(), asynchronous


def expected_outputs(events):
    threads, asynchronous = find_spans(events)
    stacks, times, self_times, lengths = Counter(), Counter(), Counter(), defaultdict(list)
    for spans in threads:
        spans.sort(key=lambda span: (span[0], -span[1], -span[2]))
        for moment in range(spans[0][0], max(span[1] for span in spans)):
            if stack := [name for start, end, _, name in spans if start <= moment < end]:
                stacks[";".join(["[unnamed]", *stack])] += 1000
                self_times[stack[-1]] += 1000
                times.update(dict.fromkeys(stack, 1000))
    for start, end, _, name in asynchronous:
        times[name] += 1000 * (end - start)
    for start, end, _, name in [*asynchronous, *(span for spans in threads for span in spans)]:
        lengths[name].append(1000 * (end - start))
    rows = []
    for name in sorted(lengths, key=lambda name: (-times[name], name)):
        ordered = sorted(lengths[name])
        ranks = [max(1, -(-len(ordered) * percent // 100)) for percent in (0, 50, 99, 100)]
        cells = [times[name], self_times[name], len(ordered), *(ordered[r - 1] for r in ranks)]
        rows.append("\t".join(map(str, [*cells, name])))
    return [f"{stack} {stacks[stack]}" for stack in sorted(stacks)], rows


def run(program, text):
    return subprocess.run([program, "-q"], input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout.splitlines()


for count, duration in [(12, 4), (40, 12), (400, 3), (400, 150)] * 15 + [(6000, 1500)]:
    events = random_trace(count, duration)
    text = json.dumps(rng.choice([events, {"a": [1], "traceEvents": events, "z": {}}]),
                      indent=rng.choice([None, 1, "\t"]))
    folded, rows = expected_outputs(events)
    assert run("span-fold", text) == folded, text
    assert run("span-summary", text)[1:] == rows, text
