"""Work on more data than fits in memory, through files in a scratch folder.

A task writes one file, with a *piece* for each task of the next stage. That task joins its piece
of every file into its *shard*. A file appears whole, and its bytes depend only on the task's
input, so a task that a dying worker leaves can simply be run again.
"""

import os
import pickle
import struct
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import atomic_write
from mosesprep.text.files.resources import Progress, Resources
from mosesprep.text.files.scratch import scratch_folder
from mosesprep.text.parallel import ordered_map

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_SHARDS = 1000
"""Past this, shards grow as far as memory allows, since the pieces grow with their square."""

_OFFSET = struct.Struct("<q")
_TWO_OFFSETS = struct.Struct("<2q")


class PieceFiles(NamedTuple):
    """The numbered files that one stage writes."""

    folder: Path
    name: str

    def save(self, number: int, pieces: Iterable[Any]) -> None:
        """Write the pieces, and then their offsets, the last first."""
        with atomic_write(self._path(number)) as stream:
            offsets = [0]
            for piece in pieces:
                pickle.dump(piece, stream, pickle.HIGHEST_PROTOCOL)
                offsets.append(stream.tell())
            stream.write(b"".join(map(_OFFSET.pack, reversed(offsets))))

    def load(self, number: int, piece: int = 0) -> Any:
        with self._path(number).open("rb", buffering=0) as stream:
            stream.seek(-_OFFSET.size * (piece + 2), os.SEEK_END)
            end, start = _TWO_OFFSETS.unpack(stream.read(_TWO_OFFSETS.size))
            return pickle.loads(os.pread(stream.fileno(), end - start, start))

    def shard(self, files: int, piece: int) -> list[Any]:
        """Load one piece of each of the first `files` files."""
        return [self.load(number, piece) for number in range(files)]

    def remove(self) -> None:
        for path in self.folder.glob(f"{self.name}.*"):
            path.unlink()

    def _path(self, number: int) -> Path:
        if not os.access(self.folder, os.W_OK):
            raise MosesprepError(
                f"cannot use the scratch folder {self.folder}; with --scheduler, all workers "
                "must run as you, and see the output's folder under the same path"
            )
        return self.folder / f"{self.name}.{number}"


class Stage(NamedTuple):
    """What a job does for a while, and the shares of its time that lie before and after that."""

    activity: str
    start: float
    end: float


class Job:
    """A scratch folder, and the workers that run stages on it."""

    def __init__(self, folder: Path, name: str, resources: Resources, stack: ExitStack) -> None:
        self.folder, self.resources, self.progress = folder, resources, Progress(name)
        self._stack = stack

    def files(self, name: str) -> PieceFiles:
        return PieceFiles(self.folder, name)

    def run(
        self, stage: Stage, task: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Yield the result of `task` for each item, in order."""
        workers, scheduler = self.resources.workers, self.resources.scheduler
        results = ordered_map(task, items, workers, scheduler, threads=True)
        # On an error, the workers must stop before their folder goes.
        self._stack.enter_context(closing(cast(Generator[Result, None, None], results)))
        for done, result in enumerate(results, 1):
            yield result
            share = stage.start + (stage.end - stage.start) * done / len(items)
            self.progress.report(stage.activity, share)


@contextmanager
def sharded_job(output: Path, resources: Resources, *, beside: bool = True) -> Iterator[Job]:
    """Yield a job whose private folder lies `beside` the output, or else under TMPDIR."""
    final = output.resolve()
    made = [folder for folder in final.parents if beside and not folder.exists()]
    try:
        for parent in reversed(made):
            parent.mkdir(exist_ok=True)
        with scratch_folder(final if beside else None) as folder, ExitStack() as stack:
            yield Job(folder, str(output), resources, stack)
    finally:
        with suppress(OSError):
            for parent in made:
                parent.rmdir()  # Only if the job left it empty.
