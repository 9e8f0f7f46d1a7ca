"""counter-merge: inputs, jobs and peers."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path
from random import Random

from ..model import Job, Peer, Shape, tsv_rows, write_records

Records = Callable[[Random], Iterator[str]]

PLANS = ["SemiSpace", "Immix", "GenCopy", "MarkSweep", "StickyImmix"]
PACKETS = ["Prepare", "Release", "ScanMutatorRoots", "ProcessEdges", "SweepChunk", "Finalization"]
EVENTS = ["cycles", "instructions", "branches", "branch-misses", "page-faults", "cache-misses"]
MERGED_HEADER = "config\tname\tcounter\tcount\tmissing\ttotal\tmin\tmax\tsumsq\n"


def shape(name: str, records: Records, head: str = "", repeats: bool = True) -> Shape:
    def write(path: Path, size: int) -> None:
        encoded = (record.encode() for record in records(Random(name)))
        write_records(path, size, encoded, head.encode(), 16_000_000 if repeats else size)
    return Shape(name, write)


def packet(number: int) -> str:
    """A Rust type of about 80 bytes."""
    return (f"mmtk::scheduler::gc_work::{PACKETS[number % 6]}{number}"
            f"<mmtk::plan::{PLANS[number % 5]}<openjdk::OpenJDK>>")


def nanoseconds(random: Random) -> int:
    return int(random.lognormvariate(12, 2))


def packet_lines(keys: int, layout: str = "{}\t{}\t{}\t{}\n",
                 value: Callable[[Random], object] = nanoseconds) -> Records:
    def records(random: Random) -> Iterator[str]:
        for line in count():
            # Every key comes once, in no order, before any comes by chance.
            key = line * 7919 % keys if line < keys else random.randrange(keys)
            yield layout.format(random.randrange(16), packet(key // 2),
                                ("time", "cycles")[key % 2], value(random))
    return records


def short_lines(random: Random) -> Iterator[str]:
    while True:
        yield f"{random.choice(['time', 'rss', 'ops', 'lag'])} {random.randrange(100_000)}\n"


def long_lines(random: Random) -> Iterator[str]:
    names = ["<".join(packet(key + depth) for depth in range(125)) for key in range(100)]
    while True:
        yield f"{random.choice(names)}\ttime\t{nanoseconds(random)}\n"


def wide_rows(random: Random) -> Iterator[str]:
    while True:
        yield (f"host{random.randrange(8)},{packet(random.randrange(50))},"
               f"{random.uniform(0, 99):.3f},{nanoseconds(random)},{random.randrange(9999)}\n")


def short_rows(random: Random) -> Iterator[str]:
    while True:
        yield (f"host{random.randrange(8)},bench{random.randrange(200)},"
               f"{random.choice(['time', 'rss', 'faults'])},{random.uniform(0, 9999):.3f}\n")


def merged_row(random: Random, config: str, name: str, counter: str) -> str:
    values = [nanoseconds(random) for _ in range(random.randint(2, 5))]
    return (f"{config}\t{name}\t{counter}\t{len(values)}\t0\t{sum(values)}\t{min(values)}\t"
            f"{max(values)}\t{sum(value * value for value in values)}\n")


def appended_runs(random: Random) -> Iterator[str]:
    while True:
        for config in "old", "new":
            yield MERGED_HEADER + "".join(
                merged_row(random, config, packet(key), "time") for key in range(5))


def perf_runs(layout: str, threads: int = 1, intervals: int = 1) -> Records:
    def records(random: Random) -> Iterator[str]:
        while True:
            yield "# started on Sat Jan  2 18:35:22 2027\n\n" + "".join(
                layout.format(time=interval / 10, thread=thread, event=event,
                              value=100 * nanoseconds(random), ran=random.randrange(10**9),
                              metric=random.uniform(0, 999))
                for interval in range(1, intervals + 1) for event in EVENTS
                for thread in range(threads))
    return records


def perf_reports(random: Random) -> Iterator[str]:
    while True:
        counters = "".join(f"{100 * nanoseconds(random):18,}      {event:32} # "
                           f"{random.uniform(0, 999):8.3f} {'M/sec':25}\n" for event in EVENTS)
        elapsed, user, system = (f"{random.uniform(0, 9):18.9f} seconds" for _ in range(3))
        yield (f"\n Performance counter stats for './bench':\n\n{counters}\n"
               f"{elapsed} time elapsed\n\n{user} user\n{system} sys\n\n\n")


def mmtk_blocks(random: Random) -> Iterator[str]:
    names = [f"work.{name}{number}.time.{figure}" for name in PACKETS for number in range(5)
             for figure in ("total", "min", "max")]
    while True:
        random.shuffle(names)
        values = (f"{random.uniform(0, 999):.3f}" for _ in names)
        yield "\n".join([
            "===== benchmark starting =====", f"{' MMTk Statistics Totals ':=^80}",
            "\t".join(names), "\t".join(values), f"Total time: {random.uniform(0, 9999):.2f} ms",
            f"{' End MMTk Statistics ':-^80}", ""])


PERF_CSV = "{value},,{event},{ran},100.00,{metric:.3f},M/sec\n"
PERF_JSON = ('{{"counter-value" : "{value}.000000", "unit" : "", "event" : "{event}", '
             '"event-runtime" : {ran}, "pcnt-running" : 100.00, "metric-value" : {metric:.6f}, '
             '"metric-unit" : "M/sec"}}\n')
TABLE_HEADER = "thread,name,counter,value\n"

USUAL = shape("100-byte lines, 400 keys", packet_lines(400))
SOME_KEYS = shape("10,000 keys", packet_lines(10_000))
MANY_KEYS = shape("800,000 keys", packet_lines(800_000), repeats=False)
CSV = shape("a CSV table", packet_lines(400, "{},{},{},{}\n"), TABLE_HEADER)
RUNS = shape("appended runs", appended_runs)
SHORT_ROWS = shape("28-byte CSV rows", short_rows, "host,name,counter,value\n")
PERF_CSV_RUNS = shape("perf stat -x", perf_runs(PERF_CSV))
PERF_JSON_RUNS = shape("perf stat -j", perf_runs(PERF_JSON))
PERF_REPORTS = shape("perf stat's reports", perf_reports)
MMTK_LOGS = shape("MMTk logs", mmtk_blocks)
OTHER_SHAPES = [
    shape("one key", packet_lines(1)),
    shape("10-byte lines", short_lines),
    shape("10 KB lines", long_lines),
    shape("decimals", packet_lines(400, value=lambda random: f"{random.gauss(0, 1e4):.6f}")),
    shape("64-bit integers", packet_lines(400, value=lambda random: random.getrandbits(64))),
    shape("columns of spaces", packet_lines(400, "{:3} {:90} {:8} {:10}\n")),
    shape("a quoted CSV table", packet_lines(400, '{},"{}","{}",{}\r\n'), TABLE_HEADER),
    RUNS,
    PERF_CSV_RUNS,
    shape("perf stat -x -I, 256 threads",
          perf_runs("{time:16.9f},GC Worker-{thread}-4{thread:03}," + PERF_CSV, 256, 20)),
    PERF_JSON_RUNS,
    PERF_REPORTS,
    MMTK_LOGS,
]


def same_figures(ours: bytes, theirs: bytes) -> bool:
    """A peer prints the labels, count, total, min and max, perhaps in floating point."""
    labels, figures = ("host", "name", "counter"), ("count", "total", "min", "max")
    expected = {tuple(row[name] for name in labels if name in row): [row[name] for name in figures]
                for row in tsv_rows(ours)}
    rows = [line.split("\t") for line in theirs.decode().splitlines()]
    return sorted(expected) == sorted(tuple(row[:-4]) for row in rows) and all(
        math.isclose(Decimal(a), Decimal(b), rel_tol=1e-12)
        for row in rows for a, b in zip(expected[tuple(row[:-4])], row[-4:], strict=True))


def duckdb(options: str, first: str = "thread", value: str = "BIGINT") -> Peer:
    """The first column is a label of the result, unless it is the thread."""
    kept, kind = ("", "INT") if first == "thread" else (f"{first}, ", "TEXT")
    columns = f"{{'{first}': '{kind}', 'name': 'TEXT', 'counter': 'TEXT', 'value': '{value}'}}"
    return Peer("duckdb", f"""duckdb -noheader -list -separator $'\\t' -c "SET threads = 2;
        SELECT {kept}name, counter, count(*), sum(value), min(value), max(value)
        FROM read_csv('"{{}}"', {options}, auto_detect = false, columns = {columns})
        GROUP BY ALL ORDER BY ALL" """, same_figures)


