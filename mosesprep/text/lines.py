"""Lines in and out. Only LF ends a line, as in Moses."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike, atomic_write
from mosesprep.text.files.compression import display_name as display_name
from mosesprep.text.files.compression import open_input
from mosesprep.text.files.encodings import BYTE_ORDER_MARKS, LEGACY_ENCODINGS, encoding_name

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 16 << 20
MAX_PASSAGE_LINES = 100_000
"""A tree is cut off past this, so that a missing end is reported before the whole file is read."""

_SAMPLES = 32
_SAMPLE_BYTES = 400
_OTHER_FORMATS = {
    "a PDF": rb"%PDF-\d\.\d[\r\n]",
    "a spreadsheet, document or archive": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "a 7z or RAR archive": rb"7z\xbc\xaf|Rar!\x1a",
    "a tar archive": rb"(?s).{257}ustar *\0",
}


class Passage(NamedTuple):
    """Lines that belong together, such as a tree's, and the number of the first."""

    start: int
    lines: list[str]

    def numbered(self, name: str) -> Iterator[tuple[int, str]]:
        """Yield each line after its number in the file `name`."""
        for number, line in enumerate(self.lines, self.start):
            if "\r" in line:
                raise _line_end_error(name, number)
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

    `path` may be compressed; None is standard input. The encoding is that of the byte-order mark,
    else `encoding`, else UTF-8. CRLF becomes LF. Without `encoding`, Vietnamese that was garbled
    by a legacy encoding is refused.
    """
    for block in read_raw_blocks(path, encoding, size):
        yield block.checked()


def read_raw_blocks(
    path: PathLike | None,
    encoding: str | None,
    size: int,
    live: bool = False,
    *,
    cr_ends: bool = False,
) -> Iterator[RawBlock]:
    """Cut a file as `read_blocks` does. With `live`, a line is yielded as it arrives.

    With `cr_ends`, a file whose lines end in CR is read, rather than refused.
    """
    name, stated = display_name(path), encoding and encoding_name(encoding)
    chunks = read_chunks(path, size, live)
    is_legacy = stated in LEGACY_ENCODINGS
    found, start = _choose_encoding(next(chunks, b""), "utf-8" if is_legacy else stated, name)
    texts = _as_utf8(chain([start], chunks), found, name)
    blocks = _cut_lines(_cr_to_lf(texts) if cr_ends else texts, name)
    if stated and is_legacy:
        yield from _converted(blocks, stated)
        return
    for block in blocks:
        # One odd line must not end a live pipe.
        if not stated and not (live and block.lines_before):
            _refuse_garbled(block)
        yield block


def _converted(blocks: Iterable[RawBlock], encoding: str) -> Iterator[RawBlock]:
    from mosesprep.text.files.legacy import checked_converter

    converter = None
    for block in blocks:
        lines = block.content.decode(errors="surrogateescape").split("\n")
        converter = converter or checked_converter(encoding, lines, block.source)
        yield block._replace(content="\n".join(map(converter.convert, lines)).encode())


def _refuse_garbled(block: RawBlock) -> None:
    """Raise if a quarter of a block's lines are in a legacy encoding. Fewer are noise."""
    content = block.content
    if content.isascii():
        return
    steps = range(0, len(content), 1 + len(content) // _SAMPLES)
    starts = sorted({content.rfind(b"\n", 0, place) + 1 for place in steps})
    lines = {start: content[start : start + _SAMPLE_BYTES].partition(b"\n")[0] for start in starts}
    suspects = [start for start, line in lines.items() if _is_suspect(line)]
    if 4 * len(suspects) >= len(lines):
        from mosesprep.text.files import legacy

        sample = b"\n".join(lines[start] for start in suspects).decode(errors="ignore")
        if found := legacy.detect(sample):
            line = block.lines_before + content.count(b"\n", 0, suspects[0]) + 1
            refusal = legacy.refusal(f"{block.source}, line {line}", found)
            raise MosesprepError(f"{refusal}; --encoding utf-8 takes it as it is")


def _is_suspect(line: bytes) -> bool:
    """Garbled text is rich in Latin-1's letters, and has none of those from `Ạ` to `ỹ`."""
    western = line.count(b"\xc2") + line.count(b"\xc3")
    return 20 * western > len(line) and b"\xe1\xba" not in line and b"\xe1\xbb" not in line


def _as_utf8(chunks: Iterator[bytes], encoding: str, name: str) -> Iterator[bytes]:
    if encoding == "utf-8":
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)()
    lines_done = 0
    for chunk in chain(chunks, [None]):
        try:
            text = decoder.decode(chunk or b"", final=chunk is None).encode()
        except UnicodeError as error:
            raise _decoding_error(error, name, encoding, lines_done) from None
        lines_done += text.count(b"\n")
        yield text


def _cr_to_lf(texts: Iterator[bytes]) -> Iterator[bytes]:
    """Take CR for a line end if the file's start has more of them alone than it has LFs."""
    start = next(texts)
    cr_ended = start.count(b"\r") - start.count(b"\r\n") > start.count(b"\n")
    for text in chain([start], texts):
        yield text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if cr_ended else text


