"""Random observations, split, spelt and merged at random, give the bytes of an exact model."""

import collections
import decimal
import random
import subprocess
from decimal import Decimal
from pathlib import Path

decimal.getcontext().prec = 200
LABELS = ["host", "zone", "name", "counter", "unit"]
WORDS = ["a", "ab", "b", "Z", "é", "7", "x" * 70, "x" * 70 + "y", "gc::Scan<T>"]
AWKWARD = ["", "a b", " a", "#1", "-O2", "'", "'=x", '"', '"a"', "a,b;c", "a\tb", "a\nb", "a\\n"]
rng = random.Random(1)


def random_value():
    whole = rng.choice([0, rng.randrange(1000), rng.getrandbits(53), rng.getrandbits(64) - 1])
    return rng.choice([
        f"{whole}", f"{whole}", f"-{abs(whole)}", f"{whole}.{rng.randrange(1000):03}", "NA",
        f"{whole}.{rng.getrandbits(70)}", f"{rng.randrange(10**6)}e{rng.randint(-30, 13)}"])


def plain(number):
    return f"{number.normalize() + 0:f}"


def escaped(text):
    return text.replace("\\", r"\\").replace("\t", r"\t").replace("\n", r"\n")


def model(observations):
    groups = collections.defaultdict(list)
    for key, value in observations:
        groups[key].append(value)
    used = [i for i in range(len(LABELS)) if any(key[i] for key in groups)]
    rows = [[LABELS[i] for i in used] + "count missing total min max sumsq".split()]
    for key in sorted(groups, key=lambda key: [label.encode() for label in key]):
        values = [round(Decimal(value), 18) for value in groups[key] if value != "NA"]
        extremes = [plain(min(values)), plain(max(values))] if values else ["", ""]
        rows.append([
            *(escaped(key[i]) for i in used), str(len(values)), str(len(groups[key]) - len(values)),
            plain(sum(values, Decimal())), *extremes,
            plain(sum((value * value for value in values), Decimal()))])
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def as_lines(observations):
    separator = rng.choice(["\t", " ", "   "])
    return "".join(separator.join([str(rng.randrange(4)), key[2], key[3], value]) + "\n"
                   for key, value in observations)


def as_table(observations):
    separator = rng.choice(",;\t")
    columns = rng.sample(range(len(LABELS) + 1), len(LABELS) + 1)
    rows = [[*LABELS, "value"], *([*key, value] for key, value in observations)]

    def quoted(cell):
        if separator == "\t":
            cell = escaped(cell)
        return '"' + cell.replace('"', '""') + '"'
    return "".join(separator.join(quoted(row[i]) for i in columns) + "\n" for row in rows)


def merge(parts, form):
    paths = [Path(f"part{i}") for i in range(len(parts))]
    for path, part in zip(paths, parts):
        path.write_bytes(part)
    result = subprocess.run(["counter-merge", "-f", form, *paths], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b""), result.stderr
    return result.stdout


def merge_as_tree(observations, spell, form):
    """Each node takes raw input, merged files, or merged files that were joined end to end."""
    if len(observations) < 20 or rng.random() < 0.3:
        return merge([spell(observations).encode()], form)
    cuts = [0, *sorted(rng.sample(range(1, len(observations)), rng.randint(1, 3))), None]
    raw, merged = [], []
    for start, end in zip(cuts, cuts[1:]):
        part = observations[start:end]
        if rng.random() < 0.4:
            raw.append(spell(part).encode())
        else:
            merged.append(merge_as_tree(part, spell, rng.choice(["tsv", "csv"])))
    parts = raw + ([b"".join(merged)] if rng.random() < 0.5 else merged)
    return merge(rng.sample(parts, len(parts)), form)


def random_key(spell):
    if spell is as_lines:
        return "", "", rng.choice(WORDS), rng.choice(WORDS), ""
    return tuple(rng.choice(WORDS + AWKWARD) or ("value" if label == "counter" else "")
                 for label in LABELS)


for trial in range(24):
    spell = as_lines if trial % 2 else as_table
    keys = [random_key(spell) for _ in range(rng.choice([1, 5, 200]))]
    observations = [(rng.choice(keys), random_value()) for _ in range(rng.choice([3, 300, 3000]))]
    expected = model(observations)
    for _ in range(2):
        rng.shuffle(observations)
        assert merge_as_tree(observations, spell, "tsv") == expected, trial
