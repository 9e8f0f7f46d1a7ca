"""Timing. Every figure is a ratio to something that was run in turn with it."""

import os
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from .model import Job, Peer, Shape
from .report import Report, Row

Command = list[str]
TINY_BYTES = 1000
TINY_RUNS = 301
SLOW_SECONDS = 2


def seconds(command: Command) -> float:
    """The wall time of one run, with its output thrown away."""
    silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    program = shutil.which(command[0]) or command[0]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, command, os.environ, file_actions=silence), 0)
    elapsed = time.perf_counter() - start
    if status:
        raise SystemExit(f"bench: failed: {shlex.join(command)}")
    return elapsed


def in_turn(runs: int, *commands: Command) -> list[list[float]]:
    """Each command's times, taken in turn so that all share the machine's moods."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return [list(times) for times in zip(*rounds)]


def ratio(times: list[float], base: list[float]) -> float:
    return median(a / b for a, b in zip(times, base))


def shell(script: str) -> Command:
    return ["bash", "-o", "pipefail", "-c", script]


def fill_in(command: str, path: Path, operand: str | None = None) -> str:
    command = command.replace("{dir}", shlex.quote(str(path.parent)))
    return command.replace("{}", shlex.quote(operand or str(path)))


def footprint(command: Command, scratch: Path) -> tuple[float, int]:
    """One run's peak memory in MiB, and how many bytes it writes."""
    timed = shlex.join(["time", "-f", "%M", "-o", str(scratch), *command])
    result = subprocess.run(shell(f"command {timed} | wc -c"), capture_output=True)
    if result.returncode:
        raise SystemExit(f"bench: failed: {shlex.join(command)}\n{result.stderr.decode()}")
    return int(scratch.read_text()) / 1024, int(result.stdout)


class Bench:
    def __init__(self, folder: Path, size: int, runs: int, report: Report) -> None:
        self.folder, self.size, self.runs, self.report = folder, size, runs, report
        self.headline_speed: dict[str, float] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def input_of(self, shape: Shape, size: int) -> Path:
        family = shape.write.__module__.split(".")[-1]
        path = self.folder / re.sub(r"\W+", "-", f"{family} {shape.name} {size}") / "input"
        if not (done := path.with_name("done")).exists():
            path.parent.mkdir(exist_ok=True)
            shape.write(path, size)
            os.sync()
            done.touch()
        return path

    def time_file(self, job: Job, path: Path, title: str) -> tuple[Row, int]:
        """The job's row, and the bytes that it writes."""
        command = shlex.split(fill_in(job.command, path))
        peak_mib, written = footprint(command, self.folder / "memory")
        ours, wc = in_turn(self.runs, command, ["wc", "-l", str(path)])
        speed = path.stat().st_size / median(ours) / 1e6
        return Row(title, ratio(ours, wc), speed, peak_mib), written

    def time_job(self, job: Job, files_only: bool) -> None:
        path = self.input_of(job.shape, self.size)
        row, written = self.time_file(job, path, job.title)
        size = path.stat().st_size
        if job.is_headline:
            self.headline_speed[job.filter] = row.megabytes_per_second
        if job.most_wc:
            row.hold_to(row.wc_ratio, job.most_wc, "x wc -l")
        elif not job.is_headline:
            moved = size + written if written > size / 2 else size
            per_byte = self.headline_speed[job.filter] / (row.megabytes_per_second * moved / size)
            row.hold_to(per_byte, 3, "x headline")
        if job.most_times:
            bar, other = job.most_times
            times = in_turn(self.runs, shlex.split(fill_in(job.command, path)), [other, str(path)])
            row.hold_to(ratio(*times), bar, f"x {other}")
        if job.most_mib and row.peak_mib:
            row.hold_to(row.peak_mib, job.most_mib, "MiB")
        for peer in () if files_only else job.peers:
            self.time_peer(job, peer, path, row)
        self.report.add(row)

        if job.is_headline and not files_only:
            self.time_pipe(job, path)
            self.time_gzip(job, path)
            self.time_tenfold(job, path, row)
            self.time_start_up(job)

    def time_peer(self, job: Job, peer: Peer, path: Path, row: Row) -> None:
        if not shutil.which(peer.program):
            return
        ours, theirs = shlex.split(fill_in(job.command, path)), shell(fill_in(peer.command, path))
        our_output = subprocess.run(ours, capture_output=True, check=True).stdout
        start = time.perf_counter()
        result = subprocess.run(theirs, capture_output=True)
        first_run = time.perf_counter() - start
        if result.returncode or not peer.agrees(our_output, result.stdout):
            row.notes.append(f"{peer.program} {'fails' if result.returncode else 'disagrees'}")
            return
        if first_run > SLOW_SECONDS:
            times = first_run / median(in_turn(self.runs, ours)[0])
        else:
            times = ratio(*in_turn(self.runs, theirs, ours))
        row.notes.append(f"{peer.program} takes {times:.1f}x")

    def row_of(self, title: str, path: Path, times: list[float]) -> Row:
        wc = in_turn(len(times), ["wc", "-l", str(path)])[0]
        return Row(f"  {title}", ratio(times, wc), path.stat().st_size / median(times) / 1e6)

    def time_pipe(self, job: Job, path: Path) -> None:
        piped, copy, direct = in_turn(
            self.runs, shell(fill_in("cat {} | ", path) + fill_in(job.command, path, "-")),
            shell(fill_in("cat {} | wc -l", path)), shell(fill_in(job.command, path)))
        row = self.row_of("through a pipe", path, piped)
        row.hold_to(min(ratio(piped, copy), ratio(piped, direct)), 1.5,
                    "x the slower of cat | wc -l and the file")
        self.report.add(row)

    def time_gzip(self, job: Job, path: Path) -> None:
        packed = path.with_suffix(".gz")
        if not packed.exists():
            subprocess.run(["gzip", "--keep", path], check=True)
        named, piped = in_turn(
            self.runs, shell(fill_in(job.command, packed)),
            shell(fill_in("zcat {} | ", packed) + fill_in(job.command, path, "-")))
        row = self.row_of("from a .gz operand", path, named)
        row.hold_to(ratio(named, piped), 1, "x zcat | filter")
        self.report.add(row)

    def time_tenfold(self, job: Job, path: Path, usual: Row) -> None:
        large = self.input_of(job.shape, 10 * self.size)
        row, _ = self.time_file(job, large, "  ten times the input")
        tenfold, once = in_turn(3, *(shlex.split(fill_in(job.command, p)) for p in (large, path)))
        growth = large.stat().st_size / path.stat().st_size
        row.hold_to(ratio(tenfold, once) * 10 / growth, 11, "x the time")
        if row.peak_mib and usual.peak_mib and job.memory_follows_input:
            row.hold_to(row.peak_mib / usual.peak_mib, 11, "x the memory")
        elif row.peak_mib and usual.peak_mib:
            row.hold_to(row.peak_mib - usual.peak_mib, 1, "MiB more")
        self.report.add(row)
        shutil.rmtree(large.parent)

    def time_start_up(self, job: Job) -> None:
        path = self.input_of(job.shape, TINY_BYTES)
        ours, cat = in_turn(TINY_RUNS, shlex.split(fill_in(job.command, path)), ["cat", str(path)])
        row = self.row_of("a tiny input", path, ours)
        row.hold_to(ratio(ours, cat), 2, "x cat")
        self.report.add(row)
