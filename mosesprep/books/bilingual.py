"""Parts a document that holds both languages, in turns or in columns, into two books."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, groupby, pairwise, starmap
from pathlib import Path
from statistics import mode

from mosesprep.books.book import Book, Section
from mosesprep.books.documents import SUBTITLE_KINDS, Document, book_documents, book_files
from mosesprep.books.files import decode
from mosesprep.books.layout.lines import CELL_START, ROW_END, ROW_START
from mosesprep.books.layout.omissions import DroppedLines
from mosesprep.books.reading import TextOptions, checked_book, document_paragraphs
from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.language import LANGUAGES, vietnamese_lead
from mosesprep.text.normalize import normalize
from mosesprep.text.pairs import find_corpus, holds_pairs
from mosesprep.text.tokens.sentences import SPLITTERS

_LEAST_SHARE = 0.05
"""A language with less of the text than this is only quoted."""
_COLUMN_SHARE = 2 / 3
"""Of its cells, which must be in one language."""
_LEAST_LEAD, _LEAST_LEAD_IN_BRACKETS = 0.5, 2
_SAMPLE_LINES = 1000
# What sets a translation off within a line: a tab, a wide gap, `=`, an arrow or a bar.
_DIVIDER = re.compile(r"(\s*\t\s*| {3,}| (?:=>?|-+>|[→⇒|/]) )")
_ROW = re.compile(f"{ROW_START}[^{ROW_START}{ROW_END}]*+{ROW_END}\\n*+")
_TABLE = re.compile(f"(?:{_ROW.pattern}){{2,}}+")


def read_bilingual(
    path: PathLike, *, encoding: str | None = None, drop_lines: str | Iterable[str] = ()
) -> tuple[Book, Book]:
    """Return the English and the Vietnamese of one document, or of a folder of them.

    Besides what `read_book` reads, it may be a file of pairs: PO, XLIFF, TMX or a table.
    """
    options = TextOptions(True, encoding, DroppedLines(drop_lines))
    of_pairs = dict.fromkeys(filter(holds_pairs, book_files(path)))
    sections = chain(
        (_read_pairs(file, options) for file in of_pairs),
        (_read_document(document, options) for document in book_documents(path, of_pairs)),
    )
    in_turns = list(chain.from_iterable(sections))
    english, vietnamese = in_turns[::2], in_turns[1::2]
    sizes = [sum(map(Section.characters, side)) for side in (english, vietnamese)]
    if min(sizes) < _LEAST_SHARE * max(sizes) and not (of_pairs and min(sizes)):
        lacking = "English" if sizes[0] < sizes[1] else "Vietnamese"
        raise MosesprepError(
            f"{path} has next to no {lacking}; give one document in both languages, "
            "or the English one and its translation"
        )
    return _book(english, path), _book(vietnamese, path)


def _book(sections: list[Section], path: PathLike) -> Book:
    book = checked_book(sections, path)
    paired = [section.paired for section in sections for each in section.paragraphs if each]
    paragraphs = starmap(range, pairwise(book.paragraph_starts))
    return replace(book, units=list(compress(paragraphs, paired)))


def _read_pairs(file: Path, options: TextOptions) -> list[Section]:
    rows = [row for row in find_corpus(file, LANGUAGES).rows(options.encoding) if all(row)]
    unwanted = options.dropped.among([text for row in rows for text in row], str(file))
    return _paired_sections(filter(unwanted.isdisjoint, rows), str(file))


def _paired_sections(rows: Iterable[Sequence[str]], name: str) -> list[Section]:
    def sentences(cell: str, language: str) -> list[str]:
        return [each for line in normalize(cell).split("\n") for each in SPLITTERS[language](line)]

    units = [tuple(map(sentences, row, LANGUAGES)) for row in rows]
    return [
        Section([unit[side] for unit in units if all(unit)], [], name, paired=True)
        for side in (0, 1)
    ]


def _read_document(document: Document, options: TextOptions) -> list[Section]:
    """Return English and Vietnamese sections in turns: the running text, and then any rows."""
    if document.kind in SUBTITLE_KINDS:
        return _part_subtitles(document, options.plain_text(document))
    if _is_table(document, options.encoding):
        return _read_pairs(Path(document.name), options)
    sides = {language: Section([], [], document.name) for language in LANGUAGES}
    rows: list[list[str]] = []
    paragraphs = document_paragraphs(
        document, options, lambda text: _set_apart(_TABLE.sub(partial(_take_pairs, rows), text))
    )
    before = LANGUAGES[1]
    for paragraph in paragraphs:
        lines = paragraph.split("\n")
        pieces = [piece for line in lines for piece in _pieces(line)]
        for language, run in _runs(pieces, before):
            # Each language has abbreviations of its own, so its text is split anew.
            whole = lines if len(run) == len(pieces) else [" ".join(run)]
            split = SPLITTERS[language]
            sides[language].paragraphs.append([each for line in whole for each in split(line)])
            before = language
    return [*sides.values(), *(_paired_sections(rows, document.name) if rows else ())]


def _take_pairs(pairs: list[list[str]], table: re.Match[str]) -> str:
    """Move a table's English and Vietnamese cells to `pairs`, and return its other rows."""
    texts = _ROW.findall(table[0])
    rows = [[cell.strip() for cell in text.split(CELL_START)[1:]] for text in texts]
    width = mode(map(len, rows))  # Others have merged cells.
    languages = _column_languages([row for row in rows if len(row) == width])
    if sorted(languages.values()) != list(LANGUAGES):
        return table[0]
    columns, others = sorted(languages, key=languages.__getitem__), []
    for text, row in zip(texts, rows, strict=True):
        if len(row) == width and all(pair := [row[column] for column in columns]):
            pairs.append(pair)
        else:
            others.append(text)
    return "".join(others)


