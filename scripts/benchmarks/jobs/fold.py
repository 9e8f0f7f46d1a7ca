"""stackcollapse."""

import itertools
import random
from collections.abc import Callable, Iterator
from pathlib import Path

from ..model import Job, Peer, Shape, sample, write_records

WORDS = "alloc core hash join map merge parse poll queue read scan sort table tokio write".split()


def recorded(*names: str) -> Callable[[Path, int], None]:
    def write(path: Path, size: int) -> None:
        samples = [text + b"\n\n" for name in names
                   for text in sample(f"fold/{name}.perf.txt.gz").split(b"\n\n") if text]
        random.Random(1).shuffle(samples)
        write_records(path, size, itertools.cycle(samples))
    return write


def symbol(rng: random.Random, words: int) -> str:
    return "::".join(f"{rng.choice(WORDS)}_{rng.randrange(100)}" for _ in range(words))


def call_paths(rng: random.Random, functions: int, depth: int) -> Iterator[list[int]]:
    """Walks from the root of a call graph in which each function has three callees."""
    callees = [rng.choices(range(functions), k=3) for _ in range(functions)]
    while True:
        path = [0]
        for turn in rng.choices(range(3), k=rng.randint(depth // 2, depth * 3 // 2)):
            path.append(callees[path[-1]][turn])
        yield path


def header(rng: random.Random, number: int) -> bytes:
    return b"server %d %d.%06d:     %d cycles:u: " % (
        4100 + number % 8, 9000 + number // 4000, number % 4000 * 250, rng.randint(10**5, 10**6))


def profile(depth: int, stacks: int | None, words: int = 4,
            functions: int = 5000) -> Callable[[Path, int], None]:
    """Samples of so many distinct stacks, or with None of a new stack nearly every time."""
    def write(path: Path, size: int) -> None:
        rng = random.Random(2)
        frames = [f"\t    {0x55d0c0de0000 + 977 * n:x} {symbol(rng, words)}+0x{n % 700:x} "
                  "(/opt/server/bin/server)\n".encode() for n in range(functions)]
        chains: Iterator[bytes] = (b"".join(frames[n] for n in reversed(walk))
                                   for walk in call_paths(rng, functions, depth))
        if stacks:
            known = list(itertools.islice(chains, stacks))
            chains = (rng.choice(known) for _ in itertools.count())
        records = (b"%s\n%s\n" % (header(rng, n), chain) for n, chain in enumerate(chains))
        write_records(path, size, records, period=16_000_000 if stacks else size)
    return write


def flat_profile(path: Path, size: int) -> None:
    rng = random.Random(3)
    frames = [f"    {0x55d0c0de0000 + 31 * n:x} {symbol(rng, 2)}+0x{n % 700:x} (/bin/server)\n"
              .encode() for n in range(5000)]
    write_records(path, size, (b"          " + header(rng, n) + b" " + rng.choice(frames)
                               for n in itertools.count()))


def memory_profile(path: Path, size: int) -> None:
    """As after perf mem record: other fields make the rest of each line differ."""
    rng = random.Random(4)
    frames = [f"     {0x55d0c0de0000 + 31 * n:x} {symbol(rng, 2)}+0x{n % 700:x} (/bin/server)\n"
              .encode() for n in range(5000)]
    source = b"     10268100142 |OP LOAD|LVL L1 hit|SNP None|TLB L1 or L2 hit|LCK No|BLK  N/A"
    write_records(path, size, (
        b"          %s%16x%s%16d%s" % (header(rng, n), rng.getrandbits(47), source,
                                       rng.randrange(400), rng.choice(frames))
        for n in itertools.count()))


def mangled_profile(path: Path, size: int) -> None:
    rng = random.Random(5)
    names = ["".join(f"{len(part)}{part}" for part in symbol(rng, 4).split("::"))
             for _ in range(5000)]
    frames = [f"\t    {0x55d0c0de0000 + 977 * n:x} _ZN{name}Ev+0x1f (/bin/server)\n".encode()
              for n, name in enumerate(names)]
    chains = [b"".join(frames[n] for n in reversed(walk))
              for walk in itertools.islice(call_paths(rng, len(frames), 20), 2000)]
    write_records(path, size, (b"%s\n%s\n" % (header(rng, n), rng.choice(chains))
                               for n in itertools.count()))


def same_stacks(ours: bytes, theirs: bytes) -> bool:
    return sorted(ours.splitlines()) == sorted(theirs.splitlines())


INFERNO = Peer("inferno-collapse-perf", "inferno-collapse-perf {}", same_stacks)
AWK_FOLDER = Peer("mawk", r"""mawk '
    /^\t/ { sub(/\+0x.*/, "", $2); stack = ";" $2 stack; next }
    NF { comm = $1; period = $4; next }
    { sum[comm stack] += period; stack = "" }
    END { for (stack in sum) printf "%s %.0f\n", stack, sum[stack] }' {}""", same_stacks)

RECORDED = Shape("real recordings", recorded("hydro-fp-v0", "hydro-dwarf-noinline",
                                             "postgres-dwarf", "python-fp"))

JOBS = [
    Job("stackcollapse {}", RECORDED, is_headline=True, most_wc=4.5, most_mib=32),
    Job("stackcollapse {}", Shape("a Hydro-like recording", recorded("hydro-fp-v0")),
        most_wc=4.5, most_mib=32),
    Job("stackcollapse {}", Shape("CPython", recorded("python-fp")), most_wc=4.5, most_mib=32),
    Job("stackcollapse {}", Shape("2,000 stacks", profile(20, 2000)), most_wc=4.5, most_mib=32,
        peers=(INFERNO, AWK_FOLDER)),
    *(Job(f"stackcollapse {options} {{}}", RECORDED)
      for options in ["--count", "--addrs", "--tid --all", "--raw-symbols", "--skip-after main"]),
    Job("stackcollapse --srcline {}", Shape("source lines", recorded("F-srcline"))),
    Job("stackcollapse {}", Shape("two events", recorded("multi-event"))),
    Job("stackcollapse {}", Shape("a tracepoint", recorded("tp-sched-switch"))),
    Job("stackcollapse {}", Shape("no call chains", flat_profile)),
    Job("stackcollapse {}", Shape("memory accesses", memory_profile)),
    Job("stackcollapse {}", Shape("mangled symbols", mangled_profile)),
    Job("stackcollapse {}", Shape("most stacks distinct", profile(20, None)),
        peers=(INFERNO, AWK_FOLDER)),
    Job("stackcollapse {}", Shape("stacks 1,000 deep", profile(1000, 100))),
    Job("stackcollapse {}", Shape("10 KB symbols", profile(8, 100, words=1100, functions=300))),
]
