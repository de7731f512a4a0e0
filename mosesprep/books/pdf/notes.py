"""Takes footnotes out of a PDF's pages, and their marks out of its text."""

import re
from itertools import pairwise

from mosesprep.books.formats.spans import RAISED
from mosesprep.books.pdf.segments import SMALL_SIZE, Page, same_size, starts_column

_RAISED = "[⁰¹²³⁴-⁹]"
# Some fonts give their raised 1, 2 and 3 as plain digits.
_LABEL = re.compile(
    rf"(?:(\d?{_RAISED}{{1,3}}\d?)|[\[(]?(\d{{1,3}}(?!\d|[.,]\d)|[*†‡]{{1,3}})[\]).]?) ?"
)
_MARK = re.compile(rf"( ?)({_RAISED}++(?:[,–]{_RAISED}++)*)(?![A-Z]\b)( (?=[.,;:](?: |$)))?")
_AFTER_WORD = r"(?:(?<=[^\W\d_]{3})|(?<=[^\W\d_]{3}[.,:;)”])|(?<=\)\.)) ?"
_HAS_RAISED = re.compile(_RAISED)
# What an exponent follows: a number, a variable, a unit, a bracket around a sum, or its sign.
_BASE = re.compile(
    r"(?:(?<![\d.,])\d{1,3}|\d[.,]\d+|(?<![^\W\d])(?:[^\W\d]|[kcdmµn]m|ft|mc|[a-d][xy]|sin|cos)"
    r"|[+−/]\s?\w+\)|[⁻−-])$"
)
_LONGEST_BASE = 12
_SET_OFF = 1.45
"""In ems."""


def take_footnotes(pages: list[Page], body: float) -> list[Page]:
    """Remove the notes at the foot of each column, and return each note's lines."""
    notes: list[Page] = []
    for page in pages:
        starts = [n for n, pair in enumerate(pairwise(page), 1) if starts_column(*pair, body)]
        columns = [page[start:end] for start, end in pairwise([0, *starts, len(page)])]
        labels = set()
        for column in columns:
            start = _notes_start(column, body)
            for line in column[start:]:
                if label := _LABEL.match(line.text):
                    notes.append([])
                    labels.add(label[1] or label[2])
                    line.text = line.text[label.end() :] or line.text
                notes[-1].append(line)
            del column[start:]
        page[:] = [line for column in columns for line in column]
        _remove_marks(page, labels)
    return notes


def _notes_start(column: Page, body: float) -> int:
    """Notes stand under the text in small type, and open with a label."""
    small = len(column)
    while small > 0 and column[small - 1].size < SMALL_SIZE * body:
        small -= 1
    if any(same_size(line.size, body) for line in column[:small]):
        for n, line in enumerate(column[small:], small):
            set_off = n == small or line.y - column[n - 1].y > _SET_OFF * line.size
            label = _LABEL.match(line.text)
            if label and (label[1] or (set_off and not (line.is_cell or line.monospaced))):
                return n
    return len(column)


def _remove_marks(page: Page, labels: set[str]) -> None:
    """Raised numbers are marks, of footnotes or of endnotes, unless they are exponents."""
    for label in sorted(labels):
        as_raised = label.translate(RAISED)
        if label[0] in "*†‡" or not any(as_raised in line.text for line in page):
            _remove_level_mark(page, label)
    for line in page:
        if _HAS_RAISED.search(line.text):
            line.text = _MARK.sub(_unless_exponent, line.text).strip()
    page[:] = [line for line in page if line.text]


def _unless_exponent(mark: re.Match[str]) -> str:
    base = _BASE.search(mark.string[max(0, mark.start() - _LONGEST_BASE) : mark.start()])
    return mark[0] if base and not mark[1] else ""


def _remove_level_mark(page: Page, label: str) -> None:
    """Remove a mark that is not raised, if just one place could be it."""
    pattern = re.compile(rf"{_AFTER_WORD}{re.escape(label)}(?![\w*]|[.,]\d)")
    places = [(line, m) for line in page if label in line.text for m in pattern.finditer(line.text)]
    if len(places) == 1:
        line, mark = places[0]
        line.text = line.text[: mark.start()] + line.text[mark.end() :]
