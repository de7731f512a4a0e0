"""Compressed files: read by their content, and written by their name."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BufferedIOBase, BufferedReader, RawIOBase
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from mosesprep.errors import MosesprepError

if TYPE_CHECKING:
    from zipfile import ZipFile

PathLike = str | os.PathLike[str]

FORMATS = {".gz": "gzip", ".xz": "xz", ".bz2": "bzip2", ".zst": "zstd", ".zip": "zip"}

_MAGIC_NUMBERS = {
    "gzip": (b"\x1f\x8b",),
    "xz": (b"\xfd7zXZ\0",),
    # "BZh9" alone could be text, so the mark of a first block, or of the end, must follow.
    "bzip2": tuple(b"BZh%d%b" % (n, mark) for n in range(1, 10) for mark in (b"1AY&SY", b"\x17rE")),
    "zstd": (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"),
    "zip": (b"PK\x03\x04", b"PK\x05\x06"),
}
_READ_BYTES = 1 << 16
# EPUB and OpenDocument have the first; DOCX and XLSX the second.
_DOCUMENT_PARTS = {"mimetype", "META-INF/container.xml", "[Content_Types].xml"}


@dataclass(frozen=True)
class Member:
    """One file of a zip archive, which readers take in place of a path."""

    archive: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.archive)

    def __str__(self) -> str:
        return f"{self.name} in {self.archive}"


def display_name(path: PathLike | None) -> str:
    """Name a file in a message; None is standard input."""
    return "standard input" if path is None else str(path)


def unpacked_name(path: PathLike) -> Path:
    """Return `book.pdf` for `book.pdf.gz`, and any other path as it is."""
    name = Path(path.name if isinstance(path, Member) else path)
    return name.with_suffix("") if name.suffix.lower() in FORMATS else name


@contextmanager
def open_input(path: PathLike | None, *, unzip: bool = True) -> Iterator[BufferedReader]:
    """Open a file, or standard input for None, unpacked if it is in one of `FORMATS`.

    A zip archive must hold one file. A document that is a zip, such as a DOCX, stays as it is.
    Damage that the caller's reading meets becomes a `MosesprepError`.
    """
    with ExitStack() as stack:
        opened = sys.stdin.buffer if path is None else stack.enter_context(Path(path).open("rb"))
        stream = cast(BufferedReader, opened)
        kind = _format_of(stream)
        faults: tuple[type[Exception], ...] = (EOFError, OSError) if kind else ()
        try:
            if kind == "zip" and unzip:
                faults += _zip_faults()
                stream = _open_zip(stack, stream, path)
                kind = _format_of(stream) or kind
            if kind not in ("", "zip"):
                module, own_faults = _library(kind)
                faults += own_faults
                stream = stack.enter_context(_unpacking(kind, module, stream))
            yield stream
        except faults as error:
            if getattr(error, "errno", None):  # The system's fault, not the data's.
                raise
            raise MosesprepError(f"{display_name(path)}: damaged {kind} data ({error})") from None


def _format_of(stream: BufferedReader) -> str:
    start = stream.peek(16)
    return next((kind for kind, marks in _MAGIC_NUMBERS.items() if start.startswith(marks)), "")


def _unpacking(kind: str, module: Any, packed: BufferedReader) -> Any:
    if kind == "gzip":
        return module.open(packed, "rb")
    if kind == "zstd":  # `zstd --long=31` needs the largest window.
        window = module.DecompressionParameter.window_log_max
        return module.open(packed, "rb", options={window: window.bounds()[1]})
    unpacker = module.LZMADecompressor if kind == "xz" else module.BZ2Decompressor
    return BufferedReader(_Streams(packed, unpacker), _READ_BYTES)


class _Streams(RawIOBase):
    """Unpacks all xz or bzip2 streams; Python's readers stop silently at a bad or padded one."""

    def __init__(self, packed: BufferedReader, new_unpacker: Callable[[], Any]) -> None:
        self._packed, self._new_unpacker, self._unpacker = packed, new_unpacker, new_unpacker()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        while not (text := self._unpack(len(buffer))):
            if text is None:
                return 0
        buffer[: len(text)] = text
        return len(text)

    def _unpack(self, size: int) -> Any:
        """Return at most `size` bytes, or None after the last stream."""
        data = b""
        if self._unpacker.eof:
            data = self._unpacker.unused_data
            while not (data := data.lstrip(b"\0")):
                if not (data := self._packed.read1(_READ_BYTES)):
                    return None
            self._unpacker = self._new_unpacker()
        elif self._unpacker.needs_input and not (data := self._packed.read1(_READ_BYTES)):
            raise EOFError("the file is cut short")
        return self._unpacker.decompress(data, size)


