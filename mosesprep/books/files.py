"""A document's bytes, within the limits on size, and its text in Unicode."""

import codecs
import logging
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.text.files import legacy
from mosesprep.text.files.compression import open_input
from mosesprep.text.files.encodings import LEGACY_ENCODINGS, encoding_name, western

log = logging.getLogger(__name__)

MAX_TEXT_BYTES = 128 << 20
"""The most text of one book: a text file, or what is unpacked from an EPUB or DOCX."""
MAX_TAGS = 4_000_000
"""The most tags in one HTML or XML file, whose tree takes far more memory than its text."""

_START_LENGTH = 4096
_CONTROL = re.compile("[\x00-\x08]")
_MOST_CONTROL_SHARE = 0.05
_DECLARED = re.compile(
    rb"<(?:meta[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\W{0,2}([\w-]+)", re.IGNORECASE
)
_SAMPLE_CHARACTERS, _SAMPLE_LINES = 30_000, 200
_LEAST_VOTING_WORDS = 5
_WESTERN_LETTER = re.compile("[À-ÖØ-öø-ÿ]")
_MOST_WESTERN_LETTERS, _MOST_WESTERN_SHARE = 20, 0.04
# Latin-1 without Vietnamese letters: few lines in a legacy encoding lack all of these.
_SIGN_OF_GARBLING = re.compile("[¡-¿Ä-ÇËÎÏÑÖ-ØÛÜÞßä-çëî-ñö-øûüþ]")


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
    if not encoding and (declared := _DECLARED.search(data, 0, _START_LENGTH)):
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
    named = encoding_name(encoding) if encoding else ""
    # English in UTF-16 without a byte-order mark is valid UTF-8 too.
    allowed = [named] if named.endswith(("-le", "-be")) else ["utf_8", "utf_16", "utf_32"]
    found = from_bytes(data, cp_isolation=allowed).best()
    text = (str(found) if found else _as_named(data, name, named)).removeprefix("\ufeff")
    start = text[:_START_LENGTH]
    if len(_CONTROL.findall(start)) > _MOST_CONTROL_SHARE * len(start):
        raise MosesprepError(
            f"{name} is not text, or is UTF-16 and needs --encoding utf-16-le; "
            "give plain text, PDF, EPUB, DOCX, HTML or Markdown"
        )
    return text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")


def _as_named(data: bytes, name: str, encoding: str) -> str:
    """Decode what is not Unicode. A legacy encoding is read as Windows-1252, for `in_unicode`."""
    if not encoding.endswith(("-le", "-be")):
        _refuse_damaged_utf8(data, name)
    if encoding in ("", *LEGACY_ENCODINGS):
        # A book may have been put together from chapters in UTF-8 and in a legacy encoding.
        mixed = legacy.UNICODE_ONLY.search(data.decode(errors="replace"))
        return "\n".join(map(_decode_line, data.splitlines())) if mixed else western(data)
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise MosesprepError(f"{name} is not valid {encoding}; save the file as UTF-8") from None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:
        return western(line)


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """Any bytes are valid in an 8-bit encoding, but its letters seldom add up to UTF-8's."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        valid = data.decode(errors="ignore")
        strays, continuations = len(data) - len(valid.encode()), len(valid.encode()) - len(valid)
        if strays <= 2 * continuations and not legacy.detect_bytes(data, error.start):
            line = data.count(b"\n", 0, error.start) + 1
            raise MosesprepError(
                f"{name}, line {line}: byte 0x{data[error.start]:02X} is not valid UTF-8, "
                "as the rest of the file is; mend that line"
            ) from None


def in_unicode(text: str, name: str, encoding: str | None = None) -> str:
    """Convert the lines in TCVN3, VNI or VISCII. Do this first: normalising drops TCVN3's `ư`."""
    named = encoding_name(encoding) if encoding else None
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)
    sample = text[start : start + _SAMPLE_CHARACTERS]
    found = legacy.detect(sample, named) or (named if named in LEGACY_ENCODINGS else None)
    if found:
        text = _convert(text, name, found)
    for other in _encodings_of_parts(text):
        if other != found:
            text = _convert(text, name, other)
    sample = text[start : start + _SAMPLE_CHARACTERS]
    most = max(_MOST_WESTERN_LETTERS, _MOST_WESTERN_SHARE * len(sample))
    accents = len(_WESTERN_LETTER.findall(sample))
    if accents > most and not legacy.UNICODE_ONLY.search(sample):
        raise MosesprepError(
            f"{name} does not read as Vietnamese in Unicode, TCVN3, VNI or VISCII; "
            "save it as UTF-8, or name its --encoding, such as cp1258"
        )
    return text


def _encodings_of_parts(text: str) -> list[str]:
    """Let the lines that may be garbled vote, each by itself."""
    suspects = [
        line[:500]
        for line in text.split("\n")
        if not legacy.UNICODE_ONLY.search(line)
        and _SIGN_OF_GARBLING.search(line)
        and len(line.split(maxsplit=_LEAST_VOTING_WORDS)) >= _LEAST_VOTING_WORDS
    ]
    votes = Counter(map(legacy.detect, suspects[:: 1 + len(suspects) // _SAMPLE_LINES]))
    return [encoding for encoding, _ in votes.most_common() if encoding]


def _convert(text: str, name: str, encoding: str) -> str:
    converted = legacy.to_unicode(text, encoding)
    if changed := sum(map(str.__ne__, text.split("\n"), converted.split("\n"))):
        log.warning("%s: converted %d lines from %s to Unicode", name, changed, encoding.upper())
    return converted
