"""Time `discover`, and score it by hiding a fifth of the shipped lexicon.

python -m tools.benchmarks.discovery [--wikipedia CLONE/viwiki] [--part dev] [--seed N]
"""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from mosesprep.lexicon.discovery import LEAST_SCORE, Dictionary, Proposal, discover
from mosesprep.lexicon.discovery.known import are_known
from mosesprep.metrics.segmentation import score_segmentation
from mosesprep.segment.lexicon import index_words
from mosesprep.segment.model import Model
from mosesprep.segment.segmenter import Segmenter
from tools.benchmarks.measuring import MOSESPREP, measure_on, show
from tools.data.corpora import data_folder, read_normalized, read_vtb, read_vtb_syllables
from tools.data.options import part_option, wikipedia_option
from tools.data.wikipedia import read_wikipedia
from tools.models.lexicon.hiding import hide_words

CUTS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
METHODS = ("context", "bigram", "best-path")


def _tokens(lines: list[str]) -> int:
    return sum(line.count(" ") + 1 for line in lines)


def f1(gold: list[str], method: str, model: Model, words: list[str] | None = None) -> float:
    segmenter = Segmenter(method, model=model, words=words)
    lines = segmenter.segment("\n".join(gold).replace("_", " "), tokenized=True).split("\n")
    return score_segmentation(gold, lines)["all"].f1


def report_precision(title: str, proposals: Sequence[Proposal], shipped: Model) -> None:
    """A word is real if the shipped lexicon or a dictionary has it."""
    texts = [each.word for each in proposals]
    entries = read_normalized("lexicons/vnedict.txt", "lexicons/viwiktionary-words.txt")
    headwords = (entry.split(" : ")[0] for entry in entries)
    index = index_words(word for word in headwords if word.replace(" ", "").isalpha())
    defined = are_known([index], texts)
    real = defined | are_known([shipped.slots], texts)
    print(
        f"{title}: {len(texts):,} words, {100 * real.mean():.1f}% real; of the first 500, "
        f"{100 * real[:500].mean():.1f}% real and {100 * defined[:500].mean():.1f}% in a dictionary"
    )
    right = Counter(each.kind for each, is_real in zip(proposals, real, strict=True) if is_real)
    for kind, count in Counter(each.kind for each in proposals).most_common():
        print(f"  {kind:14}{count:6,}{100 * right[kind] / count:6.1f}% real")


def report_recovery(
    gold: list[str], proposals: list[Proposal], model: Model, shipped: Model, cuts: Sequence[float]
) -> None:
    for method in METHODS:
        whole, before = f1(gold, method, shipped), f1(gold, method, model)
        print(f"  {method:10} F1 {whole:.2f}, hidden {before:.2f}, with the list", end="")
        for cut in cuts:
            after = f1(gold, method, model, [each.word for each in proposals if each.score >= cut])
            share = f" ({(after - before) / (whole - before):.0%})" if whole != before else ""
            print(f" from {cut}: {after:.2f}{share}", end="")
        print()


@click.command(help=__doc__)
@wikipedia_option(required=False)
@part_option
@click.option("--seed", default=0)
def main(wikipedia: Path | None, part: str, seed: int) -> None:
    shipped, gold = Model.load(), read_vtb(part)
    hidden = hide_words(shipped, 0.2, seed)
    small = read_normalized("alt/train.vi", "tatoeba/all.vi", "xquad/paragraphs.vi", "d2l/lines.vi")
    small += read_vtb_syllables("train")
    cuts = CUTS if part == "dev" else (LEAST_SCORE,)
    dictionary = Dictionary([data_folder() / "lexicons/vnedict.txt"])
    trials = [
        ("corpora, a fifth hidden", small, hidden, None),
        ("the same with VNEDICT", small, hidden, dictionary),
    ]
    sizes = [small[:1], small]
    if wikipedia:
        large = small + read_wikipedia(wikipedia)
        sizes.append(large)
        trials.append(("with Wikipedia, a fifth hidden", large, hidden, None))
        trials.append(("with Wikipedia, nothing hidden", large, shipped, None))
    else:
        print("skipping Wikipedia: VIWIKI is not set")
    discover(small[:1000], dictionary=dictionary)  # Compiles.
    for lines in sizes:
        show(f"discover, {_tokens(lines):,} tokens", measure_on([*MOSESPREP, "discover"], lines))
    for title, lines, model, aid in trials:
        start = time.process_time()
        proposals = discover(lines, model=model, dictionary=aid, least_score=min(cuts))
        seconds = time.process_time() - start
        report_precision(title, [each for each in proposals if each.score >= LEAST_SCORE], shipped)
        print(f"  discover() reads {_tokens(lines):,} tokens in {seconds:.1f} s")
        report_recovery(gold, proposals, model, shipped, cuts)


if __name__ == "__main__":
    main()
