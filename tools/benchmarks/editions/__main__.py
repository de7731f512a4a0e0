"""Read real books, manuals and papers from PDF and plain text, and compare with HTML, EPUB or DOCX.

FOLDER keeps the documents for the next run. NAMES choose works; docs/readers.md explains the
figures. A mean gives each document the same weight.
"""

import logging
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import click

from mosesprep import read_book
from mosesprep.cli.common.options import OUTPUT_FOLDER
from mosesprep.errors import MosesprepError
from tools.benchmarks.book_references import READERS
from tools.benchmarks.editions.scores import FIGURES, Reading, reading, shares
from tools.benchmarks.editions.works import WORKS, Work, download
from tools.benchmarks.readers import words
from tools.data.prepare.sources import Origin

Figures = dict[str, float]


def shown_words(edition: Path) -> Counter[str]:
    """Return the words that the reference program shows, from a cache beside the work."""
    cache = edition.parents[1] / f"{edition.name}.words"
    if not cache.exists():
        lines = READERS[edition.suffix][1](edition)
        cache.write_text(" ".join(words("\n".join(lines))), encoding="utf-8")
    return Counter(cache.read_text(encoding="utf-8").split())


def list_faults(ours: Reading, reference: Reading) -> None:
    for label, first, second in ("missing", reference, ours), ("extra", ours, reference):
        for sentence in Counter(first.sentences) - Counter(second.sentences):
            print(f"  {label}: {' '.join(sentence)}")


def score_work(work: Work, folder: Path, faults: bool) -> Iterator[tuple[Path, Figures]]:
    reference = reading(read_book(folder / "reference", work.language)) if work.reference else None
    for edition in sorted((folder / "editions").iterdir()):
        ours = reading(read_book(edition, work.language))
        counts = shares(ours, reference, shown_words(edition))
        yield edition, {name: part / whole for name, part, whole in counts if whole}
        if faults and reference:
            list_faults(ours, reference)


def show(label: str, rows: list[Figures]) -> None:
    columns = ([row[name] for row in rows if name in row] for name in FIGURES)
    print(f"{label[:44]:44}", *(f"{fmean(each):10.2%}" if each else " " * 10 for each in columns))


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.argument(
    "names", nargs=-1, type=click.Choice([work.name for work in WORKS]), metavar="NAMES"
)
@click.option("--held-back", is_flag=True, help="Use the works kept for measuring finished work.")
@click.option("--faults", is_flag=True, help="List the sentences that only one edition has.")
@click.option(
    "--local",
    envvar="MOSESPREP_SOURCES",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Download nothing: read clones (OWNER/NAME) and .deb files from this folder.",
)
def main(
    folder: Path, names: tuple[str, ...], held_back: bool, faults: bool, local: Path | None
) -> None:
    logging.disable(logging.WARNING)
    folder.mkdir(parents=True, exist_ok=True)
    groups = defaultdict(list)
    print(" " * 44, *(f"{name:>10}" for name in FIGURES))
    for work in WORKS:
        if not (work.name in names if names else work.held_back == held_back):
            continue
        try:
            if not (folder / work.name).exists():
                download(work, folder / work.name, Origin(local=local))
            for edition, figures in score_work(work, folder / work.name, faults):
                show(f"{work.name}/{edition.name}", [figures])
                groups[work.kind, "PDF" if edition.suffix == ".pdf" else "text"].append(figures)
        except (MosesprepError, OSError, subprocess.CalledProcessError) as error:
            raise click.ClickException(f"{work.name}: {error}") from None
    print()
    for (kind, form), rows in sorted(groups.items()):
        show(f"{kind}, {form}: mean of {len(rows)}", rows)


if __name__ == "__main__":
    main()
