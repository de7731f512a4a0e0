"""Rebuilds paragraphs from lines: undoes hard wrapping, page breaks and hyphenation."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mosesprep.books.layout.contents import without_contents
from mosesprep.books.layout.drawn_tables import with_cells_apart
from mosesprep.books.layout.lines import APART, Line, ends_sentence, quantile, runs_on, text_lines
from mosesprep.books.layout.running_heads import without_heads
from mosesprep.books.layout.wraps import WRAP, mend_wraps
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.headings import find_heading

# In characters:
_NARROWEST_COLUMN, _WIDEST_COLUMN = 30, 200
_DEEPEST_INDENT = 12
# As shares of the column:
_FULL_LINE = 0.75
_FULL_BEFORE_GAP = 0.65
_USUAL_ROOM = 0.12
# As shares of the lines:
_WITHIN_COLUMN, _WITHIN_ROOM = 0.9, 0.99
_CUT_IF_WRAPPED, _CUT_IF_DOUBLE_SPACED, _CUT_IF_CONVERTED = 0.3, 0.4, 1 / 8
_SPACED_SHARE = 1 / 15
# The fewest lines that show a book's habit:
_LEAST_WRAPS, _LEAST_INDENTS, _LEAST_CUTS = 30, 10, 5

_PARAGRAPH = "\f"
_BULLETS = "•◦▪‣■●○➢➤►"
_LOWER_WORD = re.compile(r"(?:[^\W\d_]{2,}|ở)[,;]? [^\W\d_]")
_OPENS_ITEM = re.compile(r"[-–—•*] |[—•]")


class _Layout(NamedTuple):
    """How a book's lines were wrapped, as they themselves show."""

    column: float
    most_room: float
    """How far short of the column a line inside a sentence may stop, even with the next word."""
    usual_space: int
    """The blank lines between the lines of a paragraph: 1 if the text is double-spaced."""
    indents: bool
    """Whether an indented line opens a paragraph, rather than hangs in a list or a quotation."""


def text_paragraphs(text: str) -> list[str]:
    """Return the paragraphs of plain text. A line feed in one is a line break that was meant."""
    return rebuild_paragraphs(without_heads(text_lines(text)))


def rebuild_paragraphs(lines: list[Line]) -> list[str]:
    """Return the paragraphs of pages that have no heads."""
    lines = with_cells_apart(lines)
    lines = without_contents(lines, [line.text for line in lines])
    if not lines:
        return []
    layout = _measure(lines)
    spaced = sum(line.space_before > 0 for line in lines[1:]) >= _SPACED_SHARE * len(lines)
    pieces, joint = [lines[0].text], _PARAGRAPH
    for before, after in pairwise(lines):
        if after.space_before >= APART or after.text[0] in _BULLETS:
            joint = _PARAGRAPH
        elif joint == WRAP and _breaks_off(before, after):
            joint = WRAP
        elif layout:
            joint = WRAP if _is_wrap(before, after, layout) else _PARAGRAPH
        else:
            joint = _unwrapped_joint(before, after, spaced)
        pieces += joint, after.text
    return mend_wraps("".join(pieces)).split(_PARAGRAPH)


def block_paragraphs(blocks: str) -> list[str]:
    """Return the paragraphs of marked-up text: blank lines part its blocks, LF is a forced break.

    Many books part paragraphs by such breaks, and others break inside a sentence.
    """
    printed = [line.strip() for line in normalize(blocks).split("\n")]
    # Each line that is not blank, and whether it opens a block.
    lines = [(line, not above) for above, line in pairwise(["", *printed]) if line]
    lines = without_contents(lines, [line for line, _ in lines])
    cuts = Counter(
        opens
        for (above, _), (line, opens) in pairwise(lines)
        if len(above) >= _NARROWEST_COLUMN and above[-1] != ";" and runs_on(above, line)
    )
    if cuts.total() >= max(_LEAST_CUTS, _CUT_IF_CONVERTED * len(lines)):
        # Converted from PDF or plain text, the book has a block or a break for each printed line.
        space = "" if cuts[True] > cuts[False] else "\n"
        return text_paragraphs("\n".join(space * opens + line for line, opens in lines))
    pieces: list[str] = []
    for line, opens in lines:
        pieces += _PARAGRAPH if opens or not pieces or not runs_on(pieces[-1], line) else " ", line
    return "".join(pieces).split(_PARAGRAPH)[1:]


def _measure(lines: list[Line]) -> _Layout | None:
    """Return None if the lines were not wrapped."""
    column = quantile([line.right for line in lines], _WITHIN_COLUMN)
    full = [p for p in pairwise(lines) if abs(p[0].right - column) <= (1 - _FULL_LINE) * column]
    cut = Counter(
        after.space_before
        for before, after in full
        if not after.opens_page and not ends_sentence(before.text)
    )
    running = [(before, after) for before, after in full if runs_on(before.text, after.text)]
    double = cut[1] >= _LEAST_CUTS - 1 and cut[1] > 2 * cut[0]
    space = int(double and len(running) >= _CUT_IF_DOUBLE_SPACED * len(full))
    if column > _WIDEST_COLUMN or cut[space] < _CUT_IF_WRAPPED * max(len(full), 1):
        return None
    rooms = [_room(*pair, column) for pair in running if pair[1].space_before <= space]
    most_room = _USUAL_ROOM * column
    if len(rooms) >= _LEAST_WRAPS:
        most_room = max(0, quantile(rooms, _WITHIN_ROOM)) + 0.5
    finished = [ends_sentence(before.text) for before, after in pairwise(lines) if after.left > 1]
    indents = len(finished) >= _LEAST_INDENTS and 2 * sum(finished) > len(finished)
    return _Layout(column, most_room, space, indents)


def _room(before: Line, after: Line, column: float) -> float:
    return column - before.right - len(after.text.partition(" ")[0]) - 1


def _is_wrap(before: Line, after: Line, layout: _Layout) -> bool:
    finished, goes_on = ends_sentence(before.text), runs_on(before.text, after.text)
    indented = 1 < after.left - before.left < _DEEPEST_INDENT
    if after.space_before > layout.usual_space and not after.opens_page:
        # A tall letter, a picture or a lost page break can leave space after a full line.
        return goes_on and not indented and before.right > _FULL_BEFORE_GAP * layout.column
    short = _room(before, after, layout.column) > layout.most_room
    full = before.right > _FULL_LINE * layout.column
    if goes_on and (full or not indented):
        return True
    if layout.indents and after.left > 1 and (finished or not full):
        return False
    if indented and (finished or short):
        return False
    if finished:
        return not (short or find_heading(after.text) or _OPENS_ITEM.match(after.text))
    if (heading := find_heading(before.text)) and heading.end == len(before.text):
        return goes_on
    # Cutting a sentence does more harm than joining a title to the text, so ask for more.
    return goes_on or not short or full or before.text[-1] == "-"


def _unwrapped_joint(before: Line, after: Line, spaced: bool) -> str:
    """Where blank lines part the paragraphs, a line's end is only a break."""
    if after.space_before and not after.opens_page:
        return _PARAGRAPH
    if runs_on(before.text, after.text):
        return WRAP
    return "\n" if spaced and not after.opens_page else _PARAGRAPH


def _breaks_off(last: Line, after: Line) -> bool:
    """A book that was typeset again from a PDF ends a paragraph wherever a page once ended."""
    cut = last.text[-1].isalpha() or last.text[-1] == ","
    return cut and bool(_LOWER_WORD.match(after.text)) and runs_on(last.text, after.text)
