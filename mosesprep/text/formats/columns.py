"""Which column of a table holds which language."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mosesprep.errors import MosesprepError
from mosesprep.text.formats.delimited import Row
from mosesprep.text.language import (
    CLOSING_QUOTES,
    LANGUAGES,
    SENTENCE_ENDS,
    language_code,
    vietnamese_lead,
)

_HEADER_ROWS = 10
_STOPS = tuple(SENTENCE_ENDS)
_WORD = re.compile(r"(?:tiếng )?[^\W\d_]+")
_IDENTIFIER = re.compile(r"(?=.*[\d_/@])\S+|[\d\W]*(?:[AP]M|UTC)")
_LANGUAGE_TAG = re.compile("[a-z]{2,3}")
_LOST_LETTER = re.compile(r"\?[a-z]")
_ROLE = re.compile(
    r"[\d _-]*(?:(?:source|target|src|tgt|trg|original|translation|translated|reference|text"
    r"|sentence|segment|input|output|column|lang|câu|bản|gốc|nguồn|đích|dịch)s?[\d _-]*)+"
    r"|\d",  # As pandas numbers its columns.
    re.IGNORECASE,
)


class NoPairsError(MosesprepError):
    """A table has no column for one of the languages."""


@dataclass(frozen=True)
class Layout:
    """Where a table's pairs are."""

    start: int
    """The number of rows, a title or a header, above the first pair."""
    has_header: bool
    columns: Sequence[int]
    labels: Sequence[int] = ()
    """Columns in which each row names the languages of its `columns`, if rows differ in them."""

    def columns_of(self, cells: list[str], codes: list[str]) -> Sequence[int] | None:
        """Return a row's column for each language, or None if it is labelled with others."""
        if not self.labels:
            return self.columns
        named = [language_code(_cell(cells, column)) for column in self.labels]
        if sorted(named) != sorted(codes):
            return None
        return [self.columns[named.index(code)] for code in codes]


def find_columns(name: str, unit: str, sample: list[Row], codes: list[str]) -> Layout:
    """Go by a header, or else by the letters. `unit` is what messages call a row's number."""
    rows = [[unicodedata.normalize("NFC", cell).strip() for cell in cells] for _, cells in sample]
    for place, cells in enumerate(rows[:_HEADER_ROWS]):
        choices = [_columns_called(code, cells) for code in codes]
        if not all(choices) or len({columns[0] for columns in choices}) < len(codes):
            continue
        columns = [columns[0] for columns in choices]
        if not _is_header(rows, place, columns):
            break
        for code, named in zip(codes, choices, strict=True):
            if len(named) > 1:
                raise MosesprepError(
                    f"{name}, {unit} {sample[place][0]}: columns {_listed(named)} are each named "
                    f"as {code}; rename all but one"
                )
        _check_named(name, dict(zip(codes, columns, strict=True)), len(cells), rows[place + 1 :])
        return Layout(place + 1, True, columns)
    return _recognized(name, rows, codes)


def _columns_called(code: str, cells: list[str]) -> list[int]:
    """A language's bare name counts before a longer one, such as `English text`."""

    def mentions(cell: str) -> bool:
        words = _WORD.findall(cell.lower())
        # Alone among other words, "anh" is a pronoun.
        named = code in (language_code(word) for word in words if word != "anh")
        return named and len(words) <= 3 and not cell.endswith(_STOPS)

    exact = [column for column, cell in enumerate(cells) if language_code(cell) == code]
    return exact or [column for column, cell in enumerate(cells) if mentions(cell)]


def _is_header(rows: list[list[str]], place: int, columns: list[int]) -> bool:
    """Names of languages are no header below a pair, beside one, or above more such names."""
    names = {language_code(rows[place][column]) for column in columns}
    below = _column(rows[place + 1 :], columns[0])
    if 2 * sum(language_code(cell) in names for cell in below) > len(below):
        return False
    beside = [cell for column, cell in enumerate(rows[place]) if column not in columns]
    if sum(cell.endswith(_STOPS) and " " in cell for cell in beside) > 1:
        return False
    if _reads_as_pair([rows[place][column] for column in columns]):
        return False
    above = ([_cell(cells, column) for column in columns] for cells in rows[:place])
    return not any(all(map(_WORD.search, pair)) and _is_pair(pair) for pair in above)


def _reads_as_pair(cells: list[str]) -> bool:
    """Tell `I speak English`, `Tôi nói tiếng Việt` from `English text`, `Nghĩa tiếng Việt`."""

    def is_title(cell: str) -> bool:
        words = _WORD.findall(cell.lower())
        return all(language_code(word) in LANGUAGES or _ROLE.fullmatch(word) for word in words)

    return sum(map(_is_vietnamese, cells)) == 1 and not any(map(is_title, cells))


