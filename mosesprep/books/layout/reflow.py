"""Rebuilds paragraphs from lines: undoes hard wrapping, page breaks and hyphenation."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from mosesprep.books.layout.contents import without_contents
from mosesprep.books.layout.drawn_tables import with_cells_apart
from mosesprep.books.layout.lines import APART, Line, ends_sentence, runs_on, text_lines
from mosesprep.books.layout.running_heads import drop_running_heads
from mosesprep.books.layout.wraps import WRAP, mend_wraps
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.headings import find_heading

_PARAGRAPH = "\f"
_COMMENT = "# "
_WIDEST_COLUMN = 200
_LEAST_VOTES = 5
_NARROWEST_COLUMN = 30
_BULLETS = "•◦▪‣■●○➢➤►"
_LOWER_WORD = re.compile(r"(?:[^\W\d_]{2,}|ở)[,;]? [^\W\d_]")
_OPENS_ITEM = re.compile(r"[-–—•*] |[—•]")


class _Layout(NamedTuple):
    """How a book was set, as its own lines show."""

    column: float | None
    """The width at which lines were wrapped, if they were."""
    most_slack: float
    """How far short of the column a line inside a sentence may stop: little if it is justified."""
    most_room: float
    """The same, after allowing for the word that did not fit."""
    usual_space: int
    """The blank lines between the lines of a paragraph: 1 if the text is double-spaced."""
    spaced: bool
    """Whether blank lines, and nothing less, part paragraphs."""
    indents: bool
    """Whether an indented line opens a paragraph, rather than hangs in a list or a quotation."""
    gaps: bool
    """Whether extra space is common inside sentences, and so says little even before a capital."""


class _Signs(NamedTuple):
    """What two lines show about the joint between them."""

    finished: bool
    short: bool
    runs_on: bool
    indented: bool


def rebuild_paragraphs(lines: list[Line], *, has_heads: bool = True) -> list[str]:
    """Return the paragraphs of pages. A line feed in one is a line break that was meant."""
    lines = with_cells_apart(drop_running_heads(lines, only_numbers=not has_heads))
    lines = without_contents(lines, [line.text for line in lines])
    if not lines:
        return []
    layout = _measure(lines)
    # A page break hides the space between paragraphs, so like joints inside pages decide.
    votes: Counter[_Signs] = Counter()
    if layout.spaced and layout.column and any(line.opens_page for line in lines):
        for before, after in pairwise(lines):
            if not after.opens_page:
                spaced = after.space_before > layout.usual_space
                votes[_signs(before, after, layout)] += 1 if spaced else -1
    pieces, joint = [lines[0].text], _PARAGRAPH
    for before, after in pairwise(lines):
        broken = joint == WRAP and _breaks_off(before, after)
        joint = WRAP if broken else _joint(before, after, layout, votes)
        if joint == WRAP and before.text[:2] == after.text[:2] == _COMMENT:
            pieces[-1:] = pieces[-1].removeprefix(_COMMENT), joint, after.text[2:]
        else:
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
    if cuts.total() >= max(_LEAST_VOTES, len(lines) / 8):
        # Converted from PDF or plain text, the book has a block or a break for each printed line.
        space = "" if cuts[True] > cuts[False] else "\n"
        text = "\n".join(space * opens + line for line, opens in lines)
        return rebuild_paragraphs(text_lines(text))
    pieces: list[str] = []
    for line, opens in lines:
        pieces += _PARAGRAPH if opens or not pieces or not runs_on(pieces[-1], line) else " ", line
    return "".join(pieces).split(_PARAGRAPH)[1:]


def _measure(lines: list[Line]) -> _Layout:
    column = _quantile([line.right for line in lines], 0.9)
    full = [pair for pair in pairwise(lines) if 0.75 * column <= pair[0].right <= 1.25 * column]
    cut = Counter(
        after.space_before
        for before, after in full
        if not after.opens_page and not ends_sentence(before.text)
    )
    lower = sum(runs_on(before.text, after.text) for before, after in full)
    double = cut[1] > max(3, 2 * cut[0]) and lower >= 0.4 * len(full)
    wrapped = column <= _WIDEST_COLUMN and cut[double] >= 0.3 * max(len(full), 1)
    usual_space = int(wrapped and double)
    spaced = sum(line.space_before > usual_space for line in lines[1:]) >= len(lines) / 15

    wraps = [
        (column - before.right, len(after.text.partition(" ")[0]) + 1)
        for before, after in full
        if after.space_before <= usual_space and runs_on(before.text, after.text)
    ]
    most_slack, most_room = column, 0.12 * column
    if len(wraps) >= 30:
        most_slack = 1.5 * _quantile([slack for slack, _ in wraps], 0.97) + 0.5
        most_room = max(0, _quantile([slack - word for slack, word in wraps], 0.99)) + 0.5
    finished = [ends_sentence(before.text) for before, after in pairwise(lines) if after.left > 1]
    indents = wrapped and len(finished) >= 10 and sum(finished) > 0.5 * len(finished)
    gaps = sum(
        usual_space < after.space_before < APART and runs_on(before.text, after.text)
        for before, after in full
    )
    return _Layout(
        column if wrapped else None,
        most_slack,
        most_room,
        usual_space,
        spaced,
        indents,
        gaps=gaps >= max(2, 0.02 * lower),
    )


def _quantile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * len(values))]


def _signs(before: Line, after: Line, layout: _Layout) -> _Signs:
    short = True
    if layout.column:
        slack = layout.column - before.right
        word = len(after.text.partition(" ")[0]) + 1
        short = slack > layout.most_slack or slack - word > layout.most_room
    indented = 1 < after.left - before.left < 12
    return _Signs(ends_sentence(before.text), short, runs_on(before.text, after.text), indented)


def _breaks_off(last: Line, after: Line) -> bool:
    """A book that was typeset again from a PDF ends a paragraph wherever a page once ended."""
    cut = last.text[-1].isalpha() or last.text[-1] == ","
    is_word = _LOWER_WORD.match(after.text) and runs_on(last.text, after.text)
    return bool(cut and is_word) and after.space_before < APART


def _is_gap_in_sentence(before: Line, after: Line, layout: _Layout) -> bool:
    """A tall letter, a picture or a lost page break can leave space after a full line."""
    if after.space_before >= APART or layout.column is None or ends_sentence(before.text):
        return False
    signs = _signs(before, after, layout)
    if signs.indented:
        return False
    if signs.runs_on:
        return before.right > (0.4 if layout.gaps else 0.65) * layout.column
    opens = find_heading(after.text) or _OPENS_ITEM.match(after.text)
    return layout.gaps and not (signs.short or opens)


def _joint(before: Line, after: Line, layout: _Layout, votes: Counter[_Signs]) -> str:
    if after.space_before > layout.usual_space and not after.opens_page:
        return WRAP if _is_gap_in_sentence(before, after, layout) else _PARAGRAPH
    if after.text[0] in _BULLETS:
        return _PARAGRAPH
    signs = _signs(before, after, layout)
    long = layout.column is not None and before.right > 0.75 * layout.column
    if signs.runs_on and (long or abs(after.left - before.left) < 1):
        return WRAP
    if after.opens_page and abs(votes[signs]) >= _LEAST_VOTES:
        return _PARAGRAPH if votes[signs] > 0 else WRAP
    if layout.indents and after.left > 1 and (signs.finished or not long):
        return _PARAGRAPH
    if layout.column and signs.indented and (signs.finished or signs.short):
        return _PARAGRAPH
    if signs.runs_on:
        return WRAP
    meant = "\n" if layout.spaced and not after.opens_page else _PARAGRAPH
    if signs.finished:
        opens = find_heading(after.text) or _OPENS_ITEM.match(after.text)
        return meant if signs.short or opens else WRAP
    heading = find_heading(before.text)
    if heading and (signs.short or heading.end == len(before.text)):
        return meant
    # Cutting a sentence does more harm than joining a title to the text, so ask for more.
    if layout.column is None:
        cut = after.opens_page and (len(before.text) > 60 or before.text[-1] == ",")
        return WRAP if cut else meant
    title = before.right < 0.7 * layout.column and before.text[-1] not in ",-"
    return meant if signs.short and title else WRAP
