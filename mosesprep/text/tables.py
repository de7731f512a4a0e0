"""Sentence pairs from a table: a TSV or CSV file, or the sheets of a workbook."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import mode

from mosesprep.errors import MosesprepError
from mosesprep.text.columns import NoPairsError, find_columns
from mosesprep.text.compression import PathLike
from mosesprep.text.delimited import Row, read_rows, warn_once
from mosesprep.text.language_names import language_code
from mosesprep.text.legacy import converted_rows

_SAMPLE_ROWS = 1000
# What `align --tsv`, like other programs, puts before text that looks like a formula.
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@")
# How others keep Excel from changing a value.
_TEXT_FORMULA = re.compile('="([^"]*)"')


def read_delimited(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield the text in `languages` of each row of a TSV or CSV file."""
    return _pairs(str(path), "line", read_rows(path, encoding), languages, encoding)


def read_workbook(
    path: PathLike, languages: Sequence[str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Yield the text in `languages` of each row of each sheet that has pairs."""
    from mosesprep.text.xlsx import read_sheets

    found, skipped = False, {}
    for name, rows in read_sheets(path):
        try:
            for pair in _pairs(name, "row", rows, languages, encoding):
                found = True
                yield pair
        except NoPairsError as error:
            skipped[name] = error
    if not found:
        raise next(iter(skipped.values()), MosesprepError(f"{path} has no visible sheet of pairs"))
    for name in skipped:
        warn_once(f"{name} is skipped: it has no columns of {' and '.join(languages)}")


def _pairs(
    name: str, unit: str, rows: Iterator[Row], languages: Sequence[str], encoding: str | None
) -> Iterator[tuple[str, ...]]:
    rows = converted_rows(rows, encoding, name)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        return
    widths = [len(cells) for _, cells in sample if len(cells) > 1]
    if not widths:
        fault = "has no tabs or commas between cells" if unit == "line" else "has one column"
        raise NoPairsError(f"{name} {fault}; give each row a pair, in two columns")
    codes = list(map(language_code, languages))
    layout = find_columns(name, unit, sample, codes)
    header = sample[layout.start - 1][1] if layout.has_header else []
    # In a workbook, no stray separator can shift the cells.
    width = max(len(header), mode(widths)) if unit == "line" else None
    others = 0
    for number, cells in chain(sample[layout.start :], rows):
        if width and len(cells) > width and any(map(str.strip, cells[width:])):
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


def _text(cells: list[str], column: int) -> str:
    text = cells[column].strip() if column < len(cells) else ""
    if text.startswith('="') and (formula := _TEXT_FORMULA.fullmatch(text)):
        return formula[1]
    return text[1:] if text.startswith(_FORMULA_GUARDS) else text
