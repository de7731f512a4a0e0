"""Rebuilds the shipped segmenter from the votes of tools.models.segmenter.collect_votes.

python -m tools.models.segmenter.train WORK

The lexicon is the words of the labelled text, and no others. Two dictionaries help to label it.

With --held-out, the joins of a third of vtb's train and dev are scored instead of learned from,
and nothing is saved.
"""

import re
from itertools import compress
from pathlib import Path

import click
import numpy as np

from mosesprep.cli.common.options import INPUT_FOLDER
from mosesprep.kernels.arrays import Mask
from mosesprep.metrics.segmentation import score_segmentation
from mosesprep.segment import METHODS
from mosesprep.segment.model import SHIPPED_MODEL, Model
from mosesprep.segment.segmenter import Segmenter
from mosesprep.segment.training import train, with_tags
from mosesprep.text.lines import read_lines
from mosesprep.vietnamese.scanner import INITIAL, LINE_END
from tools.data.corpora import data_folder, read_vtb, read_vtb_tagged
from tools.data.options import output_option
from tools.models.segmenter.labelling import label, pooled_odds
from tools.models.segmenter.teacher import gap_features, read_votes, teach

EPOCHS = 6
TRAIN_REPEATS, DEV_REPEATS = 30, 8
DEV_WEIGHT = 0.4
"""What a label in vtb's dev counts, against one in its train, whose conventions we follow."""
LOWERED_EVERY = 12
"""One line in so many is seen again in lower case, for text that has lost its capitals."""
_THIRD_PERSON = re.compile(r"\b(anh|chị|cô|ông|bà|cậu)_ta\b", re.IGNORECASE)
"""vtb joins some of these pronouns and wavers on others. Every peer parts them all, as we do."""


def label_text(work: Path, usable: Mask, in_dev: Mask) -> list[str]:
    """Return vtb's lines and the raw text's, labelled with the help of the `usable` of vtb."""
    lexicons = data_folder() / "lexicons"
    dictionaries = [
        [line.split(" : ")[0] for line in read_lines(lexicons / "vnedict.txt")],
        list(read_lines(lexicons / "viwiktionary-words.txt")),
    ]
    text = read_votes(work)
    shapes = text.tokens.shapes[: len(text.gold) - 1]
    lines = np.cumsum(shapes == LINE_END) - 1
    rows = np.flatnonzero(usable[lines] & (shapes >= INITIAL) & np.roll(shapes >= INITIAL, 1))
    odds = teach(text, gap_features(text, dictionaries), rows, in_dev[lines])
    weights = (usable * np.where(in_dev, DEV_WEIGHT, 1)).astype(np.float32)
    return label(text, dictionaries, pooled_odds(text, odds, weights[lines]))


def _words(lines: list[str]) -> dict[str, None]:
    return dict.fromkeys(word for line in lines for word in line.split())


def _is_plain_compound(word: str) -> bool:
    return word.count("_") in (1, 3) and word.islower()


def train_student(gold: list[str], gold_repeats: list[int], silver: list[str]) -> Model:
    # Names and affixed words that occur once stay out of the lexicon, to teach how to find others.
    words = [*_words(gold), *filter(_is_plain_compound, _words(silver))]
    gold, silver = ([_THIRD_PERSON.sub(r"\1 ta", line) for line in part] for part in (gold, silver))
    silver = silver + [line.lower() for line in silver[::LOWERED_EVERY]]
    return train(
        silver + gold,
        words=words,
        epochs=EPOCHS,
        repeats=[1] * len(silver) + gold_repeats,
        least_word_count=2,
        least_bigram_count=2,
    )


def report(model: Model, gold: list[str]) -> None:
    text = "\n".join(gold).replace("_", " ")
    for method in METHODS:
        lines = Segmenter(method, model=model).segment(text, tokenized=True).split("\n")
        print(f"{method:12}{score_segmentation(gold, lines)['all'].f1:.2f}")


@click.command(help=__doc__)
@click.option("--held-out", "holding_out", is_flag=True)
@output_option(SHIPPED_MODEL)
@click.argument("work", type=INPUT_FOLDER)
def main(holding_out: bool, output: Path, work: Path) -> None:
    vtb = list(read_lines(work / "vtb.gold"))
    numbers = np.arange(len(vtb))
    in_dev, held_out = numbers >= len(read_vtb("train")), holding_out & (numbers // 25 % 3 == 0)
    lines = label_text(work, ~held_out, in_dev)
    repeats = np.where(in_dev, DEV_REPEATS, TRAIN_REPEATS)[~held_out]
    model = train_student(list(compress(lines, ~held_out)), repeats.tolist(), lines[len(vtb) :])
    model = with_tags(model, read_vtb_tagged("train") + read_vtb_tagged("dev"))
    if holding_out:
        report(model, list(compress(vtb, held_out)))
    else:
        model.save(output)


if __name__ == "__main__":
    main()
