"""Findings as users see them: where they stand in the given text, and how suggestions are spelt."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Literal, NamedTuple

import regex

from mosesprep.text.normalize import is_plain
from mosesprep.text.tokens.syllables import ToneStyle, place_tone_marks

Kind = Literal["impossible", "context"]

_NEW_STYLE = re.compile(r"(?:o[àáảãạèéẻẽẹ]|(?<!q)u[ỳýỷỹỵ])(?![^\W_])", re.IGNORECASE)
# Normalising drops invisible characters, after which a mark joins the letter before them.
_CLUSTER = regex.compile(r"\X(?:[\p{Cf}\p{Cc}]+\p{M}+)*")


class Finding(NamedTuple):
    """A likely error. Lines count from 1, and offsets in NFC characters from 0."""

    line: int
    start: int
    end: int
    text: str
    suggestions: tuple[str, ...]
    kind: Kind
    confidence: float
    """The estimated chance that the text is wrong."""
    fix: str | None
    """The first suggestion, if it is sure enough to be applied unseen."""


def tone_style(line: str) -> ToneStyle:
    """Return the style that suggestions for a line should have."""
    return "new" if _NEW_STYLE.search(line) else "old"


@lru_cache(maxsize=1 << 14)
def spell_like(text: str, entry: str, split: bool, style: ToneStyle) -> str:
    """Write an entry with the case of `text` and, where both are right, its final i or y.

    With `split`, the text begins with the entry and only lacks a space after it.
    """
    spellings = entry.split()
    written = spellings[0]
    if split:
        return f"{text[: len(written)]} {text[len(written) :]}"
    if len(spellings) > 1:
        alike = (each for each in spellings if _last_letter(each) == _last_letter(text))
        written = place_tone_marks(next(alike, written), style)
    if text.isupper() and len(text) > 1:
        return written.upper()
    return written.capitalize() if text[0].isupper() else written


def _last_letter(text: str) -> str:
    return unicodedata.normalize("NFD", text[-1].lower())[0]


@lru_cache(maxsize=1 << 12)
def _length(cluster: str, form: Callable[[str], str]) -> int:
    return len(form(cluster))


class Offsets:
    """Carries spans of a line in another `form` back to the line as it was given."""

    def __init__(self, line: str, form: Callable[[str], str]) -> None:
        self._given: list[int] = []
        if not is_plain(line):
            clusters = _CLUSTER.findall(line)
            self._given = [0, *accumulate(map(len, clusters))]
            self._changed = [0, *accumulate(_length(each, form) for each in clusters)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return the given line's span of whole characters."""
        if not self._given:
            return start, end
        first, last = (bisect_right(self._changed, at) for at in (start, end - 1))
        return self._given[first - 1], self._given[min(last, len(self._given) - 1)]


def composed(text: str) -> str:
    """Return NFC."""
    return unicodedata.normalize("NFC", text)


def fix_text(text: str, findings: Iterable[Finding]) -> str:
    """Apply the fixes of the findings that `check` gave. All other characters stay as given."""
    lines = text.split("\n")
    for number, own in groupby(findings, attrgetter("line")):
        line = lines[number - 1]
        offsets, parts, done = Offsets(line, composed), [], 0
        for finding in own:
            if finding.fix is not None:
                start, end = offsets.span(finding.start, finding.end)
                parts += [line[done:start], finding.fix]
                done = end
        lines[number - 1] = "".join([*parts, line[done:]])
    return "\n".join(lines)