def _cut_lines(texts: Iterator[bytes], name: str) -> Iterator[RawBlock]:
    lines_done = 0
    unfinished = b""
    for text in texts:
        end = text.rfind(b"\n") + 1
        if len(unfinished) + (text.find(b"\n") if end else len(text)) > MAX_LINE_BYTES:
            if b"\r" in unfinished:
                raise _line_end_error(name, lines_done + 1)
            raise MosesprepError(
                f"{name}, line {lines_done + 1}: longer than the limit of "
                f"{MAX_LINE_BYTES >> 20} MiB; put one sentence on each line, ended by LF"
            )
        if end:
            lines = unfinished + memoryview(text)[:end]
            # Many programs add a last LF to a file of CR lines. One CR alone may be a stray.
            is_all = not lines_done and text.find(b"\n") == len(text) - 1
            if is_all and lines.lstrip().count(b"\r", 0, -2) > 1:
                raise _line_end_error(name, 1)
            yield RawBlock(lines, name, lines_done)
            lines_done += text.count(b"\n")
            unfinished = b""
        unfinished += text[end:]
    if b"\r" in unfinished.strip() and (not lines_done or unfinished.endswith(b"\r")):
        raise _line_end_error(name, lines_done + 1)
    if unfinished:
        yield RawBlock(unfinished + b"\n", name, lines_done)


def _line_end_error(name: str, line: int) -> MosesprepError:
    return MosesprepError(
        f"{name}, line {line}: lines must end in LF or CRLF, not CR; "
        "convert the file with tr '\\r' '\\n'"
    )


def read_chunks(path: PathLike | None, size: int, live: bool) -> Iterator[bytes]:
    """Yield the bytes of a file, unpacked if it is compressed."""
    with open_input(path) as stream:
        read = stream.read1 if live else stream.read
        while chunk := read(size):
            yield chunk


def _choose_encoding(start: bytes, stated: str | None, name: str) -> tuple[str, bytes]:
    """Return the encoding, and `start` without its byte-order mark."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding, start[len(mark) :]
    for kind, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, start):
            raise MosesprepError(f"{name} is {kind}, not plain text")
    if not stated:
        # English in UTF-16 is valid UTF-8, so decoding alone would let it through.
        if start[:64].count(0) > max(1, len(start[:64]) // 4):
            raise MosesprepError(
                f"{name}, line 1: full of NUL bytes, so not UTF-8 text; "
                "if it is UTF-16, give --encoding utf-16-le or utf-16-be"
            )
        return "utf-8", start
    return stated, start


def _decoding_error(
    error: UnicodeError, name: str, encoding: str, lines_done: int
) -> MosesprepError:
    from mosesprep.text.files import legacy

    line, fault = lines_done + 1, f"not valid {encoding.upper()} ({error})"
    if isinstance(error, UnicodeDecodeError):
        line += error.object[: error.start].decode(encoding, "replace").count("\n")
        fault = f"byte 0x{error.object[error.start]:02X} is not valid {encoding.upper()}"
        if found := legacy.detect_bytes(error.object, error.start):
            return legacy.refusal(f"{name}, line {line}", found)
    return MosesprepError(
        f"{name}, line {line}: {fault}; save the file as UTF-8, or name its --encoding"
    )


def block_lines(block: bytes) -> list[str]:
    """Split a block from `read_blocks` into lines without their ends."""
    return block.decode().split("\n")[:-1]


def lines_block(lines: Iterable[str]) -> bytes:
    """Undo `block_lines`."""
    return "\n".join([*lines, ""]).encode()


def read_lines(
    path: PathLike | None, encoding: str | None = None, *, cr_ends: bool = False
) -> Iterator[str]:
    """Yield the lines of a file, read as by `read_blocks`, without their ends.

    `cr_ends` admits lines that end in CR: for lists and tables, which Moses never reads.
    """
    for block in read_raw_blocks(path, encoding, BLOCK_BYTES, cr_ends=cr_ends):
        yield from block_lines(block.checked())


def encode_lines(lines: Iterable[str]) -> Iterator[bytes]:
    """Yield lines as blocks of UTF-8."""
    remaining = iter(lines)
    while batch := list(islice(remaining, 4096)):
        yield lines_block(batch)


def write_lines(path: PathLike, lines: Iterable[str]) -> None:
    """Write lines as UTF-8, atomically."""
    with atomic_write(path) as stream:
        stream.writelines(encode_lines(lines))


def word_set(text: str) -> frozenset[str]:
    """The words that spaces part, for a list in the source."""
    return frozenset(text.split())


def split_tokens(line: str) -> list[str]:
    """Split at spaces and tabs only, as Moses does; `str.split` knows more separators."""
    tokens = line.replace("\t", " ").split(" ")
    return [token for token in tokens if token] if "" in tokens else tokens


def single_spaced(text: str) -> str:
    """Strip `text`, and turn each run of any white space into one space."""
    # No white space is printable but the space itself, so most text needs no splitting.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
