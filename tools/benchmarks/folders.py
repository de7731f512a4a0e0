"""Score and time `mosesprep align` on two folders whose files are in different orders.

    python -m tools.benchmarks.folders

Each file is a hard case of its own. The times are wall-clock, so run this on an idle machine.
"""

import random
from contextlib import chdir
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.align.output.beads import read_beads
from mosesprep.metrics.alignment import score_alignment
from mosesprep.text.lines import write_lines
from tools.benchmarks.measuring import MOSESPREP, measure, show
from tools.data.alignment_cases import STYLES, Case, make_case
from tools.data.corpora import data_folder, read_corpus

# The corpora of a folder, and the pairs for each file.
FOLDERS = [(["ntrex/all"], 100), (["bible/all", "alt/train", "d2l/lines"], 3000)]


def write_folders(cases: list[Case]) -> list[tuple[list[int], list[int]]]:
    """Write `en/` in order and `vi/` shuffled; return the true beads."""
    order = random.Random(0).sample(range(len(cases)), len(cases))
    for place, number in enumerate(order):
        write_lines(f"en/{number}.txt", cases[number].english.presplit_lines())
        write_lines(f"vi/{place}.txt", cases[number].vietnamese.presplit_lines())
    en_starts = accumulate((len(case.english.sentences) for case in cases), initial=0)
    vi_starts = accumulate((len(cases[n].vietnamese.sentences) for n in order), initial=0)
    vi_start = dict(zip(order, vi_starts, strict=False))
    return [
        ([en_start + n for n in bead.english], [vi_start[number] + n for n in bead.vietnamese])
        for number, (case, en_start) in enumerate(zip(cases, en_starts, strict=False))
        for bead in case.gold
    ]


@click.command(help=__doc__)
def main() -> None:
    data = data_folder().resolve()
    for stems, size in FOLDERS:
        pairs = [pair for stem in stems for pair in read_corpus(data / stem)]
        starts = range(0, len(pairs), size)
        cases = [make_case(pairs[n : n + size], STYLES["plain"], seed=n) for n in starts]
        sentences = sum(len(case.english.sentences) for case in cases)
        print(f"{', '.join(stems)}: {len(cases)} files, {sentences:,} English sentences")
        with TemporaryDirectory() as folder, chdir(folder):
            gold = write_folders(cases)
            for workers in "12":
                options = ["--presplit", "-threads", workers, "-o", "out"]
                cost = measure([*MOSESPREP, "align", "en", "vi", *options], repeats=3)
                beads = (bead[:2] for bead in read_beads(Path("out.beads")))
                f1 = score_alignment(gold, beads).strict.f1
                show(f"-threads {workers}", cost, f"{cost.wall:.1f} s of wall time; F1 {f1:.3f}")


if __name__ == "__main__":
    main()
