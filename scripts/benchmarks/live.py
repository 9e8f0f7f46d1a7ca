"""Times perf-fold on recordings that are made on the spot, in CPU time with all children."""

import os
import re
import resource
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from . import perf_data
from .model import ROOT
from .report import Report, Row

MOST_MIB = 128
RECORD = "perf record -q --no-bpf-event -m 8M"
SOURCE = shlex.quote(str(ROOT))
CXX = "g++ -std=c++23 -g -pthread"
HEAVY_SOURCE = f"{SOURCE}/tests/data/perf/programs/heavy.cc"
COMPILE = (f"{CXX} -O2 -o search {SOURCE}/scripts/benchmarks/search.cc && "
           f"{CXX} -O2 -o heavy {HEAVY_SOURCE}")
BUILD_SUITE = (f"make -s -j2 -C {SOURCE} BUILD=$PWD/tree programs && "
               f"BUILD=$PWD/tree bats {SOURCE}/tests/fold/stackcollapse.bats")
BUILD_HEAVY = (f"{CXX} -O2 -o fast {HEAVY_SOURCE} & {CXX} -O0 -o slow {HEAVY_SOURCE}; wait; "
               "./slow 2 2")

# In each command, {} is the file to be written.
SUITE_BUILT, HEAVY_BUILT = "this suite built and tested", "heavy.cc built and run"
SEARCH, HEAVY, PACKED = "DWARF of search.cc", "DWARF of heavy.cc", "DWARF of search.cc, with -z"
RECORDINGS = {
    SUITE_BUILT: f"{RECORD} -g -F 2999 -o {{}} sh -c {shlex.quote(BUILD_SUITE)}",
    HEAVY_BUILT: f"{RECORD} -g -F 3999 -o {{}} sh -c {shlex.quote(BUILD_HEAVY)}",
    SEARCH: f"{RECORD} --call-graph dwarf -F 3999 -o {{}} ./search 10 4",
    HEAVY: f"{RECORD} --call-graph dwarf -F 3999 -o {{}} ./heavy 5 4",
    PACKED: f"{RECORD} --call-graph dwarf -z -F 3999 -o {{}} ./search 5 4",
}


@dataclass(frozen=True)
class LiveJob:
    """The bars say how many times as long `perf script | stackcollapse` and samply must take."""

    recording: str
    command: str
    perf_options: str = ""
    least_perf: float = 0
    least_samply: float = 0

    @property
    def title(self) -> str:
        return f"{self.command.replace(' {}', '')}: {self.recording}"


JOBS = [
    LiveJob(HEAVY_BUILT, "perf-fold {}", "", 10, 1),
    LiveJob(HEAVY_BUILT, "perf-fold --no-inline {}", "--no-inline", 10, 2),
    LiveJob(SUITE_BUILT, "perf-fold {}", "", 10, 1),
    LiveJob(SUITE_BUILT, "perf-fold --no-inline {}", "--no-inline", 10, 2),
    LiveJob(HEAVY, "perf-fold {}", "", 25, 1),
    LiveJob(HEAVY, "perf-fold --no-inline {}", "--no-inline", 8, 2),
    LiveJob(SEARCH, "perf-fold {}", "", 25, 1),
    LiveJob(SEARCH, "perf-fold --no-inline {}", "--no-inline", 8, 2),
    LiveJob(PACKED, "perf-fold --no-inline {}", "--no-inline", 2),
    LiveJob(SUITE_BUILT, "perf-fold --srcline {}"),
    LiveJob(SUITE_BUILT, "perf-fold --tid --all --addrs --raw-symbols {}"),
    LiveJob(SEARCH, "perf-fold --srcline {}"),
    LiveJob(SEARCH, "perf-fold --count --from 1000 --to 2000 {}"),
    LiveJob(SEARCH, "cat {} | perf-fold"),
]