def _column_languages(rows: list[list[str]]) -> dict[int, str]:
    """Name the language of each column that is plainly in one."""
    sample = rows[:_SAMPLE_LINES]
    cells = Counter(cell for row in sample if row[1:] for cell in enumerate(map(_language, row)))
    return {
        column: language
        for (column, language), count in cells.items()
        if language and count > _COLUMN_SHARE * len(sample)
    }


def _is_table(document: Document, encoding: str | None) -> bool:
    """Spreadsheets save tables as `.txt` too. Then each language fills a column between tabs."""
    if not (document.name.lower().endswith(".txt") and Path(document.name).is_file()):
        return False
    lines = decode(document.content, document.name, encoding).split("\n", _SAMPLE_LINES)
    rows = [line.split("\t") for line in lines[:_SAMPLE_LINES] if line.strip()]
    return set(_column_languages(rows).values()).issuperset(LANGUAGES)


def _part_subtitles(document: Document, text: str) -> list[Section]:
    from mosesprep.books.formats.cues import Cue, read_cues
    from mosesprep.books.formats.subtitles import timed_sentences

    sides: dict[str, list[Cue]] = {language: [] for language in LANGUAGES}
    before = LANGUAGES[1]
    for cue in read_cues(text, document.name, document.kind):
        for language, lines in _runs(cue.lines, before):
            sides[language].append(cue._replace(lines=lines))
            before = language
    return [
        timed_sentences(cues, SPLITTERS[language], document.name)
        for language, cues in sides.items()
    ]


def _pieces(line: str) -> Iterator[str]:
    """Yield the sentences. A translation in brackets, as textbooks have it, loses them."""
    for before, sentence in pairwise(["", *SPLITTERS["en"](line)]):
        outside, _, inside = sentence.rpartition("(")
        if inside.endswith((")", ").")) and _differ(
            outside or before, inside, _LEAST_LEAD_IN_BRACKETS
        ):
            yield from filter(None, (outside.strip(), "".join(inside.rsplit(")", 1))))
        else:
            yield sentence


def _runs(pieces: Sequence[str], before: str) -> Iterator[tuple[str, list[str]]]:
    """Group pieces by language. One that does not tell goes with its neighbour, or takes turns."""
    languages = list(map(_language, pieces))
    current = next(filter(None, languages), "vi" if before == "en" else "en")
    labelled = []
    for found, piece in zip(languages, pieces, strict=True):
        current = found or current
        labelled.append((current, piece))
    for language, run in groupby(labelled, lambda each: each[0]):
        yield language, [piece for _, piece in run]


def _set_apart(text: str) -> str:
    """Put a blank line where the language changes, before lines are joined into paragraphs."""
    lines = [cell for line in text.split("\n") for cell in _cells(line)]
    changes = (_differ(*pair) and not pair[1].lstrip()[0].islower() for pair in pairwise(lines))
    return "".join(
        line + "\n" * (1 + change) for line, change in zip(lines, [*changes, False], strict=True)
    )


def _cells(line: str) -> list[str]:
    parts = _DIVIDER.split(line.strip())
    if len(parts) == 3 and _differ(parts[0], parts[2]):
        return ["", parts[0], "", parts[2], ""]
    return [line]


def _differ(first: str, second: str, least_lead: float = _LEAST_LEAD) -> bool:
    leads = vietnamese_lead(first), vietnamese_lead(second)
    return min(leads) <= -least_lead and max(leads) >= least_lead


def _language(text: str) -> str | None:
    lead = vietnamese_lead(text)
    return None if lead == 0 else LANGUAGES[lead > 0]
