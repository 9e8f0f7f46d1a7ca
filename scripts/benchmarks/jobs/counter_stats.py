"""counter-stats: inputs, jobs and peers."""

import math
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from ..model import Job, Peer, Shape, tsv_rows
from .counter import MERGED_HEADER, RUNS, merged_row, packet, shape

BYTES_PER_RUN = 250  # of the size that is asked for, so that the usual size gives a million runs


def runs_of(benchmarks: int, is_shuffled: bool = False) -> Shape:
    """What counter-import makes of two files, in which a run now and then stalls."""
    def write(path: Path, size: int) -> None:
        random, runs = Random(benchmarks), max(size // BYTES_PER_RUN, 20)
        per_file, names = runs // 2, min(benchmarks, runs // 10)
        rows = [f"{file}.json\tBM_HashJoin/{run * names // per_file}\ttime\tns\t"
                f"{random.lognormvariate(14, 0.03) * (3 if random.random() < 0.01 else 1):.3f}\n"
                for file in ("old", "new") for run in range(per_file)]
        if is_shuffled:
            random.shuffle(rows)
        path.write_text("file\tname\tcounter\tunit\tvalue\n" + "".join(rows))

    suite = f"{benchmarks:,} benchmarks" if benchmarks > 1 else "one benchmark"
    return Shape(f"a million runs of {suite}" + (", shuffled" if is_shuffled else ""), write)


def distinct_rows(random: Random) -> Iterator[str]:
    for key in count():
        yield "".join(merged_row(random, config, packet(key), "time") for config in ("old", "new"))


USUAL, MANY = runs_of(500), runs_of(50_000)
DISTINCT_ROWS = shape("a key a row", distinct_rows, MERGED_HEADER, repeats=False)


def same_centres(ours: bytes, theirs: bytes) -> bool:
    """The peer prints file, name, mean and median, in our order."""
    expected, rows = tsv_rows(ours), [line.split("\t") for line in theirs.decode().splitlines()]
    return len(expected) == len(rows) and all(
        [row["file"], row["name"]] == [file, name]
        and math.isclose(float(row["mean"]), float(mean), rel_tol=1e-10)
        and math.isclose(float(row["median"]), float(median), rel_tol=1e-10)
        for row, (file, name, mean, median) in zip(expected, rows))


COLUMNS = "{'file': 'TEXT', 'name': 'TEXT', 'counter': 'TEXT', 'unit': 'TEXT', 'value': 'DOUBLE'}"
DUCKDB = Peer("duckdb", f"""duckdb -noheader -list -separator $'\\t' -c "SET threads = 2;
    SELECT file, name, avg(value), median(value)
    FROM read_csv('"{{}}"', delim = '\\t', header = true, auto_detect = false, columns = {COLUMNS})
    GROUP BY file, name, counter, unit ORDER BY ALL" """, same_centres)

COMPARE = "counter-stats --compare file=old.json"

JOBS = [
    Job("counter-stats {}", USUAL, is_headline=True, most_mib=64, memory_follows_input=True,
        peers=(DUCKDB,)),
    *(Job("counter-stats {}", other, most_mib=64, peers=(DUCKDB,))
      for other in [runs_of(1), runs_of(500, is_shuffled=True), MANY]),
    *(Job(f"counter-stats {option} {{}}", USUAL, most_mib=64) for option in [
        "--by name", "--pool", "--counter time --confidence 0.99",
        "-f csv", "-f json", "-f table", "-f markdown"]),
    *(Job(f"{COMPARE} {option} {{}}", USUAL, most_mib=64) for option in [
        "--fail-worse 50%", "--geomean", "-f table", "-f markdown", "-f svg"]),
    Job(f"{COMPARE} {{}}", MANY, most_mib=64),
    Job("counter-stats {}", RUNS),
    Job("counter-stats --compare config=old --fail-above 50% {}", RUNS),
    *(Job(f"counter-stats {option} {{}}", DISTINCT_ROWS) for option in [
        "-f tsv", "-f json", "--pool --compare config=old"]),
]
