from functools import partial
from pathlib import Path
from typing import get_args

import click

from mosesprep.align import outputs
from mosesprep.align.aligner import Method, align_books
from mosesprep.align.alignment import DEFAULT_THRESHOLD
from mosesprep.align.saving import write_files
from mosesprep.align.user_dictionary import read_dictionary, read_translation
from mosesprep.books.documents import book_files
from mosesprep.books.reading import read_book
from mosesprep.cli.filtering import scheduler_option, threads_option
from mosesprep.cli.options import INPUT_FILE, STEM, quiet_option
from mosesprep.cli.split import DOCUMENT, book_encoding_option
from mosesprep.text.atomic import refuse_overwrite


@click.command()
@click.argument("english", metavar="EN", type=DOCUMENT)
@click.argument("vietnamese", metavar="VI", type=DOCUMENT)
@click.option(
    "-o",
    "--output",
    "stem",
    metavar="STEM",
    type=STEM,
    required=True,
    help="Write STEM.en, STEM.vi, STEM.beads and STEM.paragraph-beads.",
)
@click.option("--presplit", is_flag=True, help="Each line is a sentence; blanks part paragraphs.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help=f"Keep the pairs with at least this confidence. [{DEFAULT_THRESHOLD}; baselines: 0]",
)
@click.option("--tsv", is_flag=True, help="Also write STEM.tsv, for spreadsheets.")
@click.option("--tmx", is_flag=True, help="Also write STEM.tmx, a translation memory.")
@click.option("--review", is_flag=True, help="Also write STEM.html, a page to check the pairs on.")
@click.option("--dictionary", type=INPUT_FILE, help="Your terms: English, a tab, Vietnamese.")
@click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    help="The default, or one of two baselines. [adaptive]",
)
@click.option(
    "--translation",
    type=INPUT_FILE,
    help="Rough English for what `split` prints for VI. Selects the published method.",
)
@threads_option
@scheduler_option
@book_encoding_option
@quiet_option
def command(
    english: Path,
    vietnamese: Path,
    stem: Path,
    presplit: bool,
    threshold: float | None,
    tsv: bool,
    tmx: bool,
    review: bool,
    dictionary: Path | None,
    method: Method | None,
    translation: Path | None,
    workers: int,
    scheduler: str | None,
    encoding: str | None,
) -> None:
    """Make sentence pairs from an English book and its Vietnamese translation.

    EN and VI are plain text, PDF, EPUB, DOCX, HTML or Markdown, compressed or not, or folders of
    these. Workers share the documents of folders. Your corrections of earlier output are kept.

    \b
    Example:
      mosesprep align novel.pdf truyen.epub -o corpus/novel --review
    """
    extras = [ending for ending, wanted in (("tsv", tsv), ("tmx", tmx), ("html", review)) if wanted]
    refuse_overwrite(
        [*book_files(english), *book_files(vietnamese), dictionary, translation],
        [f"{stem}.{ending}" for ending in (*outputs.STANDARD_ENDINGS, *extras)],
    )
    method = method or ("published" if translation else "adaptive")
    if threshold is None:
        threshold = DEFAULT_THRESHOLD if method == "adaptive" else 0
    read = partial(
        read_book, presplit=presplit, encoding=encoding, workers=workers, scheduler=scheduler
    )
    en, vi = read(english, "en"), read(vietnamese, "vi")
    alignment = align_books(
        en,
        vi,
        method=method,
        dictionary=read_dictionary(dictionary) if dictionary else (),
        translation=read_translation(translation, vi) if translation else None,
        workers=workers,
        scheduler=scheduler,
    )
    files = outputs.standard_files(alignment, threshold)
    if tsv:
        files["tsv"] = outputs.tsv_lines(alignment.pairs(threshold))
    if tmx:
        files["tmx"] = outputs.tmx_lines(alignment.pairs(threshold))
    if review:
        from mosesprep.report.review import review_page

        files["html"] = [review_page(alignment, threshold)]
    write_files(stem, files, [english, vietnamese])
    outputs.log_summary(alignment, threshold)
