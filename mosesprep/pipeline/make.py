"""Running Make on an experiment's folder, and following its progress."""

import logging
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.progress import pending_steps
from mosesprep.text.files.resources import Progress

_GRACE_SECONDS = 2
_SMALL_BYTES = 20 << 20
"""Up to this size of corpus, steps share processes, since starting one takes much of their time.

Above it each step has its own, which frees its memory, and takes all cores, so that none idles.
"""

log = logging.getLogger(__name__)


def find_make() -> str:
    """Return the path of GNU Make."""
    program = shutil.which("gmake") or shutil.which("make")
    if not (program and shutil.which("bash")):
        raise MosesprepError("experiments need GNU Make and bash on the PATH; install them")
    return program


@cache
def groups_targets() -> bool:
    """Tell whether Make knows rules with `&:`, as it does from version 4.3."""
    command = [find_make(), "--file=-"]
    answer = subprocess.run(
        command, input=b"$(info $(.FEATURES))", capture_output=True, env=_environment()
    )
    return b"grouped-target" in answer.stdout


@dataclass(frozen=True)
class Make:
    """Runs `jobs` steps at once. Each inherits the folder's `lock`."""

    folder: Path
    jobs: int
    lock: int
    scheduler: str | None = None

    def run(self, graph: Graph, goals: list[str]) -> None:
        """Make those of the files that are missing or outdated."""
        if not (steps := pending_steps(self.folder, graph, goals)):
            return
        progress, total, done = Progress(str(self.folder)), sum(map(graph.cost, steps)), 0.0
        with self.start(goals, is_small=graph.data.training_bytes <= _SMALL_BYTES) as make:
            try:
                files = (file for file in map(str.strip, make.stdout or ()) if file in graph.maker)
                for number, file in enumerate(files, 1):
                    done += graph.cost(graph.maker[file])
                    progress.report(f"[{number}/{len(steps)}] {file}", min(done / total, 1))
                make.wait()
            finally:
                _end_group(make)
        if make.returncode:
            raise MosesprepError(
                f"a step failed in {self.folder}; mend the fault named above, then run the same "
                "command again to resume"
            )

    def start(self, goals: list[str], *, is_small: bool) -> "subprocess.Popen[str]":
        """Start Make in a process group of its own. It prints the file of each finished step."""
        command = [find_make(), "--silent", "--file=Makefile", f"--jobs={self.jobs}", *goals]
        if self.scheduler:
            command.append('WORKERS=--scheduler "$$MOSESPREP_SCHEDULER"')
        elif is_small:
            workers = [sys.executable, "-P", "-m", "mosesprep", "with-workers", str(self.jobs)]
            command = workers + command
        else:
            command.append(f"WORKERS=--threads {self.jobs}")
        environment = _environment() | {
            "MOSESPREP_IN_EXPERIMENT": "yes" if log.isEnabledFor(logging.INFO) else "quiet",
            "MOSESPREP_PYTHON": sys.executable,
            "MOSESPREP_SCHEDULER": self.scheduler or "",
        }
        if moses := environment.get("MOSES_DIR"):
            environment["MOSES_DIR"] = str(Path(moses).resolve())
        return subprocess.Popen(
            ["bash", "recipes/guard.sh", *command],
            cwd=self.folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            pass_fds=[self.lock],
            start_new_session=True,
        )


def _environment() -> dict[str, str]:
    """The flags of a Make that called us, such as -B or -n, are not meant for ours."""
    theirs = "MAKE", "MFLAGS", "GNUMAKEFLAGS", "MOSESPREP_QUEUE"
    return {name: value for name, value in os.environ.items() if not name.startswith(theirs)}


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
