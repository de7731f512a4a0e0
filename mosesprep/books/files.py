"""A document's bytes and characters, within the limits on size."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import open_input
from mosesprep.text.files.encodings import LEGACY_ENCODINGS, encoding_name

MAX_TEXT_BYTES = 128 << 20
"""The most text of one book: a text file, or what is unpacked from an EPUB or DOCX."""
MAX_TAGS = 4_000_000
"""The most tags in one HTML or XML file, whose tree takes far more memory than its text."""

_UNICODE = ["utf_8", "utf_16", "utf_32"]
# Vietnamese legacy encodings are read as the Western letters that they show as, and mended later.
_WESTERN = ["cp1252", "latin_1"]
_BINARY = re.compile("[\x00-\x08]")
_DECLARED = re.compile(
    rb"<(?:meta[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\W{0,2}([\w-]+)", re.IGNORECASE
)


def too_large(name: object) -> MosesprepError:
    """Return the error for a book beyond `MAX_TEXT_BYTES`."""
    return MosesprepError(
        f"{name} holds more than the limit of {MAX_TEXT_BYTES >> 20} MiB of text; align it in parts"
    )


def check_tags(count: int, name: str) -> None:
    """Raise if a file has more than `MAX_TAGS`."""
    if count > MAX_TAGS:
        raise MosesprepError(
            f"{name} has more than the limit of {MAX_TAGS:,} tags; "
            "save it as plain text, or align it in parts"
        )


def read_bytes(path: Path) -> bytes:
    """Read a file, unpacked if it is compressed."""
    with open_input(path) as stream:
        data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(path)
    return data


def read_text(path: Path) -> str:
    """Read and decode a text file."""
    return decode(read_bytes(path), str(path))


def decode_html(data: bytes, name: str, encoding: str | None = None) -> str:
    """Decode a page. If it is not Unicode, it is in `encoding`, or in the one that it declares."""
    if not encoding and (declared := _DECLARED.search(data, 0, 4096)):
        with suppress(LookupError):
            codec = codecs.lookup(declared[1].decode()).name
            # Browsers read these as Windows-1252, and a converted file often keeps its old label.
            if not re.match("utf|ascii|iso8859-1$|cp1252", codec):
                encoding = codec
    return decode(data, name, encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Decode a book, and end its lines with LF. `encoding` is for one that is not Unicode."""
    from charset_normalizer import from_bytes  # A PDF is read without it.

    if data.startswith((b"%PDF-", b"PK\x03\x04", b"{\\rtf")):
        raise MosesprepError(
            f"{name} is not plain text; a PDF, EPUB or DOCX needs that ending, and no --presplit"
        )
    # With no sample to judge by, the first encoding that fits wins. Given one, the library takes
    # UTF-8 that is rich in formulas for Windows-1252.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=_allowed(encoding),
        preemptive_behaviour=False,
    ).best()
    if found is None or not found.encoding.startswith("utf"):
        if _joins_utf8_and_legacy(data):
            return "\n".join(map(_decode_line, data.splitlines())).removeprefix("\ufeff")
        _refuse_damaged_utf8(data, name)
    if found is None:
        raise MosesprepError(f"{name} is not valid {encoding}; save the file as UTF-8")
    text = str(found).removeprefix("\ufeff")
    if len(_BINARY.findall(text, 0, 4096)) > min(len(text), 4096) / 20:
        raise MosesprepError(
            f"{name} is not text, or is UTF-16 and needs --encoding utf-16-le; "
            "give plain text, PDF, EPUB, DOCX, HTML or Markdown"
        )
    return text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")


def _allowed(encoding: str | None) -> list[str]:
    if encoding is None or (named := encoding_name(encoding)) in LEGACY_ENCODINGS:
        return _UNICODE + _WESTERN
    # English in UTF-16 without a byte-order mark is valid UTF-8 too.
    return [named] if named.endswith(("-le", "-be")) else [*_UNICODE, named]


def _joins_utf8_and_legacy(data: bytes) -> bool:
    """Tell a book that was put together from chapters in UTF-8 and in a legacy encoding."""
    from mosesprep.text.files import legacy

    lines = data.decode(errors="surrogateescape").split("\n")
    others = [line for line in lines if re.search("[\udc80-\udcff]", line)]
    if not any(re.search("[Ạ-ỹ]", line) for line in set(lines).difference(others)):
        return False
    sample = "\n".join(others[:200]).encode(errors="surrogateescape").decode("latin-1")
    return legacy.detect(sample) is not None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:
        return line.decode("latin-1")


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """Any bytes are valid in an 8-bit encoding, but its letters seldom add up to UTF-8's."""
    text = data.decode(errors="surrogateescape")
    strays = len(text) - len(text.encode(errors="ignore").decode())
    if strays and 2 * (len(data) - len(text)) >= strays:
        start = re.split("[\udc80-\udcff]", text, maxsplit=1)[0].encode()
        line = start.count(b"\n") + 1
        raise MosesprepError(
            f"{name}, line {line}: byte 0x{data[len(start)]:02X} is not valid UTF-8, "
            "as the rest of the file is; mend that line"
        )
