"""How a family describes what to time. Each family's module has a list of jobs, JOBS."""

import gzip
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Shape:
    """A seeded kind of input.

    `write(path, size)` makes a file of at least `size` bytes, which ranges from 1,000 to billions.
    It may put further files beside it.
    """

    name: str
    write: Callable[[Path, int], None]


@dataclass(frozen=True)
class Peer:
    """Another program for the same job. It counts only if `agrees(our output, its output)`."""

    program: str
    command: str  # for bash; {} is the input
    agrees: Callable[[bytes, bytes], bool]


@dataclass(frozen=True)
class Job:
    """A filter on a shape. In the command, {} is the input and {dir} the folder that it is in."""

    command: str
    shape: Shape
    is_headline: bool = False  # the filter's main path, which comes first among its jobs
    most_wc: float | None = None  # the bar, as a multiple of wc -l; else 3 times the headline
    most_mib: float | None = None
    peers: tuple[Peer, ...] = ()
    memory_follows_input: bool = False  # else ten times the input may take 1 MiB more
    most_times: tuple[float, str] | None = None  # a bar in multiples of another filter

    @property
    def filter(self) -> str:
        return self.command.split()[0]

    @property
    def title(self) -> str:
        words = [word.replace("{dir}/", "") for word in self.command.split() if word != "{}"]
        return f"{' '.join(words)}: {self.shape.name}"


def sample(name: str) -> bytes:
    """The text of a file in tests/data."""
    data = (ROOT / "tests/data" / name).read_bytes()
    return gzip.decompress(data) if name.endswith(".gz") else data


def write_records(path: Path, size: int, records: Iterable[bytes], head: bytes = b"",
                  period: int = 16_000_000) -> None:
    """Write `head`, then whole records up to `size` bytes. After `period` bytes they repeat."""
    block = bytearray()
    for record in records:
        block += record
        if len(block) >= min(size, period):
            break
    with path.open("wb") as file:
        file.write(head)
        while file.tell() < size + len(head):
            file.write(block)


def tsv_rows(table: bytes) -> list[dict[str, str]]:
    """The rows of a TSV table with a header, for checking a peer."""
    header, *rows = (line.split("\t") for line in table.decode().splitlines())
    return [dict(zip(header, row)) for row in rows]
