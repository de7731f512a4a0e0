from functools import partial
from pathlib import Path
from typing import get_args

import click

from mosesprep.align.aligner import Method, align_books
from mosesprep.align.output import texts
from mosesprep.align.output.alignment import DEFAULT_THRESHOLD
from mosesprep.align.output.correction_store import store_corrections, stored_corrections
from mosesprep.align.output.corrections import read_corrections
from mosesprep.align.output.saving import write_files
from mosesprep.align.output.summary import log_summary
from mosesprep.align.scores.user_dictionary import read_dictionary, read_translation
from mosesprep.align.selection import select_pairs
from mosesprep.books.documents import book_files
from mosesprep.books.reading import read_book
from mosesprep.cli.common.filtering import scheduler_option, threads_option
from mosesprep.cli.common.options import INPUT_FILE, STEM, guard_outputs, quiet_option
from mosesprep.cli.split import DOCUMENT, book_encoding_option, drop_lines_option


@click.command()
@click.argument("english", metavar="EN", type=DOCUMENT)
@click.argument("vietnamese", metavar="[VI]", type=DOCUMENT, required=False)
@click.option(
    "-o",
    "--output",
    "stem",
    metavar="STEM",
    type=STEM,
    required=True,
    help="Write STEM.en, STEM.vi, STEM.beads, STEM.paragraph-beads and STEM.dropped.",
)
@click.option("--presplit", is_flag=True, help="Each line is a sentence; blanks part paragraphs.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help=f"Keep the pairs with at least this confidence. [{DEFAULT_THRESHOLD}; baselines: 0]",
)
@click.option("--no-filter", is_flag=True, help="Keep what filter-pairs would drop, and all marks.")
@click.option("--tsv", is_flag=True, help="Also write STEM.tsv, for spreadsheets.")
@click.option("--tmx", is_flag=True, help="Also write STEM.tmx, a translation memory.")
@click.option("--review", is_flag=True, help="Also write STEM.html, a page to correct pairs on.")
@click.option(
    "--corrections",
    "added",
    type=INPUT_FILE,
    help="Add a file that the review page saved to STEM.corrections.",
)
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
@drop_lines_option
@quiet_option
def command(
    english: Path,
    vietnamese: Path | None,
    stem: Path,
    presplit: bool,
    threshold: float | None,
    no_filter: bool,
    tsv: bool,
    tmx: bool,
    review: bool,
    added: Path | None,
    dictionary: Path | None,
    method: Method | None,
    translation: Path | None,
    workers: int,
    scheduler: str | None,
    encoding: str | None,
    drop_lines: tuple[str, ...],
) -> None:
    """Make sentence pairs from an English book and its Vietnamese translation.

    EN and VI are plain text, PDF, EPUB, DOCX, HTML, Markdown or subtitles, compressed or not, or
    folders of these. Without VI, EN holds both languages, and may be PO or XLIFF too. Workers share
    the documents of folders. STEM.corrections, which the review page saves, applies on every run.

    \b
    Example:
      mosesprep align novel.pdf truyen.epub -o corpus/novel --review
    """
    sources = (
        [english, vietnamese] if vietnamese and not vietnamese.samefile(english) else [english]
    )
    extras = [ending for ending, wanted in (("tsv", tsv), ("tmx", tmx), ("html", review)) if wanted]
    guard_outputs(
        [*(file for book in sources for file in book_files(book)), dictionary, translation, added],
        [f"{stem}.{ending}" for ending in (*texts.STANDARD_ENDINGS, *extras)],
    )
    method = method or ("published" if translation else "adaptive")
    if threshold is None:
        threshold = DEFAULT_THRESHOLD if method == "adaptive" else 0
    new = read_corrections(added) if added else []
    corrections = stored_corrections(stem, new)
    if len(sources) == 2:
        read = partial(
            read_book,
            presplit=presplit,
            encoding=encoding,
            drop_lines=drop_lines,
            workers=workers,
            scheduler=scheduler,
        )
        en, vi = map(read, sources, ("en", "vi"))
    elif presplit:
        raise click.UsageError("--presplit needs two books")
    else:
        from mosesprep.books.bilingual import read_bilingual

        en, vi = read_bilingual(english, encoding=encoding, drop_lines=drop_lines)
    alignment = align_books(
        en,
        vi,
        method=method,
        dictionary=read_dictionary(dictionary) if dictionary else (),
        translation=read_translation(translation, vi) if translation else None,
        corrections=corrections,
        workers=workers,
        scheduler=scheduler,
    )
    selection = select_pairs(alignment, threshold, filtered=not no_filter)
    files = texts.standard_files(selection)
    if tsv:
        files["tsv"] = texts.tsv_lines(selection.kept.values())
    if tmx:
        files["tmx"] = texts.tmx_lines(selection.kept.values())
    if review:
        from mosesprep.report.review import review_page

        files["html"] = [review_page(selection, stem, corrections)]
    store_corrections(stem, new, sources)
    write_files(stem, files, sources)
    log_summary(selection)
