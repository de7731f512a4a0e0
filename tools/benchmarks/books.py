"""Time `split` and `read_book` on the `d2l` book, beside Moses's split-sentences.perl.

    python -m tools.benchmarks.books

Moses's script reads only plain text, and has no rules for Vietnamese.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.books.reading import read_book
from tools.benchmarks.documents import write_epub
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


@click.command(help=__doc__)
def main() -> None:
    moses = moses_folder()
    with TemporaryDirectory() as folder:
        for language, book in zip(("en", "vi"), d2l_paragraphs(data_folder()), strict=True):
            for paragraphs in (book[:SMALL_PARAGRAPHS], book):
                compare(paragraphs, language, moses, Path(folder))


if __name__ == "__main__":
    main()
