"""Groups a PDF's lines in blocks, moves figures out of sentences, and measures for `reflow`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from mosesprep.books.layout.lines import APART, Line, ends_sentence, quantile, runs_on
from mosesprep.books.pdf.segments import Page, Segment, continues, same_size, starts_column

_CAPTION = re.compile(
    r"(?i:Figure|Fig\.|Table|Plate|Algorithm|Listing|Hình|Bảng|Ảnh|Biểu đồ|Sơ đồ) ?"
    r"[A-Z]?[\dIVX]+(?:[.-]\d+)*+(?:[.:]|$| [A-ZĐ–—-])"
)
# In ems:
_USUAL_LEADING = 1.4
_OTHER_SIZE, _FAR_OTHER_SIZE = 1.15, 1.5
_LEAST_DROP, _CLOSE_DROP = 0.5, 1.5
_FLUSH = 0.5
# As shares of the column:
_FULL_LINE = 0.8
_SAME_WIDTH = 0.02
# As shares of the lines:
_WITHIN_LEADING, _WITHIN_COLUMN = 1 / 3, 0.85
_EXTRA_SPACE, _ROUNDING_POINTS = 1.1, 0.3
"""A greater drop than this many leadings, and these points, is space between blocks."""
_MOST_MARGINS = 20
_LEAST_PROSE_WORDS = 5
_MOST_FLOAT_BLOCKS = 300
_SAMPLE_PAGES, _SAMPLE_LINES = 40, 2000


@dataclass
class Block:
    """Lines of one size that follow each other with no extra space."""

    lines: Page
    space_before: int
    opens_column: bool
    margin: float = 0
    """The left edge of its column."""


def usual_leading(pages: list[Page], body: float) -> float:
    """Lines inside sentences show it; in dialogue, most lines would not."""
    drops = [
        line.y - above.y
        for page in pages[:: 1 + len(pages) // _SAMPLE_PAGES]
        for above, line in pairwise(page)
        if same_size(line.size, body) and continues(above, line)
    ]
    return quantile(drops, _WITHIN_LEADING) if drops else _USUAL_LEADING * body


def page_blocks(pages: list[Page], body: float, leading: float) -> Iterator[Block]:
    """Yield the blocks of pages that are in reading order."""
    last = None
    for page in pages:
        blocks: list[Block] = []
        for line in page:
            new_column = not blocks or (last is not None and starts_column(last, line, body))
            space = _space(last, line, body, leading, new_column) if last else 0
            if space or new_column:
                blocks.append(Block([], space, new_column))
            blocks[-1].lines.append(line)
            last = line
        _set_margins(blocks, page)
        yield from blocks


def _space(above: Segment, line: Segment, body: float, leading: float, new_column: bool) -> int:
    larger, drop = max(above.size, line.size), line.y - above.y
    if (ratio := larger / min(above.size, line.size)) > _OTHER_SIZE:
        close = ratio < _FAR_OTHER_SIZE and drop < _CLOSE_DROP * larger
        if not (close and runs_on(above.text, line.text)):
            return APART
    if new_column:
        return 0
    if drop < _LEAST_DROP * larger or (line.is_cell and not line.overlaps(above)):
        return APART
    scale = larger / body if larger > _OTHER_SIZE * body else 1
    if drop > (_EXTRA_SPACE * leading + _ROUNDING_POINTS) * scale:
        # A listing is no part of the sentences around it.
        return APART if above.monospaced or line.monospaced else 1
    return 0


def _set_margins(blocks: list[Block], page: Page) -> None:
    """A block's margin is that of the wrapped lines of its column, or else the page's."""
    wrapped = [line for above, line in pairwise(page) if continues(above, line)] or page
    widest = {round(line.left): line for line in sorted(wrapped, key=lambda line: line.right)}
    edges = Counter(round(line.left) for line in wrapped).most_common(_MOST_MARGINS)
    columns = [widest[edge] for edge, _ in edges]
    for block in blocks:
        lines = [*block.lines, *filter(block.lines[0].overlaps, columns)]
        block.margin = min(line.left for line in lines)


def measured_lines(blocks: list[Block], body: float) -> list[Line]:
    """Return the lines with their places in a column, as if all columns were equally wide."""
    placed = [(line, block) for block in blocks for line in block.lines]
    if not placed:
        return []
    sample = placed[:: 1 + len(placed) // _SAMPLE_LINES]
    character = median((s.right - s.left) / len(s.text) for s, _ in sample) or 1
    column = quantile([s.right - block.margin for s, block in sample], _WITHIN_COLUMN)
    lines = []
    for block in _defer_floats(blocks, body, column):
        margin, edge = _own_edges(block, column)
        space, opens = block.space_before, block.opens_column and not block.space_before
        for line in block.lines:
            left, right = line.left - margin, column + line.right - edge
            *term, text = line.text.split(" ", line.term_words)
            if term:
                lines.append(Line(" ".join(term), 0, 0, APART))
                space, opens = APART, False
            lines.append(Line(text, left / character, right / character, space, opens))
            space, opens = 0, False
    return lines


def _own_edges(block: Block, column: float) -> tuple[float, float]:
    """A box, a quotation, a cell or an abstract is not as wide as the column."""
    edge = block.margin + column
    wrapped = [above.right for above, line in pairwise(block.lines) if continues(above, line)]
    if wrapped and abs(max(line.right for line in block.lines) - edge) >= _SAME_WIDTH * column:
        return min(line.left for line in block.lines), quantile(wrapped, _WITHIN_COLUMN)
    return block.margin, edge


def _defer_floats(blocks: list[Block], body: float, column: float) -> Iterator[Block]:
    """Let a paragraph finish before the figures, tables and captions that interrupt it."""
    floats: list[Block] = []
    n = 0
    while n < len(blocks):
        block = blocks[n]
        yield block
        n += 1
        last = block.lines[-1]
        full = last.right - block.margin > _FULL_LINE * column
        cut = full and not ends_sentence(last.text) and _has_body_type(block, body)
        if cut and (rest := _continuation(blocks, n, body)):
            floats += blocks[n:rest]
            n = rest
            blocks[n].space_before, blocks[n].opens_column = 0, True
        elif floats:
            for moved in floats:
                moved.space_before = moved.space_before or APART
            if n < len(blocks):
                blocks[n].space_before = APART
            yield from floats
            floats = []


def _continuation(blocks: list[Block], start: int, body: float) -> int | None:
    """Find the rest of a sentence, if only floats or a column's end stand before it."""
    interrupted = False
    for n, block in enumerate(blocks[start : start + _MOST_FLOAT_BLOCKS], start):
        interrupted |= block.opens_column or bool(_CAPTION.match(block.lines[0].text))
        if _has_body_type(block, body) and _is_prose(block, body):
            first, above = block.lines[0], blocks[n - 1]
            # It may end another sentence, whose lines are widely spaced.
            taken = n > start and _has_body_type(above, body) and continues(above.lines[-1], first)
            return n if interrupted and first.text[0].islower() and not taken else None
    return None


def _has_body_type(block: Block, body: float) -> bool:
    first = block.lines[0]
    return same_size(first.size, body) and not (first.is_cell or _CAPTION.match(first.text))


def _is_prose(block: Block, body: float) -> bool:
    first = block.lines[0]
    flush = first.left - block.margin < _FLUSH * body
    return (flush and ends_sentence(first.text.rstrip(":"))) or any(
        len(above.text.split()) >= _LEAST_PROSE_WORDS and continues(above, line)
        for above, line in pairwise(block.lines)
    )
