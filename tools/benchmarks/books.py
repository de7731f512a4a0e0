"""Time `split` and `read_book` on the `d2l` book, beside Moses's split-sentences.perl.

    python -m tools.benchmarks.books [BOOK.en.pdf BOOK.vi.pdf ...]

Moses's script reads only plain text, and has no rules for Vietnamese. Chromium prints the book as a
PDF, which pdftotext and pdfminer.six read too, if they are on PATH. Given PDFs take its place. A
sentence that starts in lower case counts as cut, though some are terms in a list.
"""

import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.books.reading import read_book
from mosesprep.cli.common.options import INPUT_FILE
from tools.benchmarks.documents import write_epub, write_pdf
from tools.benchmarks.measuring import MOSESPREP, measure, moses_folder, show, show_call
from tools.data.corpora import d2l_paragraphs, data_folder

SMALL_PARAGRAPHS = 20


def compare(paragraphs: list[str], language: str, moses: Path | None, folder: Path) -> None:
    text, epub = folder / "book.txt", folder / "book.epub"
    text.write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")
    write_epub(epub, paragraphs)
    print(f"{language}, {len(paragraphs):,} paragraphs")
    for book in (text, epub):
        cost = measure([*MOSESPREP, "split", "-l", language, book], repeats=3)
        show(f"split, {book.suffix}", cost)
        show_call(f"read_book(), {book.suffix}", partial(read_book, book, language), repeats=2)
    if moses:
        script = moses / "scripts/ems/support/split-sentences.perl"
        show(
            "split-sentences.perl", measure(["perl", script, "-q", "-l", language], text, repeats=3)
        )


def compare_pdf(pdf: Path) -> None:
    language = "vi" if ".vi" in pdf.suffixes else "en"
    sentences = read_book(pdf, language).sentences
    cut = sum(sentence[0].islower() for sentence in sentences) / len(sentences)
    print(f"{pdf.name}, {len(sentences):,} sentences, {cut:.1%} cut")
    show("split", measure([*MOSESPREP, "split", "-l", language, pdf], repeats=2))
    show_call("read_book()", partial(read_book, pdf, language), repeats=2)
    for peer, *options in ("pdftotext", "-"), ("pdf2txt.py",):
        if shutil.which(peer):
            show(peer, measure([peer, pdf, *options]))


@click.command(help=__doc__)
@click.argument("pdfs", nargs=-1, type=INPUT_FILE)
def main(pdfs: tuple[Path, ...]) -> None:
    for pdf in pdfs:
        compare_pdf(pdf)
    if not pdfs:
        compare_formats()


def compare_formats() -> None:
    moses = moses_folder()
    with TemporaryDirectory() as folder:
        for language, book in zip(("en", "vi"), d2l_paragraphs(data_folder()), strict=True):
            for paragraphs in (book[:SMALL_PARAGRAPHS], book):
                compare(paragraphs, language, moses, Path(folder))
                if shutil.which("chromium"):
                    write_pdf(pdf := Path(folder, f"book.{language}.pdf"), paragraphs)
                    compare_pdf(pdf)


if __name__ == "__main__":
    main()
