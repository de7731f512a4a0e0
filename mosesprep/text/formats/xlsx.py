"""The rows of an Excel workbook."""

import io
import re
import warnings
import zipfile
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from mosesprep.errors import MosesprepError
from mosesprep.text.files.compression import PathLike, open_input
from mosesprep.text.formats.delimited import Row
from mosesprep.text.lines import single_spaced

MAX_UNPACKED_BYTES = 1 << 30

# What wrong bytes raise in zipfile, in the XML parser, and in openpyxl's checks of values.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(LookupError, TypeError, ValueError, AttributeError),
)
_STRICT_NAMESPACE = b"purl.oclc.org/ooxml"
# openpyxl shows neither of these while it streams values.
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_FORMULA = re.compile(
    rb"<(?:\w+:)?c\s([^<>]*+)>\s*<(?:\w+:)?f\b[^<>]*+>(?:[^<]*+</(?:\w+:)?f>)?\s*+"
    rb"(?:<(?:\w+:)?(?:v|is)\b[^<>]*+>([^<]*))?"
)
_ADDRESS = re.compile(rb"""\br=["']([A-Z]+\d+)""")


class Sheet(NamedTuple):
    """A sheet's name for messages, and its rows that are not blank. Columns count from 0."""

    name: str
    rows: Iterator[Row]
    merges: dict[int, list[tuple[int, int]]]
    """For each column, the first and last rows of its merged cells, in order."""
    uncomputed: dict[int, str]
    """For each column, the address of its first formula whose value the file lacks."""

    def formula_error(self, columns: Iterable[int]) -> MosesprepError | None:
        """Return an error if one of `columns` lacks the value of a formula."""
        for column in self.uncomputed.keys() & columns:
            return MosesprepError(
                f"{self.name}: the formula in {self.uncomputed[column]} was never computed; "
                "recalculate the workbook in Excel or LibreOffice, and save it"
            )
        return None

    def unmerged(self, rows: Iterator[Row], columns: Sequence[int]) -> Iterator[Row]:
        """Make one row of those that a merged cell spans in one of `columns`."""
        group: list[Row] = []
        for number, cells in rows:
            spanned = [c for c in columns if group and self._spans(c, group[-1][0], number)]
            if group and not spanned:
                yield _joined(group, columns)
                group = []
            # A merged cell shows only its first part.
            group.append((number, ["" if c in spanned else text for c, text in enumerate(cells)]))
        if group:
            yield _joined(group, columns)

    def _spans(self, column: int, upper: int, lower: int) -> bool:
        merges = self.merges.get(column, [])
        place = bisect_left(merges, (upper + 1, 0))
        return place > 0 and merges[place - 1][1] >= lower


def _joined(group: list[Row], columns: Sequence[int]) -> Row:
    number, cells = group[0]
    if len(group) > 1:
        cells += [""] * (max(columns) + 1 - len(cells))
        for column in columns:
            cells[column] = " ".join(
                row[column] for _, row in group if column < len(row) and row[column]
            )
    return number, cells


def read_sheets(path: PathLike) -> Iterator[Sheet]:
    """Yield the visible sheets."""
    with open_input(path) as stream:
        content = io.BytesIO(stream.read(MAX_UNPACKED_BYTES))
    with _reading(path):
        archive = zipfile.ZipFile(content)
        if sum(part.file_size for part in archive.filelist) > MAX_UNPACKED_BYTES:
            raise MosesprepError(
                f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GiB; "
                "save it as CSV in UTF-8"
            )
        settings = b"".join(archive.read(n) for n in archive.namelist() if n == "xl/workbook.xml")
        if _STRICT_NAMESPACE in settings:
            raise MosesprepError(f"{path} is Strict Open XML; save it as a plain Excel workbook")
        with warnings.catch_warnings(action="ignore"):  # Of styles and such, which we do not use.
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            with _reading(path):
                source = archive.read(sheet._worksheet_path)
                merges = _merges(source)
                uncomputed = _uncomputed(source, b'fullCalcOnLoad="1"' in settings)
                del source
            yield Sheet(f"{path}, sheet {sheet.title!r}", _rows(path, sheet), merges, uncomputed)


def _merges(source: bytes) -> dict[int, list[tuple[int, int]]]:
    merges = defaultdict(list)
    for area in _MERGE.findall(source):
        column, top, _, bottom = range_boundaries(area.decode())
        merges[column - 1].append((top, bottom))
    return {column: sorted(spans) for column, spans in merges.items()}


def _uncomputed(source: bytes, is_stale: bool) -> dict[int, str]:
    """A program that cannot compute writes no value, or else 0 and asks Excel to recalculate."""
    found: dict[int, str] = {}
    for cell in _FORMULA.finditer(source) if b"<f" in source or b":f" in source else ():
        attributes, value = cell.groups()
        is_empty_text = value == b"" and b'"str"' in attributes
        is_missing = (not value and not is_empty_text) or (is_stale and value == b"0")
        if is_missing and (address := _ADDRESS.search(attributes)):
            found.setdefault(range_boundaries(address[1].decode())[0] - 1, address[1].decode())
    return found


def _rows(path: PathLike, sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state too few rows, and the rest would be lost.
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _reading(path), warnings.catch_warnings(action="ignore"):
            number, row = next(rows, (0, ()))
            cells = list(map(_text, row))
        if not number:
            return
        if any(cells):
            yield number, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # An error, such as #N/A.
        return ""
    if isinstance(value, str):
        return single_spaced(unescape(value).encode(errors="ignore").decode())
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{100 * value:.12g}%" if cell.number_format.endswith("%") else f"{value:.15g}"
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)


@contextmanager
def _reading(path: PathLike) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise MosesprepError(
            f"{path} is damaged, needs a password, or is no XLSX workbook; save it again as XLSX"
        ) from None
