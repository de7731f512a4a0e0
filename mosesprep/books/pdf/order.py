"""Puts a page's segments together as lines, in the order in which they are read.

The order in which the text was set is right for most pages and for tables, so it is changed only
where the layout contradicts it.
"""

import re
from collections import Counter, defaultdict
from itertools import groupby, islice, pairwise

from mosesprep.books.layout.lines import runs_on
from mosesprep.books.pdf.segments import INITIAL, Page, Segment
from mosesprep.text.language import accented_share

_LABEL = re.compile(r"\W{1,2}|[\[(]?(?:\d{1,3}|[A-Za-z]|[ivxIVX]{1,4})(?:\.\d{1,3})*[.)\]]?")
_ONE_LETTER_WORDS = "AIOỞÝ"
_MOST_INITIALS = 20
_MOST_BLOCKS = 100
_MOST_COLUMNS = 6
_COLUMN_ROWS = 4


def join_drop_capitals(pages: list[Page]) -> None:
    """Put each large initial before the top line beside it, wherever it was set on the page."""
    words: set[str] = set()
    for page in pages:
        initials = [s for s in page if len(s.text) <= 3 and INITIAL.fullmatch(s.text)]
        for initial in sorted(initials, key=lambda s: -s.size)[:_MOST_INITIALS]:
            if beside := [line for line in page if _stands_beside(initial, line)]:
                top = min(beside, key=lambda line: line.y)
                space = ""
                if initial.text[-1] in _ONE_LETTER_WORDS:
                    words = words or _words(pages)
                    whole = re.findall(r"\w+", (initial.text + top.text).lower())[0]
                    space = " " * (whole not in words)
                top.text = initial.text + space + top.text
                for line in beside:
                    line.left = initial.left
                page.remove(initial)


def _words(pages: list[Page]) -> set[str]:
    chunks = {chunk for page in pages for line in page for chunk in line.text.lower().split()}
    return set(re.findall(r"\w+", " ".join(chunks)))


def _stands_beside(initial: Segment, line: Segment) -> bool:
    return (
        initial.size > 1.6 * line.size
        and (initial.left + initial.right) / 2 < line.left < initial.right + 2 * line.size
        and -0.5 * line.size < initial.y - line.y < 0.8 * initial.size - 0.5 * line.size
    )


def reading_order(page: Page) -> Page:
    """Return the lines of a page, and the cells of its tables."""
    lines = _by_columns(_close_gaps(page), _MOST_COLUMNS)
    for before, after in pairwise(lines):
        if _steps_right(before, after):
            before.is_cell = after.is_cell = True
    return _ordered(_blocks(lines))


def _steps_right(before: Segment, after: Segment) -> bool:
    return after.left > before.right - 1 and before.shares_row(after)


def _close_gaps(page: Page) -> Page:
    """A gap parts columns or cells if it is very wide, or if other rows have it too."""
    rows = [page[:1]]
    for before, segment in pairwise(page):
        if not _steps_right(before, segment):
            rows.append([])
        rows[-1].append(segment)
    if len(rows) >= len(page):
        return page
    starts = defaultdict(list)
    for segment in page:
        starts[round(segment.left)].append(segment.y)
    lines: Page = []
    for row, below in pairwise([*rows, []]):
        neighbours = lines[-1:] + (below if len(below) == 1 else [])
        lines.append(row[0])
        for segment in row[1:]:
            before = lines[-1]
            in_paragraph = any(_spans_gap(line, before, segment) for line in neighbours)
            if _parts_cells(before, segment, _aligned(segment, starts), in_paragraph):
                lines.append(segment)
            else:
                before.extend(segment, " ")
    return lines


def _spans_gap(line: Segment, before: Segment, after: Segment) -> bool:
    return (
        line.overlaps(before) and line.overlaps(after) and abs(line.y - after.y) < 1.6 * line.size
    )


