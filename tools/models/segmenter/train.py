"""Rebuilds the shipped segmenter from the votes of tools.models.segmenter.collect_votes.

python -m tools.models.segmenter.train --pyvi-words PYVI/models/words.txt WORK

With --held-out, the joins of a third of vtb's train and dev are scored instead of learned from,
and nothing is saved.
"""

from pathlib import Path

import click
import numpy as np

from mosesprep.cli.options import INPUT_FILE, INPUT_FOLDER
from mosesprep.metrics.segmentation import score_segmentation
from mosesprep.segment.methods import METHODS
from mosesprep.segment.model import SHIPPED_MODEL, Model
from mosesprep.segment.segmenter import Segmenter
from mosesprep.segment.tagging import with_tags
from mosesprep.segment.training import train
from mosesprep.text.lines import read_lines
from mosesprep.vietnamese.scanner import INITIAL, LINE_END
from tools.data.corpora import data_folder, read_vtb, read_vtb_tagged
from tools.data.options import output_option
from tools.models.segmenter.teacher import decide, gap_features, labelled_lines, read_votes, teach

PEER_TRUST = 1.5
EPOCHS = 6
TRAIN_REPEATS, DEV_REPEATS = 30, 8
LOWERED_EVERY = 12
"""One line in so many is seen again in lower case, for text that has lost its capitals."""


def label_raw_text(work: Path, pyvi_words: list[str], held_out: list[bool]) -> list[str]:
    lexicons = data_folder() / "lexicons"
    dictionaries = [
        pyvi_words,
        [line.split(" : ")[0] for line in read_lines(lexicons / "vnedict.txt")],
        list(read_lines(lexicons / "viwiktionary-words.txt")),
    ]
    text = read_votes(work)
    shapes = text.tokens.shapes[: len(text.gold) - 1]
    lines = np.cumsum(shapes == LINE_END) - 1
    usable = ~np.array(held_out)[lines]
    rows = np.flatnonzero(usable & (shapes >= INITIAL) & np.roll(shapes >= INITIAL, 1))
    odds = teach(text, gap_features(text, dictionaries), rows, lines >= len(read_vtb("train")))
    joined = decide(text, dictionaries, odds, PEER_TRUST)
    return labelled_lines(text.tokens, joined)[len(held_out) :]


def report(model: Model, gold: list[str]) -> None:
    text = "\n".join(gold).replace("_", " ")
    for method in METHODS:
        lines = Segmenter(method, model=model).segment(text, tokenized=True).split("\n")
        print(f"{method:12}{score_segmentation(gold, lines)['all'].f1:.2f}")


@click.command(help=__doc__)
@click.option("--pyvi-words", type=INPUT_FILE, required=True)
@click.option("--held-out", "holding_out", is_flag=True)
@output_option(SHIPPED_MODEL)
@click.argument("work", type=INPUT_FOLDER)
def main(pyvi_words: Path, holding_out: bool, output: Path, work: Path) -> None:
    words = [line.strip() for line in read_lines(pyvi_words)]
    vtb = list(read_lines(work / "vtb.gold"))
    held_out = [holding_out and number // 25 % 3 == 0 for number in range(len(vtb))]
    gold = [line for line, held in zip(vtb, held_out, strict=True) if not held]
    train_size = len(read_vtb("train"))
    gold_repeats = [
        TRAIN_REPEATS if number < train_size else DEV_REPEATS
        for number, held in enumerate(held_out)
        if not held
    ]
    silver = label_raw_text(work, words, held_out)
    silver += [line.lower() for line in silver[::LOWERED_EVERY]]
    model = train(
        silver + gold,
        words=words + [word for line in gold for word in line.split()],
        epochs=EPOCHS,
        repeats=[1] * len(silver) + gold_repeats,
        least_word_count=2,
        least_bigram_count=2,
    )
    model = with_tags(model, read_vtb_tagged("train") + read_vtb_tagged("dev"))
    if holding_out:
        report(model, [line for line, held in zip(vtb, held_out, strict=True) if held])
    else:
        model.save(output)


if __name__ == "__main__":
    main()
