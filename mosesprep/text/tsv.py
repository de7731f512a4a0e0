"""The rows of a tab-separated file, whether a spreadsheet quoted its cells or not."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

from mosesprep.errors import MosesprepError
from mosesprep.text.lines import read_lines

Row = tuple[int, list[str]]
"""A line number, and the cells."""

_SAMPLE_LINES = 1000
_INSIDE = '(?:[^"]|"")*+'
_QUOTED = re.compile(f'"({_INSIDE})"')
_PART_OF_QUOTED = re.compile(f'"{_INSIDE}|{_INSIDE}"?')


def read_rows(path: Path, encoding: str | None = None) -> Iterator[Row]:
    """Yield the rows that are not blank."""
    lines = _lines(path, encoding)
    if _has_quoting(path, encoding):
        rows = _unquoted(path, lines)
    else:
        rows = enumerate((line.split("\t") for line in lines), 1)
    return (row for row in rows if any(map(str.strip, row[1])))


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    return read_lines(path, encoding, cr_ends=True)


def _unquoted(path: Path, lines: Iterator[str]) -> Iterator[Row]:
    ended = (line.replace("\r", " ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter="\t", strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, [cell.replace("\n", " ").replace("\t", " ") for cell in cells]
            number = reader.line_num + 1
    except csv.Error:
        raise MosesprepError(
            f"{path}, line {number}: a quoted cell does not end where it should; in this file, a "
            'cell with quotation marks must be written as "He said ""no""."'
        ) from None


def _has_quoting(path: Path, encoding: str | None) -> bool:
    """Tell a spreadsheet's quoting from quotation marks that belong to the sentences."""
    start = [line for line in islice(_lines(path, encoding), _SAMPLE_LINES) if line.strip()]
    tabs = mode([line.count("\t") for line in start if "\t" in line] or [0])
    evidence, all_have_separators = 0, True
    for line in islice((line for line in _lines(path, encoding) if '"' in line), _SAMPLE_LINES):
        for cell in (cell for cell in line.split("\t") if '"' in cell):
            if quoted := _QUOTED.fullmatch(cell):
                evidence += '"' in quoted[1]
                all_have_separators &= "," in cell or ";" in cell
            elif line.count("\t") != tabs and _PART_OF_QUOTED.fullmatch(cell):
                evidence += 2  # A break inside a cell, whose other part may count against.
            else:
                evidence -= 1
    if evidence:
        return evidence > 0
    # Programs quote either all text, or only the cells that would need it in a CSV file.
    return all_have_separators or all('"' in line for line in start if "\t" in line)
