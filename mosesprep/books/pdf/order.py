"""Puts a page's segments together as lines, in the order in which they are read.

The order in which the text was set is right for most pages and for tables, so it is changed only
where columns of running text contradict it.
"""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from mosesprep.books.layout.lines import runs_on
from mosesprep.books.pdf.segments import INITIAL, INITIAL_SIZE, Page, Segment
from mosesprep.text.language import LANGUAGES, evident_language

_LABEL = re.compile(r"\W{1,2}|[\[(]?(?:\d{1,3}|[A-Za-z]|[ivxIVX]{1,4})(?:\.\d{1,3})*[.)\]]?")
_ONE_LETTER_WORDS = "AIOỞÝ"
_MOST_INITIALS, _MOST_COLUMNS = 20, 6
# In ems:
_INITIAL_HEIGHT, _INITIAL_GAP, _HALF_LINE = 0.8, 2, 0.5
_CELL_GAP, _LONE_CELL_GAP = 2, 4
_NEARBY_ROWS = 6
_DEEPEST_INDENT = 4
_COLUMN_ROWS = 4
"""A gap that so many nearby rows have parts columns, however narrow it is."""
_LEAST_COLUMN_WORDS, _LEAST_RUNNING_SHARE = 4, 0.25
_RIGHT_COLUMN = 0.3
"""The share of a page's width from which on it may start."""
_LEAST_LANGUAGE_SHARE = 0.25


def join_drop_capitals(pages: list[Page]) -> None:
    """Put each large initial before the top line beside it, wherever it was set on the page."""
    words: set[str] = set()
    for page in pages:
        initials = [s for s in page if INITIAL.fullmatch(s.text)]
        for initial in sorted(initials, key=lambda s: -s.size)[:_MOST_INITIALS]:
            if beside := [line for line in page if _stands_beside(initial, line)]:
                top = min(beside, key=lambda line: line.y)
                space = ""
                if initial.text[-1] in _ONE_LETTER_WORDS:
                    words = words or _words(" ".join(s.text for each in pages for s in each))
                    space = " " * words.isdisjoint(_words(initial.text + top.text.split()[0]))
                top.text = initial.text + space + top.text
                for line in beside:
                    line.left = initial.left
                page.remove(initial)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _stands_beside(initial: Segment, line: Segment) -> bool:
    return (
        initial.size > INITIAL_SIZE * line.size
        and (initial.left + initial.right) / 2
        < line.left
        < initial.right + _INITIAL_GAP * line.size
        and 0 < initial.y - line.y + _HALF_LINE * line.size < _INITIAL_HEIGHT * initial.size
    )


def reading_order(page: Page) -> Page:
    """Return the lines of a page, and the cells of its tables."""
    lines = _by_columns(_close_gaps(page), _MOST_COLUMNS)
    for before, after in pairwise(lines):
        if _steps_right(before, after):
            before.is_cell = after.is_cell = True
    return lines


def _steps_right(before: Segment, after: Segment) -> bool:
    return after.left > before.right - 1 and before.shares_row(after)


def _close_gaps(page: Page) -> Page:
    """A justified line with few words has wide spaces, and so has a list after its labels."""
    starts = defaultdict(list)
    for segment in page:
        starts[round(segment.left)].append(segment.y)
    lines: Page = []
    for segment in page:
        if lines and _steps_right(lines[-1], segment) and _is_space(lines[-1], segment, starts):
            lines[-1].extend(segment, " ")
        else:
            lines.append(segment)
    return lines


def _is_space(before: Segment, after: Segment, starts: dict[int, list[float]]) -> bool:
    """A gap parts columns or cells if it is very wide, or if nearby rows have it too."""
    gap, x = (after.left - before.right) / after.size, round(after.left)
    if gap < _LONE_CELL_GAP and _LABEL.fullmatch(before.text):
        return True
    heights = (y for edge in (x - 1, x, x + 1) for y in starts[edge])
    rows = sum(abs(y - after.y) < _NEARBY_ROWS * after.size for y in heights)
    return rows < _COLUMN_ROWS and gap <= (_CELL_GAP if rows > 1 else _LONE_CELL_GAP)


def _by_columns(lines: Page, most: int) -> Page:
    """Where two columns of running text stand side by side, read one and then the other."""
    if not (starts := _right_column(lines)) or most < 2:
        return lines
    edge = Counter(round(line.left) for line in starts).most_common(1)[0][0]
    gutter = min(s.left for s in starts if -1 < edge - s.left < _DEEPEST_INDENT * s.size) - 0.5
    ordered: Page = []
    for crosses, group in groupby(lines, lambda line: line.left < gutter < line.right):
        band = list(group)
        left = [line for line in band if line.left < gutter]
        right = [line for line in band if line.left >= gutter]
        if not crosses and _is_running_text(left) and _is_running_text(right):
            band = _by_columns(left, most - 1) + _by_columns(right, most - 1)
        ordered += band
    return ordered


def _right_column(lines: Page) -> Page:
    """Return the lines that start too far right to be of the first column."""
    left = min((line.left for line in lines), default=0)
    right = max((line.right for line in lines), default=0)
    return [line for line in lines if line.left > left + _RIGHT_COLUMN * (right - left)]


def _is_running_text(lines: Page) -> bool:
    wraps = sum(
        len(above.text.split()) >= _LEAST_COLUMN_WORDS and runs_on(above.text, below.text)
        for above, below in pairwise(lines)
    )
    return wraps > 0 and wraps >= _LEAST_RUNNING_SHARE * (len(lines) - 1)


def part_languages(pages: list[Page]) -> list[Page]:
    """Where each language has a column, return the left columns and then the right ones.

    A sentence then goes on in its own column of the next page.
    """
    rights = list(map(_right_column, pages))
    taken = set[Segment]().union(*rights)
    lefts = [[line for line in page if line not in taken] for page in pages]
    texts = [[line.text for page in half for line in page] for half in (lefts, rights)]
    sizes = [sum(map(len, half)) for half in texts]
    if min(sizes) <= _LEAST_LANGUAGE_SHARE * sum(sizes):
        return pages
    if set(map(evident_language, texts)) != set(LANGUAGES):
        return pages
    for page in pages:
        for line in page:
            line.is_cell = False
    return lefts + rights
