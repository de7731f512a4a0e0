"""Binary forms of text models: arrays in one file, which is mapped into memory and not read.

The binary of `X` is `X.mmap`. It holds the checksums of its text files, and is used only while they
match or the text is absent. The file is a signature, the arrays, a JSON table of contents, that
table's length, and the CRC-32 of all before.
"""

import hashlib
import json
import logging
import mmap
import os
import struct
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import DTypeLike, NDArray

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import Inputs, PathLike, atomic_write
from mosesprep.text.files.compression import FORMATS
from mosesprep.text.files.scratch import naming_if_full, scratch_file

SUFFIX = ".mmap"

_SIGNATURE = b"mosesprep mapped arrays\n"
_ALIGNMENT = 64
_LENGTH, _CRC = struct.Struct("<Q"), struct.Struct("<I")
_CRC_WITH_ITS_OWN = 0x2144DF1C  # The CRC-32 of any bytes that end in their CRC-32.
_MAX_CONTENTS_BYTES = 1 << 16
_ALWAYS_READ_BYTES = 8 << 20
_RESIDENT_BYTES = 256 << 20
_SLOW_TEXT_BYTES = 200 << 20
_COARSEST_CLOCK_NS = 2 * 10**9
_DAMAGE = (ValueError, KeyError, TypeError, struct.error)

log = logging.getLogger(__name__)


class Format(NamedTuple):
    """What a binary holds, and the version of its layout."""

    kind: str
    version: int


def binary_path(text: PathLike) -> Path:
    """Where the binary of a text file is kept."""
    return Path(f"{os.fspath(text)}{SUFFIX}")


def model_exists(text: PathLike) -> bool:
    """Whether a model's file exists, as text or as a binary."""
    return Path(text).exists() or binary_path(text).exists()


def text_in_use(text: Path, first: Path | None = None) -> Path:
    """Return `text`, or the unpacked file that has taken its place, and may have been edited.

    The binary is that of the `first` of a model's files. If it was built without text, an unpacked
    file is left from an earlier model.
    """
    unpacked, binary = text.with_suffix(""), binary_path(first or text)
    if text.exists() or text.suffix not in FORMATS or not unpacked.is_file():
        return text
    with suppress(OSError, *_DAMAGE), binary.open("rb") as stream:
        if any(crc is None for _, crc in _map(stream).texts):
            return text
    return unpacked


class ArrayWriter:
    """Writes named arrays one after another. `facts` are stored with them, as JSON."""

    def __init__(self, stream: IO[bytes], folder: Path | None) -> None:
        self.folder = folder
        """Where temporary files belong."""
        self.facts: dict[str, Any] = {}
        self._stream = stream
        self._extents: dict[str, list[int]] = {}
        self._maps: list[mmap.mmap] = []
        stream.write(_SIGNATURE)

    def append(self, name: str, array: NDArray[Any]) -> None:
        """Start an array, or continue the last one."""
        self._extend(name, array.nbytes)
        self._stream.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)

    def allocate(self, name: str, count: int, dtype: DTypeLike) -> NDArray[Any]:
        """Add an array of zeros, to be filled in any order."""
        size = int(count) * np.dtype(dtype).itemsize
        start, descriptor = self._extend(name, size), self._stream.fileno()
        self._stream.truncate(self._stream.seek(start + size))
        if hasattr(os, "posix_fallocate"):  # Or a full disk would be a signal, not an error.
            os.posix_fallocate(descriptor, 0, start + size)
        self._maps.append(mmap.mmap(descriptor, start + size))
        return np.frombuffer(self._maps[-1], dtype, count, start)

    def release(self) -> None:
        """Leave the pages of allocated arrays to the system's cache."""
        for pages in self._maps:
            _release(pages)

    def finish(self, form: Format, paths: Sequence[Path]) -> None:
        """Write the table of contents, with the names and checksums of the text files."""
        self.release()
        texts = [(path.name, _text_checksum(path, finished=True)) for path in paths]
        contents = {**form._asdict(), "texts": texts, "arrays": self._extents, "facts": self.facts}
        encoded = json.dumps(contents).encode()
        self._stream.write(encoded + _LENGTH.pack(len(encoded)))
        self._stream.flush()

    def _extend(self, name: str, size: int) -> int:
        if name not in self._extents:
            self._stream.write(bytes(-self._stream.tell() % _ALIGNMENT))
            self._extents[name] = [self._stream.tell(), 0]
        self._extents[name][1] += size
        return self._extents[name][0]


