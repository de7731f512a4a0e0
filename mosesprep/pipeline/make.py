"""Running the recipes with Make, and following their progress."""

import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import REPORTS, RESULTS, has_translated, remove_reports
from mosesprep.pipeline.forecast import Forecast

_REMADE = re.compile(r"Must remake target [`'](.+)'")
_PHONY = ("all", "corpus", "every-system", "again")
_GRACE_SECONDS = 2
_SHARED_BYTES = 20 << 20
"""On a larger corpus each heavy step takes all cores, so that none idles while one step runs."""

log = logging.getLogger(__name__)


def find_make() -> str:
    """Return the path of GNU Make."""
    program = shutil.which("gmake") or shutil.which("make")
    if not (program and shutil.which("bash")):
        raise MosesprepError("experiments need GNU Make and bash on the PATH; install them")
    return program


def run_recipes(
    folder: Path,
    jobs: int,
    lock: int,
    goal: str = "all",
    scheduler: str | None = None,
    corpus_bytes: int = 0,
) -> int:
    """Make what is missing or outdated, and count those steps. Each inherits the `lock`."""
    flags = [goal] if goal == "corpus" else [goal, *_with_corpus_done(folder)]
    steps = _steps(folder, *flags)
    if not steps:
        return 0
    if goal == "corpus" or not _only_adds_systems(folder):
        remove_reports(folder)
    quiet = "" if log.isEnabledFor(logging.INFO) else "-q"
    flags += f"--jobs={jobs}", f"QUIET={quiet}", f"ON_CLUSTER={'yes' if scheduler else ''}"
    flags.append(f"WORKERS={jobs if corpus_bytes > _SHARED_BYTES else ''}")
    if goal == "all":
        log.info("%d steps to do; a first run also compiles for this machine", len(steps))
    forecast = Forecast(steps, corpus_bytes, jobs)
    with _start(folder, *flags, lock=lock, scheduler=scheduler) as make:
        try:
            for line in make.stdout or ():
                step = line.rstrip("\n")
                forecast.finish(step, _times(folder, step).get("seconds", 0))
            make.wait()
        finally:
            _end_group(make)
    if make.returncode:
        raise MosesprepError(
            f"a step failed in {folder}; mend the fault named above, then run the same command "
            "again to resume"
        )
    return len(steps)


def _only_adds_systems(folder: Path) -> bool:
    """Tell whether the reports will stay true, and their systems usable, during this run."""
    return (folder / RESULTS).exists() and not any(
        has_translated(folder, name) for name in outdated_systems(folder)
    )


def _end_group(make: "subprocess.Popen[str]") -> None:
    """Give the steps that still run a moment to tidy up, then kill them."""
    with suppress(ProcessLookupError, PermissionError):  # How Linux and macOS say: all gone.
        if make.returncode is None:
            os.killpg(make.pid, signal.SIGTERM)
            deadline = time.monotonic() + _GRACE_SECONDS
            while time.monotonic() < deadline:
                time.sleep(0.02)
                make.poll()
                os.killpg(make.pid, 0)
        os.killpg(make.pid, signal.SIGKILL)


def is_translated(folder: Path) -> bool:
    """Tell whether all steps before the reports are done, on the present inputs and settings."""
    if (folder / "raw/pool.counts").exists() and _steps(folder, "corpus"):
        return False
    return set(_steps(folder, *_with_corpus_done(folder))) <= set(REPORTS)


def outdated_systems(folder: Path) -> set[str]:
    """Name the systems, in the table or not, that have steps left to do."""
    steps = _steps(folder, "every-system", *_with_corpus_done(folder))
    return {step.partition("/")[0] for step in steps if "/" in step}


def finished_steps(folder: Path) -> list[str]:
    """List the steps of the table's systems that are up to date."""
    pending = set(_steps(folder, *_with_corpus_done(folder)))
    return [step for step in _steps(folder, "--always-make") if step not in pending]


def _with_corpus_done(folder: Path) -> list[str]:
    """A dry run cannot know that `hold-out --update` left some files as they were."""
    return [f"--assume-old=raw/{path.name}" for path in folder.glob("raw/*.counts")]


def step_times(folder: Path) -> list[dict[str, Any]]:
    """Return the wall-clock and CPU seconds that each finished step took when it last ran."""
    steps = (step for step in _steps(folder, "--always-make") if step not in REPORTS)
    return [{"step": step, **times} for step in steps if (times := _times(folder, step))]


def _times(folder: Path, step: str) -> dict[str, float]:
    """Read what step.sh measured. A run that was killed may have left no figures."""
    try:
        # bash writes the locale's decimal mark.
        fields = (folder / "times" / step).read_bytes().replace(b",", b".").split()
        wall, user, system = map(float, fields[-3:])
    except (FileNotFoundError, ValueError):
        return {}
    return {"seconds": wall, "cpu_seconds": round(user + system, 3)}


def _steps(folder: Path, *flags: str) -> list[str]:
    """List the targets that Make would remake."""
    with _start(folder, "--dry-run", "--debug=basic", *flags) as make:
        steps = [step for step in _REMADE.findall(make.communicate()[0]) if step not in _PHONY]
    if make.returncode:
        raise MosesprepError(f"Make cannot plan the experiment in {folder}")
    return steps


def _start(
    folder: Path, *flags: str, lock: int | None = None, scheduler: str | None = None
) -> "subprocess.Popen[str]":
    """Start Make; with a `lock`, under guard.sh and in a process group of its own."""
    # The flags of a Make that called us, such as -B or -n, are not meant for this one.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("MAKE", "MFLAGS", "GNUMAKEFLAGS"))
    }
    environment["LANGUAGE"] = "C"  # Make's messages are read here, so they must be English.
    environment["MOSESPREP_IN_EXPERIMENT"] = "yes"
    environment["MOSESPREP_PYTHON"] = sys.executable
    environment["MOSESPREP_SCHEDULER"] = scheduler or ""
    if moses := environment.get("MOSES_DIR"):
        environment["MOSES_DIR"] = str(Path(moses).resolve())
    guard = [] if lock is None else ["bash", "recipes/guard.sh"]
    return subprocess.Popen(
        [*guard, find_make(), "--silent", "--file=Makefile", *flags],
        cwd=folder,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        pass_fds=[] if lock is None else [lock],
        start_new_session=bool(guard),
    )
