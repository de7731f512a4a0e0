"""Finds by position what is printed around and across the text: heads, numbers and watermarks."""

import re
from collections import Counter
from itertools import pairwise

from mosesprep.books.layout.running_heads import MARKED_NUMBER, MOST_HEAD_ROWS, Row, count_heads
from mosesprep.books.pdf.segments import ROW_SPREAD, Page, Segment

_MARGIN_NUMBER = re.compile(r"\[?\d{1,4}[a-e]?\]?|[a-e]")
_PROSE_CHARACTERS = 25
# In the size of the text:
_LARGEST_HEAD, _LARGEST_MARGIN_NUMBER = 1.25, 1.1
_LARGE_WATERMARK = 2
_LEAST_COVER = 2
_NEXT_LINE = 2.5
_SET_OFF = 1.3
"""In leadings."""
_MOST_WATERMARKS = 50
"""On a page."""


def watermarks(pages: list[Page], body: float) -> set[Segment]:
    """Find level text that lies over other text: large, or at one place on half of the pages."""
    copies = Counter(_place(segment) for page in pages for segment in page)
    found: set[Segment] = set()
    for page in pages:
        marks = [
            segment
            for segment in page
            if segment.size > _LARGE_WATERMARK * body
            or (copies[_place(segment)] >= max(2, len(pages) / 2) and _stands_out(segment, page))
        ]
        found.update(mark for mark in marks[:_MOST_WATERMARKS] if _covers_text(mark, page, body))
    places = set(map(_place, found))
    return {segment for page in pages for segment in page if places and _place(segment) in places}


def _place(segment: Segment) -> tuple[str, int, int]:
    return segment.text, round(segment.left), round(segment.y)


def _covers_text(mark: Segment, page: Page, body: float) -> bool:
    return len(mark.text) > 2 and any(
        min(mark.right, other.right) - max(mark.left, other.left) > _LEAST_COVER * body
        and -ROW_SPREAD * other.size < mark.y - other.y < ROW_SPREAD * mark.size
        and other.size < _LARGE_WATERMARK * body
        and other.text != mark.text
        for other in page
    )


def _stands_out(mark: Segment, page: Page) -> bool:
    """Of two lines that cross, the one of the body has a neighbour that starts where it does."""
    return not any(
        abs(other.left - mark.left) < 1 and 0 < abs(other.y - mark.y) < _NEXT_LINE * mark.size
        for other in page
        if other.size == mark.size and other.text != mark.text
    )


def margin_numbers(pages: list[Page]) -> set[Segment]:
    """Find the numbers of lines, or of another edition's pages, beside the text."""
    found: set[Segment] = set()
    for page in pages:
        if prose := [s for s in page if len(s.text) >= _PROSE_CHARACTERS]:
            left, right = min(s.left for s in prose), max(s.right for s in prose)
            largest = _LARGEST_MARGIN_NUMBER * max(s.size for s in prose)
            beside = (s for s in page if (s.right < left or s.left > right) and s.size < largest)
            found.update(s for s in beside if _MARGIN_NUMBER.fullmatch(s.text))
    return found


def running_heads(pages: list[Page], body: float, leading: float) -> set[Segment]:
    """Find the heads and numbers at the top and the foot of the pages."""

    def described(row: Page, inner: Page, direction: int) -> Row:
        parts = [segment.text for segment in sorted(row, key=lambda s: s.left)]
        is_large = max(row, key=lambda s: len(s.text)).size > _LARGEST_HEAD * body
        is_set_off = not inner or abs(inner[0].y - row[0].y) > _SET_OFF * leading
        return Row(parts, direction * row[0].y, is_large, is_set_off)

    # A sheet of slides has several numbers.
    found = {s for page in pages for s in page if MARKED_NUMBER.fullmatch(s.text)}
    for direction in 1, -1:
        edges = [_outer_rows(page, direction) for page in pages]
        counts = count_heads(
            [[described(*pair, direction) for pair in pairwise([*rows, []])] for rows in edges]
        )
        for rows, count in zip(edges, counts, strict=True):
            found.update(*rows[:count])
    return found


def _outer_rows(page: Page, direction: int) -> list[Page]:
    rows: list[Page] = []
    for segment in sorted(page, key=lambda s: direction * s.y):
        if not rows or not segment.shares_row(rows[-1][0]):
            if len(rows) > MOST_HEAD_ROWS:
                break
            rows.append([])
        rows[-1].append(segment)
    return rows
