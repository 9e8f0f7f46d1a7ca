"""counter-import: inputs in the layout of each tool, and jobs."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from random import Random

from ..model import Job, Shape, sample, write_records
from .counter import MMTK_LOGS, PERF_CSV_RUNS, PERF_JSON_RUNS, PERF_REPORTS, nanoseconds, shape

Result = dict[str, object]
BENCHMARKS = 500


def seconds(random: Random) -> float:
    return nanoseconds(random) * 1e-9


def first_result(file: str, list_key: str | None) -> Result:
    document = json.loads(sample(f"counter/tools/{file}"))
    return dict((document[list_key] if list_key else document)[0])


def json_shape(name: str, list_key: str | None, results: Callable[[Random], Iterator[Result]],
               indent: int = 2, colon: str = ": ") -> Shape:
    """One document, indented as its tool does it."""
    margin = "\n" + " " * indent * (2 if list_key else 1)

    def spelt(result: Result) -> bytes:
        text = json.dumps(result, indent=indent, separators=(",", colon))
        return ("\n" + text).replace("\n", margin).encode()

    def write(path: Path, size: int) -> None:
        items = map(spelt, results(Random(name)))
        opening = f'{{\n  "{list_key}": [' if list_key else "["
        write_records(path, size, (b"," + item for item in items), opening.encode() + next(items))
        with path.open("a") as file:
            file.write("\n  ]\n}\n" if list_key else "\n]\n")
    return Shape(name, write)


def hyperfine_results(random: Random) -> Iterator[Result]:
    model = first_result("hyperfine-1.20-scan.json", "results")
    for number in count():
        size, runs = number % BENCHMARKS, random.randint(10, 200)
        yield model | {"command": f"./load {size} fast",
                       "times": [seconds(random) + 0.001 for _ in range(runs)],
                       "memory_usage_byte": [3072000] * runs, "exit_codes": [0] * runs,
                       "parameters": {"mode": "fast", "size": str(size)}}


def gbench_results(random: Random) -> Iterator[Result]:
    model = first_result("gbench.json", "benchmarks")
    for number in count():
        name = f"BM_Sum<long>/{number // 10 % BENCHMARKS}"
        yield model | {"name": name, "run_name": name, "repetition_index": number % 10,
                       **{key: random.lognormvariate(8, 2)
                          for key in ("real_time", "cpu_time", "bytes_per_second")}}


def jmh_results(random: Random) -> Iterator[Result]:
    model = first_result("jmh.json", None)
    for number in count():
        forks = [[random.uniform(300, 500) for _ in range(5)] for _ in range(5)]
        percentiles = {str(percent): random.uniform(300, 500)
                       for percent in (0.0, 50.0, 90.0, 95.0, 99.0, 99.9, 99.99, 99.999, 100.0)}
        yield model | {"params": {"listSize": str(number % BENCHMARKS)},
                       "primaryMetric": {"score": forks[0][0], "scorePercentiles": percentiles,
                                         "scoreUnit": "ops/ms", "rawData": forks}}


def pytest_results(random: Random) -> Iterator[Result]:
    model = first_result("pytest.json", "benchmarks")
    stats = model["stats"]
    assert isinstance(stats, dict)
    for number in count():
        rounds = [seconds(random) for _ in range(random.randint(5, 50))]
        yield model | {"fullname": f"test_text.py::test_join[{number % BENCHMARKS}]",
                       "stats": stats | {"mean": rounds[0], "data": rounds}}


def go_lines(random: Random) -> Iterator[str]:
    for number in count():
        if number % 200 == 0:
            yield f"goos: linux\ngoarch: amd64\npkg: example.com/demo/part{number // 200 % 25}\n"
        name = f"BenchmarkEncode/size={number // 10 % 20}-16"
        yield (f"{name:34}\t{random.randrange(10**7):8}\t{random.uniform(10, 99):13.2f} ns/op"
               f"\t{random.randrange(20_000):8} B/op\t{random.randrange(50):8} allocs/op\n")


def libtest_lines(random: Random) -> Iterator[str]:
    for number in count():
        yield (f"test text::parse::case_{number % BENCHMARKS:<4} ... bench: "
               f"{nanoseconds(random) / 100:14,.2f} ns/iter (+/- {random.uniform(0, 999):.2f})\n")


def varied(file: str, *numbers: str) -> Callable[[Random], Iterator[str]]:
    """A sample over and over, with other digits at the end of these numbers."""
    def records(random: Random) -> Iterator[str]:
        model = sample(f"counter/tools/{file}").decode()
        while True:
            text = model
            for number in numbers:
                text = text.replace(number, f"{number[:-2]}{random.randrange(100):02}")
            yield text
    return records


def number_lines(random: Random) -> Iterator[str]:
    while True:
        yield f"{random.lognormvariate(0, 2)}\n"


HYPERFINE = json_shape("hyperfine", "results", hyperfine_results)
GO = shape("go test -bench", go_lines)
OTHER_SHAPES = [
    json_shape("Google Benchmark", "benchmarks", gbench_results),
    json_shape("JMH", None, jmh_results, 4, " : "),
    json_shape("pytest-benchmark", "benchmarks", pytest_results, 4),
    GO,
    shape("cargo bench", libtest_lines),
    shape("criterion", varied("criterion.txt", "34.891", "26.620", "162.44")),
    shape("time -v", varied("time.txt", "41788", "0:00.03", "205892")),
    shape("numbers", number_lines),
    PERF_CSV_RUNS, PERF_JSON_RUNS, PERF_REPORTS, MMTK_LOGS,
]

JOBS = [
    Job("counter-import {}", HYPERFINE, is_headline=True, most_wc=10, most_mib=48),
    *(Job("counter-import {}", other, most_wc=10, most_mib=48) for other in OTHER_SHAPES),
    *(Job(f"counter-import {option} {{}}", GO) for option in [
        "-f csv", "-f json", "-l config=new -l host=a", "--file-labels '(?<file>[a-z]+)$'",
        "--input go"]),
]
