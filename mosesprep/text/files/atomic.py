"""Files that appear whole or not at all, and are no more readable than their inputs."""

import io
import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import PathLike as PathLike
from mosesprep.text.files.compression import packing
from mosesprep.text.files.scratch import unfinished_file

Inputs = Iterable[PathLike | None]
"""The files that an output is made from. None is standard input."""


class NamedOutput(io.FileIO):
    """A file whose failed writes carry its `label`. A buffer around it resumes short ones."""

    def __init__(self, file: Path | int, label: str, closefd: bool = True) -> None:
        super().__init__(file, "w", closefd)
        self.label = label

    def write(self, data: Any, /) -> int:
        try:
            while (count := super().write(data)) is None:  # A pipe that does not block is full.
                import select

                select.select([], [self], [])
        except OSError as error:
            error.filename = self.label
            raise
        return count


@contextmanager
def atomic_writes(
    *paths: PathLike, inputs: Inputs = (), compress: bool = True
) -> Iterator[list[BinaryIO]]:
    """Open files for binary writing; none takes its name until all are complete.

    Missing folders are made. With `compress`, a name such as `*.gz` or `*.xz` is compressed.
    No file may be one of the `inputs` that it is made from, nor be more readable than they are.
    """
    if inputs := list(inputs):
        refuse_overwrite(inputs, paths)
    renames: list[tuple[Path, Path]] = []
    with ExitStack() as unfinished:
        with ExitStack() as stack:
            streams = []
            for path in map(Path, paths):
                # A device or a pipe, such as /dev/stdout, must not be replaced.
                if path.is_file() or not path.exists():
                    final = path.resolve()
                    final.parent.mkdir(parents=True, exist_ok=True)
                    # A private file stays private.
                    mode = final.stat().st_mode & 0o777 | 0o600 if final.exists() else 0o666
                    mode &= ~umask_for(inputs, final.parent)
                    written, descriptor = unfinished.enter_context(unfinished_file(final, mode))
                    renames.append((written, final))
                    # A network disk may report a failed write only when a descriptor is closed.
                    file = NamedOutput(os.dup(descriptor), str(path))
                else:
                    file = NamedOutput(path, str(path))
                stream: BinaryIO = stack.enter_context(io.BufferedWriter(file))
                streams.append(stack.enter_context(packing(stream, path)) if compress else stream)
            yield streams
        for written, final in renames:
            try:
                written.replace(final)
            except OSError as error:
                error.filename = str(final)  # Name the user's file, not its hidden stand-in.
                raise


@contextmanager
def atomic_write(path: PathLike, *, inputs: Inputs = ()) -> Iterator[BinaryIO]:
    """Open one file as `atomic_writes` does."""
    with atomic_writes(path, inputs=inputs) as (stream,):
        yield stream


def write_together(files: Mapping[Path, bytes], *, inputs: Inputs = ()) -> None:
    """Write files of which none appears until all are complete."""
    with atomic_writes(*files, inputs=inputs) as streams:
        for stream, content in zip(streams, files.values(), strict=True):
            stream.write(content)


def refuse_overwrite(inputs: Inputs, outputs: Iterable[PathLike | None]) -> None:
    """Raise if an output is an input, standard input or another output, under whatever name."""
    sources = [Path(path) for path in (*inputs, "/dev/stdin") if path and Path(path).is_file()]
    seen = set()
    for output in (Path(path) for path in outputs if path is not None):
        if output.is_file() and any(output.samefile(source) for source in sources):
            raise MosesprepError(f"{output} is an input too; choose another name for the output")
        final = output.resolve()
        if final in seen:
            raise MosesprepError(f"{output} is named for two outputs; give each its own name")
        seen.add(final)


def umask_for(inputs: Inputs, folder: PathLike) -> int:
    """Return the permissions that files in `folder` must lack, to be as private as `inputs`.

    That is 0, 0o007 or 0o077. A folder counts with all that it holds.
    """
    place = Path(folder).absolute()
    parent = next(path for path in (place, *place.parents) if os.access(path, os.F_OK)).stat()
    group = parent.st_gid if parent.st_mode & stat.S_ISGID else os.getegid()
    umask = 0
    for given in (Path(path or "/dev/stdin") for path in inputs):
        for path in [given, *given.rglob("[!.]*")] if given.is_dir() else [given]:
            # A pipe's permissions, or a nameless temporary file's, say nothing of its text.
            if not (path.is_file() or path.is_dir()) or not (status := path.stat()).st_nlink:
                continue
            if not status.st_mode & stat.S_IRGRP:
                return 0o077
            if not status.st_mode & stat.S_IROTH:
                umask |= 0o007 if status.st_gid == group else 0o077
    return umask
