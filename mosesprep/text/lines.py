"""Lines in and out. Only LF ends a line, as in Moses."""

import codecs
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, cast

from isal import igzip, isal_zlib

from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike, atomic_write

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 16 << 20
MAX_PASSAGE_LINES = 100_000
"""A tree is cut off past this, so that a missing end is reported before the whole file is read."""

_GZIP_FAULTS = (EOFError, igzip.BadGzipFile, cast(type[Exception], isal_zlib.error))
# UTF-32 first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def display_name(path: PathLike | None) -> str:
    """Name a file in a message; None is standard input."""
    return "standard input" if path is None else str(path)


class Passage(NamedTuple):
    """Lines that belong together, such as a tree's, and the number of the first."""

    start: int
    lines: list[str]

    def numbered(self, name: str) -> Iterator[tuple[int, str]]:
        """Yield each line after its number in the file `name`."""
        for number, line in enumerate(self.lines, self.start):
            if "\r" in line:
                raise MosesprepError(f"{name}, line {number}: lines must end in LF or CRLF, not CR")
            yield number, line


class RawBlock(NamedTuple):
    """Whole lines that are yet to be checked. That is slower than reading, so workers do it."""

    content: bytes
    source: str
    lines_before: int

    def checked(self) -> bytes:
        """Return valid UTF-8, with LF for CRLF."""
        try:
            self.content.decode()
        except UnicodeError as error:
            raise _decoding_error(error, self.source, "utf-8", self.lines_before) from None
        return self.content.replace(b"\r\n", b"\n") if b"\r" in self.content else self.content


def read_blocks(
    path: PathLike | None, encoding: str | None = None, *, size: int = BLOCK_BYTES
) -> Iterator[bytes]:
    """Yield valid UTF-8 in blocks of about `size` bytes, each of whole lines that end in LF.

    `path` may be gzipped; None is standard input. The encoding is that of the byte-order mark,
    else `encoding`, else UTF-8. CRLF becomes LF.
    """
    for block in read_raw_blocks(path, encoding, size):
        yield block.checked()


def read_raw_blocks(
    path: PathLike | None, encoding: str | None, size: int, live: bool = False
) -> Iterator[RawBlock]:
    """Cut a file as `read_blocks` does. With `live`, a line is yielded as it arrives."""
    name = display_name(path)
    chunks = read_chunks(path, size, live)
    encoding, start = _choose_encoding(next(chunks, b""), encoding, name)
    decoder = codecs.getincrementaldecoder(encoding)()
    lines_done = 0
    unfinished = b""
    for chunk in chain([start], chunks, [None]):
        text = chunk or b""
        if encoding != "utf-8":
            try:
                text = decoder.decode(text, final=chunk is None).encode()
            except UnicodeError as error:
                raise _decoding_error(error, name, encoding, lines_done) from None
        if chunk is None and (unfinished or text):
            text += b"\n"
        end = text.rfind(b"\n") + 1
        if len(unfinished) + (text.find(b"\n") if end else len(text)) > MAX_LINE_BYTES:
            raise MosesprepError(
                f"{name}, line {lines_done + 1}: longer than the limit of "
                f"{MAX_LINE_BYTES >> 20} MiB; put one sentence on each line, ended by LF"
            )
        if end:
            yield RawBlock(unfinished + memoryview(text)[:end], name, lines_done)
            lines_done += text.count(b"\n")
            unfinished = b""
        unfinished += text[end:]


def read_chunks(path: PathLike | None, size: int, live: bool) -> Iterator[bytes]:
    """Yield the bytes of a file, unpacked if it is gzipped."""
    with ExitStack() as stack:
        raw = sys.stdin.buffer if path is None else stack.enter_context(Path(path).open("rb"))
        stream: BufferedReader | igzip.IGzipFile = cast(BufferedReader, raw)
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = stack.enter_context(igzip.IGzipFile(fileobj=raw))
        read = stream.read1 if live else stream.read
        try:
            while chunk := read(size):
                yield chunk
        except _GZIP_FAULTS as error:
            raise MosesprepError(f"{display_name(path)}: damaged gzip data ({error})") from None


def _choose_encoding(start: bytes, stated: str | None, name: str) -> tuple[str, bytes]:
    """Return the encoding, and `start` without its byte-order mark."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding, start[len(mark) :]
    if stated is None:
        # English in UTF-16 is valid UTF-8, so decoding alone would let it through.
        if start[:64].count(0) > max(1, len(start[:64]) // 4):
            raise MosesprepError(
                f"{name}, line 1: full of NUL bytes, so not UTF-8 text; "
                "if it is UTF-16, give --encoding utf-16-le or utf-16-be"
            )
        return "utf-8", start
    return encoding_name(stated), start


def encoding_name(stated: str) -> str:
    """Return Python's own name for a text encoding."""
    try:
        "a".encode(stated)
    except (LookupError, ValueError):
        raise MosesprepError(f"unknown encoding {stated!r}") from None
    return codecs.lookup(stated).name


def _decoding_error(
    error: UnicodeError, name: str, encoding: str, lines_done: int
) -> MosesprepError:
    line, fault = lines_done + 1, f"not valid {encoding.upper()} ({error})"
    if isinstance(error, UnicodeDecodeError):
        line += error.object[: error.start].decode(encoding, "replace").count("\n")
        fault = f"byte 0x{error.object[error.start]:02X} is not valid {encoding.upper()}"
    return MosesprepError(
        f"{name}, line {line}: {fault}; save the file as UTF-8, or name its --encoding"
    )


def block_lines(block: bytes) -> list[str]:
    """Split a block from `read_blocks` into lines without their ends."""
    return block.decode().split("\n")[:-1]


def lines_block(lines: Iterable[str]) -> bytes:
    """Undo `block_lines`."""
    return "\n".join([*lines, ""]).encode()


def read_lines(path: PathLike | None, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a file, read as by `read_blocks`, without their ends."""
    for block in read_blocks(path, encoding):
        yield from block_lines(block)


def write_lines(path: PathLike, lines: Iterable[str]) -> None:
    """Write lines as UTF-8, atomically."""
    remaining = iter(lines)
    with atomic_write(path) as stream:
        while batch := list(islice(remaining, 4096)):
            stream.write(lines_block(batch))


def split_tokens(line: str) -> list[str]:
    """Split at spaces and tabs only, as Moses does; `str.split` knows more separators."""
    tokens = line.replace("\t", " ").split(" ")
    return [token for token in tokens if token] if "" in tokens else tokens


def single_spaced(text: str) -> str:
    """Strip `text`, and turn each run of any white space into one space."""
    # No white space is printable but the space itself, so most text needs no splitting.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