class MappedFile:
    """Read-only arrays, whose pages all threads and processes share."""

    def __init__(self, pages: mmap.mmap | bytes, source: "_Source | None" = None) -> None:
        self._pages, self._source = pages, source
        end = len(pages) - _CRC.size - _LENGTH.size
        (length,) = _LENGTH.unpack_from(pages, end)
        if pages[: len(_SIGNATURE)] != _SIGNATURE or length > min(end, _MAX_CONTENTS_BYTES):
            raise ValueError("no table of contents")
        contents = json.loads(pages[end - length : end])
        self.format = Format(contents["kind"], contents["version"])
        self.texts: list[tuple[str, int | None]] = [(name, crc) for name, crc in contents["texts"]]
        self.facts: dict[str, Any] = contents["facts"]
        self._extents = contents["arrays"]

    def array(self, name: str, dtype: DTypeLike) -> NDArray[Any]:
        start, size = self._extents[name]
        return np.frombuffer(self._pages, dtype, size // np.dtype(dtype).itemsize, start)

    def release(self) -> None:
        """Leave the pages that were used to the system's cache."""
        _release(self._pages)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Around any use of the arrays: they show whatever is written over their file."""
        if self._source:
            self._source.check()
        try:
            yield
        finally:
            if self._source:
                self._source.check()

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets a copy of a small file, and maps a large one from a shared folder."""
        with self.reading():
            if self._source and len(self._pages) > _RESIDENT_BYTES:
                return _map_again, (self._source.path.absolute(), self._pages[-_CRC.size :])
            return MappedFile, (self._pages[:],)


class _Source:
    """The very file that is mapped. It does no harm if another one takes over its name."""

    def __init__(self, stream: IO[bytes], path: Path) -> None:
        self.path, self._descriptor = path, os.dup(stream.fileno())
        weakref.finalize(self, os.close, self._descriptor)
        self._first_state = self._state()

    def check(self) -> None:
        if self._state() != self._first_state:
            raise MosesprepError(
                f"{self.path} was overwritten while in use; start again. To replace a model in "
                "use, copy it under another name, and rename it"
            )

    def _state(self) -> tuple[int, int]:
        status = os.fstat(self._descriptor)
        return status.st_size, status.st_mtime_ns


def _map(stream: IO[bytes], source: _Source | None = None) -> MappedFile:
    return MappedFile(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ), source)


def _map_again(path: Path, ending: bytes) -> MappedFile:
    with path.open("rb") as stream:
        source = _Source(stream, path)
        stream.seek(-len(ending), os.SEEK_END)
        if stream.read() != ending:
            raise MosesprepError(f"{path} is not the same file for all workers")
        return _map(stream, source)


def _release(pages: mmap.mmap | bytes) -> None:
    """Mapped pages count as the process's memory, which job schedulers limit."""
    if isinstance(pages, mmap.mmap) and len(pages) > _RESIDENT_BYTES:
        pages.madvise(mmap.MADV_DONTNEED)


@contextmanager
def binary_writer(
    form: Format, texts: Sequence[Path], inputs: Inputs = ()
) -> Iterator[ArrayWriter]:
    """Write the binary of `texts` atomically. It stands for what they hold when the block ends."""
    path = binary_path(texts[0])
    with (
        naming_if_full(path),
        atomic_write(path, inputs=[*texts, *inputs]) as part,
        open(part.fileno(), "r+b", closefd=False) as stream,
    ):
        writer = ArrayWriter(stream, path.parent)
        yield writer
        writer.finish(form, texts)
        stream.write(_CRC.pack(_crc(stream)))
    _remember(path, _identity(path.stat()), _CRC_WITH_ITS_OWN)


