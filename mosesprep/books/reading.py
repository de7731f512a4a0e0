"""Reads a document, or a folder of them, as a book."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby
from pathlib import Path

from mosesprep.books.book import Book
from mosesprep.books.encodings import in_unicode
from mosesprep.books.files import MAX_TEXT_BYTES, read_text, too_large
from mosesprep.books.gutenberg import without_gutenberg_matter
from mosesprep.books.lines import text_lines
from mosesprep.books.reflow import block_paragraphs, rebuild_paragraphs
from mosesprep.english import sentences as english
from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike
from mosesprep.text.normalize import normalize
from mosesprep.text.parallel import ordered_map
from mosesprep.vietnamese import sentences as vietnamese

log = logging.getLogger(__name__)

Reader = Callable[[Path], list[list[str]]]

SPLITTERS: dict[str, Callable[[str], list[str]]] = {
    "en": english.split_sentences,
    "vi": vietnamese.split_sentences,
}
MAX_SENTENCES = 1_000_000
MAX_SENTENCE_CHARACTERS = 100_000
_HTML, _MARKDOWN = {".html", ".htm", ".xhtml"}, {".md", ".markdown"}
_DOCUMENTS = {".txt", ".text", ".en", ".vi", ".pdf", ".epub", ".docx", *_HTML, *_MARKDOWN}
_UNREADABLE = {".doc", ".rtf", ".odt", ".mobi", ".azw", ".azw3", ".prc", ".djvu", ".zip", ".gz"}
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)
_VIETNAMESE_CHARSET = re.compile(r"<meta[^>]*charset=\W?windows-1258", re.IGNORECASE)


def read_book(
    path: PathLike,
    language: str,
    *,
    presplit: bool = False,
    encoding: str | None = None,
    workers: int = 1,
    scheduler: str | None = None,
) -> Book:
    """Read plain text, PDF, EPUB, DOCX, HTML or Markdown in `en` or `vi`, or a folder of these.

    With `presplit`, each line that is not blank is a sentence, and blank lines part paragraphs.
    A folder's files are shared among `workers` processes, or those of a Dask `scheduler`.
    """
    if language not in SPLITTERS:
        raise MosesprepError(f"unknown language {language!r}; choose from {', '.join(SPLITTERS)}")
    documents, size = [], 0
    files = book_files(path)
    if Path(path).is_dir():
        if skipped := [file.name for file in files if file.suffix.lower() not in _DOCUMENTS]:
            log.warning(
                "%s: skipped %d files of other kinds, such as %s", path, len(skipped), skipped[0]
            )
        files = [file for file in files if file.suffix.lower() in _DOCUMENTS]
    read = partial(_read_document, language=language, presplit=presplit, encoding=encoding)
    for paragraphs in _read_all(read, files, min(workers, len(files)), scheduler):
        size += sum(map(len, chain.from_iterable(paragraphs)))
        if size > MAX_TEXT_BYTES:
            raise too_large(path)
        documents.append(paragraphs)
    book = Book.from_documents(documents, str(path))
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


def book_files(path: PathLike) -> list[Path]:
    """List a folder's files at any depth, `2.txt` before `10.txt`; a file lists itself."""
    folder = Path(path)
    if not folder.is_dir():
        return [folder]
    return sorted(
        (
            file
            for file in folder.rglob("*")
            if file.is_file()
            and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        ),
        key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(file).lower()),
    )


def _read_all(
    read: Reader, files: list[Path], workers: int, scheduler: str | None
) -> Iterator[list[list[str]]]:
    if workers <= 1 and not scheduler:
        yield from map(read, files)
        return
    sent = ((file, file.read_bytes()) for file in files)
    for paragraphs, messages in ordered_map(partial(_read_sent, read), sent, workers, scheduler):
        for level, message in messages:
            log.log(level, "%s", message)
        yield paragraphs


def _read_sent(
    read: Reader, sent: tuple[Path, bytes]
) -> tuple[list[list[str]], list[tuple[int, str]]]:
    """Read a copy, as a worker may not see the user's disk; return what reading logged too."""
    from logging.handlers import BufferingHandler
    from tempfile import TemporaryDirectory

    path, content = sent
    books_log, kept = logging.getLogger("mosesprep.books"), BufferingHandler(sys.maxsize)
    books_log.handlers, books_log.propagate = [kept], False
    books_log.setLevel(logging.INFO)
    with TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        copy.write_bytes(content)

        def renamed(message: str) -> str:
            return message.replace(str(copy), str(path))

        try:
            return read(copy), [(note.levelno, renamed(note.getMessage())) for note in kept.buffer]
        except MosesprepError as error:
            raise MosesprepError(renamed(str(error))) from None


def _read_document(
    path: Path, language: str, presplit: bool, encoding: str | None
) -> list[list[str]]:
    """Return the sentences of each paragraph."""

    def mend(text: str) -> str:
        return in_unicode(text, str(path)) if language == "vi" else text

    if presplit:
        text = normalize(mend(read_text(path, encoding)))
        lines = [" ".join(line.split()) for line in text.split("\n")]
        return [list(paragraph) for filled, paragraph in groupby(lines, bool) if filled]
    split = SPLITTERS[language]
    paragraphs = without_gutenberg_matter(_paragraphs(path, mend, encoding), str(path))
    return [
        [sentence for line in paragraph.split("\n") for sentence in split(line)]
        for paragraph in paragraphs
    ]


def _paragraphs(path: Path, mend: Callable[[str], str], encoding: str | None) -> list[str]:
    """Each reader is imported only when it is needed, for a quick start."""
    suffix = path.suffix.lower()
    if suffix in _UNREADABLE:
        raise MosesprepError(
            f"{path}: {suffix} files cannot be read; "
            "convert it to plain text, PDF, EPUB, DOCX, HTML or Markdown"
        )
    if suffix == ".pdf":
        from mosesprep.books.pdf import pdf_lines

        return rebuild_paragraphs(pdf_lines(path, mend))
    if suffix == ".epub":
        from mosesprep.books.epub import epub_blocks

        return block_paragraphs(mend(epub_blocks(path)))
    if suffix == ".docx":
        from mosesprep.books.docx import docx_blocks

        return block_paragraphs(mend(docx_blocks(path)))
    text = read_text(path, encoding)
    if suffix in _HTML | _MARKDOWN or _HTML_START.match(text):
        from mosesprep.books.markup import html_blocks, markdown_blocks

        if _VIETNAMESE_CHARSET.search(text, 0, 4096):
            text = read_text(path, encoding or "cp1258")
        blocks = markdown_blocks(text) if suffix in _MARKDOWN else html_blocks(text)
        return block_paragraphs(mend(blocks))
    return rebuild_paragraphs(text_lines(mend(text)))
