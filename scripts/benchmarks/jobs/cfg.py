"""cfg-annotate, cfg-hot and cfg-dot."""

import itertools
import random
import re
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .. import perf_data
from ..model import Job, Shape, sample, write_records

Writer = Callable[[Path, int], None]
PASSES = 66  # before the disassembly, in a whole dump
ODEX, LIBRARY = "/data/app/oat/x86_64/base.odex", "/system/lib64/libart.so"
ODEX_START, METHOD_SIZE, MAP_SIZE = 0x7000_0000_0000, 0x1000, 0x1000_0000


@dataclass(frozen=True)
class Method:
    name: str
    text: str
    offsets: list[int]


@cache
def shipped_methods(passes: int) -> list[Method]:
    """The methods of a real dump, smallest first, with `passes` copies of their first pass."""
    methods = []
    for text in sample("cfg/bench-x86_64-short.cfg.gz").decode().split("begin_compilation\n")[1:]:
        header, first, last = text.split("begin_cfg\n")
        whole = "begin_cfg\n".join(["begin_compilation\n" + header, *[first] * passes, last])
        offsets = [int(found, 16) for found in re.findall(r"^0x(\w+):", last, re.MULTILINE)]
        methods.append(Method(header.split('"')[1], whole, offsets))
    return sorted(methods, key=lambda method: len(method.text))


def write_dump(path: Path, size: int, passes: int, is_one_class: bool = False) -> list[Method]:
    """Copies of the real class, each under a new name. The methods come back without their text."""
    written: list[Method] = []
    with path.open("w") as file:
        for copy, method in ((n, m) for n in itertools.count() for m in shipped_methods(passes)):
            old, new = "demo.Bench", f"demo.Bench{copy}"
            name = (re.sub(r" \S+\.(\S+)\(", rf" {old}.\1_{len(written)}(", method.name)
                    if is_one_class else method.name.replace(old, new))
            file.write(method.text.replace(method.name, name))
            written.append(Method(name, "", method.offsets))
            if file.tell() >= size:
                break
    return written


def symbols_of(methods: list[Method], are_short: bool = False) -> list[perf_data.Symbol]:
    return [(index * METHOD_SIZE, METHOD_SIZE,
             re.sub(r"^\S+ |\(.*", "", method.name) if are_short else method.name)
            for index, method in enumerate(methods)]


