"""The works that `works.toml` lists, downloaded once into a folder."""

import gzip
import re
import subprocess
import tomllib
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from mosesprep import read_book
from tools.benchmarks.documents import write_pdf
from tools.data.prepare.sources import Commit, DebianFiles, Origin

_LIST = tomllib.loads(Path(__file__).with_name("works.toml").read_text(encoding="utf-8"))
# The blocks of a journal's XML that HTML does not know as such.
_JATS_BLOCK = re.compile(rb"(?<=[</])(?:title|aff|ref|contrib|kwd)(?=[ >])")
_JATS_CITATION = re.compile(rb"(?<=[</])xref(?=[ >])")


class Work(NamedTuple):
    name: str
    kind: str
    language: str
    source: str
    """A Debian package or a GitHub repository."""
    folder: str = ""
    reference: str = ""
    reference_source: str = ""
    editions: tuple[str, ...] = ()
    made: tuple[str, ...] = ()
    held_back: bool = False


WORKS = [Work(name, **fields) for name, fields in _LIST["works"].items()]


def download(work: Work, folder: Path, origin: Origin) -> None:
    """Write `folder/reference` and `folder/editions`, or nothing if that fails."""
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, work.name)
        (editions := draft / "editions").mkdir(parents=True)
        files = _files(work.source, work.folder, work.editions, origin)
        for name, content in files.items():
            packed = name.endswith(".gz")
            path = editions / name.removesuffix(".gz")
            path.write_bytes(gzip.decompress(content) if packed else content)
        if work.reference:
            (draft / "reference").mkdir()
            source = work.reference_source or work.source
            for name, content in _files(source, work.folder, (work.reference,), origin).items():
                _write_reference(draft / "reference" / name, content)
        for name in work.made:
            first_pdf = next((file for file in files if ".pdf" in file), work.made[0])
            MAKERS[name](work, editions / first_pdf.removesuffix(".gz"), editions / name)
        draft.rename(folder)


def _files(source: str, folder: str, patterns: tuple[str, ...], origin: Origin) -> dict[str, bytes]:
    """Return the files by their last names. Only those of a package may be given as patterns."""
    paths = [str(PurePosixPath(folder, pattern)) for pattern in patterns]
    if source in _LIST["packages"]:
        package = DebianFiles(suffix="", **_LIST["packages"][source]).read(origin)
        found = {name: package[name] for path in paths for name in package if fnmatch(name, path)}
    else:
        commit = Commit(source, _LIST["commits"][source])
        found = {
            path: commit.read_clone(origin.local, path)
            if origin.local
            else commit.download(origin, "raw", f"/{quote(path)}")
            for path in paths
        }
    return {PurePosixPath(path).name: content for path, content in found.items()}


def _write_reference(path: Path, content: bytes) -> None:
    if path.suffix == ".xml":
        content = _JATS_CITATION.sub(b'a href=""', _JATS_BLOCK.sub(b"div", content))
        path = path.with_suffix(".html")
    path.write_bytes(content)


def _printed(columns: int) -> Callable[[Work, Path, Path], None]:
    def make(work: Work, _: Path, path: Path) -> None:
        book = read_book(path.parents[1] / "reference", work.language)
        text = "\n".join(book.presplit_lines())
        write_pdf(path, [part.replace("\n", " ") for part in text.split("\n\n")], columns)

    return make


def _converted(*command: str) -> Callable[[Work, Path, Path], None]:
    def make(_: Work, pdf: Path, path: Path) -> None:
        subprocess.run([*command, pdf, path], check=True, capture_output=True)

    return make


MAKERS = {
    "printed.pdf": _printed(columns=1),
    "columns.pdf": _printed(columns=2),
    "pages.txt": _converted("pdftotext", "-layout"),
    "unpaged.txt": _converted("pdftotext", "-nopgbrk"),
    "lines.html": _converted("pdftohtml", "-i", "-noframes"),
}
"""Chromium prints the reference, and Poppler converts the first PDF, as users do."""
