"""counter-stats on random runs against a model that shares no method with it.

Here t comes from integrating the density, the interval of a ratio from the roots of a quadratic,
and all else from exact fractions.
"""

import collections
import functools
import json
import math
import random
import statistics
import subprocess
from fractions import Fraction

rng = random.Random(1)
seen = collections.Counter()


def mass_outside(t, degrees):
    """By Simpson's rule. With x = sqrt(degrees) / tan(u^4), the density is smooth in u."""
    end, steps = math.atan(math.sqrt(degrees) / t) ** 0.25, 2000
    area = sum((1 if i == steps else 4 if i % 2 else 2) * 4 * (end * i / steps) ** 3
               * math.sin((end * i / steps) ** 4) ** (degrees - 1) for i in range(1, steps + 1))
    scale = math.exp(math.lgamma((degrees + 1) / 2) - math.lgamma(degrees / 2)) / math.sqrt(math.pi)
    return 2 * scale * area * end / steps / 3


@functools.cache
def student(risk, degrees):
    low, high = 0.1, 1e6
    for _ in range(28):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if mass_outside(middle, degrees) > risk else (low, middle)
    return high


class Sample:
    def __init__(self, runs):
        self.runs, self.count, self.mean = runs, len(runs), statistics.mean(runs)
        self.variance = statistics.variance(runs)
        self.error_squared = self.variance / self.count
        self.median = statistics.median(runs)
        self.mad = statistics.median(abs(run - self.median) for run in runs)


class Side:
    def __init__(self, centre):
        spread, slow_share = rng.choice([1, 30, 2000]), rng.choice([0, 0.1, 0.3])
        self.is_pooled = rng.random() < 0.2
        sizes = [rng.choice([2, 3, 10, 1200])] if self.is_pooled else [
            rng.randint(1, 40) for _ in range(rng.choice([2, 3, 10, 10, 150]))]
        rows = [[slowness * centre + rng.randint(-spread, spread) for _ in range(size)]
                for size in sizes for slowness in [3 if rng.random() < slow_share else 1]]
        self.figures = [(len(row), 0, sum(row), min(row), max(row), sum(x * x for x in row))
                        for row in rows]
        self.all = Sample([Fraction(x) for x in rows[0]] if self.is_pooled else [
            Fraction(sum(row), len(row)) for row in rows])
        self.min, self.max = min(map(min, rows)), max(map(max, rows))


def degrees_of(old, new):
    few, many = sorted((old.count, new.count))
    return (few - 1) * (1 + few / many)


def difference_interval(old, new, risk):
    margin = student(risk, degrees_of(old, new)) * math.sqrt(old.error_squared + new.error_squared)
    return new.mean - old.mean - Fraction(margin), new.mean - old.mean + Fraction(margin)


def runs_that_count(sides, risk):
    whole = [side.all for side in sides]

    def is_far(run, own):
        return own.count >= 5 and abs(run - own.median) > abs(own.median) / 10 and all(
            abs(run - each.median) > Fraction(15, 2) * each.mad for each in whole)

    kept = [[run for run in own.runs if not is_far(run, own)] for own in whole]
    if any(side.is_pooled for side in sides) or kept == [own.runs for own in whole]:
        return whole
    if any(3 * len(runs) < 2 * own.count for runs, own in zip(kept, whole)):
        seen["too many"] += 1
        return whole
    kept = [Sample(runs) for runs in kept]
    lows, highs = zip(difference_interval(*whole, risk), difference_interval(*kept, risk))
    seen["no accident" if max(lows) > min(highs) else "set aside"] += 1
    return whole if max(lows) > min(highs) else kept


def ratio_interval(old, new, t):
    """The ratios r for which (new - r old)^2 is within t^2 times its variance."""
    t_squared = Fraction(t) ** 2
    a = old.mean ** 2 - t_squared * old.error_squared
    b, c = old.mean * new.mean, new.mean ** 2 - t_squared * new.error_squared
    if a <= 0:
        return None, None
    return (b - math.sqrt(b * b - a * c)) / a, (b + math.sqrt(b * b - a * c)) / a


def run(names, *options):
    store = "config,name,counter,count,missing,total,min,max,sumsq\n" + "".join(
        ",".join(map(str, (config, name, "time", *figures))) + "\n"
        for name in names for config, side in pairs[name].items() for figures in side.figures)
    result = subprocess.run(["counter-stats", "-f", "json", *options], input=store,
                            capture_output=True, text=True)
    assert result.returncode in (0, 3), result.stderr
    return json.loads(result.stdout)


def check(row, **expected):
    for name, value in expected.items():
        tolerance = 1e-5 if name in ("stddev", "ci", "ratio", "low", "high") else 1e-11
        assert row[name] == value or math.isclose(row[name], value, rel_tol=tolerance), \
            (row, name, value)


def check_summary(level, risk):
    rows = run(pairs, level)
    assert len(rows) == 2 * len(pairs)
    for row in rows:
        side = pairs[row["name"]][row["config"]]
        runs = side.all
        check(row, count=runs.count, mean=runs.mean, stddev=math.sqrt(runs.variance),
              ci=student(risk, runs.count - 1) * math.sqrt(runs.error_squared),
              min=side.min, max=side.max, median=None if side.is_pooled else runs.median)


def check_pairs(names, risk, *options, limit=None):
    rows = run(names, "--compare=config=old", *options)
    assert [row["name"] for row in rows] == names
    for row in rows:
        sides = list(pairs[row["name"]].values())
        old, new = runs_that_count(sides, risk)
        low, high = ratio_interval(old, new, student(risk / len(rows), degrees_of(old, new)))
        check(row, count=new.count, mean=new.mean, base=old.mean, ratio=new.mean / old.mean,
              low=low, high=high, base_count=old.count,
              outliers=sum(side.all.count for side in sides) - old.count - new.count)
        if low is not None:
            verdict = "higher" if low > 1 else "lower" if high < 1 else None
            if limit and (new.mean / old.mean - limit) * (limit - 1) > 0:
                verdict = "unsure" if low <= limit <= high else "fails"
            assert row["verdict"] == verdict, row
            seen[verdict] += 1


def check_geomean(names, level, risk):
    [row] = run(names, level, "--compare=config=old", "--geomean")
    kept = [runs_that_count(list(pairs[name].values()), risk) for name in names]
    ratio = statistics.geometric_mean(new.mean / old.mean for old, new in kept)
    variance = sum(side.error_squared / side.mean ** 2 for pair in kept for side in pair)
    t = student(risk, min(degrees_of(*pair) for pair in kept))
    factor = math.exp(t * math.sqrt(variance) / len(kept))
    check(row, count=len(kept), ratio=ratio, low=ratio / factor, high=ratio * factor)


pairs = {}
for number in range(60):
    centre = rng.choice([3000, 10**5, 10**15])
    pairs[f"b{number:02}"] = {"old": Side(centre), "new": Side(int(centre * rng.uniform(.8, 1.2)))}
unpooled = [name for name, pair in pairs.items() if not any(s.is_pooled for s in pair.values())]

for confidence in 0.2, 0.95:
    level, risk = f"--confidence={confidence}", 1 - confidence
    check_summary(level, risk)
    check_pairs(list(pairs), risk, level)
    check_pairs(unpooled, risk, level, "--fail-above=5%", limit=1.05)
    check_pairs(unpooled, risk, level, "--fail-below=5%", limit=0.95)
    check_geomean(unpooled, level, risk)
assert set(seen) == {"too many", "no accident", "set aside", None, "higher", "lower", "unsure",
                     "fails"}, seen
