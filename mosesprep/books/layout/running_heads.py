"""Drops page numbers and running heads."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from mosesprep.books.layout.lines import Line, ends_sentence, runs_on
from mosesprep.text.tokens.headings import find_heading

_FOLIO = r"\d{1,4}(?: ?(?:/|of|trên) ?\d{1,4})?"
_MARKED_NUMBER = re.compile(
    rf"[-–—~] ?{_FOLIO} ?[-–—~]|\[?(?:page|pg\.?|trang) {_FOLIO}\]?", re.IGNORECASE
)
_BARE_NUMBER = re.compile(rf"[\[(]?{_FOLIO}[\])]?|[ivx]{{1,6}}")
_NUMBER = re.compile(r"\d{1,9}")
_LONE_NUMBER = re.compile(r"\b\d{1,9}\b")
_HEAD_CHARACTERS, _HEAD_WORDS = 200, 16
_EDGE_LINES = 2


def drop_running_heads(lines: list[Line], only_numbers: bool) -> list[Line]:
    """Return the lines of the body. The first line after anything dropped opens a page."""
    short = {
        index: " ".join(words)
        for index, line in enumerate(lines)
        if len(line.text) <= _HEAD_CHARACTERS and len(words := line.text.split()) <= _HEAD_WORDS
    }
    dropped = {index for index, text in short.items() if _MARKED_NUMBER.fullmatch(text)}
    starts = [index for index, line in enumerate(lines) if line.opens_page]
    if not starts:
        dropped.update(_counting_lines(lines, short))
        starts = sorted(dropped)
    if starts:
        pages = [range(*page) for page in pairwise([0, *starts, len(lines)]) if page[0] < page[1]]
        if only_numbers:
            short = {index: text for index, text in short.items() if _BARE_NUMBER.fullmatch(text)}
        dropped.update(_edge_heads(pages, short, dropped))
    return [
        line._replace(opens_page=True) if index - 1 in dropped else line
        for index, line in enumerate(lines)
        if index not in dropped
    ]


def _counting_lines(lines: list[Line], short: dict[int, str]) -> Iterator[int]:
    """Without form feeds, find lines that count upwards and, unlike chapters, cut sentences."""
    series = defaultdict(list)
    for index, text in short.items():
        if (number := _LONE_NUMBER.search(text)) and not find_heading(text):
            series[_LONE_NUMBER.sub("#", text, 1)].append((index, int(number[0])))
    for members in series.values():
        steps = sum(0 < b - a <= 2 and j - i > 2 for (i, a), (j, b) in pairwise(members))
        if steps >= max(1, 0.6 * len(members) - 1):
            cuts = sum(_cuts_sentence(lines, index) for index, _ in members)
            if cuts >= 0.2 * len(members):
                yield from (index for index, _ in members)


def _cuts_sentence(lines: list[Line], index: int) -> bool:
    """A running head may stand before or after."""
    return any(
        before >= 0 and after < len(lines) and runs_on(lines[before].text, lines[after].text)
        for before, after in ((index - 1, index + 1), (index - 1, index + 2))
    )


def _edge_heads(pages: list[range], short: dict[int, str], known: set[int]) -> set[int]:
    """Find the numbers, and the lines that recur, at the top and the foot of pages."""
    edges = []
    for page in pages:
        body = [index for index in page if index not in known]
        edges.append((body[: _EDGE_LINES + 1], body[: -_EDGE_LINES - 2 : -1]))
    places = defaultdict(list)
    for number, page_edges in enumerate(edges):
        for side, edge in enumerate(page_edges):
            for index in filter(short.__contains__, edge):
                for key in _keys(short[index], number):
                    places[side, key].append((number, index))
    recurring: set[int] = set()
    for found in places.values():
        recurring.update(_recurring(found, short[found[0][1]], len(pages)))

    heads = set()
    for edge in (edge for page_edges in edges for edge in page_edges):
        for index in edge:
            if index not in recurring and not _BARE_NUMBER.fullmatch(short.get(index, "")):
                break
            heads.add(index)
    return heads


def _keys(text: str, page: int) -> set[tuple[str, int | None]]:
    """Lines are alike if they are equal, or differ by a number that advances with the page."""
    heading = find_heading(text)
    numbers = _NUMBER.finditer(text, heading.end if heading else 0)
    return {(text, None)} | {
        (text[: number.start()] + text[number.end() :], int(number[0]) - page) for number in numbers
    }


def _recurring(found: list[tuple[int, int]], text: str, pages: int) -> Iterator[int]:
    """Of a line's pages and indexes, yield the indexes where it runs from page to nearby page."""
    runs = [[found[0]]]
    for (last_page, _), place in pairwise(found):
        if place[0] - last_page > 2:
            runs.append([])
        runs[-1].append(place)
    for run in runs:
        # A short sentence such as `"Yes."` may open two pages by chance.
        needed = min(max(pages, 3), 5) if ends_sentence(text) else 2 if pages < 6 else 3
        if len({page for page, _ in run}) >= needed:
            # Where a chapter's heading runs on as the head, its first appearance is the real one.
            yield from (index for _, index in run[bool(find_heading(text)) :])