class LiveBench:
    def __init__(self, folder: Path, runs: int, report: Report) -> None:
        self.folder, self.runs, self.report = folder, runs, report
        folder.mkdir(parents=True, exist_ok=True)

    def run(self, script: str) -> str:
        """Returns the messages. The folder is also the home of perf's build-id cache."""
        environment = os.environ | {"HOME": str(self.folder), "DEBUGINFOD_URLS": ""}
        return subprocess.run(["bash", "-o", "pipefail", "-c", script], cwd=self.folder, check=True,
                              env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True, errors="replace").stderr

    def time_once(self, script: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.run(script)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def cpu_seconds(self, script: str) -> float:
        return median(self.time_once(script) for _ in range(self.runs))

    def times_as_long(self, peer: str, ours: str) -> float:
        """The two take turns, as the speed of a shared machine drifts."""
        return median(self.time_once(peer) / self.time_once(ours) for _ in range(self.runs))

    def measure_memory(self, script: str) -> tuple[float, str]:
        """perf-fold's peak in MiB, and the messages."""
        messages = self.run(script.replace("perf-fold", "command time -f %M -o peak perf-fold"))
        return int((self.folder / "peak").read_text()) / 1024, messages

    def measure(self, title: str, command: str, name: str) -> Row:
        """The row of a command on a recording."""
        command = command.replace("{}", name)
        peak_mib, _ = self.measure_memory(command)
        seconds = self.cpu_seconds(command)
        megabytes = (self.folder / name).stat().st_size / 1e6
        row = Row(title, seconds / self.cpu_seconds(f"wc -l {name}"), megabytes / seconds, peak_mib,
                  [f"{seconds:.3f} s of CPU for {megabytes:.0f} MB"])
        row.hold_to(peak_mib, MOST_MIB, "MiB")
        return row

    def time_job(self, job: LiveJob, with_peers: bool) -> None:
        name = re.sub(r"\W+", "-", job.recording)
        if not (self.folder / name).exists():
            self.run(RECORDINGS[job.recording].replace("{}", name))
        row = self.measure(job.title, job.command, name)
        through_text = f"perf script -i {name} {job.perf_options} | stackcollapse"
        peers = [("perf", through_text, job.least_perf),
                 ("samply", f"samply import -s -o samply.json {name}", job.least_samply)]
        for program, script, least in peers:
            if with_peers and least and shutil.which(program):
                times = self.times_as_long(script, job.command.replace("{}", name))
                row.missed |= times < least
                sign = "<" if times < least else ">="
                row.notes.append(f"{program} takes {times:.1f}x {sign} {least}")
        self.report.add(row)

    def check_keeping_up(self) -> None:
        peak_mib, messages = self.measure_memory(
            "perf record -q --call-graph dwarf -F 999 -o - ./search 10 2 | perf-fold")
        lost = re.search(r"lost (\d+)", messages)
        row = Row("perf record -o - | perf-fold: DWARF at 1 kHz", 0, 0, peak_mib)
        row.hold_to(int(lost[1]) if lost else 0, 0, "samples lost")
        row.hold_to(peak_mib, MOST_MIB, "MiB")
        self.report.add(row)

    def check_many_processes(self) -> None:
        """These are too many to start, so the recording is made up."""
        def life(pid: int) -> bytes:
            maps = (perf_data.mmap(pid, (pid + n) << 20, 4096, f"/library{n}") for n in range(6))
            return b"".join([perf_data.fork(pid, 1), *maps, perf_data.sample(pid, pid << 20),
                             perf_data.exit_of(pid, 1)])

        records = perf_data.comm(1, "make") + b"".join(map(life, range(2, 500_002)))
        (self.folder / "processes").write_bytes(perf_data.recording(records, {}))
        self.report.add(self.measure("perf-fold: 500,000 processes", "perf-fold {}", "processes"))


def time_perf_fold(folder: Path, runs: int, report: Report, pattern: str = "",
                   with_peers: bool = True) -> None:
    """Adds the rows whose titles match. perf-fold and stackcollapse must be on PATH."""
    jobs = [job for job in JOBS if re.search(pattern, job.title)]
    if not jobs:
        return
    bench = LiveBench(folder, runs, report)
    try:
        bench.run(f"{RECORD} -o probe true")
    except subprocess.CalledProcessError:
        print("perf-fold is not timed, as perf is missing or may not record here")
        return
    bench.run(f"test -e heavy || ({COMPILE})")
    for job in jobs:
        bench.time_job(job, with_peers)
    if re.search(pattern, "perf-fold"):
        bench.check_keeping_up()
        bench.check_many_processes()
