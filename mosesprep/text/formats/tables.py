"""Sentence pairs from a table: a TSV or CSV file, or the sheets of a workbook."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import mode
from typing import TYPE_CHECKING

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import PathLike
from mosesprep.text.files.legacy import converted_rows
from mosesprep.text.formats.columns import NoPairsError, find_columns
from mosesprep.text.formats.delimited import Row, read_rows, warn_once
from mosesprep.text.language import language_code

if TYPE_CHECKING:
    from mosesprep.text.formats.xlsx import Sheet

_SAMPLE_ROWS = 1000
# What `align --tsv`, like other programs, puts before text that looks like a formula.
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@")
# How others keep Excel from changing a value.
_TEXT_FORMULA = re.compile('="([^"]*)"')


def read_delimited(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield the text in `languages` of each row of a TSV or CSV file."""
    return _pairs(str(path), read_rows(path, encoding), languages, encoding)


def read_workbook(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield the text in `languages` of each row of each sheet that has pairs."""
    from mosesprep.text.formats.xlsx import read_sheets

    found, skipped = False, {}
    for sheet in read_sheets(path):
        try:
            for pair in _pairs(sheet.name, sheet.rows, languages, encoding, sheet):
                found = True
                yield pair
        except NoPairsError as error:
            skipped[sheet.name] = sheet.formula_error(sheet.uncomputed) or error
    if not found:
        raise next(iter(skipped.values()), MosesprepError(f"{path} has no visible sheet of pairs"))
    for name, fault in skipped.items():
        lack = f"{name} is skipped: it has no columns of {' and '.join(languages)}"
        warn_once(lack if isinstance(fault, NoPairsError) else f"{lack}; {fault}")


def _pairs(
    name: str,
    rows: Iterator[Row],
    languages: Sequence[str],
    encoding: str | None,
    sheet: "Sheet | None" = None,
) -> Iterator[tuple[str, ...]]:
    rows = converted_rows(rows, encoding, name)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample and not (sheet and sheet.uncomputed):
        return
    if all(len(cells) == 1 for _, cells in sample):
        fault = "has one column" if sheet else "has no tabs or commas between cells"
        raise NoPairsError(f"{name} {fault}; give each row a pair, in two columns")
    codes = list(map(language_code, languages))
    layout = find_columns(name, "row" if sheet else "line", sample, codes)
    header = sample[layout.start - 1][1] if layout.has_header else []
    rows = chain(sample[layout.start :], rows)
    if sheet and (error := sheet.formula_error(layout.columns)):
        raise error
    if sheet and sheet.merges:
        rows = sheet.unmerged(rows, layout.columns)
    # In a workbook, no stray separator can shift the cells.
    width = None if sheet else _width(header, sample[layout.start :])
    others, after_pair = 0, max(layout.columns) + 1
    for number, cells in rows:
        if width and len(cells) > width and any(map(str.strip, cells[after_pair:])):
            raise MosesprepError(
                f"{name}, line {number}: {len(cells)} cells where others have {width}; quote the "
                "sentence that holds the separator, or name the extra column in a header"
            )
        if cells == header:
            continue
        if (columns := layout.columns_of(cells, codes)) is None:
            others += 1
        elif any(sides := tuple([_text(cells, column) for column in columns])):
            yield sides
    if others:
        warn_once(f"{name}: skipped {others} rows that are labelled with other languages")


def _width(header: list[str], rows: list[Row]) -> int:
    """Count a row's cells. A header may leave out a column only if every row has it."""
    widths = [len(cells) for _, cells in rows if len(cells) > 1]
    if not header:
        return mode(widths)
    return max(len(header), min(widths) if len(widths) > 1 else 0)


def _text(cells: list[str], column: int) -> str:
    text = cells[column].strip() if column < len(cells) else ""
    if text.startswith('="') and (formula := _TEXT_FORMULA.fullmatch(text)):
        return formula[1]
    return text[1:] if text.startswith(_FORMULA_GUARDS) else text
