"""Finds by position what is printed around and across the text: heads, numbers and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import mean, median
from typing import NamedTuple

from mosesprep.books.layout.lines import ends_sentence, runs_on
from mosesprep.books.pdf.segments import Page, Segment, same_size
from mosesprep.text.tokens.headings import find_heading

_NUMBER = re.compile(r"\d+|\b[ivxl]{1,6}\b")
_FOLIO = re.compile(r"[0-9]{1,4}")
_MARGIN_NUMBER = re.compile(r"\[?\d{1,4}[a-e]?\]?|[a-e]")
_MOST_HEAD_ROWS = 6
_LARGEST_HEAD = 1.25
"""In the size of the text: a larger row is likelier a title."""
_NEARBY_PAGES = 4
_LEAST_COUNTED_LINES = 4
_PROSE_CHARACTERS = 25


class _Row(NamedTuple):
    """The outermost row of a page, at its top or its foot."""

    page: int
    depth: float
    """Grows towards the page's middle."""
    segments: list[Segment]
    text: str
    size: float
    set_off: bool
    is_prose: bool


def watermarks(pages: list[Page], body: float) -> set[Segment]:
    """Find level text that lies over other text: large, or at one place on half of the pages."""
    places = defaultdict(list)
    found: set[Segment] = set()
    for page in pages:
        for segment in page:
            if len(segment.text) > 2:
                places[segment.text, round(segment.left), round(segment.y)].append((segment, page))
        large = [s for s in page if s.size > 2 * body and len(s.text) > 2]
        found.update(s for s in large[:50] if _covers_text(s, page, body))
    for copies in places.values():
        if len(copies) >= max(2, len(pages) / 2):
            sample = copies[:: 1 + len(copies) // 10]
            if any(_covers_text(*copy, body) and _stands_out(*copy) for copy in sample):
                found.update(segment for segment, _ in copies)
    return found


def _covers_text(mark: Segment, page: Page, body: float) -> bool:
    return any(
        -0.6 * other.size < mark.y - other.y < 0.6 * mark.size
        and min(mark.right, other.right) - max(mark.left, other.left) > 2 * body
        and other.size < 2 * body
        and other.text != mark.text
        for other in page
    )


def _stands_out(mark: Segment, page: Page) -> bool:
    """Of two lines that cross, the one of the body has a neighbour that starts where it does."""
    return not any(
        abs(other.left - mark.left) < 1 and 0 < abs(other.y - mark.y) < 2.5 * mark.size
        for other in page
        if other.size == mark.size and other.text != mark.text
    )


def margin_numbers(pages: list[Page]) -> set[Segment]:
    """Find the numbers of lines or of another edition's pages, beside the text or in a gutter."""
    found: set[Segment] = set()
    for page in pages:
        numbers = [s for s in page if len(s.text) < 8 and _MARGIN_NUMBER.fullmatch(s.text)]
        if not numbers:
            continue
        if prose := [s for s in page if len(s.text) >= _PROSE_CHARACTERS]:
            left, right = min(s.left for s in prose), max(s.right for s in prose)
            largest = 1.1 * max(s.size for s in prose)
            found.update(
                s for s in numbers if (s.right < left or s.left > right) and s.size < largest
            )
        found.update(_counting([s for s in numbers if s.text.isdecimal()]))
    return found


def _counting(numbers: list[Segment]) -> Iterator[Segment]:
    """Yield the numbers that stand under each other and go up by one step."""
    stacks: list[list[Segment]] = []
    for number in sorted(numbers, key=lambda s: s.left):
        if not stacks or not stacks[-1][-1].overlaps(number):
            stacks.append([])
        stacks[-1].append(number)
    for stack in stacks:
        values = [int(s.text) for s in sorted(stack, key=lambda s: s.y)]
        steps = Counter(second - first for first, second in pairwise(values))
        if max(steps[1], steps[5], steps[10]) >= max(_LEAST_COUNTED_LINES - 1, 0.7 * len(stack)):
            yield from stack


def running_heads(pages: list[Page], body: float, leading: float) -> set[Segment]:
    """Peel rows off the top and the foot for as long as the rows at some height look like heads."""
    found: set[Segment] = set()
    for direction in 1, -1:
        # The outermost segment is the last.
        stacks = [sorted(page, key=lambda s: -direction * s.y) for page in pages]
        for _ in range(_MOST_HEAD_ROWS):
            rows = [_outer_row(n, s, direction, leading) for n, s in enumerate(stacks) if s]
            if not (heads := list(_outer_heads(rows, body))):
                break
            for row in heads:
                found.update(row.segments)
                del stacks[row.page][-len(row.segments) :]
    return found


def _outer_row(page: int, stack: list[Segment], direction: int, leading: float) -> _Row:
    outer, count = stack[-1], 1
    while count < len(stack) and abs(stack[-1 - count].y - outer.y) < 0.4 * outer.size:
        count += 1
    segments = sorted(stack[-count:], key=lambda s: s.left)
    text = " ".join(segment.text for segment in segments)
    set_off, is_prose = True, ends_sentence(text)
    if count < len(stack):
        inner = stack[-1 - count]
        set_off = abs(inner.y - outer.y) > 1.3 * leading
        above, below = (text, inner.text)[::direction]
        is_prose |= not set_off and len(above) >= _PROSE_CHARACTERS and runs_on(above, below)
    size = max(segments, key=lambda s: len(s.text)).size
    return _Row(page, direction * outer.y, segments, text, size, set_off, is_prose)


def _outer_heads(rows: list[_Row], body: float) -> Iterator[_Row]:
    """Heads lie outside the text of the other pages, where a table's repeated rows do not."""
    text_rows = 0
    for level in _levels(rows):
        heads = _heads(level, len(rows), body)
        if len(heads) <= text_rows:
            heads = []
        text_rows += len(level) - len(heads)
        yield from heads


def _levels(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Group the rows by height. Those further in than most, as chapters' titles are, are left."""
    rows = sorted(rows, key=lambda row: row.depth)
    start = 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or rows[end].depth - rows[end - 1].depth > 2.5:
            if start <= 0.6 * len(rows):
                yield sorted(rows[start:end])
            start = end


def _heads(level: list[_Row], pages: int, body: float) -> list[_Row]:
    """Return those of the rows at one height that are running heads."""
    if len(level) < (2 if pages < 6 else 3):
        return []
    texts = {row.text for row in level}
    if len(texts) == len(level) and all(_is_title(text) for text in texts):
        return []
    size, repeats = median(row.size for row in level), _repeats(level, body)
    if size > _LARGEST_HEAD * body:  # The titles of slides often repeat, but few as often as this.
        counts = Counter(_NUMBER.sub("#", row.text) for row in level)
        return [row for row in level if counts[_NUMBER.sub("#", row.text)] > max(1, pages / 3)]
    set_off = mean(row.set_off for row in level) >= 0.8
    prose = mean(row.is_prose for row in level)
    common = len(level) >= pages / 3
    if mean(repeats) >= 0.6:
        is_head = prose < 0.3 or (not same_size(size, body)) or (set_off and len(level) > 2)
        is_head &= set_off or common or size < body
    else:
        # Heads that name the section may differ on every page, but no title is this small.
        is_head = set_off and prose < 0.2 and size < body and common and len(level) > 2
    return [
        row
        for row, repeated in zip(level, repeats, strict=True)
        if is_head and (repeated or (row.set_off and not row.is_prose and row.size < 1.2 * size))
    ]


def _is_title(text: str) -> bool:
    """`Chapter 2` and `Chapter 3` differ only by a number, as the heads of two pages do."""
    heading = find_heading(text)
    return heading is not None and not any(map(str.isdigit, text[heading.end :]))


def _keys(row: _Row, body: float) -> set[str | int]:
    """Heads are alike but for numbers, or share a part or a number that advances with the page."""
    keys: set[str | int] = {_NUMBER.sub("#", row.text)}
    if row.size < 1.15 * body:
        keys.update(s.text for s in row.segments if len(s.text) > 8)
        words = row.text.split()
        folios = () if row.is_prose else filter(_FOLIO.fullmatch, (words[0], words[-1]))
        keys.update(int(folio) - row.page for folio in folios)
    return keys


def _repeats(level: list[_Row], body: float) -> list[bool]:
    """Tell for each row whether a nearby page has one like it."""
    keys = [_keys(row, body) for row in level]
    return [
        any(
            not keys[n].isdisjoint(keys[other])
            for other in range(max(0, n - _NEARBY_PAGES), min(len(level), n + _NEARBY_PAGES + 1))
            if other != n
        )
        for n in range(len(level))
    ]