def map_model(
    form: Format, texts: Sequence[Path], convert: Callable[[ArrayWriter], None], keep: bool
) -> MappedFile:
    """Map the binary of `texts`. Without a current one, `convert` them into a temporary file.

    With `keep`, they are converted into their binary instead, even if a damaged one is there.
    """
    try:
        if current := _open_current(form, texts):
            return current
    except MosesprepError:
        if not (keep and all(text.exists() for text in texts)):
            raise
    if keep:
        before = [_text_checksum(text) for text in texts]
        with binary_writer(form, texts) as writer:
            convert(writer)
            if before != [_text_checksum(text) for text in texts]:
                raise MosesprepError(f"{texts[0]} changed while it was read; try again")
        with binary_path(texts[0]).open("rb") as written:
            return _map(written, _Source(written, binary_path(texts[0])))
    if binary_path(texts[0]).exists() and texts[0].exists():
        log.info("reading %s, as its binary is out of date; `binarize` renews it", texts[0])
    elif texts[0].stat().st_size > _SLOW_TEXT_BYTES:
        log.info("reading %s; after `mosesprep binarize`, this takes no time", texts[0])
    with scratch_file() as stream:
        writer = ArrayWriter(stream, None)
        convert(writer)
        writer.finish(form, [])
        stream.write(_CRC.pack(0))  # Nobody else can open this file.
        stream.flush()
        return _map(stream)


def _open_current(form: Format, texts: Sequence[Path]) -> MappedFile | None:
    path = binary_path(texts[0])
    if not path.is_file() or (texts[0].exists() and not os.access(path, os.R_OK)):
        return None
    remedy = "run `mosesprep binarize` again" if texts[0].exists() else "build the model again"
    with path.open("rb") as stream:
        source = _Source(stream, path)
        try:
            mapped = _map(stream, source) if _checksum(path, stream) == _CRC_WITH_ITS_OWN else None
        except _DAMAGE:
            mapped = None
    if mapped is None or mapped.format.kind != form.kind:
        raise MosesprepError(f"{path} is damaged, or is no binary {form.kind}; {remedy}")
    if mapped.format != form and not texts[0].exists():
        raise MosesprepError(
            f"{path} has format {mapped.format.version}, but this mosesprep reads format "
            f"{form.version}; {'upgrade mosesprep' if mapped.format > form else remedy}"
        )
    if mapped.format != form or len(texts) > len(mapped.texts):
        return None
    for text, (name, crc) in zip(texts, mapped.texts, strict=False):
        if text.exists():
            if crc is None or crc != _text_checksum(text):
                return None
        elif text != texts[0] and text.resolve() != path.with_name(name).resolve():
            return None
    return mapped


def _text_checksum(text: Path, finished: bool = False) -> int | None:
    if not text.is_file():
        return None
    with text.open("rb") as stream:
        return _checksum(text, stream, finished)


def _checksum(path: Path, stream: IO[bytes], finished: bool = False) -> int:
    """A file's CRC-32. A large file is read again only if it has been touched since.

    A second write can fall within one tick of the file system's clock, so the result for a fresh
    file is kept only if the caller knows that it is `finished`.
    """
    status = os.fstat(stream.fileno())
    if status.st_size <= _ALWAYS_READ_BYTES:
        return _crc(stream)
    with suppress(OSError, ValueError):
        identity, crc = json.loads(_memo(path).read_bytes())
        if identity == _identity(status):
            return int(crc)
    settled = finished or time.time_ns() - status.st_ctime_ns > _COARSEST_CLOCK_NS
    crc = _crc(stream)
    if settled:
        _remember(path, _identity(status), crc)
    return int(crc)


def _identity(status: os.stat_result) -> list[int]:
    """Every write changes the ctime, and no program can set it back."""
    return [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _memo(path: Path) -> Path:
    from mosesprep.kernels.cache import cache_root

    return cache_root() / "checksums" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _remember(path: Path, identity: list[int], crc: int) -> None:
    if path.stat().st_size > _ALWAYS_READ_BYTES:
        with suppress(OSError), atomic_write(_memo(path)) as stream:
            stream.write(json.dumps([identity, crc]).encode())


def _crc(stream: IO[bytes]) -> int:
    stream.seek(0)
    crc = 0
    while block := stream.read(1 << 20):
        crc = isal_zlib.crc32(block, crc)
    return crc
