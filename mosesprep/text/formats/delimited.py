"""The rows of a TSV or CSV file.

With tabs, quotation marks are a spreadsheet's if they are mostly doubled, hold a line break, or
stand around every cell that needs them. Otherwise they are the sentence's own.
"""

import csv
import logging
import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from statistics import mode

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import PathLike, unpacked_name
from mosesprep.text.files.encodings import LEGACY_ENCODINGS, encoding_name
from mosesprep.text.lines import BLOCK_BYTES, MAX_LINE_BYTES, read_lines, read_raw_blocks

Row = tuple[int, list[str]]
"""A line number, and the cells."""

_SAMPLE_LINES = 1000
_ROWS_BEYOND_CHANCE = 10
_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(f'"?sep=([{_DELIMITERS}])"?\\s*', re.IGNORECASE)
_INSIDE = '(?:[^"]|"")*+'
_QUOTED = re.compile(f'"{_INSIDE}"')
_QUOTED_CELL = re.compile(f"(?<![^\n{_DELIMITERS}]){_QUOTED.pattern}(?![^\n{_DELIMITERS}])")
_PART_OF_QUOTED = re.compile(f'"{_INSIDE}|{_INSIDE}"?')

# A corpus is read several times, and its doubts are said once.
warn_once = cache(logging.getLogger(__name__).warning)


def read_rows(path: PathLike, encoding: str | None = None) -> Iterator[Row]:
    """Yield the rows that are not blank. A legacy encoding is left for each column to convert."""
    lines = partial(_lines, path, encoding)
    start = list(islice(lines(), _SAMPLE_LINES))
    hint = _EXCEL_HINT.fullmatch(start[0]) if start else None
    delimiter = hint[1] if hint else _delimiter(start, unpacked_name(path).suffix.lower() == ".csv")
    if delimiter != "\t" or _has_quoting(str(path), start, lines()):
        rows = _unquoted(str(path), lines(), delimiter)
    else:
        rows = enumerate((line.split("\t") for line in lines()), 1)
    return (row for row in islice(rows, bool(hint), None) if any(map(str.strip, row[1])))


def _lines(path: PathLike, encoding: str | None) -> Iterator[str]:
    """Excel for the Mac has ended rows with CR."""
    if encoding and encoding_name(encoding) in LEGACY_ENCODINGS:
        for block in read_raw_blocks(path, "utf-8", BLOCK_BYTES, cr_ends=True):
            text = block.content.decode(errors="surrogateescape").replace("\r\n", "\n")
            yield from text.split("\n")[:-1]
    else:
        yield from read_lines(path, encoding, cr_ends=True)


def _delimiter(start: list[str], is_csv: bool) -> str:
    """Find the mark that most rows have outside quotes. In a sentence, a space follows it."""
    if not is_csv and any("\t" in line for line in start):
        return "\t"
    rows = _QUOTED_CELL.sub('""', "\n".join(start)).split("\n")

    def rows_parted_by(mark: str) -> tuple[bool, int]:
        having = sum(mark in row for row in rows)
        tight = sum(mark in row.replace(f"{mark} ", "") for row in rows)
        return 2 * tight > len(list(filter(None, rows))), having

    # Of equals the first wins, so that a semicolon does beside decimal commas.
    best = max(_DELIMITERS, key=rows_parted_by)
    return best if is_csv or rows_parted_by(best)[0] else "\t"


def _unquoted(name: str, lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    ended = (line.replace("\r", " ") + "\n" for line in lines)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and any(_holds_rows(cell) for cell in cells):
                raise csv.Error
            yield number, [cell.replace("\n", " ").replace("\t", " ") for cell in cells]
            number = reader.line_num + 1
    except csv.Error:
        raise MosesprepError(
            f"{name}, line {number}: a quoted cell does not end where it should; in this file, a "
            'cell with quotation marks must be written as "He said ""no""."'
        ) from None


def _holds_rows(cell: str) -> bool:
    return "\n" in cell and re.search(r"\S\t\S", cell) is not None


def _has_quoting(name: str, start: list[str], lines: Iterable[str]) -> bool:
    """Tell whether a TSV file proves that a program quoted its cells; if not, marks are text."""
    marked = list(islice((line for line in lines if '"' in line), _SAMPLE_LINES))
    tabs = mode([line.count("\t") for line in start if "\t" in line] or [0])
    votes = [_vote(cell, line.count("\t") == tabs) for line in marked for cell in line.split("\t")]
    if any(votes) or not marked:
        return sum(votes) > 0

    # Marks only enclose whole cells. Programs quote all text, or the cells that CSV would need to.
    bare = _QUOTED.sub("", "\n".join(line for line in [*start, *marked] if "\t" in line))
    all_text = re.search(r"[^\W\d_]", bare) is None
    enclosed = _QUOTED.findall("\n".join(marked))
    if not all_text and ("," in bare or not all(re.search("[,;]", cell) for cell in enclosed)):
        return False
    # Speech marks would stand on both sides of a pair.
    one_sided = sum(line.count('"') == 2 for line in marked)
    if len(marked) >= _ROWS_BEYOND_CHANCE or (len(marked) if all_text else one_sided) > 1:
        return True
    warn_once(
        f"{name}: the quotation marks of {marked[0].strip()[:40]!r} are taken for text; "
        "if that is wrong, save the table as XLSX or CSV"
    )
    return False


def _vote(cell: str, is_usual_row: bool) -> int:
    """Above 0 if a cell shows a program's quoting, and below 0 if no program would write it."""
    if '"' not in cell or _QUOTED.fullmatch(cell):
        return '"' in cell[1:-1]
    # A break or a tab inside a cell, whose other part may count against.
    return 2 if not is_usual_row and _PART_OF_QUOTED.fullmatch(cell) else -1
