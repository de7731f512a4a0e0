"""Print the strict F1 of each method of alignment, and how well the default's confidence holds.

    python -m tools.benchmarks.aligner_accuracy [--seed N] [--cases N]

It reads MOSESPREP_DATA. The cases from `ntrex` and `bible` are for testing only. The others serve
for tuning; the shipped lexicon has seen most of their text, so one is learned without it for them.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import get_args
from unittest.mock import patch

import click

from mosesprep.align.aligner import Method, align_books
from mosesprep.align.output.beads import Bead
from mosesprep.align.scores import table
from mosesprep.metrics.alignment import score_alignment
from mosesprep.text.tokens.sentences import SPLITTERS
from tools.data.alignment_cases import STYLES, Case, Style, make_case, shuffled
from tools.data.corpora import Pair, data_folder, read_corpus, split_tatoeba
from tools.models.train_link_model import learn_prior, read_pairs, tokenized

_TEST_PAIRS = 5000
_CONFIDENCE_RANGES = (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1.01)


def held_out_cases(data: Path) -> Iterator[tuple[str, Case]]:
    """Yield the test cases: in order, and with chapters of about 100 beads shuffled."""
    for name in "ntrex", "bible":
        case = make_case(read_corpus(data / name / "all")[:_TEST_PAIRS], STYLES["plain"], seed=1)
        yield name, case
        yield f"{name}, shuffled", shuffled(case, 100, seed=1)
        yield f"{name}, with headings", shuffled(case, 100, seed=2, headings=True)


def tuning_cases(data: Path, seed: int) -> Iterator[tuple[str, Case]]:
    """Yield cases of several kinds. Prose with runs of short spoken lines imitates fiction."""
    chance = random.Random(seed)
    talk = list(dict(split_tatoeba()[1]).items())
    prose = {
        "news": read_corpus(data / "alt/dev"),
        "wikipedia": list(_sentence_pairs(read_corpus(data / "xquad/paragraphs"))),
        "technical": read_corpus(data / "d2l/lines")[1000:2500],
    }
    for name, pairs in prose.items():
        yield name, make_case(pairs, STYLES["plain"], seed)
    yield "archaic", make_case(prose["news"] + prose["wikipedia"], STYLES["archaic"], seed)
    # Here the search for moved chapters depends on what it learns from the book.
    case = make_case(prose["technical"], Style(reworded=0.15, strange=0.8, nameless=True), seed)
    yield "unknown words", case
    yield "the same, shuffled", shuffled(case, 60, seed)
    for name, pairs in prose.items():
        lines, story = chance.sample(talk, len(talk)), list[Pair]()
        for start in range(0, 600, 3):
            story += pairs[start : start + 3] + [lines.pop() for _ in range(chance.randint(0, 6))]
        case = make_case(story, STYLES["fiction"], seed)
        yield f"fiction from {name}", case
    yield "the same, shuffled", shuffled(case, 100, seed)


def all_cases(data: Path, seed: int) -> Iterator[tuple[str, Case]]:
    """Yield each case while the aligner has a lexicon that has not seen it."""
    yield from held_out_cases(data)
    seen = read_pairs(["alt/train", "xquad/questions", "libreoffice/all"])
    unfamiliar = learn_prior(seen + tokenized(split_tatoeba()[0]))
    table.shipped_table.cache_clear()
    with patch.object(table, "english_vietnamese_model", lambda: unfamiliar):
        yield from tuning_cases(data, seed)


def _sentence_pairs(paragraphs: list[Pair]) -> Iterator[Pair]:
    for english, vietnamese in paragraphs:
        en, vi = SPLITTERS["en"](english), SPLITTERS["vi"](vietnamese)
        if len(en) == len(vi):
            yield from zip(en, vi, strict=True)


def strict_f1(case: Case, beads: Iterable[Bead]) -> float:
    """Score beads against a case's true ones."""
    return score_alignment(map(_link, case.gold), map(_link, beads)).strict.f1


def _link(bead: Bead) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return tuple(bead.english), tuple(bead.vietnamese)


@click.command(help=__doc__)
@click.option("--seed", default=101)
@click.option("--cases", "most", type=int, help="Stop after this many.")
def main(seed: int, most: int | None) -> None:
    verdicts: list[tuple[float, bool]] = []
    print(f"{'':24}", *(f"{method:>12}" for method in get_args(Method)))
    for name, case in islice(all_cases(data_folder(), seed), most):
        gold = set(map(_link, case.gold))
        found = {m: align_books(case.english, case.vietnamese, method=m) for m in get_args(Method)}
        print(
            f"{name:24}", *(f"{strict_f1(case, result.beads):12.3f}" for result in found.values())
        )
        pairs = found["adaptive"].pairs(0)
        verdicts += [(pair.bead.confidence, _link(pair.bead) in gold) for pair in pairs]
    for low, high in _CONFIDENCE_RANGES:
        if group := [verdict for verdict in verdicts if low <= verdict[0] < high]:
            claimed, right = map(fmean, zip(*group, strict=True))
            print(
                f"confidence from {low}: {len(group)} pairs, mean {claimed:.3f}, right {right:.3f}"
            )


if __name__ == "__main__":
    main()