def _aligned(segment: Segment, starts: dict[int, list[float]]) -> int:
    """Count the nearby rows in which a segment starts at the same place, this one included."""
    x = round(segment.left)
    heights = (y for edge in (x - 1, x, x + 1) for y in starts[edge])
    return len(
        list(islice((y for y in heights if abs(y - segment.y) < 6 * segment.size), _COLUMN_ROWS))
    )


def _parts_cells(before: Segment, after: Segment, aligned: int, in_paragraph: bool) -> bool:
    """A justified line with few words has wide spaces too, and so has a list after its labels."""
    gap = (after.left - before.right) / after.size
    if gap < 4 and _LABEL.fullmatch(before.text):
        return False
    return aligned >= _COLUMN_ROWS or (not in_paragraph and gap > (2 if aligned > 1 else 4))


def _by_columns(lines: Page, most: int) -> Page:
    """Where two columns of running text were set row by row, read one and then the other."""
    steps = [
        after
        for before, after in pairwise(lines)
        if after.left > before.right and abs(after.y - before.y) < 2 * after.size
    ]
    if len(steps) < 2 or most < 2:
        return lines
    edge = Counter(round(line.left) for line in steps).most_common(1)[0][0]
    gutter = min(line.left for line in steps if -1 < edge - line.left < 4 * line.size) - 0.5
    ordered: Page = []
    for crosses, group in groupby(lines, lambda line: line.left < gutter < line.right):
        band = list(group)
        left = [line for line in band if line.left < gutter]
        right = [line for line in band if line.left >= gutter]
        if not crosses and _is_running_text(left) and _is_running_text(right):
            band = _by_columns(left, most - 1) + _by_columns(right, most - 1)
        ordered += band
    return ordered


def _is_running_text(lines: Page) -> bool:
    wraps = sum(
        above.text.count(" ") >= 2 and runs_on(above.text, below.text)
        for above, below in pairwise(lines)
    )
    return wraps > 0 and wraps >= 0.25 * (len(lines) - 1)


def _blocks(lines: Page) -> list[Page]:
    blocks = [lines[:1]]
    for above, line in pairwise(lines):
        if not (0 < line.y - above.y < 3.5 * line.size and line.overlaps(above)):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _ordered(blocks: list[Page]) -> Page:
    """A block waits for those above it, and for those to its left."""
    if 1 < len(blocks) <= _MOST_BLOCKS:
        boxes = [
            (min(s.left for s in b), max(s.right for s in b), b[0].y - 0.7 * b[0].size, b[-1].y)
            for b in blocks
        ]
        waiting = {
            n: {
                other
                for other, (other_left, other_right, other_top, other_foot) in enumerate(boxes)
                if (other_foot <= top and other_left < right and left < other_right)
                or (other_right <= left and other_top < foot and top < other_foot and other != n)
            }
            for n, (left, right, top, foot) in enumerate(boxes)
        }
        order: dict[int, None] = {}
        while waiting:
            ready = (n for n, others in waiting.items() if others <= order.keys())
            chosen = next(ready, next(iter(waiting)))
            order[chosen] = None
            del waiting[chosen]
        blocks = [blocks[n] for n in order]
    return [line for block in blocks for line in block]


def part_languages(pages: list[Page]) -> list[Page]:
    """Where each language has a column, return the left columns and then the right ones.

    A sentence then goes on in its own column of the next page.
    """
    halves: tuple[list[Page], list[Page]] = [], []
    for page in filter(None, pages):
        left, right = min(s.left for s in page), max(s.right for s in page)
        middle = left + 0.4 * (right - left)
        halves[0].append([line for line in page if line.left < middle])
        halves[1].append([line for line in page if line.left >= middle])
    counts = [sum(len(line.text) for page in half for line in page) for half in halves]
    if min(counts) <= 0.25 * sum(counts):
        return pages
    samples = (half[:: 1 + len(half) // 10] for half in halves)
    shares = [accented_share(" ".join(s.text for p in sample for s in p)) for sample in samples]
    if max(shares) < 0.35 or min(shares) > 0.15:
        return pages
    for page in pages:
        for line in page:
            line.is_cell = False
    return halves[0] + halves[1]
