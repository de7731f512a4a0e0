"""Takes apart the tables that plain text draws with lines, so that each cell is a paragraph."""

import re
from collections.abc import Iterator
from itertools import groupby

from mosesprep.books.layout.lines import APART, Line
from mosesprep.books.layout.wraps import WRAP

_EDGES = frozenset("|+│┃║┌├└┐┤┘╔╟╠╚╗╢╣╝╞╡")
_BORDER = re.compile(r"[|│┃║┌-╋╒-╬]|\+(?=[-=]{2})|(?<=[-=]{2})\+")
_RULE = re.compile(r"[-=:─━═]{2,}")
_FRAME_RULES = 3
"""Above the table, under its head, and below it."""


def with_cells_apart(lines: list[Line]) -> list[Line]:
    """Replace the lines of each table by its cells, row by row."""
    result: list[Line] = []
    after_table = False
    for framed, group in groupby(lines, _is_framed):
        run = list(group)
        rows = [_cells(line.text) for line in run] if framed else []
        rules = sum(any(map(_RULE.fullmatch, row)) for row in rows)
        if 0 < rules < len(rows):
            texts = _joined_cells(rows, ruled=rules > _FRAME_RULES)
            run = [Line(text, 0, len(text), APART) for text in texts]
            after_table = True
        elif after_table:
            run[0], after_table = run[0]._replace(space_before=APART), False
        result += run
    return result


def _is_framed(line: Line) -> bool:
    return line.text[0] in _EDGES and line.text[-1] in _EDGES


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in _BORDER.split(text)[1:-1]]


def _joined_cells(rows: list[list[str]], ruled: bool) -> Iterator[str]:
    """A cell goes on down to a rule. Without rules, text in the first column opens a row."""
    cells: list[list[str]] = []
    unfinished: list[list[str]] = []
    for row in rows:
        if len(row) != len(unfinished) or (not ruled and any(row[:1])):
            unfinished = [[] for _ in row]
            cells += unfinished
        for column, text in enumerate(row):
            if _RULE.fullmatch(text):
                unfinished[column] = []
                cells.append(unfinished[column])
            elif text:
                unfinished[column].append(text)
    return (WRAP.join(cell) for cell in cells if cell)
