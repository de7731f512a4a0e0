"""Align the `d2l` book from plain text, an EPUB and a PDF, and count the paragraph links recovered.

    python -m tools.benchmarks.book_formats FOLDER

FOLDER keeps the documents for the next run; Chromium prints the PDF. A true 1-1 link is recovered
if a paragraph bead holds just those two texts, spaces and hyphens aside.
"""

import re
import shutil
from collections import Counter
from pathlib import Path

import click

from mosesprep.align.aligner import align_books
from mosesprep.align.output.beads import read_beads
from mosesprep.books.book import Book
from mosesprep.books.reading import read_book
from mosesprep.cli.common.options import OUTPUT_FOLDER
from mosesprep.text.normalize import normalize
from tools.benchmarks.documents import write_epub, write_pdf
from tools.data.corpora import d2l_paragraphs, data_folder


def recovered_share(data: Path, english: Path, vietnamese: Path) -> float:
    """Align two copies of the book and return the share of true 1-1 links that were found."""
    en, vi = d2l_paragraphs(data)
    gold = Counter(
        (_bare(en[bead.english[0]]), _bare(vi[bead.vietnamese[0]]))
        for bead in read_beads(data / "d2l/book.gold")
        if len(bead.english) == len(bead.vietnamese) == 1
    )
    books = read_book(english, "en"), read_book(vietnamese, "vi")
    found = Counter(
        tuple(
            "".join(_paragraph(book, number) for number in side)
            for book, side in zip(books, bead[:2], strict=True)
        )
        for bead in align_books(*books).paragraph_beads()
    )
    return sum(min(count, found[link]) for link, count in gold.items()) / gold.total()


def _paragraph(book: Book, number: int) -> str:
    return _bare(book.text(range(*book.paragraph_starts[number : number + 2])))


def _bare(text: str) -> str:
    return re.sub(r"[\s-]", "", normalize(text))


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    data = data_folder()
    print(f"text {recovered_share(data, data / 'd2l/book.en.txt', data / 'd2l/book.vi.txt'):.2%}")
    for kind, write in ("epub", write_epub), ("pdf", write_pdf):
        if kind == "pdf" and not shutil.which("chromium"):
            print("pdf skipped: chromium is not on PATH")
            continue
        paths = folder / f"en.{kind}", folder / f"vi.{kind}"
        for path, paragraphs in zip(paths, d2l_paragraphs(data), strict=True):
            if not path.exists():
                write(path, paragraphs)
        print(f"{kind} {recovered_share(data, *paths):.2%}")


if __name__ == "__main__":
    main()
