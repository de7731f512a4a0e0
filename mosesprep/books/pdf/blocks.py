"""Groups a PDF's lines in blocks, moves figures out of sentences, and measures for `reflow`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median

from mosesprep.books.layout.lines import APART, Line, ends_sentence, runs_on
from mosesprep.books.pdf.segments import Page, Segment, continues, same_size

_CAPTION = re.compile(
    r"(?i:Figure|Fig\.|Table|Plate|Algorithm|Listing|Hình|Bảng|Ảnh|Biểu đồ|Sơ đồ) ?"
    r"[A-Z]?[\dIVX]+(?:[.-]\d+)*+(?:[.:]|$| [A-ZĐ–—-])"
)
_PROSE_WORD = re.compile(r"[\"'“‘(]*[^\W\d_]+(?:['’-][^\W\d_]+)*[.,;:!?\"'”’)]*")
_MOST_FLOAT_BLOCKS = 300
_MOST_MARGINS = 20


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
    drops = sorted(
        line.y - above.y
        for page in pages[:: 1 + len(pages) // 40]
        for above, line in pairwise(page)
        if same_size(line.size, body) and continues(above, line)
    )
    return drops[len(drops) // 3] if drops else 1.4 * body


def page_blocks(pages: list[Page], body: float, leading: float) -> Iterator[Block]:
    """Yield the blocks of pages that are in reading order."""
    last = None
    feet = sorted(page[-1].y for page in pages if page)
    for page in pages:
        blocks: list[Block] = []
        for line in page:
            new_column = not blocks or (last is not None and line.y < last.y - 3 * body)
            space = _space(last, line, body, leading, new_column) if last else 0
            if last and not blocks and last.y < feet[len(feet) // 2] - 10 * leading:
                # The last page was not full, as at the end of a chapter.
                space = space or APART * (not runs_on(last.text, line.text))
            if space or new_column:
                blocks.append(Block([], space, new_column))
            blocks[-1].lines.append(line)
            last = line
        _set_margins(blocks, page)
        yield from blocks


def _space(above: Segment, line: Segment, body: float, leading: float, new_column: bool) -> int:
    larger = max(above.size, line.size)
    if (ratio := larger / min(above.size, line.size)) > 1.15:
        close = ratio < 1.5 and line.y - above.y < 1.5 * larger
        if not (close and runs_on(above.text, line.text)):
            return APART
    if new_column:
        return 0
    drop = line.y - above.y
    if drop < 0.5 * larger or (line.is_cell and not line.overlaps(above)):
        return APART
    if line.is_cell and above.is_cell and not runs_on(above.text, line.text):
        return APART
    scale = larger / body if larger > 1.15 * body else 1
    if drop > (1.1 * leading + 0.3) * scale:
        return APART if above.monospaced != line.monospaced and drop > 1.5 * leading else 1
    return 0


def _set_margins(blocks: list[Block], page: Page) -> None:
    """A block's margin is that of the wrapped lines of its column, or else the page's."""
    wrapped = [line for above, line in pairwise(page) if continues(above, line)] or page
    widest = {round(line.left): line for line in sorted(wrapped, key=lambda line: line.right)}
    edges = Counter(round(line.left) for line in wrapped).most_common(_MOST_MARGINS)
    columns = [widest[edge] for edge, count in edges if count >= min(3, edges[0][1])]
    for block in blocks:
        lines = [*block.lines, *filter(block.lines[0].overlaps, columns)]
        block.margin = min(line.left for line in lines)


def _is_listing(block: Block) -> bool:
    """Tell code from a letter that is set as if typewritten, and from a sentence's last word."""
    if sum(len(s.text) * (1 if s.monospaced else -3) for s in block.lines) <= 0:
        return False
    words = " ".join(line.text for line in block.lines).split()
    if not any(word.rstrip("\"'”’)").endswith((".", "?", "!", ",")) for word in words):
        return True
    prose = sum(bool(_PROSE_WORD.fullmatch(word)) for word in words)
    return len(words) > 1 and prose < 0.9 * len(words)


