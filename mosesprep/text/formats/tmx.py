"""Sentence pairs from a translation memory in TMX."""

from collections.abc import Iterator, Sequence

from mosesprep.text.files.compression import PathLike
from mosesprep.text.formats.inline_codes import segment_text
from mosesprep.text.formats.translation_units import Attributes, UnitReader, cached_language_code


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
            self._language = cached_language_code(stated)
        elif name == "seg":
            self.pieces = []

    def end(self, name: str) -> None:
        if name == "seg":
            self._unit.setdefault(self._language, segment_text(self.pieces or []))
            self.pieces = None
        elif name == "tu":
            self.add_unit(self._unit)
            self._unit = {}
