"""Takes footnotes out of a PDF's pages, and their marks out of its text."""

import re
from itertools import pairwise

from mosesprep.books.formats.spans import RAISED
from mosesprep.books.layout.lines import ends_sentence
from mosesprep.books.pdf.segments import Page, Segment, same_size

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


def take_footnotes(pages: list[Page], body: float) -> list[Page]:
    """Remove the notes at the foot of each column, and return each note's lines."""
    notes: list[Page] = []
    for page in pages:
        starts = [n for n, (a, b) in enumerate(pairwise(page), 1) if b.y < a.y - 3 * body]
        columns = [page[start:end] for start, end in pairwise([0, *starts, len(page)])]
        foot = max((line.y for line in page), default=0)
        labels = set()
        for column in columns:
            if column and column[-1].y > foot - 4 * body:
                unfinished = bool(notes) and not ends_sentence(notes[-1][-1].text)
                start = _notes_start(column, body, unfinished)
                for line in column[start:]:
                    label = _label(line, notes)
                    if label or not notes:
                        notes.append([])
                    if label:
                        labels.add(label[1] or label[2])
                        line.text = line.text[label.end() :] or line.text
                    notes[-1].append(line)
                del column[start:]
        page[:] = [line for column in columns for line in column]
        _remove_marks(page, labels)
    return notes


def _label(line: Segment, notes: list[Page]) -> re.Match[str] | None:
    """A number on the baseline may also be where a note's sentence was wrapped."""
    label = _LABEL.match(line.text)
    if label and not label[1] and line.text[label.end() : label.end() + 1].islower():
        return label if not notes or ends_sentence(notes[-1][-1].text) else None
    return label


def _notes_start(column: Page, body: float, unfinished: bool) -> int:
    """Notes are in small type and open with a label, or go on from the last page."""
    small = len(column)
    while small > 0 and column[small - 1].size < 0.93 * body:
        small -= 1
    if any(same_size(line.size, body) for line in column[:small]):
        for n in range(small, len(column)):
            line, above = column[n], column[n - 1]
            label = _LABEL.match(line.text)
            set_off = line.y - above.y > 1.45 * line.size or n == small
            goes_on = n == small and unfinished and line.text[0].islower()
            is_prose = not (line.is_cell or line.monospaced)
            if (label and label[1]) or (is_prose and ((label and set_off) or goes_on)):
                return n
    return _start_in_body_type(column)


def _start_in_body_type(column: Page) -> int:
    """Notes as large as the text are known by a raised label that the text above has too."""
    for n in range(max(1, len(column) // 2), len(column)):
        label = _LABEL.match(column[n].text)
        set_off = column[n].y - column[n - 1].y > 1.5 * column[n].size
        if label and label[1] and set_off and any(label[1] in s.text[1:] for s in column[:n]):
            return n
    return len(column)


def _remove_marks(page: Page, labels: set[str]) -> None:
    """Raised numbers are marks, of footnotes or of endnotes, unless they are exponents."""
    raised = {label.translate(RAISED) for label in labels}

    def unless_exponent(mark: re.Match[str]) -> str:
        base = _BASE.search(mark.string[max(0, mark.start() - 12) : mark.start()])
        return mark[0] if base and not mark[1] and mark[2] not in raised else ""

    for label in sorted(labels):
        as_raised = label.translate(RAISED)
        if label[0] in "*†‡" or not any(as_raised in line.text for line in page):
            _remove_level_mark(page, label)
    for line in page:
        if _HAS_RAISED.search(line.text):
            line.text = _MARK.sub(unless_exponent, line.text).strip()
    page[:] = [line for line in page if line.text]


def _remove_level_mark(page: Page, label: str) -> None:
    """Remove a mark that is not raised, if just one place could be it."""
    pattern = re.compile(rf"{_AFTER_WORD}{re.escape(label)}(?![\w*]|[.,]\d)")
    places = [(line, m) for line in page if label in line.text for m in pattern.finditer(line.text)]
    # A number after a word and a space is more likely the text's own.
    places = [(s, m) for s, m in places if m[0][0] != " " or not s.text[m.start() - 1].isalpha()]
    if len(places) == 1:
        line, mark = places[0]
        line.text = line.text[: mark.start()] + line.text[mark.end() :]
