"""Checks rec-states and rec-timeline on random traces, against a model that sorts and then sums."""

import random
import subprocess
from collections import Counter, namedtuple

Record = namedtuple("Record", "time event name category worker thread")
STATES = [("gemm", "Task"), ("trsm", "Task"), ("Overhead", "Other"), ("Idle", "Other"),
          ("Overhead", "Runtime"), ("Scheduling", "Runtime"), ("Wait", "User"), ("End", "")]
FOREVER = 10**9


def random_rank(rng):
    """Lanes and markers are each in order, but woven together at random."""
    queues = []
    for worker, thread in [(0, 10), (1, 11), (-1, 20), (-1, 21)]:
        times = sorted(rng.choices(range(1, 60), k=rng.randrange(30)))
        queues.append([Record(time, rng.choice(["SetState"] * 3 + ["PushState", "PopState"]),
                              *rng.choice(STATES), worker,
                              rng.choice([thread, -1]) if worker >= 0 else thread)
                       for time in times])
    queues.append([Record(time, "ProgEvent", rng.choice(["start_profiling", "stop_profiling", "x"]),
                          "Program", -1, 0)
                   for time in sorted(rng.choices(range(1, 70), k=rng.choice([0, 1, 2, 8])))])
    turns = [queue for queue in queues for _ in queue]
    rng.shuffle(turns)
    # The worker that starts a rank also ends it, so that the next rank's start is plain.
    return [Record(0, "SetState", "Initializing", "Runtime", 9, 9),
            *(queue.pop(0) for queue in turns), Record(1, "SetState", "End", "", 9, 9)]


def windows_of(records, chosen):
    """The recorded time; without a chosen range, only from the first start on, if there is one."""
    has_start = any(record.name == "start_profiling" for record in records)
    windows, opened = [], None if has_start and not chosen else 0
    for record in records:
        if record.name == "start_profiling" and opened is None:
            opened = record.time
        elif record.name == "stop_profiling" and opened is not None:
            windows.append(range(opened, record.time))
            opened = None
    return windows if opened is None else [*windows, range(opened, FOREVER)]


def lane_key(record):
    return record.worker, record.thread if record.worker < 0 else 0


def stop(lane, states, later):
    """Visits are numbered by their place in `states`, to which an unknown one is added."""
    lane.update(task=None, stack=[])
    base = lane["base"] and states[lane["base"] - 1]
    if base and base.category == "Task" and base.name != "[unknown]":
        following = [(record.event, record.category, record.thread) for record in later
                     if record.event != "ProgEvent" and lane_key(record) == lane_key(base)]
        ends_task = following[:1] == [("SetState", "Other", -1)]
        states.append(base._replace(name="[unknown]", category="Task" if ends_task else "Other"))
        lane["base"] = len(states)


def apply(lane, visit, record):
    if record.event == "PushState":
        lane["stack"].append(visit)
    elif record.event == "PopState":
        del lane["stack"][-1:]
    else:
        lane["base"] = visit
        if record.category == "Task":
            lane["task"] = visit if record.thread == -1 else None
        elif not record.category:
            lane.update(task=None, stack=[])
        elif record.category == "Other" and record.thread == -1:
            lane["task"] = None


def model(records, chosen):
    """Steps through a rank one millisecond at a time. Returns counts and durations by row."""
    records = sorted(records, key=lambda record: record.time)
    windows = windows_of(records, chosen)
    lanes, counted, charged, states = {}, set(), Counter(), list(records)
    for now in range(records[-1].time + 1):
        is_inside = any(now in window for window in windows) and (not chosen or now in chosen)
        for visit, record in enumerate(records, 1):
            if record.time == now and record.name == "stop_profiling":
                for lane in lanes.values():
                    stop(lane, states, records[visit:])
            elif record.time == now and record.event != "ProgEvent":
                lane = lanes.setdefault(lane_key(record), dict(task=None, stack=[], base=None))
                apply(lane, visit, record)
                counted |= {visit} if is_inside and record.event != "PopState" else set()
        for lane in lanes.values() if is_inside and now < records[-1].time else ():
            charged[lane["task"] or (lane["stack"] or [lane["base"]])[-1]] += 1
    counts, durations = Counter(), Counter()
    for visit in (counted | set(charged)) - {None}:
        record = states[visit - 1]
        if record.category:
            row = (record.worker, record.name,
                   "Runtime" if record.name == "Overhead" else record.category)
            counts[row] += 1
            durations[row] += charged[visit]
    return counts, durations


def spell(rng, record):
    lines = [f"E: {record.event}", f"W: {record.worker}", f"T: {record.thread}"]
    if record.event != "PopState":
        lines += [f"N: {record.name}"] + [f"C: {record.category}"] * bool(record.category)
    lines.append(f"S: {record.time}{rng.choice(['.000000', '.000000', '', '.0e0'])}")
    if rng.random() < 0.1:
        rng.shuffle(lines)
    return "\n".join(lines) + "\n\n"


def rows(command, text):
    result = subprocess.run([*command, "-q", "-f", "tsv"], input=text, text=True, check=True,
                            stdout=subprocess.PIPE)
    return [line.split("\t") for line in result.stdout.splitlines()[1:]]


def check(seed, options, chosen):
    rng = random.Random(seed)
    ranks = [random_rank(rng) for _ in range(40)]
    text = "".join(spell(rng, record) for rank in ranks for record in rank)
    expected = {}
    for rank, records in enumerate(ranks):
        counts, durations = model(records, chosen)
        expected.update({(rank, *row): (counts[row], durations[row]) for row in counts})
    actual = {(int(rank), int(worker), name, type): (int(count), float(duration))
              for rank, worker, name, count, type, duration
              in rows(["rec-states", "--by", "worker", *options], text)}
    assert actual == expected, (seed, options, set(actual.items()) ^ set(expected.items()))

    drawn = Counter()
    for rank, worker, _, start, end, type, name in rows(["rec-timeline", *options], text):
        drawn[int(rank), int(worker), name, type] += float(end) - float(start)
    assert +drawn == {row: time for row, (_, time) in expected.items() if time}, (seed, options)


for seed in range(6):
    check(seed, [], None)
check(6, ["--no-windows"], range(FOREVER))
check(7, ["--from=10", "--to=40"], range(10, 40))
check(8, ["--from=30"], range(30, FOREVER))
