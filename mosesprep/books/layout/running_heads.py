"""Finds page numbers and running heads, in PDF and in plain text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mosesprep.books.layout.lines import Line, ends_sentence, runs_on
from mosesprep.text.tokens.headings import find_heading

MOST_HEAD_ROWS = 4
_LONGEST_HEAD = 200
_LEAST_PAGES, _LEAST_PAGES_OF_SENTENCE = 3, 5
"""On which a head recurs. A short sentence such as `"Yes."` may open a few pages by chance."""
_LEAST_SHARE_OF_LARGE = 1 / 3
"""Of the pages. The titles of slides often recur, but few as often as this."""
_HEADS_IN_LEVEL = 0.4
"""Where this share of the rows at one height are heads, so are the others."""
_LEVEL_POINTS = 2.5
_SHORTEST_PART = 9
_COUNTING_SHARE, _CUTTING_SHARE = 0.6, 0.2

_FOLIO = r"\d{1,4}(?: ?(?:/|of|trên) ?\d{1,4})?"
MARKED_NUMBER = re.compile(
    rf"[-–—~] ?{_FOLIO} ?[-–—~]|\[?(?:page|pg\.?|trang) {_FOLIO}\]?", re.IGNORECASE
)
_PAGE_NUMBER = re.compile(rf"[\[(]?{_FOLIO}[\])]?|[ivx]{{1,6}}|(?i:{MARKED_NUMBER.pattern})")
_NUMBER = re.compile(r"\b\d{1,9}\b")


class Row(NamedTuple):
    """What stands at one height of a page."""

    parts: list[str]
    """Wide gaps part them."""
    height: float = 0
    """In points, and growing towards the page's middle; 0 in plain text."""
    is_large: bool = False
    is_set_off: bool = False
    """Whether extra space parts it from the next row inwards."""


def count_heads(edges: list[list[Row]]) -> list[int]:
    """Given each page's rows from one edge inwards, tell how many of them are heads."""
    counts = [0] * len(edges)
    for _ in range(MOST_HEAD_ROWS):
        outermost = {n: rows[counts[n]] for n, rows in enumerate(edges) if rows[counts[n] :]}
        text_rows = 0
        for level in _levels(outermost):
            heads = _heads(level, len(edges))
            # Heads lie outside the text of the other pages, where a table's repeated rows do not.
            heads = heads if len(heads) > text_rows else set()
            text_rows += len(level) - len(heads)
            for page in heads:
                counts[page] += 1
        if text_rows == len(outermost):
            break
    return counts


def _levels(rows: dict[int, Row]) -> Iterator[dict[int, Row]]:
    """Group the pages' rows by height, from the edge inwards."""
    pages = sorted(rows, key=lambda page: rows[page].height)
    steps = (after - before for before, after in pairwise(rows[page].height for page in pages))
    starts = [n for n, step in enumerate(steps, 1) if step > _LEVEL_POINTS]
    for start, end in pairwise([0, *starts, len(pages)]):
        yield {page: rows[page] for page in sorted(pages[start:end])}


def _heads(level: dict[int, Row], pages: int) -> set[int]:
    """Return the pages whose row is a number, or recurs."""
    texts = {page: " ".join(row.parts) for page, row in level.items()}
    alike = defaultdict(list)
    for page, row in level.items():
        if len(texts[page]) <= _LONGEST_HEAD:
            for key in _keys(row, page):
                alike[key].append(page)
    heads = {page for page, text in texts.items() if _PAGE_NUMBER.fullmatch(text)}
    for found in alike.values():
        if not level[found[0]].is_large or len(found) > _LEAST_SHARE_OF_LARGE * pages:
            heads.update(_recurring(found, level[found[0]], pages))
    if len(heads) >= max(_LEAST_PAGES, _HEADS_IN_LEVEL * len(level)):
        # The head of a short chapter does not recur.
        heads.update(page for page, row in level.items() if row.is_set_off and not row.is_large)
    return heads


def _keys(row: Row, page: int) -> set[tuple[str, int | None]]:
    """Rows are alike if a part is equal, or differs by a number that advances with the page."""
    keys: set[tuple[str, int | None]] = {(" ".join(row.parts), None)}
    for text in row.parts:
        if len(text) >= _SHORTEST_PART:
            keys.add((text, None))
        heading = find_heading(text)
        for number in _NUMBER.finditer(text, heading.end if heading else 0):
            keys.add((text[: number.start()] + text[number.end() :], int(number[0]) - page))
    return keys


def _recurring(found: list[int], row: Row, pages: int) -> Iterator[int]:
    """Of the pages that have a row, yield those where it runs on every page or every other."""
    runs = [found[:1]]
    for last, page in pairwise(found):
        if page - last > 2:
            runs.append([])
        runs[-1].append(page)
    needed = _LEAST_PAGES if pages >= 2 * _LEAST_PAGES else 2
    if ends_sentence(row.parts[-1]):
        needed = min(max(pages, _LEAST_PAGES), _LEAST_PAGES_OF_SENTENCE)
    # Where plain text has a chapter's heading as its head, the first is the real one.
    is_heading = not (row.height or row.parts[1:]) and find_heading(row.parts[0]) is not None
    for run in runs:
        if len(run) >= needed:
            yield from run[is_heading:]


def without_heads(lines: list[Line]) -> list[Line]:
    """Return the body of plain text. The first line after anything dropped opens a page."""
    dropped = {n for n, line in enumerate(lines) if MARKED_NUMBER.fullmatch(line.text)}
    starts = [n for n, line in enumerate(lines) if line.opens_page]
    if not starts:
        dropped.update(_counting_lines(lines))
        starts = sorted(dropped)
    pages = [range(*page) for page in pairwise([0, *starts, len(lines)]) if starts]
    for direction in 1, -1:
        edges = [[n for n in page[::direction] if n not in dropped] for page in pages]
        rows = [[Row(re.split(" {2,}", lines[n].text)) for n in e[:MOST_HEAD_ROWS]] for e in edges]
        for edge, count in zip(edges, count_heads(rows), strict=True):
            dropped.update(edge[:count])
    return [
        line._replace(opens_page=True) if n - 1 in dropped else line
        for n, line in enumerate(lines)
        if n not in dropped
    ]


def _counting_lines(lines: list[Line]) -> Iterator[int]:
    """Without form feeds, find lines that count upwards and, unlike chapters, cut sentences."""
    series = defaultdict(list)
    for index, line in enumerate(lines):
        number = len(line.text) <= _LONGEST_HEAD and _NUMBER.search(line.text)
        if number and not find_heading(line.text):
            series[*_NUMBER.sub("#", line.text, 1).split()].append((index, int(number[0])))
    for members in series.values():
        steps = sum(0 < b - a <= 2 and j - i > 2 for (i, a), (j, b) in pairwise(members))
        if steps >= max(1, _COUNTING_SHARE * len(members) - 1):
            cuts = sum(_cuts_sentence(lines, index) for index, _ in members)
            if cuts >= _CUTTING_SHARE * len(members):
                yield from (index for index, _ in members)


def _cuts_sentence(lines: list[Line], index: int) -> bool:
    """A running head may stand after the number."""
    following = lines[index + 1 : index + 3]
    return index > 0 and any(runs_on(lines[index - 1].text, line.text) for line in following)
