"""What the benchmarks share: finding the peers, and showing the cost of a command or a call."""

import math
import os
import shlex
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import NamedTuple

from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import write_lines

MOSESPREP = (sys.executable, "-m", "mosesprep")

# A child's peak memory starts from its parent's, so a small process starts the command.
_LAUNCHER = """import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as record:
    print(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss, file=record)
sys.exit(status != 0)"""
_PEAK_UNITS_PER_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)


class Cost(NamedTuple):
    """CPU seconds, wall-clock seconds and peak memory."""

    cpu: float
    wall: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.cpu:7.2f} s {self.megabytes:5} MB"


def measure(
    command: Sequence[PathLike],
    source: PathLike = os.devnull,
    output: PathLike = os.devnull,
    *,
    folder: Path | None = None,
    repeats: int = 1,
) -> Cost:
    """Run a command in `folder`, from `source` to `output`; return its cheapest run's cost."""
    costs = []
    for _ in range(repeats):
        with (
            Path(source).open("rb") as stdin,
            Path(output).open("wb") as stdout,
            NamedTemporaryFile("r") as record,
        ):
            launch = [sys.executable, "-S", "-c", _LAUNCHER, record.name, *command]
            run = subprocess.run(
                launch, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, cwd=folder
            )
            if run.returncode:
                messages = run.stderr.decode(errors="replace")[-2000:]
                sys.exit(f"{messages}failed: {shlex.join(map(str, command))}")
            cpu, wall, peak = map(float, record.read().split())
        costs.append(Cost(cpu, wall, round(peak / _PEAK_UNITS_PER_MEGABYTE)))
    return min(costs)


def measure_on(command: Sequence[PathLike], lines: Iterable[str], repeats: int = 1) -> Cost:
    """`measure` a filter on these lines."""
    with TemporaryDirectory() as folder:
        write_lines(Path(folder, "text"), lines)
        return measure(command, Path(folder, "text"), repeats=repeats)


def rate_after_start(units: int, start: Cost, whole: Cost) -> float:
    """Return units a CPU second without start-up, or NaN if its noise hides the work."""
    return units / (whole.cpu - start.cpu) if whole.cpu > start.cpu else math.nan


def cpu_seconds(call: Callable[[], object], repeats: int = 1) -> float:
    """Return the least CPU time of a call in this process."""
    return min(timeit.repeat(call, "gc.enable()", time.process_time, repeats, number=1))


def show(name: str, cost: Cost, note: str = "") -> None:
    """Print a command's row."""
    print(f"  {name:28}{cost}  {note}".rstrip())


def show_call(name: str, call: Callable[[], object], repeats: int = 1) -> None:
    """Time a call, and print its row."""
    print(f"  {name:28}{cpu_seconds(call, repeats):7.3f} s")


def peer_setting(variable: str, name: str) -> str | None:
    """Return the variable that says where a peer is, or say why the peer is skipped."""
    setting = os.environ.get(variable) or None
    if setting is None:
        print(f"skipping {name}: {variable} is not set")
    return setting


def moses_folder() -> Path | None:
    """Return the Moses build, if there is one."""
    setting = peer_setting("MOSES_DIR", "Moses")
    return Path(setting).resolve() if setting else None


def available_engines() -> list[str]:
    """Return the values of `--engine` that can run."""
    return ["builtin", "moses"] if moses_folder() else ["builtin"]
