"""Sentence pairs from a translation memory in TMX."""

import codecs
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NoReturn
from xml.parsers import expat

from mosesprep.errors import MosesprepError
from mosesprep.text.compression import PathLike
from mosesprep.text.language_names import language_code
from mosesprep.text.legacy import converted_rows
from mosesprep.text.lines import BLOCK_BYTES, MAX_LINE_BYTES, read_chunks, single_spaced
from mosesprep.text.tmx_codes import NATIVE_CODES, code_text, segment_text

_code = lru_cache(maxsize=1024)(language_code)


def read_tmx(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield each translation unit's text in `languages`; one that it lacks is empty.

    Of two variants of a language, such as en-US and en-GB, the first counts. XML states its own
    encoding, so `encoding` only serves for text that a legacy encoding garbled.
    """
    for _, sides in converted_rows(enumerate(_sides(path, languages)), encoding, str(path)):
        yield tuple(map(single_spaced, sides))


def _sides(path: PathLike, languages: Sequence[str]) -> Iterator[list[str]]:
    chunks = read_chunks(path, BLOCK_BYTES, live=False)
    start = next(chunks, b"")
    # TMX allows only these two, and editors convert a file without changing its declaration.
    wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    units = _Units(path, "UTF-16" if wide else "UTF-8")
    codes = list(map(language_code, languages))
    for chunk in chain([start], chunks, [b""]):
        for unit in units.feed(chunk):
            yield [unit.get(code, "") for code in codes]
    if missing := [code for code in codes if code not in units.languages]:
        found = ", ".join(sorted(units.languages)) or "none"
        raise MosesprepError(f"{path} has no text in {missing[0]}; its languages: {found}")


class _Units:
    """Collects each <tu> as a mapping from languages to text."""

    def __init__(self, path: PathLike, encoding: str) -> None:
        self.languages: set[str] = set()
        self._path = path
        self._finished: list[dict[str, str]] = []
        self._unit: dict[str, str] = {}
        self._language = ""
        self._segment: list[str] | None = None
        self._open_codes: list[tuple[str, dict[str, str], list[str]]] = []
        self._bytes_without_unit = 0
        self._parser = parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def feed(self, chunk: bytes) -> list[dict[str, str]]:
        """Return the units that end in this chunk; an empty chunk ends the file."""
        try:
            self._parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            self._fail(f"{expat.ErrorString(error.code)}; TMX is XML in UTF-8 or UTF-16")
        finished, self._finished = self._finished, []
        self._bytes_without_unit = 0 if finished else self._bytes_without_unit + len(chunk)
        if self._bytes_without_unit > MAX_LINE_BYTES:
            self._fail(f"no translation unit ends within the limit of {MAX_LINE_BYTES >> 20} MiB")
        return finished

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "tuv":
            self._language = _code(attributes.get("xml:lang") or attributes.get("lang", ""))
        elif name == "seg":
            self._segment = []
        elif name in NATIVE_CODES or name == "sub":  # A <sub> is apart, as a footnote is.
            self._open_codes.append((name, attributes, []))

    def _text(self, text: str) -> None:
        if self._open_codes:
            self._open_codes[-1][2].append(text)
        elif self._segment is not None:
            self._segment.append(text)

    def _end(self, name: str) -> None:
        if name == "seg":
            self._unit.setdefault(self._language, segment_text(self._segment or []))
            self.languages.add(self._language)
            self._segment = None
        elif name == "tu":
            self._finished.append(self._unit)
            self._unit = {}
        elif name in NATIVE_CODES or name == "sub":
            element, attributes, content = self._open_codes.pop()
            self._text(code_text(element, attributes, "".join(content)))

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._fail(f"TMX has no entity &{name}; so write the text itself")

    def _fail(self, fault: str) -> NoReturn:
        raise MosesprepError(
            f"{self._path}, line {self._parser.CurrentLineNumber}: {fault}"
        ) from None
