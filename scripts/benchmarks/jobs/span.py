"""span-summary on the files of instrumenter."""

import itertools
import json
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..model import Job, Peer, Shape, tsv_rows, write_records

Span = dict[str, Any]


def duration(nanoseconds: int) -> dict[str, int]:
    return {"secs": nanoseconds // 10**9, "nanos": nanoseconds % 10**9}


def make_span(rng: random.Random, group: int, name: str) -> Span:
    start, wall = rng.randrange(10**11), int(10 ** rng.uniform(3, 9.5))
    memory = int(10 ** rng.uniform(2, 9))
    module = f"assembler_kmers_merge::stage_{group % 17}"
    return {
        "thread_id": rng.randrange(16), "start_time": duration(start),
        "end_time": duration(start + wall), "executon_time": duration(wall),
        "user_time": duration(wall * 7 // 8), "enter_count": rng.choice([1, 1, 1, 2]),
        "counters": [wall * 3, wall // 900],
        "parameters": [] if group % 4 else [["capacity", 2**rng.randrange(20)], ["size", memory]],
        "meta": {"name": f"{name}_{group}", "target": module, "module_path": module,
                 "file": f"crates/assembler_kmers_merge/src/stage_{group % 17}.rs", "line": group},
        "max_own_memory": memory // 4, "max_own_items": memory // 2000,
        "current_tot_memory": memory // 2, "current_tot_items": memory // 700, "max_memory": memory,
    }


def spans(groups: int, name: str = "process_group", sort_keys: bool = False,
          separators: tuple[str, str] = (",", ":")) -> Callable[[Path, int], None]:
    def write(path: Path, size: int) -> None:
        rng = random.Random(1)
        lines = (json.dumps(make_span(rng, rng.randrange(groups), name), sort_keys=sort_keys,
                            separators=separators).encode() + b"\n" for _ in itertools.count())
        write_records(path, size, lines, period=max(16_000_000, 1500 * groups))
    return write


def same_times(ours: bytes, theirs: bytes) -> bool:
    mine, other = (Counter({row["name"]: int(row["time_ns"]) for row in tsv_rows(table)})
                   for table in (ours, theirs))
    return mine == other


DUCKDB = Peer("duckdb", r"""duckdb -csv -separator $'\t' -c "
    SELECT meta.name AS name, sum(executon_time.secs * 1000000000 + executon_time.nanos) AS time_ns,
        sum(user_time.secs * 1000000000 + user_time.nanos), count(*), sum(enter_count),
        sum(counters[1]), sum(counters[2]), max(max_memory), max(max_own_memory)
    FROM read_ndjson('{}') GROUP BY meta" """, same_times)
MILLER = Peer("mlr", """mlr --ijsonl --otsv put -q '
    @sum[$meta["name"]] += $executon_time["secs"] * 1000000000 + $executon_time["nanos"];
    end { for (name, sum in @sum) { emit1 {"name": name, "time_ns": sum} } }' {}""", same_times)

USUAL = Shape("24 groups", spans(24))

JOBS = [
    Job("span-summary {}", USUAL, is_headline=True, most_wc=5, most_mib=16, peers=(DUCKDB, MILLER)),
    *(Job(f"span-summary -f {form} {{}}", USUAL)
      for form in ["instrumenter", "csv", "json", "table", "markdown"]),
    Job("span-summary {}", Shape("50,000 groups", spans(50_000)), peers=(DUCKDB,)),
    Job("span-summary {}", Shape("sorted keys and blanks", spans(24, "step", True, (", ", ": ")))),
    Job("span-summary {}", Shape("names with escapes", spans(24, 'größe "von" ü'))),
    Job("span-summary {}", Shape("10 KB names", spans(24, "Vec<u8>::" * 1100))),
]