def _is_pair(cells: list[str]) -> bool:
    """Tell a pair from a line of a title, such as `Translator:`, `Nguyễn Lan`."""
    if all(cell.endswith((*_STOPS, '"', *CLOSING_QUOTES)) for cell in cells):
        return True
    return not cells[0].endswith(":") and any(map(_is_vietnamese, cells))


def _check_named(
    name: str, columns: dict[str, int], header_width: int, rows: list[list[str]]
) -> None:
    if not {"en", "vi"} <= columns.keys():
        return
    english, vietnamese = (_column(rows, columns[code]) for code in LANGUAGES)
    if _often(_is_vietnamese, vietnamese):
        return
    _refuse_lost_letters(name, vietnamese)
    if len(rows) < _HEADER_ROWS:
        return
    if _often(_is_vietnamese, english):
        raise MosesprepError(f"{name}: the column named as English is Vietnamese; swap the names")
    if _often(_is_vietnamese, _column(rows, header_width)):
        raise MosesprepError(f"{name}: the header is too short; name the first column too")


def _refuse_lost_letters(name: str, texts: list[str]) -> None:
    if _often(_LOST_LETTER.search, [text for text in texts if " " in text]):
        raise MosesprepError(
            f"{name} has ? in place of Vietnamese letters, as Excel's plain CSV and text do; "
            "give the XLSX file, or save it as CSV UTF-8"
        )


def _recognized(name: str, rows: list[list[str]], codes: list[str]) -> Layout:
    """Find the one column of Vietnamese, and the one other column of text."""
    advice = f"add a first row that names the columns {' and '.join(codes)}"
    if sorted(codes) != [*LANGUAGES]:
        raise NoPairsError(f"{name} has no header; {advice}")
    start = next((n for n, cells in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    texts = {column: _column(rows[start:], column) for column in range(max(map(len, rows)))}
    worded = [column for column, cells in texts.items() if _often(_WORD.search, cells)]
    labels = [column for column in worded if _names_languages(texts[column])]
    worded = [column for column in worded if column not in labels]
    if len(worded) > 2:
        distinct = max(len(set(texts[column])) for column in worded)
        worded = [column for column in worded if not _is_metadata(texts[column], distinct)]

    def layout(columns: list[int], labels: Sequence[int] = ()) -> Layout:
        has_header = all(_ROLE.fullmatch(texts[column][0]) for column in columns)
        return Layout(start + has_header, has_header, columns, labels)

    if len(labels) == len(worded) == 2:
        directions = {tuple(language_code(_cell(row, c)) for c in labels) for row in rows[start:]}
        if sum(not {"en", "vi"}.isdisjoint(direction) for direction in directions) > 1:
            return layout(worded, labels)

    vietnamese = [column for column in worded if _often(_is_vietnamese, texts[column])]
    found = {"Vietnamese": vietnamese, "English": [c for c in worded if c not in vietnamese]}
    for language, columns in found.items():
        if not columns:
            for column in worded:
                _refuse_lost_letters(name, texts[column])
            if len(vietnamese) < 2:
                raise NoPairsError(f"{name}: no column looks {language}; {advice}")
        if len(columns) > 1:
            raise MosesprepError(
                f"{name}: columns {_listed(columns)} could each be {language}; {advice}"
            )
    return layout([found["English" if code == "en" else "Vietnamese"][0] for code in codes])


def _names_languages(cells: list[str]) -> bool:
    """The first cell may be the column's own name."""
    codes = {language_code(cell) for cell in cells[len(cells) > 1 :] if cell}
    return not codes.isdisjoint({"en", "vi"}) and all(map(_LANGUAGE_TAG.fullmatch, codes))


def _is_metadata(cells: list[str], distinct: int) -> bool:
    """Tell identifiers, a few recurring labels, or one formula such as a licence, from text."""
    cells = [cell for cell in cells[len(cells) > 1 :] if cell]
    if 2 * sum(_IDENTIFIER.fullmatch(cell) is not None for cell in cells) > len(cells):
        return True
    formulaic = len(cells) > 1 and len({cell[:20] for cell in cells}) == 1
    return formulaic or 3 * len(set(cells)) <= distinct


def _is_vietnamese(cell: str) -> bool:
    return not cell.isascii() and vietnamese_lead(cell) > 0


def _often(test: Callable[[str], object], cells: list[str]) -> bool:
    return 3 * sum(map(bool, map(test, cells))) > len(cells)


def _column(rows: list[list[str]], column: int) -> list[str]:
    return [_cell(cells, column) for cells in rows]


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _listed(columns: list[int]) -> str:
    return " and ".join(str(column + 1) for column in columns)
