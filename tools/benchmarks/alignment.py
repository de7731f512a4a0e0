"""Time `mosesprep align` beside hunalign, start-up included, and score both.

    HUNALIGN=/path/to/hunalign python -m tools.benchmarks.alignment [SENTENCES ...]

The books are hard cases made from `bible`, repeated for the largest. hunalign gets tokenised text
and VNEDICT, and that is not timed.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice, pairwise
from pathlib import Path

import click

from mosesprep.align.aligner import align_books
from mosesprep.align.output.beads import Bead, read_beads
from mosesprep.align.selection import select_pairs
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import write_lines
from tools.benchmarks.aligner_accuracy import strict_f1
from tools.benchmarks.measuring import MOSESPREP, measure, peer_setting, show, show_call
from tools.data.alignment_cases import STYLES, Case, make_case, write_case
from tools.data.corpora import data_folder, dictionary_pairs, read_corpus

SIZES = (800, 8000, 100_000)
_PAIRS_PER_SENTENCE = 1.27


def ladder_beads(ladder: str) -> Iterator[Bead]:
    """Read hunalign's output."""
    rungs = [tuple(map(int, line.split()[:2])) for line in ladder.splitlines()]
    for start, end in pairwise(rungs):
        yield Bead(range(start[0], end[0]), range(start[1], end[1]))


def _tokens(text: str) -> str:
    return " ".join(re.findall(r"\w+|\S", text.lower()))


def _f1(case: Case, beads: Iterator[Bead]) -> str:
    return f"F1 {strict_f1(case, beads):.3f}"


def compare(case: Case, folder: Path, hunalign: str | None, repeats: int) -> None:
    """Print one case's figures."""
    print(f"{len(case.english.sentences):,} and {len(case.vietnamese.sentences):,} sentences")
    write_case(case, folder)
    books = folder / "en.txt", folder / "vi.txt"
    for options in [], ["--no-filter"]:
        align = ["align", *options]
        cost = measure(
            [*MOSESPREP, *align, "--presplit", *books, "-o", folder / "out"], repeats=repeats
        )
        show(" ".join(align), cost, _f1(case, read_beads(folder / "out.beads")))
    show_call("align_books()", lambda: align_books(case.english, case.vietnamese))
    # hunalign's matrix grows with the square of the book.
    if hunalign and len(case.gold) < 30_000:
        for path, book in zip(books, case[:2], strict=True):
            write_lines(path, map(_tokens, book.sentences))
        ladder = folder / "ladder"
        # It leaves a file of its own in the working folder.
        program = Path(shutil.which(hunalign) or hunalign).resolve()
        command: list[PathLike] = [program, "-utf", folder / "dic", *books]
        cost = measure(command, output=ladder, repeats=repeats, folder=folder)
        show("hunalign", cost, _f1(case, ladder_beads(ladder.read_text())))


@click.command(help=__doc__)
@click.argument("sizes", type=int, nargs=-1)
def main(sizes: tuple[int, ...]) -> None:
    data, hunalign = data_folder(), peer_setting("HUNALIGN", "hunalign")
    verses = read_corpus(data / "bible/all")
    warm_up = make_case(verses[:50], STYLES["plain"], seed=1)
    select_pairs(align_books(warm_up.english, warm_up.vietnamese))
    with tempfile.TemporaryDirectory() as scratch:
        entries = ((_tokens(en), _tokens(vi)) for en, vi in dictionary_pairs())
        write_lines(Path(scratch, "dic"), (f"{vi} @ {en}" for en, vi in entries if en and vi))
        for size in sizes or SIZES:
            pairs = list(islice(cycle(verses), round(size * _PAIRS_PER_SENTENCE)))
            case = make_case(pairs, STYLES["plain"], 1)
            compare(case, Path(scratch), hunalign, 3 if size < 30_000 else 1)


if __name__ == "__main__":
    main()
