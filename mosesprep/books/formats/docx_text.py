"""The paragraphs that Word shows of a document's body, with tracked changes accepted."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mosesprep.books.formats.docx_styles import RunFormat, Styles, attribute, child, local_name
from mosesprep.books.formats.spans import Position, Span, as_drawn, join_spans
from mosesprep.books.layout.lines import CELL_START, ROW_END, ROW_START

_CHARACTERS = {
    "tab": " ",
    "ptab": " ",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": "\xad",
}
# Removed text, the readings above ruby text, and properties.
_UNREAD = {"del", "moveFrom", "rt", "pPr", "rPr", "tblPr", "trPr", "tcPr", "sdtPr", "sectPr"}
_FORMULA_POSITIONS = {"sup": Position.RAISED, "sub": Position.LOWERED}
_UNREAD_FIELDS = ("TOC", "NOTEREF")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\b(?:.*?\\f\s*"([^"]*)")?')


class _Place(NamedTuple):
    """What encloses an element."""

    spans: list[Span]
    paragraph_style: str = ""
    position: Position = Position.BASELINE
    linked: bool = False


@dataclass
class _Field:
    """A field is its code, which is not shown, and then its result."""

    code: str = ""
    in_result: bool = False

    @property
    def shown(self) -> bool:
        return self.in_result and not self.code.lstrip().startswith(_UNREAD_FIELDS)


class BodyReader:
    """Reads the elements of a body in order. `embedded` gives the text of an `altChunk`."""

    def __init__(self, styles: Styles, embedded: Callable[[Element], str]) -> None:
        self._styles = styles
        self._embedded = embedded
        self._blocks: list[list[Span]] = []
        self._unfinished: list[Span] | None = None
        """A paragraph that the next one continues."""
        self._fields: list[_Field] = []

    def read(self, elements: Iterable[Element]) -> list[str]:
        """Return the paragraphs. Those of a text box follow the one that holds the box."""
        self._read(elements, _Place([]))
        return list(map(join_spans, self._blocks))

    def _read(self, elements: Iterable[Element], place: _Place) -> None:
        for element in elements:
            name = local_name(element.tag)
            if name == "r":
                self._run(element, place)
            elif name == "p":
                self._paragraph(element, place)
            elif name not in _UNREAD:
                self._container(element, name, place)

    def _paragraph(self, paragraph: Element, place: _Place) -> None:
        settings = child(paragraph, "pPr")
        style = attribute(child(settings, "pStyle"))
        spans = self._unfinished
        if spans is None:
            self._blocks.append(spans := [])
        self._unfinished = None
        # The contents list is read all the same, for the fields that start and end in it.
        wanted = not (style and self._styles.is_contents(style))
        self._read(paragraph, _Place(spans if wanted else [], style))
        # A drop capital is a paragraph of its own, and a paragraph's mark can be hidden or removed.
        mark = child(settings, "rPr")
        if self._styles.run_format(style, mark).hidden or (
            settings is not None
            and (
                attribute(child(settings, "framePr"), "dropCap") in ("drop", "margin")
                or any(child(mark, change) is not None for change in ("del", "moveFrom"))
            )
        ):
            self._unfinished = spans

    def _container(self, element: Element, name: str, place: _Place) -> None:
        if _is_left_out(element, name):
            return
        if name == "altChunk":
            self._blocks.append([Span(self._embedded(element))])
        elif name == "AlternateContent":
            self._read(_alternative(element), place)
        elif name == "tr":
            self._blocks.append([Span(ROW_START)])
            self._read(element, place)
            self._blocks.append([Span(ROW_END)])
        elif name in ("tc", "txbxContent"):
            if name == "tc":
                self._blocks.append([Span(CELL_START)])
            self._unfinished = None
            self._read(element, place)
            self._unfinished = None
        elif name == "textpath":  # WordArt.
            self._blocks.append([Span(element.get("string", ""))])
        elif name == "hyperlink":
            self._read(element, place._replace(linked=True))
        elif name in ("d", "f", "rad") and "math" in element.tag:
            self._formula(element, name, place)
        elif name in _FORMULA_POSITIONS:
            self._read(element, place._replace(position=_FORMULA_POSITIONS[name]))
        else:
            self._read(element, place)

    def _formula(self, element: Element, name: str, place: _Place) -> None:
        """Write the brackets, fraction bars and root signs that Word draws from the structure."""
        marks = {"d": ["(", "|", ")"], "f": ["", "/", ""], "rad": ["√(", "", ")"]}[name]
        for number, setting in enumerate(("begChr", "sepChr", "endChr")):
            if (given := child(element, f"dPr/{setting}")) is not None:
                marks[number] = attribute(given)
        parts = [part for part in element if local_name(part.tag) in ("e", "num", "den")]
        self._read(element.findall("{*}deg"), place._replace(position=Position.RAISED))
        for number, part in enumerate(parts):
            grouped = name == "f" and re.search("[-+−]", "".join(part.itertext())[1:]) is not None
            place.spans.append(Span(marks[number > 0] + "(" * grouped, place.position))
            self._read(part, place)
            place.spans.append(Span(")" * grouped, place.position))
        place.spans.append(Span(marks[2], place.position))

    def _run(self, run: Element, place: _Place) -> None:
        form = self._styles.run_format(place.paragraph_style, child(run, "rPr"))
        if form.position is not Position.BASELINE:
            place = place._replace(position=form.position)
        self._run_content(run, form, place)

    def _run_content(self, elements: Iterable[Element], form: RunFormat, place: _Place) -> None:
        for element in elements:
            name, text = local_name(element.tag), ""
            if name == "t":
                text = as_drawn((element.text or "").replace("\n", " "), form.font)
            elif name == "rPr":
                continue
            elif name in _CHARACTERS:
                text = _CHARACTERS[name]
            elif name in ("sym", "symEx"):
                code = attribute(element, "char") or "20"
                text = as_drawn(chr(int(code, 16)), attribute(element, "font"))
            elif name in ("fldChar", "instrText"):
                text = self._follow_field(element, form.font)
            elif attribute(element, "customMarkFollows") in ("1", "true", "on"):
                return
            elif name == "AlternateContent":
                self._run_content(_alternative(element), form, place)
            elif not form.hidden:
                self._container(element, name, place)
            if text and not form.hidden and all(field.shown for field in self._fields):
                place.spans.append(Span(text, place.position, place.linked, form.font))

    def _follow_field(self, element: Element, font: str) -> str:
        """Return the text of a field that has no result, which Word draws from its code."""
        kind = attribute(element, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field())
        elif self._fields and kind == "end":
            field = self._fields.pop()
            if not field.in_result and (symbol := _SYMBOL_FIELD.match(field.code)):
                return as_drawn(chr(int(symbol[1])), symbol[2] or font)
        elif self._fields:
            self._fields[-1].in_result |= kind == "separate"
            self._fields[-1].code += element.text or ""
        return ""


def _alternative(element: Element) -> Iterable[Element]:
    """A text box is stored twice, for new and for old programs."""
    return element[0] if len(element) else ()


def _is_left_out(element: Element, name: str) -> bool:
    if name == "sdt":  # Word names its styles in the user's language, but not this.
        return attribute(child(element, "sdtPr/docPartObj/docPartGallery")) == "Table of Contents"
    if name == "tr":
        return child(element, "trPr/del") is not None
    return name == "fldSimple" and attribute(element, "instr").lstrip().startswith(_UNREAD_FIELDS)
