"""The documents of a book: one file, or those of a folder or a zip archive, each unpacked."""

import logging
import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import unquote

from mosesprep.books.files import MAX_TEXT_BYTES, read_bytes
from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.compression import unpacked_name
from mosesprep.text.pairs import PAIR_ENDINGS

log = logging.getLogger(__name__)

SUBTITLE_KINDS = ("srt", "vtt", "ass", "ssa")
_KINDS = {
    **dict.fromkeys((".txt", ".text", ".en", ".vi"), "text"),
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **{f".{kind}": kind for kind in ("xhtml", "pdf", "epub", "docx", *SUBTITLE_KINDS)},
}
_BINARY_KINDS = ("pdf", "epub", "docx")
_UNREADABLE = {".doc", ".rtf", ".odt", ".mobi", ".azw", ".azw3", ".prc", ".djvu"}
_OTHER_ARCHIVES = {".tar", ".tgz", ".rar", ".7z"}
_MAIN_PARTS = {"META-INF/container.xml": "epub", "word/document.xml": "docx"}


class Document(NamedTuple):
    """All that is needed to read a file, also by a worker that cannot see the user's disk."""

    name: str
    kind: str
    content: bytes
    sheets: tuple[str, ...] = ()
    """The style sheets that a page links to."""


def book_files(path: PathLike) -> list[Path]:
    """List a folder's files at any depth, `2.txt` before `10.txt`; a file lists itself."""
    folder = Path(path)
    if not folder.is_dir():
        return [folder]
    files = (file for file in folder.rglob("*") if _is_shown(file.relative_to(folder)))
    return sorted(filter(Path.is_file, files), key=_natural_order)


def book_documents(path: PathLike, without: Container[Path] = ()) -> Iterator[Document]:
    """Yield the documents in the order of their names."""
    files = [file for file in book_files(path) if file not in without]
    if Path(path).is_dir():
        skipped = {file for file in files if not _is_zip(file) and _ending(file) not in _KINDS}
        _report_skipped(path, [file.name for file in skipped])
        files = [file for file in files if file not in skipped]
    sheet = cache(_sheet_on_disk)
    for file in files:
        if _is_zip(file):
            yield from _zipped_documents(file)
            continue
        kind = _kind(str(file), _ending(file))
        # Images make up most of such a file, and do not count.
        whole = kind in _BINARY_KINDS and unpacked_name(file) == file
        yield _document(str(file), kind, file.read_bytes() if whole else read_bytes(file), sheet)


def sheet_files(page: Path) -> list[Path]:
    """List the style sheets on disk that a book of one HTML page needs beside it."""
    found = []

    def note(name: str) -> bytes:
        if content := _sheet_on_disk(name):
            found.append(_sheet_path(name))
        return content

    if page.is_file() and (kind := _KINDS.get(_ending(page))) in ("html", "xhtml"):
        _document(str(page), kind, read_bytes(page), note)
    return found


def _zipped_documents(path: Path) -> Iterator[Document]:
    from mosesprep.books.formats.archive import open_archive

    content = path.read_bytes()
    with open_archive(content, str(path), "zip") as archive:
        for part, kind in _MAIN_PARTS.items():
            if part in archive:
                yield Document(str(path), kind, content)
                return
        names = sorted((n for n in archive.names() if _is_shown(PurePath(n))), key=_natural_order)
        endings = {name: PurePath(name).suffix.lower() for name in names}
        if len(names) > 1:
            _report_skipped(path, [name for name in names if endings[name] not in _KINDS])
            names = [name for name in names if endings[name] in _KINDS]
        sheet = cache(archive.read_if_present)
        for name in names:
            where = f"{name} in {path}"
            document = _document(name, _kind(where, endings[name]), archive.read(name), sheet)
            yield document._replace(name=where)


def _document(name: str, kind: str, content: bytes, sheet: Callable[[str], bytes]) -> Document:
    if kind not in ("html", "xhtml"):
        return Document(name, kind, content)
    from mosesprep.books.formats.css import linked_sheets

    return Document(name, kind, content, linked_sheets(content, name, sheet))


def _sheet_on_disk(name: str) -> bytes:
    """A browser shows a page without the sheets that it cannot get."""
    try:
        path = _sheet_path(name)
        return path.read_bytes() if path.is_file() and path.stat().st_size < MAX_TEXT_BYTES else b""
    except OSError:
        return b""


def _sheet_path(name: str) -> Path:
    return Path(name if Path(name).exists() else unquote(name))


def _kind(name: str, ending: str) -> str:
    if ending in _OTHER_ARCHIVES:
        raise MosesprepError(f"{name}: {ending} archives cannot be read; unpack it first")
    if ending in PAIR_ENDINGS and ending not in (".tsv", ".csv"):
        raise MosesprepError(f"{name} holds both languages; give it to align as the only document")
    if ending in _UNREADABLE:
        raise MosesprepError(
            f"{name}: {ending} files cannot be read; "
            "convert it to plain text, PDF, EPUB, DOCX, HTML or Markdown"
        )
    return _KINDS.get(ending, "text")


def _report_skipped(book: PathLike, names: list[str]) -> None:
    """Name every file that may be a chapter, so that none is missed among the images."""
    unreadable = _UNREADABLE | _OTHER_ARCHIVES
    chapters = sorted(name for name in names if _ending(Path(name)) in unreadable)
    if chapters:
        log.warning("%s: cannot read %s; convert or unpack them", book, ", ".join(chapters))
    if others := set(names).difference(chapters):
        count = len(names) - len(chapters)
        log.warning("%s: skipped %d files of other kinds, such as %s", book, count, min(others))


def _ending(file: Path) -> str:
    return unpacked_name(file).suffix.lower()


def _is_zip(file: Path) -> bool:
    return file.suffix.lower() == ".zip"


def _is_shown(relative: PurePath) -> bool:
    """Leave out hidden files, and those with which Word locks a document."""
    return not any(part.startswith((".", "~$")) for part in relative.parts)


def _natural_order(file: object) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(file).lower())