def _set_listings_apart(blocks: list[Block]) -> None:
    """Keep code out of the sentences around it, unless the whole document is typewritten."""
    if fmean([line.monospaced for block in blocks for line in block.lines]) <= 0.6:
        listings = list(map(_is_listing, blocks))
        for block, pair in zip(blocks[1:], pairwise(listings), strict=True):
            if any(pair):
                block.space_before = APART


def measured_lines(blocks: list[Block], body: float) -> list[Line]:
    """Return the lines with their places in a column, as if all columns were equally wide."""
    placed = [(line, block) for block in blocks for line in block.lines]
    if not placed:
        return []
    sample = placed[:: 1 + len(placed) // 2000]
    character = max(0.1, median((s.right - s.left) / len(s.text) for s, _ in sample))
    column = sorted(s.right - block.margin for s, block in sample)[int(0.85 * len(sample))]
    lines = []
    blocks = list(_defer_floats(blocks, body, column))
    _set_listings_apart(blocks)
    for block in blocks:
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
    usual = block.margin, block.margin + column
    right = max(line.right for line in block.lines)
    if len(block.lines) == 1 or abs(right - usual[1]) < 0.02 * column:
        return usual
    wrapped = [above for above, line in pairwise(block.lines) if continues(above, line)]
    if not wrapped:
        return usual
    right = sorted(line.right for line in wrapped)[int(0.8 * len(wrapped))]
    justified = sum(abs(line.right - right) < 1 for line in block.lines) > len(block.lines) / 2
    if justified or abs(right - usual[1]) > 0.15 * column:
        return min(line.left for line in block.lines), right
    return usual


def _defer_floats(blocks: list[Block], body: float, column: float) -> Iterator[Block]:
    """Let a paragraph finish before the figures, tables and captions that interrupt it."""
    floats: list[Block] = []
    n = 0
    while n < len(blocks):
        block = blocks[n]
        yield block
        n += 1
        last = block.lines[-1]
        full = last.right - block.margin > 0.8 * column
        cut = full and not ends_sentence(last.text) and _has_body_type(block, body)
        if cut and (rest := _continuation(blocks, n, body, column)):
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


def _continuation(blocks: list[Block], start: int, body: float, column: float) -> int | None:
    """Find the rest of a sentence, if only floats or a column's end stand before it."""
    has_break = has_caption = False
    for n in range(start, min(len(blocks), start + _MOST_FLOAT_BLOCKS)):
        block, first = blocks[n], blocks[n].lines[0]
        has_break |= block.opens_column
        if _is_body(block, body, column):
            above = blocks[n - 1]
            if n > start and _has_body_type(above, body) and continues(above.lines[-1], first):
                return None  # It ends another sentence, whose lines are widely spaced.
            lower, flush = first.text[0].islower(), first.left - block.margin < 0.5 * body
            after_heading = above.lines[-1].size > 1.05 * body
            goes_on = lower or (has_caption and flush and not after_heading)
            return n if goes_on and (has_break or has_caption) else None
        has_caption |= bool(_CAPTION.match(first.text))
    return None


def _has_body_type(block: Block, body: float) -> bool:
    first = block.lines[0]
    return same_size(first.size, body) and not (first.is_cell or _CAPTION.match(first.text))


def _is_body(block: Block, body: float, column: float) -> bool:
    first = block.lines[0]
    if not _has_body_type(block, body):
        return False
    full = first.right - block.margin > 0.92 * column
    if full and (len(block.lines) > 1 or first.text[0].islower()):
        return True
    flush = first.left - block.margin < 0.5 * body
    wraps = any(a.text.count(" ") > 3 and continues(a, b) for a, b in pairwise(block.lines))
    return wraps or (flush and ends_sentence(first.text.rstrip(":")))