DUCKDB = duckdb(r"delim = '\t', header = false")
DUCKDB_BY_HOST = duckdb("header = true", "host", "DOUBLE")
MAWK = Peer("mawk", r"""mawk -F'\t' '{
        k = $2 "\t" $3; v = $4 + 0; t[k] += v
        if (!n[k]++) lo[k] = hi[k] = v; else if (v < lo[k]) lo[k] = v; else if (v > hi[k]) hi[k] = v
    } END {
        for (k in n) printf "%s\t%d\t%.0f\t%.0f\t%.0f\n", k, n[k], t[k], lo[k], hi[k]
    }' {} | sort""", same_figures)
DATAMASH = Peer("datamash", "datamash -s --format %.0f -g 2,3 count 4 sum 4 min 4 max 4 <{}",
                same_figures)
MILLER = Peer("mlr", "mlr --tsv -N stats1 -a count,sum,min,max -f 4 -g 2,3 then sort -f 2,3 {}",
              same_figures)

JOBS = [
    Job("counter-merge {}", USUAL, is_headline=True, most_wc=6, most_mib=16,
        peers=(DUCKDB, MAWK, DATAMASH, MILLER)),
    Job("counter-merge {}", MANY_KEYS, most_wc=30, most_mib=400, peers=(DUCKDB, MAWK, DATAMASH)),
    Job("counter-merge -f json {}", MANY_KEYS, most_wc=30, most_mib=400),
    Job("counter-merge {}", CSV, peers=(duckdb("header = true"),)),
    Job("counter-merge {}", SHORT_ROWS, peers=(DUCKDB_BY_HOST,)),
    *(Job("counter-merge {}", other) for other in OTHER_SHAPES),
    Job("counter-merge --values time,cycles,faults {}",
        shape("a wide CSV table", wide_rows, "host,name,time,cycles,faults\n")),
    *(Job(f"counter-merge {option} {{}}", USUAL) for option in [
        "--by thread,name", "--by counter", "--short-names", "--totals", "-l config=new -l host=a",
        "--file-labels '(?<file>[a-z]+)$'"]),
    *(Job(f"counter-merge -f {form} {{}}", SOME_KEYS)
      for form in ["tsv", "csv", "json", "table", "mmtk"]),
]
