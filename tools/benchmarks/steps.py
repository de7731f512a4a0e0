"""Time the small steps that no other benchmark has, as commands and as calls.

    MOSES_DIR=... python -m tools.benchmarks.steps

The input is the start of `bible`: a few lines, which show the start-up, then 2,000, then all.
Commands count their start-up, and calls their reading.
"""

from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.align.output.beads import Bead, read_beads
from mosesprep.links.links import read_links
from mosesprep.links.mapping import Change, map_link_file
from mosesprep.metrics.alignment import score_alignment
from mosesprep.metrics.segmentation import score_segmentation
from mosesprep.metrics.word_order import read_orders, score_order
from mosesprep.pipeline.holdout import hold_out
from mosesprep.pipeline.preparation import prepare
from mosesprep.segment import desegment
from mosesprep.segment.model import Model
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.vietnamese.tokens import detokenize, tokenize
from tools.benchmarks.measuring import MOSESPREP, measure, moses_folder, show, show_call
from tools.data.corpora import Pair, data_folder, read_corpus

SIZES = (30, 2000, None)
# The file that each command writes, for the steps to read.
PREPARATION = {
    "tokens.en": "prepare -l en raw.en",
    "tokens.vi": "prepare -l vi raw.vi",
    "words": "segment --tokenized tokens.vi",
    "forward": "segment --tokenized --method forward tokens.vi",
    "reordered": "reorder --tokenized --order order tokens.en",
}


def text(name: str) -> str:
    return Path(name).read_text("utf-8")


def beads() -> list[tuple[Sequence[int], Sequence[int]]]:
    return [bead[:2] for bead in read_beads("beads")]


def score_words() -> object:
    gold, output = list(read_lines("words")), list(read_lines("forward"))
    return score_segmentation(gold, output, Model.load().listed_words())


# Each command, with the call that does its work.
STEPS: dict[str, Callable[[], object]] = {
    "tokenize -l vi raw.vi": lambda: tokenize(text("raw.vi")),
    "detokenize -l vi tokens.vi": lambda: detokenize(text("tokens.vi")),
    "prepare -l en raw.en": lambda: prepare(text("raw.en"), "en"),
    "lowercase raw.vi": lambda: text("raw.vi").lower(),
    "desegment words": lambda: desegment(text("words")),
    "hold-out raw -o rest --set dev": lambda: hold_out(["raw"], ["en", "vi"], "rest", ["dev"]),
    "map-links links --source order order -o mapped": lambda: map_link_file(
        "links", "mapped", Change("order", "order")
    ),
    "score order --links links order": lambda: score_order(
        read_links("links"), read_orders("order")
    ),
    "score segmentation -r words forward": score_words,
    "score alignment -r beads beads": lambda: score_alignment(beads(), beads()),
}
# Moses's script for a command, which reads the same file.
SCRIPTS = {
    "tokenize": "tokenizer.perl -q -l vi",
    "detokenize": "detokenizer.perl -q",
    "lowercase": "lowercase.perl",
}


def write_inputs(pairs: list[Pair]) -> None:
    for side, language in enumerate(("en", "vi")):
        write_lines(f"raw.{language}", (pair[side] for pair in pairs))
    for output, command in PREPARATION.items():
        measure([*MOSESPREP, *command.split()], output=output)
    # Only the number of links and beads matters, so they follow the diagonal.
    sides = zip(read_lines("tokens.en"), read_lines("tokens.vi"), strict=True)
    lengths = (min(len(en.split()), len(vi.split())) for en, vi in sides)
    write_lines("links", (" ".join(f"{n}-{n}" for n in range(length)) for length in lengths))
    write_lines("beads", (str(Bead(range(n, n + 1), range(n, n + 1))) for n in range(len(pairs))))


@click.command(help=__doc__)
def main() -> None:
    moses, verses = moses_folder(), read_corpus(data_folder() / "bible/all")
    for pairs in (verses[:size] for size in SIZES):
        with TemporaryDirectory() as folder, chdir(folder):
            write_inputs(pairs)
            print(f"{len(pairs):,} lines")
            for command, call in STEPS.items():
                words = command.split()
                name = " ".join(words[: 2 if words[0] == "score" else 1])
                show(name, measure([*MOSESPREP, *words], repeats=2))
                show_call("  from Python", call, repeats=2)
                if moses and name in SCRIPTS:
                    script, *options = SCRIPTS[name].split()
                    perl = ["perl", f"{moses}/scripts/tokenizer/{script}", *options]
                    show(f"  {script}", measure(perl, words[-1], repeats=2))


if __name__ == "__main__":
    main()
