"""The rows of an Excel workbook."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from mosesprep.errors import MosesprepError
from mosesprep.text.compression import PathLike, open_input
from mosesprep.text.delimited import Row
from mosesprep.text.lines import single_spaced

MAX_UNPACKED_BYTES = 1 << 30

# What wrong bytes raise in zipfile, in the XML parser, and in openpyxl's checks of values.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(LookupError, TypeError, ValueError, AttributeError),
)


def read_sheets(path: PathLike) -> Iterator[tuple[str, Iterator[Row]]]:
    """Yield each visible sheet's name for messages, and its rows that are not blank."""
    with open_input(path) as stream:
        content = io.BytesIO(stream.read(MAX_UNPACKED_BYTES))
    with _reading(path):
        if sum(part.file_size for part in zipfile.ZipFile(content).filelist) > MAX_UNPACKED_BYTES:
            raise MosesprepError(
                f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GiB; "
                "save it as CSV in UTF-8"
            )
        with warnings.catch_warnings(action="ignore"):  # Of styles and such, which we do not use.
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield f"{path}, sheet {sheet.title!r}", _rows(path, sheet)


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
