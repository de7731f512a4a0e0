"""What a job on a large corpus may use (memory, workers and disk), and how far it has come."""

import errno
import logging
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike

DEFAULT_MEMORY = 3 << 30

TEXT_CHOICES = ("always", "small", "never")
"""When a model is written as Moses's text files, beside its binary."""
SMALL_TOKENS = 8_000_000
"""The most tokens, on either side, of a corpus that counts as small."""
SECONDS_BETWEEN_LINES = 15
_NEXT_TO_NOTHING = 1 << 16

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Resources:
    """None of these changes a result. `workers` and `scheduler` are as for `ordered_map`."""

    memory: int = DEFAULT_MEMORY
    workers: int = 1
    scheduler: str | None = None

    def rows_at_once(self, row_bytes: int, most: int) -> int:
        """How many rows a task may take, if each needs `row_bytes` of memory.

        Half the memory is left for the program, the vocabulary and the writers. `ordered_map`
        holds up to three results for each worker, which are smaller than a running task.
        """
        tasks = 1 if self.workers == 1 and not self.scheduler else 2 * self.workers + 1
        return max(1, min(most, self.memory // (2 * tasks * row_bytes)))


DEFAULT_RESOURCES = Resources()


def wants_text(choice: str, tokens: int) -> bool:
    """Whether one of `TEXT_CHOICES` asks for the text files of a corpus of this size."""
    if choice not in TEXT_CHOICES:
        raise MosesprepError(f"text must be one of {', '.join(TEXT_CHOICES)}, not {choice!r}")
    return choice == "always" or (choice == "small" and tokens <= SMALL_TOKENS)


def check_disk(folder: PathLike, needed: int) -> None:
    """Raise unless so many bytes are free where `folder` is, or will be made."""
    place = Path(folder).absolute()
    free = shutil.disk_usage(next(p for p in (place, *place.parents) if p.exists())).free
    if free < needed:
        raise MosesprepError(
            f"training needs about {_size(needed)} of disk in {folder}, but only {_size(free)} "
            "are free; make room, or write to another disk"
        )


def check_not_full(scratch: Path) -> None:
    """After another program has written to a scratch folder: it may not say that it ran out."""
    if shutil.disk_usage(scratch).free < _NEXT_TO_NOTHING:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(scratch.parent))


def _size(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.1f} MB"


def duration(seconds: float) -> str:
    """Write a rough time."""
    return f"{seconds / 60:.0f} min" if seconds >= 90 else f"{max(seconds, 1):.0f} s"


class Progress:
    """Reports on the job `name` in log lines, now and then. A short job says nothing."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._started = self._reported = monotonic()

    def report(self, activity: str, share_done: float = 0) -> None:
        """Say what the job does, and estimate the time left if `share_done` is known."""
        now = monotonic()
        if now - self._reported < SECONDS_BETWEEN_LINES:
            return
        self._reported = now
        if share_done:
            left = (now - self._started) * (1 - share_done) / share_done
            activity += f"; {share_done:.0%} done, about {duration(left)} left"
        log.info("%s: %s", self._name, activity)
