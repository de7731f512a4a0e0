"""Have spaCy's transformer model parse the lines from which a first parser has most to learn.

python -m tools.models.parser.teach build/parser --student build/parser/first.npz

The folder gets taught/, for training, and held-out/. The transformer is slow, so each kind of
text has a quota of words, which goes to the lines whose heads the student is least sure of.
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch

from mosesprep.cli.common.options import INPUT_FILE, INPUT_FOLDER
from mosesprep.english.features import CASELESS, feature_rows, word_rows
from mosesprep.english.parser import FORMAT_VERSION, MODEL_KIND
from mosesprep.model_file import Arrays, load_model, unpack_strings
from tools.models.parser.label import load_trees, save_trees
from tools.models.parser.network import Network
from tools.models.parser.teacher import load_teacher

Line = list[str]

CANDIDATES = 3
"""The student reads at most this many times a quota."""
NOISY_SHARE = 0.02
"""The most doubtful lines are mostly lists and debris."""
HELD_OUT_WORDS = 3000
XQUAD_AMONG = 10_000
"""The first questions are those of SQuAD's dev set, from which XQuAD has its own."""


def is_question(words: Line) -> bool:
    return "?" in words[-2:] and len(words) <= 30


def is_headline(words: Line) -> bool:
    return words[-1].isalnum() and words[0].istitle() and 2 <= len(words) <= 16


def is_statement(words: Line) -> bool:
    return not {".", "!"}.isdisjoint(words[-2:]) and len(words) <= 55


def is_dialogue(words: Line) -> bool:
    return '"' in words and is_statement(words) and len(words) <= 35


class Quota(NamedTuple):
    sources: list[str]
    accepts: Callable[[Line], bool]
    words: int


QUOTAS = {
    "questions": Quota(["slate", "fiction", "onestop", "speeches"], is_question, 90_000),
    "quiz": Quota(["questions"], is_question, 90_000),
    "everyday": Quota(["tatoeba"], bool, 55_000),
    "headlines": Quota(["wikinews", "onestop", "slate"], is_headline, 30_000),
    "alt": Quota(["alt"], is_statement, 300_000),
    "news": Quota(["wikinews", "onestop"], is_statement, 230_000),
    "dialogue": Quota(["fiction"], is_dialogue, 40_000),
    "instructions": Quota(["libreoffice"], bool, 25_000),
    "magazine": Quota(["slate"], is_statement, 170_000),
    "prose": Quota(["fiction", "speeches", "d2l"], is_statement, 70_000),
}


def as_written(words: Line) -> Line:
    """Undo truecasing."""
    return [words[0][0].upper() + words[0][1:], *words[1:]]


def take(lines: list[Line], words: float) -> list[Line]:
    """Return the first lines, up to a number of words."""
    return lines[: np.searchsorted(np.cumsum([len(line) for line in lines]), words)]


def by_doubt(lines: list[Line], student: Arrays) -> list[Line]:
    """Sort lines by the student's mean probability for each word's likeliest head, lowest first."""
    vocabulary = word_rows(unpack_strings(student["words"]))
    network = Network.of(student)
    rows = cache(partial(feature_rows, vocabulary=vocabulary))

    def confidences() -> Iterator[tuple[float, Line]]:
        for _, group in groupby(sorted(lines, key=len), len):
            same_length = list(group)
            for first in range(0, len(same_length), 100):
                batch = same_length[first : first + 100]
                features = torch.from_numpy(np.array([list(map(rows, line)) for line in batch]))
                caseless = torch.full(features.shape[:2], CASELESS)
                arcs = network(features, caseless, torch.zeros_like(caseless))[1]
                yield from zip(arcs.softmax(2).amax(2).mean(1).tolist(), batch, strict=True)

    with torch.no_grad():
        return [line for _, line in sorted(confidences())]


def choose(lines: list[Line], words: int, student: Arrays) -> tuple[list[Line], list[Line]]:
    """Return lines to hold out, taken at random, and lines to learn from."""
    random.Random(0).shuffle(lines)
    held_out = take(lines, HELD_OUT_WORDS)
    ranked = by_doubt(take(lines[len(held_out) :], CANDIDATES * words), student)
    return held_out, take(ranked[int(NOISY_SHARE * len(ranked)) :], words)


@click.command(help=__doc__)
@click.argument("folder", type=INPUT_FOLDER)
@click.option("--student", "student_file", type=INPUT_FILE, required=True, help="A parser's file.")
def main(folder: Path, student_file: Path) -> None:
    student = load_model(student_file, MODEL_KIND, FORMAT_VERSION)
    teacher = load_teacher()

    def read(source: str) -> list[Line]:
        lines = load_trees(folder / "trees" / f"{source}.npz")[0]
        return lines[XQUAD_AMONG:] if source == "questions" else lines

    teacher.parse(read("onestop")[:3200:100])  # Sets the scales of the 8-bit numbers.
    for name, quota in QUOTAS.items():
        if (folder / "taught" / f"{name}.npz").exists():
            continue
        lines = [
            as_written(words)
            for source in quota.sources
            for words in filter(quota.accepts, read(source))
        ]
        parts = choose(lines, quota.words, student)
        for part, chosen in zip(("held-out", "taught"), parts, strict=True):
            chosen.sort(key=len)
            save_trees(folder / part / f"{name}.npz", chosen, teacher.parse(chosen))
        print(f"{name}: {sum(map(len, chosen)):,} words, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
