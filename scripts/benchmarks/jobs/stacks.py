"""The filters that read folded stacks: fold-top, fold-prune and fold-opmap."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from ..model import Job, Peer, Shape, sample, tsv_rows, write_records
from .fold import WORDS, call_paths, same_stacks, symbol

OPERATORS = "map filter fold join sort source_iter dest_sink unique".split()
LARGEST_BLOCK = 250_000_000

Writer = Callable[[Path, int], None]


def plain_name(rng: random.Random, number: int) -> str:
    return f"{rng.choice(WORDS)}::{rng.choice(WORDS)}{number}"


def generic_name(rng: random.Random, number: int) -> str:
    return f"{plain_name(rng, number)}<{symbol(rng, 2)}<{symbol(rng, 1)}>, {symbol(rng, 3)}>::run"


def mangled_name(rng: random.Random, number: int) -> str:
    words = [*rng.choices(WORDS, k=3), f"f{number}"]
    return f"_ZN{''.join(f'{len(word)}{word}' for word in words)}Ev"


def tree_walk(rng: random.Random, names: list[str]) -> Iterator[str]:
    """Distinct stacks about 20 deep, which share all but five frames with their neighbours."""
    stack: list[str] = []
    for number in itertools.count():
        if number % 2000 == 0:
            stack = [f"thread-{number // 2000}"]
        stack += rng.choices(names, k=max(rng.randint(15, 26) - len(stack), 1))
        yield ";".join(stack)
        del stack[max(len(stack) - rng.randint(1, 9), 1):]


def call_tree(is_sorted: bool = True, functions: int = 5000, weight: str = "{}",
              name: Callable[[random.Random, int], str] = plain_name) -> Writer:
    """By default, 250 MB have a little over 15 million frames and 3.5 million distinct paths.

    The file `base` beside it is a profile with a hundredth of its lines.
    """
    def write(path: Path, size: int) -> None:
        rng = random.Random(6)
        lines, length = [], 0
        for stack in tree_walk(rng, [name(rng, number) for number in range(functions)]):
            weights = weight.format(rng.randint(1, 999), rng.randint(1, 999))
            lines.append(f"{stack} {weights}\n".encode())
            length += len(lines[-1])
            if length >= min(size, LARGEST_BLOCK):
                break
        lines.sort()
        if not is_sorted:
            rng.shuffle(lines)
        write_records(path, size, lines, period=LARGEST_BLOCK)
        path.with_name("base").write_bytes(b"".join(lines[::100]))
    return write


def dataflow(depth: int, weight: str = "{}", operators: int = 40) -> Writer:
    """No two lines are alike. Operators lie at any depth, and some stacks have none."""
    def write(path: Path, size: int) -> None:
        rng = random.Random(4)
        frames = [symbol(rng, 4) for _ in range(5000)]
        named = [f"app::run::op_{n + 1}v1__{rng.choice(OPERATORS)}__{n}::{{{{closure}}}}"
                 for n in range(operators)]
        stacks = []
        for walk in itertools.islice(call_paths(rng, len(frames), depth), 200_000 // depth):
            stack = [frames[n] for n in walk]
            for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3])):
                stack.insert(rng.randint(0, len(stack)), rng.choice(named))
            stacks.append(";".join(stack))
        lines = (f"worker_{n};{rng.choice(stacks)} {weight.format(rng.randint(1, 10**7))}\n"
                 .encode() for n in itertools.count())
        write_records(path, size, lines, period=min(size, LARGEST_BLOCK))
        path.with_name("log").write_bytes(sample("fold/hydro-fp-v0.log"))
    return write


def short_lines(path: Path, size: int) -> None:
    rng = random.Random(5)
    write_records(path, size, (b"%s;f%d %d\n" % (rng.choice([b"a", b"io"]), rng.randrange(99),
                                                 rng.randrange(999)) for _ in itertools.count()))


def same_operator_weights(ours: bytes, theirs: bytes) -> bool:
    weights: Counter[str] = Counter()
    for row in tsv_rows(ours):
        weights[row["id"]] += int(row["weight"])
    return weights == {id: int(weight) for id, weight in
                       (line.split("\t") for line in theirs.decode().splitlines())}


def same_frame_weights(ours: bytes, theirs: bytes) -> bool:
    rows = (f"{row['self']} {row['total']} {row['name']}" for row in tsv_rows(ours))
    return sorted(rows) == sorted(theirs.decode().splitlines())


AWK_CHARGER = Peer("mawk", r"""mawk '
    { count = split($1, parts, /op_[0-9]+v[0-9]+__[a-z_]+__/)
      sum[count > 1 ? parts[count] + 0 : ""] += $2 }
    END { for (id in sum) printf "%s\t%.0f\n", id, sum[id] }' {}""", same_operator_weights)
