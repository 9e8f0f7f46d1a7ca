"""rec-states, rec-timeline and rec-eff."""

import csv
import io
import itertools
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from ..model import Job, Peer, Shape, write_records

# One second of a trace is made once, with @ for the second, and then repeated.
SECOND_NS = 10**9
RECORDS_PER_SECOND = 100_000
Records = list[tuple[int, str]]


def fields(event: str, name: str, category: str, worker: int, thread: int) -> str:
    state = f"N: {name}\nC: {category}\n" if name else ""
    return f"E: {event}\n{state}W: {worker}\nT: {thread}\n"


def worker_fields(rng: random.Random, worker: int, tasks: int) -> Iterator[str]:
    """The states that a CPU worker of StarPU goes through, task after task."""
    def runtime(*names: str) -> list[str]:
        return [fields("SetState", name, "Runtime", worker, 21000 + worker) for name in names]

    while True:
        yield from runtime("Scheduling", "Overhead")
        if rng.random() < 0.1:
            yield fields("SetState", "Sleeping", "Other", worker, 21000 + worker)
        yield from runtime("Overhead", "FetchingInput", "Overhead", "Overhead")
        yield fields("SetState", f"kernel{rng.randrange(tasks)}", "Task", worker, -1)
        yield fields("SetState", "Overhead", "Other", worker, -1)
        yield from runtime("PushingOutput", "Overhead")
        for _ in range(rng.randrange(3)):
            yield fields("PushState", "Scheduling", "Runtime", worker, 21000 + worker)
            yield fields("PopState", "", "", worker, 21000 + worker)
        yield from runtime("Progressing")


def one_second(workers: int, tasks: int, windows: int) -> Records:
    rng = random.Random(1)
    records: Records = []
    for worker in range(workers):
        time, pace = 0.0, RECORDS_PER_SECOND / workers / SECOND_NS
        for text in worker_fields(rng, worker, tasks):
            records.append((int(time), text))
            time += rng.expovariate(pace / 11 if "C: Task" in text else pace * 4)
            if time >= SECOND_NS:
                break
    for edge in range(2 * windows):
        marker = "stop_profiling" if edge % 2 else "start_profiling"
        records.append((edge * SECOND_NS // (2 * windows),
                        fields("ProgEvent", marker, "Program", -1, 0)))
    return sorted(records, key=lambda record: record[0])


def trace(workers: int = 8, tasks: int = 4, windows: int = 0,
          layout: str = "{fields}S: {time}\n\n") -> Callable[[Path, int], None]:
    def write(path: Path, size: int) -> None:
        records = [layout.format(fields=text, time=f"@{time // 10**6:03}.{time % 10**6:06}")
                   for time, text in one_second(workers, tasks, windows)]
        second = "".join(records[:size // 50]).encode()
        write_records(path, size, (second.replace(b"@", b"%d" % n) for n in itertools.count(1)),
                      period=size)
    return write


def state_table(path: Path, size: int) -> None:
    rng = random.Random(2)
    states = [("GEMM", "Task"), ("Overhead", "Runtime"), ("Scheduling", "Runtime"),
              ("Sleeping", "Other"), ("Submitting task", "User")]
    rows = (f'{n // 1280},{n // 5 % 256},"{name}",{rng.randrange(9999)},"{type}",'
            f"{rng.uniform(0, 9999):.6f}\n".encode()
            for n, (name, type) in zip(range(50_000), itertools.cycle(states)))
    write_records(path, size, rows, head=b'"Rank","Worker","Name","Count","Type","Duration"\n')


def same_task_rows(ours: bytes, theirs: bytes) -> bool:
    """StarPU's script has other rows wrong, sums in floating point, and misses unfinished tasks."""
    mine, other = ({row[0]: float(row[3]) for row in csv.reader(io.StringIO(table.decode()))
                    if row[2:3] == ["Task"]} for table in (ours, theirs))
    return mine.keys() == other.keys() and all(
        abs(mine[name] - other[name]) < 1e-3 * mine[name] for name in mine)


STARPU = Peer("starpu_trace_state_stats.py", "starpu_trace_state_stats.py {}", same_task_rows)
AWK = Peer("mawk", r"""mawk -v RS= -F '\n' '
    $1 == "E: SetState" && $5 == "T: -1" {
        time = substr($6, 4)
        if ($4 in task) sum[task[$4]] += time - since[$4]
        if ($3 == "C: Task") { task[$4] = substr($2, 4); since[$4] = time } else delete task[$4] }
    END { for (name in sum) printf "%s,0,Task,%f\n", name, sum[name] }' {}""", same_task_rows)

USUAL = Shape("8 workers", trace())
WIDE = Shape("256 workers", trace(workers=256))
WINDOWS = Shape("4,000 windows", trace(windows=100))
STATES = Shape("10,000 workers", state_table)

JOBS = [
    Job("rec-states {}", USUAL, is_headline=True, most_wc=8, most_mib=16, peers=(STARPU, AWK)),
    *(Job(f"rec-states {options} {{}}", USUAL)
      for options in ["--by rank", "--from 5000 --to 30000", "--no-windows", "-f tsv", "-f json",
                      "-f table", "-f markdown"]),
    Job("rec-states --by worker {}", WIDE),
    Job("rec-states {}", WINDOWS),
    Job("rec-states {}", Shape("2,000 task names", trace(tasks=2000))),
    Job("rec-states {}", Shape("the time first", trace(layout="S: {time}\n{fields}\n"))),

    Job("rec-timeline {}", USUAL, is_headline=True, most_times=(2, "rec-states")),
    Job("rec-timeline {}", WIDE),
    Job("rec-timeline {}", WINDOWS),
    Job("rec-timeline -f tsv {}", WINDOWS),
    *(Job(f"rec-timeline {options} {{}}", USUAL)
      for options in ["--title Run --width 4000", "--from 5000 --to 5010", "{}", "-f perfetto",
                      "-f perfetto --no-windows", "-f tsv", "-f tsv --no-windows"]),

    Job("rec-eff -s 1000 {}", STATES, is_headline=True),
    *(Job(f"rec-eff {options} {{}}", STATES)
      for options in ["-s 1000 --runs", "-s 1000 -f svg", "-s 1000 -f markdown", "-q -r {}"]),
]
