"""Reads a document, or a folder of them, as a book."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice
from typing import NamedTuple

from mosesprep.books.book import Book, Section
from mosesprep.books.documents import SUBTITLE_KINDS, Document, book_documents
from mosesprep.books.files import MAX_TEXT_BYTES, decode, decode_html, in_unicode, too_large
from mosesprep.books.layout.omissions import DroppedLines, without_gutenberg_matter, without_marks
from mosesprep.books.layout.reflow import block_paragraphs, rebuild_paragraphs, text_paragraphs
from mosesprep.books.legibility import check_legible
from mosesprep.books.pdf.glued_syllables import with_syllables_apart
from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.normalize import normalize
from mosesprep.text.parallel import ordered_map
from mosesprep.text.tokens.sentences import SPLITTERS

log = logging.getLogger(__name__)

Reader = Callable[[Document], Section]

MAX_SENTENCES = 1_000_000
MAX_SENTENCE_CHARACTERS = 100_000
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)


class TextOptions(NamedTuple):
    """What is done to a document's text before its lines are joined."""

    vietnamese: bool
    """Whether it may be in a legacy encoding."""
    encoding: str | None
    dropped: DroppedLines

    def converted(self, text: str, name: str) -> str:
        """Return the same lines in Unicode."""
        return in_unicode(text, name, self.encoding) if self.vietnamese else text

    def prepared(self, text: str, name: str) -> str:
        """Return the lines that the user wants, in Unicode."""
        return self.dropped.remove(self.converted(text, name), name)

    def plain_text(self, document: Document) -> str:
        """Decode and prepare a document that needs no reader."""
        return self.prepared(decode(document.content, document.name, self.encoding), document.name)


def read_book(
    path: PathLike,
    language: str,
    *,
    presplit: bool = False,
    encoding: str | None = None,
    drop_lines: str | Iterable[str] = (),
    workers: int = 1,
    scheduler: str | None = None,
) -> Book:
    """Read plain text, PDF, EPUB, DOCX, HTML, Markdown or subtitles in `en` or `vi`.

    `path` may be compressed, or a folder or zip archive of such files.
    With `presplit`, each line that is not blank is a sentence, and blank lines part paragraphs.
    `drop_lines` are lines to leave out, or regular expressions that match such lines whole.
    A folder's files are shared among `workers` processes, or those of a Dask `scheduler`.
    """
    if language not in SPLITTERS:
        raise MosesprepError(f"unknown language {language!r}; choose from {', '.join(SPLITTERS)}")
    options = TextOptions(language == "vi", encoding, DroppedLines(drop_lines))
    read = partial(_read_document, language=language, presplit=presplit, options=options)
    return checked_book(_read_all(read, book_documents(path), workers, scheduler), path)


def checked_book(sections: Iterable[Section], path: PathLike) -> Book:
    """Join the documents of `path`, unless they are empty or past a limit."""
    documents, times, names, size = [], [], [], 0
    for section in sections:
        size += section.characters()
        if size > MAX_TEXT_BYTES:
            raise too_large(path)
        documents.append(section.paragraphs)
        times += section.times
        if any(section.paragraphs):
            names.append(section.name)
    book = replace(Book.from_documents(documents, str(path)), document_names=names)
    if len(times) == len(book.sentences):
        book = replace(book, times=times)
    if not book.sentences:
        raise MosesprepError(f"{path} is empty: it has no text")
    if len(book.sentences) > MAX_SENTENCES:
        raise MosesprepError(
            f"{path} has more than the limit of {MAX_SENTENCES:,} sentences; align it in parts"
        )
    longest = max(book.sentences, key=len)
    if len(longest) > MAX_SENTENCE_CHARACTERS:
        raise MosesprepError(
            f"{path}: the sentence that starts {longest[:40]!r} is longer than the limit of "
            f"{MAX_SENTENCE_CHARACTERS:,} characters; break it up or take it out"
        )
    return book


def _read_all(
    read: Reader, documents: Iterator[Document], workers: int, scheduler: str | None
) -> Iterator[Section]:
    first = list(islice(documents, max(workers, 1)))
    documents = chain(first, documents)
    if len(first) <= 1 and not scheduler:
        yield from map(read, documents)
        return
    results = ordered_map(partial(_read_logged, read), documents, len(first), scheduler)
    for section, messages in results:
        for level, message in messages:
            log.log(level, "%s", message)
        yield section


def _read_logged(read: Reader, document: Document) -> tuple[Section, list[tuple[int, str]]]:
    """Return what reading logged too, as a worker's own log does not reach the user."""
    from logging.handlers import BufferingHandler

    books_log, kept = logging.getLogger("mosesprep.books"), BufferingHandler(sys.maxsize)
    books_log.handlers, books_log.propagate = [kept], False
    books_log.setLevel(logging.INFO)
    return read(document), [(note.levelno, note.getMessage()) for note in kept.buffer]


def _read_document(
    document: Document, language: str, presplit: bool, options: TextOptions
) -> Section:
    split = SPLITTERS[language]
    if document.kind in SUBTITLE_KINDS:
        from mosesprep.books.formats.cues import read_cues
        from mosesprep.books.formats.subtitles import timed_sentences

        cues = read_cues(options.plain_text(document), document.name, document.kind)
        return timed_sentences(cues, split, document.name)
    if presplit:
        lines = [
            " ".join(line.split()) for line in normalize(options.plain_text(document)).split("\n")
        ]
        return Section(
            [list(run) for filled, run in groupby(lines, bool) if filled], [], document.name
        )
    paragraphs = [
        [sentence for line in paragraph.split("\n") for sentence in split(line)]
        for paragraph in document_paragraphs(document, options)
    ]
    return Section(paragraphs, [], document.name)


def document_paragraphs(
    document: Document, options: TextOptions, arrange: Callable[[str], str] = str
) -> list[str]:
    """Return the paragraphs, in which LF is a forced break.

    `arrange` may break the lines anew, in any format but PDF.
    """
    name = document.name
    if document.kind == "pdf":
        from mosesprep.books.pdf.pages import pdf_lines

        convert = partial(options.converted, name=name)
        lines = pdf_lines(document.content, name, convert, options.dropped)
        paragraphs = rebuild_paragraphs(lines)
        paragraphs = with_syllables_apart(paragraphs) if options.vietnamese else paragraphs
    else:
        paragraphs = _paragraphs(
            document, lambda text: arrange(options.prepared(text, name)), options.encoding
        )
    paragraphs = without_gutenberg_matter(paragraphs, name)
    check_legible(paragraphs, name)
    return without_marks(paragraphs, name)


def _paragraphs(document: Document, mend: Callable[[str], str], encoding: str | None) -> list[str]:
    """Each reader is imported only when it is needed, for a quick start."""
    name, kind, content, sheets = document
    if kind == "epub":
        from mosesprep.books.formats.epub import epub_blocks

        return block_paragraphs(mend(epub_blocks(content, name)))
    if kind == "docx":
        from mosesprep.books.formats.docx import docx_blocks

        return block_paragraphs(mend(docx_blocks(content, name)))
    if kind == "markdown":
        from mosesprep.books.formats.markdown import markdown_blocks

        return block_paragraphs(mend(markdown_blocks(decode(content, name, encoding), name)))
    if kind == "text" and not _HTML_START.match(text := decode(content, name, encoding)):
        return text_paragraphs(mend(text))
    from mosesprep.books.formats.html import html_blocks

    page = decode_html(content, name, encoding)
    xhtml = kind == "xhtml" or page.startswith("<?xml")
    return block_paragraphs(mend(html_blocks(page, name, sheets, xhtml=xhtml)))