def zip_members(path: Path) -> list[Member]:
    """List the files of a zip archive."""
    from zipfile import ZipFile

    try:
        with ZipFile(path) as archive:
            return [Member(path, name) for name in _file_names(archive)]
    except _zip_faults() as error:
        raise MosesprepError(f"{path}: damaged zip data ({error})") from None


class _EvenWrites(BufferedIOBase):
    """Passes bytes on in blocks of one size, since ISA-L's output depends on how they are cut."""

    _BLOCK = 1 << 18

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._waiting = stream, bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        rest = whole = memoryview(data).cast("B")
        while len(rest) >= (room := self._BLOCK - len(self._waiting)):
            self._stream.write(self._waiting + rest[:room] if self._waiting else rest[:room])
            rest, self._waiting = rest[room:], bytearray()
        self._waiting += rest
        return len(whole)

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._stream.write(self._waiting)


@contextmanager
def packing(stream: BinaryIO, path: Path) -> Iterator[BinaryIO]:
    """Compress into `stream` as the ending of `path` asks. Equal text gives equal bytes."""
    kind = FORMATS.get(path.suffix.lower())
    with ExitStack() as stack:
        packer: Any = None
        if kind == "zip":
            from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

            entry = ZipInfo(path.stem)
            entry.compress_type = ZIP_DEFLATED
            packer = stack.enter_context(ZipFile(stream, "w")).open(entry, "w", force_zip64=True)
        elif kind == "gzip":
            gzip = _library(kind)[0].IGzipFile("", "wb", compresslevel=1, fileobj=stream, mtime=0)
            packer = _EvenWrites(stack.enter_context(gzip))
        elif kind == "zstd":
            zstd = _library(kind)[0]
            packer = zstd.open(stream, "wb", options={zstd.CompressionParameter.checksum_flag: 1})
        elif kind:
            # The default of xz would take longer than making the text.
            options = {"preset": 1} if kind == "xz" else {}
            packer = _library(kind)[0].open(stream, "wb", **options)
        yield stream if packer is None else stack.enter_context(packer)


def _library(kind: str) -> tuple[Any, tuple[type[Exception], ...]]:
    """Import a format's module only when it is needed; return it with its own errors."""
    if kind == "gzip":
        from isal import igzip, isal_zlib

        return igzip, (cast(type[Exception], isal_zlib.error),)
    if kind == "xz":
        import lzma

        return lzma, (lzma.LZMAError,)
    if kind == "bzip2":
        import bz2

        return bz2, ()
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd, (zstd.ZstdError,)


def _zip_faults() -> tuple[type[Exception], ...]:
    import lzma
    import zipfile
    import zlib

    return zipfile.BadZipFile, zlib.error, lzma.LZMAError, NotImplementedError


def _open_zip(stack: ExitStack, raw: BufferedReader, path: PathLike | None) -> BufferedReader:
    from shutil import copyfileobj
    from zipfile import ZipFile

    from mosesprep.text.files.scratch import scratch_file

    if not raw.seekable():  # A zip's list of files is at its end.
        copy = stack.enter_context(scratch_file())
        copyfileobj(raw, copy)
        raw = cast(BufferedReader, copy)
    archive = stack.enter_context(ZipFile(raw))
    names = [path.name] if isinstance(path, Member) else _file_names(archive)
    if _DOCUMENT_PARTS.intersection(names):
        raw.seek(0)
        return raw
    if len(names) != 1:
        listed = f" ({', '.join(names[:3])}{', ...' * (len(names) > 3)})" if names else ""
        raise MosesprepError(
            f"{display_name(path)} holds {len(names)} files{listed}, not one; unpack it first"
        )
    if archive.getinfo(names[0]).flag_bits & 1:
        raise MosesprepError(f"{display_name(path)} needs a password; unpack it first")
    return cast(BufferedReader, stack.enter_context(archive.open(names[0])))


def _file_names(archive: "ZipFile") -> list[str]:
    """Leave out folders, and the hidden files that macOS adds."""
    names = (name for name in archive.namelist() if not name.endswith("/"))
    return [name for name in names if not PurePosixPath(name).name.startswith(".")]