AWK_RANKER = Peer("mawk", r"""mawk '
    { depth = split($1, frames, ";"); self[frames[depth]] += $2
      for (i = 1; i <= depth; i++)
          if (seen[frames[i]] != NR) { seen[frames[i]] = NR; total[frames[i]] += $2 } }
    END { for (f in total) printf "%.0f %.0f %s\n", self[f], total[f], f }' {}""",
                  same_frame_weights)
AWK_MERGER = Peer("mawk", r"""mawk '
    { sum[$1] += $2 }
    END { for (stack in sum) printf "%s %.0f\n", stack, sum[stack] }' {} | LC_ALL=C sort""",
                  same_stacks)

SORTED = Shape("3.5 million paths", call_tree())
SHUFFLED = Shape("3.5 million paths, shuffled", call_tree(is_sorted=False))
DIFFERENTIAL = Shape("two weights on a line", call_tree(weight="{} {}"))
GENERIC = Shape("generic names", call_tree(name=generic_name))
MANGLED = Shape("mangled names", call_tree(name=mangled_name))
MORE_NAMES = Shape("20,000 functions", call_tree(functions=20_000))
MANY_NAMES = Shape("500,000 functions", call_tree(functions=500_000))
DATAFLOW = Shape("no two lines alike", dataflow(20))
LONG_LINES = Shape("10 KB lines", dataflow(280))
SHORT_LINES = Shape("10-byte lines", short_lines)
OTHER_SHAPES = [DIFFERENTIAL, MANGLED, MORE_NAMES, MANY_NAMES, LONG_LINES, SHORT_LINES]
FORMATS = ["-f table", "-f csv", "-f json", "-f markdown"]

JOBS = [
    Job("fold-top {}", SORTED, is_headline=True, most_wc=8, most_mib=32, peers=(AWK_RANKER,)),
    Job("fold-top {}", SHUFFLED, most_wc=16, most_mib=32, peers=(AWK_RANKER,)),
    *(Job(f"fold-top {options} {{}}", SORTED, most_wc=8, most_mib=32)
      for options in ["--sort total", "--top 20", "--callers ^sort", "--callees ^sort",
                      "--base {dir}/base", "--normalize --base {dir}/base", *FORMATS]),
    *(Job("fold-top {}", shape) for shape in OTHER_SHAPES),

    Job("fold-prune {}", SORTED, is_headline=True, most_wc=15, peers=(AWK_MERGER,),
        memory_follows_input=True),
    Job("fold-prune {}", SHUFFLED, most_wc=30, peers=(AWK_MERGER,)),
    *(Job(f"fold-prune {options} {{}}", SORTED, most_wc=15)
      for options in ["--keep ^sort", "--drop ^sort", "--root ^sort", "--leaf ^sort",
                      "--hide ^sort", "--strip '\\d+$'", "--squash"]),
    Job("fold-prune --no-generics {}", GENERIC, most_wc=15),
    *(Job("fold-prune {}", shape) for shape in OTHER_SHAPES),

    Job("fold-opmap {}", DATAFLOW, is_headline=True, most_wc=4.5, most_mib=16,
        peers=(AWK_CHARGER,)),
    *(Job(f"fold-opmap {options} {{}}", DATAFLOW)
      for options in ["--by id", "--by name", "--log {dir}/log", "--stacks", "--pattern ^sort_1",
                      "--pattern 'op_\\d+v\\d+__([a-z]+)'", *FORMATS]),
    Job("fold-opmap --pattern ^sort --base {dir}/base {}", SORTED),
    Job("fold-opmap {}", Shape("decimal weights", dataflow(20, "{}.125"))),
    Job("fold-opmap {}", Shape("10,000 operators", dataflow(20, operators=10_000))),
    Job("fold-opmap {}", LONG_LINES),
    Job("fold-opmap {}", SHORT_LINES),
]
