"""Files that appear whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from isal import igzip

from mosesprep.errors import MosesprepError

PathLike = str | os.PathLike[str]


@contextmanager
def atomic_writes(*paths: PathLike, compress: bool = True) -> Iterator[list[BinaryIO]]:
    """Open files for binary writing; none takes its name until all are complete.

    Missing folders are made, and a name that ends in `.gz` is gzipped if `compress`.
    """
    renames: list[tuple[Path, Path]] = []
    try:
        with ExitStack() as stack:
            streams = []
            for path in map(Path, paths):
                written = path
                # A device or a pipe, such as /dev/stdout, must not be replaced.
                if path.is_file() or not path.exists():
                    final = path.resolve()
                    final.parent.mkdir(parents=True, exist_ok=True)
                    written = final.with_name(f".{final.name[:50]}.{os.urandom(4).hex()}.part")
                    renames.append((written, final))
                    if final.exists():  # A private file stays private.
                        written.touch(final.stat().st_mode & 0o777 | 0o600)
                stream: BinaryIO = stack.enter_context(written.open("wb"))
                if compress and path.suffix == ".gz":
                    # No name or time in the header: equal text gives equal bytes.
                    packer = igzip.IGzipFile("", "wb", compresslevel=1, fileobj=stream, mtime=0)
                    stream = cast(BinaryIO, stack.enter_context(packer))
                streams.append(stream)
            yield streams
        for written, final in renames:
            written.replace(final)
    except OSError as error:
        # Name the user's file, not its hidden stand-in.
        finals = {str(written): str(final) for written, final in renames}
        if error.filename in finals:
            error.filename = finals[error.filename]
        raise
    finally:
        for written, _ in renames:
            # On a read-only disk, even removing a missing file fails.
            with suppress(OSError):
                written.unlink()


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Open one file as `atomic_writes` does."""
    with atomic_writes(path) as (stream,):
        yield stream


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write files of which none appears until all are complete."""
    with atomic_writes(*files) as streams:
        for stream, content in zip(streams, files.values(), strict=True):
            stream.write(content)


def refuse_overwrite(inputs: Iterable[PathLike | None], outputs: Iterable[PathLike | None]) -> None:
    """Raise if an output is an input, standard input or another output, under whatever name."""
    sources = [Path(path) for path in (*inputs, "/dev/stdin") if path and Path(path).is_file()]
    seen = set()
    for output in (Path(path) for path in outputs if path is not None):
        if output.is_file() and any(output.samefile(source) for source in sources):
            raise MosesprepError(f"{output} is an input too; choose another name for the output")
        if output.resolve() in seen:
            raise MosesprepError(f"{output} is named for two outputs; give each its own name")
        seen.add(output.resolve())
