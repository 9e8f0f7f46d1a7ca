"""span-fold, and span-summary on traces."""

import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..model import Job, Peer, Shape, tsv_rows

Event = dict[str, Any]

# A block of events is written again and again. Each time in it starts with these digits, which are
# replaced by the block's number.
EPOCH_DIGITS = 987654321
EPOCH = EPOCH_DIGITS * 10**8
BLOCK_BYTES = 16_000_000


class Span(NamedTuple):
    thread: int
    name: str
    start: int
    end: int
    detail: str


def calls(rng: random.Random, thread: int, function: int, start: int, depth: int,
          spans: list[Span]) -> int:
    """Appends a call and those that it makes, children first, and returns when it ends."""
    end = start + rng.randrange(1, 20)
    for _ in range(rng.choice([0, 1, 2, 4]) if depth else 0):
        end = calls(rng, thread, (function * 3 + rng.randrange(3)) % 200, end, depth - 1, spans)
    end += int(10 ** rng.uniform(0, 3))
    detail = f"/usr/include/c++/bits/header_{function}.h"
    spans.append(Span(thread, f"InstantiateFunction{function}", start, end, detail))
    return end


def random_spans(rng: random.Random, count: int) -> list[Span]:
    """Eight threads take turns, in the order that their spans end."""
    spans: list[Span] = []
    for thread in range(8):
        now = EPOCH
        while len(spans) < count * (thread + 1) / 8:
            now = calls(rng, 4100 + thread, thread, now, min(8, count // 40), spans)
    return sorted(spans, key=lambda span: span.end)


def complete(spans: list[Span]) -> Iterator[Event]:
    for span in spans:
        yield {"pid": 4100, "tid": span.thread, "ph": "X", "ts": span.start,
               "dur": span.end - span.start, "name": span.name, "args": {"detail": span.detail}}


def shuffled(spans: list[Span]) -> Iterator[Event]:
    return complete(random.Random(1).sample(spans, len(spans)))


def short(spans: list[Span]) -> Iterator[Event]:
    for span in spans:
        yield {"ph": "X", "pid": 1, "tid": span.thread % 8, "name": span.name[-5:],
               "ts": f"<{span.start}.125>", "dur": f"<{span.end - span.start}.000>"}


def distinct(spans: list[Span]) -> Iterator[Event]:
    return complete([span._replace(detail=f"Item{span.start}::size") for span in spans])


def paired(phases: str) -> Callable[[list[Span]], Iterator[Event]]:
    def events(spans: list[Span]) -> Iterator[Event]:
        edges = [(time, phase, span) for span in spans
                 for time, phase in zip((span.start, span.end), phases)]
        for time, phase, span in sorted(edges, key=lambda edge: edge[0]):
            event = {"args": {}, "cat": "v8,node.async_hooks", "name": span.name, "ph": phase,
                     "pid": 4100, "tid": span.thread, "ts": time}
            yield event | ({"id": f"0x{span.start}{span.thread}"} if phase.islower() else {})
    return events


def trace(events_of: Callable[[list[Span]], Iterator[Event]],
          is_indented: bool = False) -> Callable[[Path, int], None]:
    encode = json.JSONEncoder(indent="\t" if is_indented else None,
                              separators=(",", " : " if is_indented else ":")).encode

    def write(path: Path, size: int) -> None:
        spans = random_spans(random.Random(1), min(size, BLOCK_BYTES) // 140)
        text = "".join(encode(event) + "," for event in events_of(spans))
        block = text.replace('"<', "").replace('>"', "").encode()
        with path.open("wb") as file:
            file.write(b"[")
            number = 100
            while file.tell() < size:
                file.write(block.replace(b"%d" % EPOCH_DIGITS, b"%d" % (number := number + 1)))
            file.write(b'{"ph":"M","pid":4100,"name":"process_name","args":{"name":"app"}}]')
    return write


def same_lengths(ours: bytes, theirs: bytes) -> bool:
    mine, other = ({row["name"]: (row["spans"], row["max_ns"]) for row in tsv_rows(table)}
                   for table in (ours, theirs))
    return mine == other


def same_names(ours: bytes, theirs: bytes) -> bool:
    leaves = {line.rsplit(b";")[-1].split()[0].decode() for line in ours.splitlines()}
    return leaves == {row["name"] for row in tsv_rows(theirs)}


# DuckDB does less than we do: it neither pairs events nor finds stacks or self time. The traces
# are bare arrays, which it reads many times as fast as an object.
DUCKDB = r"""duckdb -csv -separator $'\t' -c "
    SELECT name, sum(dur), count(*) AS spans, quantile_disc(dur, [0.5, 0.99]),
        max(dur) * 1000 AS max_ns
    FROM read_json('{}', format = 'array',
        columns = {name: 'VARCHAR', ph: 'VARCHAR', dur: 'BIGINT'})
    WHERE ph = 'X' GROUP BY name" """

USUAL = Shape("a trace of X events", trace(complete))
OTHERS = [
    Shape("shuffled events", trace(shuffled)),
    Shape("short events with decimals", trace(short)),
    Shape("B and E events", trace(paired("BE"))),
    Shape("async events", trace(paired("be"))),
    Shape("events of many lines", trace(paired("BE"), is_indented=True)),
]

JOBS = [
    Job("span-fold {}", USUAL, is_headline=True, most_wc=15, most_mib=128,
        memory_follows_input=True, peers=(Peer("duckdb", DUCKDB, same_names),)),
    Job("span-summary {}", USUAL, most_wc=15, most_mib=128,
        peers=(Peer("duckdb", DUCKDB, same_lengths),)),
    *(Job(f"{name} --arg detail {{}}", USUAL, most_wc=15)
      for name in ["span-fold", "span-summary"]),
    *(Job(f"span-summary -f {form} {{}}", USUAL, most_wc=15)
      for form in ["csv", "json", "table", "markdown"]),
    *(Job(f"{name} --arg detail {{}}", Shape("a detail for every span", trace(distinct)),
          most_wc=90) for name in ["span-fold", "span-summary"]),
    *(Job("span-fold {}", shape) for shape in OTHERS),
    *(Job("span-summary {}", shape, most_wc=30) for shape in OTHERS),
]
