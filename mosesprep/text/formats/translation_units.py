"""Streams the translation units of an XML file: TMX, and what XLIFF has in common with it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NoReturn
from xml.parsers import expat

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import PathLike
from mosesprep.text.files.encodings import starts_as_unicode
from mosesprep.text.files.legacy import converted_rows
from mosesprep.text.formats.inline_codes import code_text, segment_text
from mosesprep.text.language import language_code
from mosesprep.text.lines import BLOCK_BYTES, MAX_LINE_BYTES, read_chunks, single_spaced

Attributes = dict[str, str]

_SINGLE_BYTE = re.compile(rb"""(?i)<\?xml[^>]*encoding=["'](?:windows-125[0-8]|iso-8859-1)["']""")

_cached_language_code = lru_cache(maxsize=1024)(language_code)


class UnitReader(ABC):
    """A format says where units and segments start and end; their text is collected here."""

    format_name: str
    code_elements = frozenset({"bpt", "ept", "it", "ph", "ut", "sub"})
    """These hold the original's markup. A <sub> is apart, as a footnote is."""

    def __init__(self, path: PathLike) -> None:
        self._path = path
        self._languages: set[str] = set()
        self._finished: list[dict[str, str]] = []
        self._open_codes: list[tuple[str, Attributes, list[str]]] = []
        self._held_bytes = 0
        self.pieces: list[str] | None = None
        """Where text goes now; None outside a segment."""

    @abstractmethod
    def start(self, name: str, attributes: Attributes) -> None:
        """Handle a start tag that is no native code."""

    @abstractmethod
    def end(self, name: str) -> None:
        """Handle its end tag."""

    def add_unit(self, unit: dict[str, str]) -> None:
        """Take a unit's text by language."""
        self._languages.update(unit)
        self._finished.append(unit)

    def add_text(self, text: str) -> None:
        """Add to the open code, or else to the open segment."""
        if self._open_codes:
            self._open_codes[-1][2].append(text)
        elif self.pieces is not None:
            self.pieces.append(text)
        else:  # Trados embeds the whole original, and that takes no memory.
            self._held_bytes = 0

    def fail(self, fault: str) -> NoReturn:
        """Raise an error that names the line."""
        line = self._parser.CurrentLineNumber
        raise MosesprepError(f"{self._path}, line {line}: {fault}") from None

    def rows(self, languages: Sequence[str], encoding: str | None) -> Iterator[tuple[str, ...]]:
        """Yield each unit's text in `languages`; one that it lacks is empty.

        XML states its own encoding, so `encoding` only serves for text that a legacy one garbled.
        """
        codes = list(map(language_code, languages))
        sides = ([unit.get(code, "") for code in codes] for unit in self._units())
        for _, row in converted_rows(enumerate(sides), encoding, str(self._path)):
            yield tuple(map(single_spaced, row))
        if missing := [code for code in codes if code not in self._languages]:
            found = ", ".join(sorted(self._languages)) or "none"
            raise MosesprepError(
                f"{self._path} has no text in {missing[0]}; its languages: {found}"
            )

    def _units(self) -> Iterator[dict[str, str]]:
        chunks = read_chunks(self._path, BLOCK_BYTES, live=False)
        first = next(chunks, b"")
        is_declared = _SINGLE_BYTE.match(first) and not starts_as_unicode(first)
        # A byte-order mark overrules this.
        self._parser = parser = expat.ParserCreate(None if is_declared else "UTF-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.add_text
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        for chunk in chain([first], chunks, [b""]):
            try:
                parser.Parse(chunk, not chunk)
            except expat.ExpatError as error:
                fault = expat.ErrorString(error.code)
                self.fail(f"{fault}; {self.format_name} is XML in UTF-8 or UTF-16")
            self._held_bytes = 0 if self._finished else self._held_bytes + len(chunk)
            if self._held_bytes > MAX_LINE_BYTES:
                limit = MAX_LINE_BYTES >> 20
                self.fail(f"no translation unit ends within the limit of {limit} MiB")
            yield from self._finished
            self._finished = []

    def _start(self, name: str, attributes: Attributes) -> None:
        if name in self.code_elements:
            self._open_codes.append((name, attributes, []))
        else:
            self.start(name, attributes)

    def _end(self, name: str) -> None:
        if name in self.code_elements:
            element, attributes, content = self._open_codes.pop()
            self.add_text(self.code_text(element, attributes, "".join(content)))
        else:
            self.end(name)

    def code_text(self, element: str, attributes: Attributes, content: str) -> str:
        """Return what stands for an inline code."""
        return code_text(element, attributes, content)

    def _refuse_entity(self, name: str, *_: object) -> None:
        self.fail(f"{self.format_name} has no entity &{name}; so write the text itself")


def read_tmx(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield each unit's text in `languages`. Of en-US and en-GB, say, the first counts."""
    return _Tmx(path).rows(languages, encoding)


class _Tmx(UnitReader):
    format_name = "TMX"

    def __init__(self, path: PathLike) -> None:
        super().__init__(path)
        self._unit: dict[str, str] = {}
        self._language = ""

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "tuv":
            stated = attributes.get("xml:lang") or attributes.get("lang", "")
            self._language = _cached_language_code(stated)
        elif name == "seg":
            self.pieces = []

    def end(self, name: str) -> None:
        if name == "seg":
            self._unit.setdefault(self._language, segment_text(self.pieces or []))
            self.pieces = None
        elif name == "tu":
            self.add_unit(self._unit)
            self._unit = {}
