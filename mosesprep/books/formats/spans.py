"""Runs of formatted text as they are drawn: `10⁶` keeps its raised digit, and note marks go."""

import re
from enum import Enum
from functools import cache
from itertools import groupby
from typing import NamedTuple

from mosesprep.books.layout.lines import CLAUSE_ENDS
from mosesprep.text.files import legacy

_NOTE_MARKS = re.compile(r"\s*(?:[\[(]?(?:\d{1,3}+|[*†‡]{1,3}+)[\])]?[,–-]?\s*){1,8}")
_NUMBER = "0123456789+-−–=()"
RAISED = str.maketrans(
    _NUMBER + "abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿ°ᵖʳˢᵗᵘᵛʷˣʸᶻ"
)
LOWERED = str.maketrans(_NUMBER, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_EXPONENT = re.compile(r"(?=.*[\d+−=/-])\S{2,20}")

# What the font Symbol draws from 0x20 and from 0xA0. The pieces of tall brackets have no text.
_SYMBOL_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫"
_SYMBOL = dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0))
# Those that Word's AutoCorrect and check lists put in sentences. The rest are ornaments.
_WINGDINGS = dict(
    zip(b" JKL\xdf\xe0\xe7\xe8\xf0\xf3\xfb\xfc\xfd\xfe", " ☺😐☹←→←→⇨⇔✗✓☒☑", strict=True)
)
_PRIVATE_USE = 0xF000
"""Word stores a symbol's code as it is, or with this added."""


def _table(drawn: dict[int, str]) -> dict[int, str]:
    codes = range(0x20, 0x100)
    return {start + code: drawn.get(code, "") for code in codes for start in (0, _PRIVATE_USE)}


_FONTS = {
    "symbol": _table(_SYMBOL) | {0xA0: " "},
    "wingdings": _table(_WINGDINGS),
    **dict.fromkeys(("wingdings 2", "wingdings 3", "webdings"), _table({0x20: " "})),
}


class Position(Enum):
    BASELINE = "baseline"
    RAISED = "super"
    LOWERED = "sub"


class Span(NamedTuple):
    """Text in one format."""

    text: str
    position: Position = Position.BASELINE
    linked: bool = False
    font: str = ""


def as_drawn(text: str, font: str) -> str:
    """Return the characters that a font shows for the text: `m` in Symbol is `µ`."""
    table = _FONTS.get(font.lower())
    return text.translate(table) if table else text


def join_spans(spans: list[Span]) -> str:
    """Return a paragraph's text. A note's mark is left out, as it would hide a sentence's end."""
    fonts = {span.font for span in spans}
    if len(fonts) > 1 and any(map(_legacy_encoding, fonts)):
        spans = _in_one_encoding(spans)
    plain = [
        text for text, position, linked, _ in spans if position is Position.BASELINE and not linked
    ]
    if len(plain) == len(spans):
        return "".join(plain)
    pieces = [""]
    for (position, _), group in groupby(spans, _format):
        parts = list(group)
        text = "".join(part.text for part in parts)
        if _is_note_mark(text, pieces[-1], position, any(part.linked for part in parts)):
            text = text[len(text.rstrip()) :]
        elif position is not Position.BASELINE:
            text = _shifted(text, pieces[-1], position)
        if text:
            pieces.append(text)
    return "".join(pieces)


@cache
def _legacy_encoding(font: str) -> str:
    name = font.lower()
    return "tcvn3" if name.startswith(".vn") else "vni" if name.startswith("vni-") else ""


def _in_one_encoding(spans: list[Span]) -> list[Span]:
    """Convert the old text of a paragraph that was edited in Unicode; only its font tells it."""
    if not any(legacy.UNICODE_ONLY.search(span.text) for span in spans):
        return spans  # It is converted with the rest of the book.
    converted = []
    for (encoding, _), group in groupby(spans, lambda s: (_legacy_encoding(s.font), s.position)):
        parts = list(group)
        if encoding:
            text = legacy.to_unicode("".join(part.text for part in parts), encoding)
            parts = [parts[0]._replace(text=text)]
        converted += parts
    return converted


def _format(span: Span) -> tuple[Position, bool]:
    """The brackets of a raised mark may be outside its link."""
    return span.position, span.linked and span.position is Position.BASELINE


def _is_note_mark(text: str, before: str, position: Position, linked: bool) -> bool:
    """The 2 of `m²` is raised too, but follows a word and is no link."""
    raised = position is Position.RAISED
    if not ((raised or linked) and _NOTE_MARKS.fullmatch(text)):
        return False
    bare_number = not any(sign in text for sign in "[(*†‡")
    if raised:
        return linked or not bare_number or before.endswith(CLAUSE_ENDS)
    return not bare_number and before != "" and not before[-1].isspace()


def _shifted(text: str, before: str, position: Position) -> str:
    """The letters of `2nd` and `Mr` read well on the line, but `106` is another number."""
    core = text.strip()
    if not core.strip(_NUMBER):
        return text.translate(RAISED if position is Position.RAISED else LOWERED)
    if position is Position.LOWERED:
        return text
    if len(core) == 1:
        return text if before[-1:].isupper() else text.translate(RAISED)
    return text.replace(core, f"^({core})") if _EXPONENT.fullmatch(core) else text
