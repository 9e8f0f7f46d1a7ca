"""counter-stats on random runs against a model that shares no method with it.

Here t comes from the finite series for whole degrees of freedom, and the interval of a ratio from
the roots of a quadratic.
"""

import functools
import json
import math
import random
import statistics
import subprocess
from fractions import Fraction

rng = random.Random(1)


def mass_within(t, degrees):
    angle, odd = math.atan(t / math.sqrt(degrees)), degrees % 2
    term, series = math.cos(angle) ** odd, 0
    for k in range(odd + 2, degrees + 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (k - 1) / k
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series


@functools.cache
def student(confidence, degrees):
    low, high = 0, 1e5
    for _ in range(70):
        middle = (low + high) / 2
        low, high = (middle, high) if mass_within(middle, degrees) < confidence else (low, middle)
    return high


class Side:
    def __init__(self, centre):
        spread = rng.choice([1, 30, 2000])
        is_pooled = rng.random() < 0.5
        sizes = [rng.choice([2, 3, 10, 1200])] if is_pooled else [
            rng.randint(1, 400) for _ in range(rng.choice([2, 3, 10, 150]))]
        runs = [[centre + rng.randint(-spread, spread) for _ in range(size)] for size in sizes]
        self.figures = [(len(run), 0, sum(run), min(run), max(run), sum(x * x for x in run))
                        for run in runs]
        sample = [Fraction(x) for x in runs[0]] if is_pooled else [
            Fraction(sum(run), len(run)) for run in runs]
        self.count, self.mean = len(sample), statistics.mean(sample)
        self.variance = statistics.variance(sample)
        self.error_squared = self.variance / self.count
        self.min, self.max = min(map(min, runs)), max(map(max, runs))


def ratio_interval(old, new, t):
    """The ratios r for which (new - r old)^2 is within t^2 times its variance."""
    t_squared = Fraction(t) ** 2
    a = old.mean ** 2 - t_squared * old.error_squared
    b, c = old.mean * new.mean, new.mean ** 2 - t_squared * new.error_squared
    if a <= 0:
        return None, None
    return (b - math.sqrt(b * b - a * c)) / a, (b + math.sqrt(b * b - a * c)) / a


def run(*options):
    result = subprocess.run(["counter-stats", "-f", "json", *options], input=store,
                            capture_output=True, text=True)
    assert result.returncode in (0, 3), result.stderr
    return json.loads(result.stdout), result


def check(row, **expected):
    for name, value in expected.items():
        tolerance = 1e-11 if name in ("count", "mean", "base", "min", "max") else 6e-6
        assert row[name] == value or math.isclose(row[name], value, rel_tol=tolerance), \
            (row, name, value)


pairs = {}
for number in range(30):
    centre = rng.choice([2001, 10**4, 10**15])
    pairs[f"c{number:02}"] = {"old": Side(centre), "new": Side(int(centre * rng.uniform(.8, 1.2)))}
store = "config,counter,count,missing,total,min,max,sumsq\n" + "".join(
    ",".join(map(str, (config, counter, *figures))) + "\n"
    for counter, pair in pairs.items() for config, side in pair.items() for figures in side.figures)

for confidence in 0.2, 0.95, 0.999:
    level = f"--confidence={confidence}"
    rows, _ = run(level)
    assert len(rows) == 2 * len(pairs)
    for row in rows:
        side = pairs[row["counter"]][row["config"]]
        check(row, count=side.count, mean=side.mean, stddev=math.sqrt(side.variance),
              ci=student(confidence, side.count - 1) * math.sqrt(side.error_squared),
              min=side.min, max=side.max)

    for word, limit in ("above", 1.05), ("below", 0.95):
        rows, result = run(level, "--compare=config=old", f"--fail-{word}=5%")
        assert [row["counter"] for row in rows] == list(pairs) and result.returncode == 3
        for row in rows:
            old, new = pairs[row["counter"]].values()
            low, high = ratio_interval(old, new, student(confidence, min(old.count, new.count) - 1))
            check(row, count=new.count, mean=new.mean, base=old.mean, ratio=new.mean / old.mean,
                  low=low, high=high)
            if low is not None:
                fails = low > limit if word == "above" else high < limit
                assert fails == (f"{row['counter']} is more than 5% {word}" in result.stderr), row