def recording(symbols: list[perf_data.Symbol], records: bytes, is_packed: bool = False) -> bytes:
    maps = perf_data.mmap(1, ODEX_START, MAP_SIZE, ODEX) + b"".join(
        perf_data.mmap(1, number * MAP_SIZE, MAP_SIZE // 2, LIBRARY) for number in range(3000))
    data = perf_data.compressed(maps + records) if is_packed else maps + records
    features = {perf_data.PROTOBUF_FILES: perf_data.protobuf_entry(ODEX, symbols)}
    return perf_data.recording(data, features, [(0, 0, 0), (0, 1, 0)])


def dump(profiled: int | None, passes: int = PASSES, are_short: bool = False,
         is_one_class: bool = False) -> Writer:
    """A dump, and beside it samples on a third of the code of its first `profiled` methods."""
    def write(path: Path, size: int) -> None:
        rng = random.Random(1)
        methods = write_dump(path, size, passes if size > 10**6 else 0, is_one_class)[:profiled]
        samples = b"".join(
            perf_data.sample(1, ODEX_START + index * METHOD_SIZE + offset, rng.randrange(10**6),
                             rng.randrange(2))
            for index, method in enumerate(methods) for offset in method.offsets[::3])
        maps = perf_data.mmap(1, ODEX_START, 16 * MAP_SIZE, ODEX)
        symbols = perf_data.protobuf_entry(ODEX, symbols_of(methods, are_short))
        path.with_name("perf.data").write_bytes(perf_data.recording(
            maps + samples, {perf_data.PROTOBUF_FILES: symbols}, [(0, 0, 0), (0, 1, 0)]))
    return write


def annotated(write_plain: Writer) -> Writer:
    """Past 250 MB the methods come again, so that the rows stay the same."""
    def write(path: Path, size: int) -> None:
        write_plain(plain := path.with_name("plain"), min(size, 250_000_000))
        dump = subprocess.run(["cfg-annotate", "-q", "-p", path.with_name("perf.data"), plain],
                              stdout=subprocess.PIPE, check=True).stdout
        write_records(path, size, [dump])
        plain.unlink()
    return write


def hits(methods: list[Method]) -> Iterator[tuple[int, int, int, int]]:
    """Endless samples, of which a few methods get most: method, offset, period and event."""
    rng = random.Random(1)
    while True:
        index = int(len(methods) ** rng.random()) - 1
        yield index, rng.choice(methods[index].offsets), rng.randrange(10**6), rng.randrange(2)


def small_dump_beside(path: Path) -> list[Method]:
    """Writes a dump of one class, and returns the methods of a hundred, in any order."""
    class_size = sum(len(method.text) for method in shipped_methods(0))
    methods = write_dump(path.with_name("app.cfg"), 100 * class_size, 0)
    write_dump(path.with_name("app.cfg"), class_size, 0)
    return random.Random(1).sample(methods, len(methods))


def binary_profile(is_packed: bool) -> Writer:
    """A million samples at the usual size. Half are in native code, among 3,000 maps."""
    def write(path: Path, size: int) -> None:
        methods, rng = small_dump_beside(path), random.Random(2)
        samples = b"".join(
            perf_data.sample(1, ODEX_START + index * METHOD_SIZE + offset if rng.randrange(2)
                             else int(3000 ** rng.random()) * MAP_SIZE, period, event)
            for index, offset, period, event in itertools.islice(hits(methods), size // 250))
        path.write_bytes(recording(symbols_of(methods), samples, is_packed))
    return write


def text_profile(template: str) -> Writer:
    def write(path: Path, size: int) -> None:
        methods = small_dump_beside(path)
        write_records(path, size, (
            template.format(event=["cpu-cycles", "instructions"][event], period=period, dso=ODEX,
                            name=methods[index].name, offset=offset,
                            ip=ODEX_START + index * METHOD_SIZE + offset).encode()
            for index, offset, period, event in hits(methods)))
    return write


ANNOTATE = "cfg-annotate -p {dir}/perf.data"
PROFILE = "cfg-annotate -p {} {dir}/app.cfg"
EVERY = Shape("every method profiled", dump(None))
ANNOTATED = Shape("every method annotated", annotated(dump(None)))
TRIMMED = Shape("only disassembly, annotated", annotated(dump(None, passes=0)))
ROWS = "{event}\t{period}\t{offset:x}\t{name}\t{dso}\n"
SCRIPT = "    app  812  10.000001: {period:10} {event}: {ip:16x} {name}+{offset:#x} ({dso})\n"

JOBS = [
    Job(f"{ANNOTATE} {{}}", Shape("a few methods profiled", dump(19)), is_headline=True,
        most_wc=3, most_mib=48),
    Job(f"{ANNOTATE} {{}}", EVERY, most_wc=6, most_mib=48),
    Job(f"{ANNOTATE} --trim {{}}", EVERY),
    Job(f"{ANNOTATE} -e instructions {{}}", EVERY),
    Job(f"{ANNOTATE} {{}}", Shape("short names", dump(None, are_short=True)), most_mib=48),
    Job(f"{ANNOTATE} {{}}", Shape("short names in one huge class",
                                  dump(None, are_short=True, is_one_class=True)), most_mib=48),
    Job(f"{ANNOTATE} {{}}", Shape("only disassembly, all profiled", dump(None, passes=0))),
    Job(PROFILE, Shape("a million samples", binary_profile(False)), most_wc=15),
    Job(PROFILE, Shape("TSV rows", text_profile(ROWS))),
    Job(PROFILE, Shape("perf script text", text_profile(SCRIPT))),

    Job("cfg-hot {}", ANNOTATED, is_headline=True, most_wc=4),
    *(Job(f"cfg-hot {options} {{}}", ANNOTATED) for options in [
        "--by method", "--by loop", "--by op", "--by insn", "-e instructions", "-f csv", "-f json",
        "-f table", "-f markdown", "-m .sum", "--list", "--list -f table",
        "--list -m demo", "--list -m demo -f table"]),
    Job("cfg-hot {}", TRIMMED),
    Job("cfg-hot --list {}", TRIMMED, most_mib=48),

    Job("cfg-dot {}", ANNOTATED, is_headline=True, most_wc=4),
    Job("cfg-dot --brief {}", ANNOTATED),
    Job("cfg-dot -m demo {}", ANNOTATED),
]
