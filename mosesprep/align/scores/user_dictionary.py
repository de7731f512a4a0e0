"""Reads what a user may give beside the books: a dictionary, or a rough translation."""

import csv
from pathlib import Path

from mosesprep.books.book import Book
from mosesprep.books.files import read_text
from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.language import vietnamese_lead
from mosesprep.text.lines import read_lines
from mosesprep.text.normalize import normalize

_MARKS = ("\t", " @ ", " = ", "|", "=", ";", ",", ":")
_MAX_TERM_WORDS = 30


def read_dictionary(path: PathLike) -> list[tuple[str, str]]:
    """Read an English term and its Vietnamese on each line; further columns are ignored.

    Columns are parted by a tab, as in CSV, by `=`, or by hunalign's ` @ `. They may stand in either
    order. Lines that start with `#` are skipped, and so is a title above the entries.
    """
    lines = [
        (number, line)
        for number, line in enumerate(normalize(read_text(Path(path))).split("\n"), 1)
        if line.strip(' \t,;"') and not line.lstrip().startswith(("#", "sep="))
    ]
    mark = max(_MARKS, key=lambda mark: sum(mark in line for _, line in lines))
    entries: list[tuple[str, str]] = []
    for number, line in lines:
        cells = _cells(line, mark)
        if len(cells) > 1 and max(len(cell.split()) for cell in cells[:2]) <= _MAX_TERM_WORDS:
            entries.append((cells[0], cells[1]))
        elif entries or number == lines[-1][0]:
            raise MosesprepError(
                f"{path}, line {number}: expected an English term, a tab and its Vietnamese, "
                f"of {_MAX_TERM_WORDS} words at most, but found {line[:40]!r}"
            )
    if not entries:
        raise MosesprepError(f"{path} has no entries")
    first, second = (vietnamese_lead(" ".join(column)) for column in zip(*entries, strict=True))
    return [(right, left) for left, right in entries] if first > second else entries


def _cells(line: str, mark: str) -> list[str]:
    quoted = len(mark) == 1 and '"' in line and len(line) < csv.field_size_limit()
    cells = (
        next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        if quoted
        else line.split(mark)
    )
    return [cell.strip() for cell in cells if cell.strip()]


def read_translation(path: PathLike, vietnamese: Book) -> list[str]:
    """Read a line for each Vietnamese sentence, with or without the blank lines of `split`."""
    lines = [normalize(line) for line in read_lines(path)]
    printed = list(vietnamese.presplit_lines())
    filled = [line for line in lines if line.strip()]
    if len(filled) == len(vietnamese.sentences):
        return filled
    if len(lines) == len(printed):
        return [line for line, source in zip(lines, printed, strict=True) if source]
    if len(lines) == len(vietnamese.sentences):
        return lines
    raise MosesprepError(
        f"{path} has {len(filled)} sentences, but {vietnamese.name} has "
        f"{len(vietnamese.sentences)}; translate each line that `mosesprep split -l vi` prints"
    )
