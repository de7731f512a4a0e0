"""Gather the parser's training text and have spaCy's small model parse it, source by source.

python -m tools.models.parser.label build/parser

The folder gets clones/ and trees/.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
import numpy as np

from mosesprep.cli.common.options import OUTPUT_FOLDER
from mosesprep.english.parses import Parses
from mosesprep.english.spacy_parser import SpacyParser
from mosesprep.english.tokens import tokenize
from mosesprep.english.treebank import HYPHEN, LONGEST_PIECE, plain_word, respell_contractions
from mosesprep.model_file import load_model, pack_strings, save_model, unpack_strings
from mosesprep.text.lines import read_lines
from mosesprep.text.normalize import normalize
from tools.data.corpora import data_folder
from tools.models.parser.sources import CORPORA, REPOSITORIES, read_repository

_STORED = ("offsets", "tags", "heads", "relations")
KIND = "labelled trees"
LONGEST_LINE = 80
JOINED_SHARE = 0.08
"""Of the sentence ends in a paragraph, the share that stay inside a line."""
SPLIT_HYPHEN_SHARE = 0.25

_SENTENCE_END = re.compile(r""" [.?!](?: [)'])?(?: ")?(?= (?:["(] )?[A-Z])""")
_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W_])")


def training_lines(paragraphs: Iterable[str]) -> Iterator[list[str]]:
    """Yield distinct tokenised lines in the shapes that users bring."""
    chance = random.Random(0)
    seen = set()
    for paragraph in paragraphs:
        spaced = " ".join(normalize(paragraph).replace("--", " -- ").split())
        for line in _sentences(tokenize(plain_word(spaced)), chance):
            if line in seen or "\ufffd" in line or not re.search("[a-z]{2}", line):
                continue
            seen.add(line)
            if chance.random() < SPLIT_HYPHEN_SHARE:
                line = _INNER_HYPHEN.sub(f" {HYPHEN} ", line)
            words = respell_contractions(line.split())[0]
            if len(words) <= LONGEST_LINE:
                yield words


def _sentences(paragraph: str, chance: random.Random) -> Iterator[str]:
    start = 0
    for match in _SENTENCE_END.finditer(paragraph):
        end = match.end()
        if match[0].endswith('"') and paragraph.count('"', 0, end) % 2:
            end -= 2  # That mark opens the next sentence.
        if chance.random() >= JOINED_SHARE:
            yield paragraph[start:end].strip()
            start = end
    yield paragraph[start:].strip()


def recase(lines: list[list[str]], examples: Iterable[list[str]]) -> list[list[str]]:
    """Give lower-cased text its usual capitals, which the teacher relies on."""
    counts = Counter(word for words in examples for word in words[1:])
    usual = {word.lower(): word for word, _ in reversed(counts.most_common())}
    return [
        [first.capitalize(), *(usual.get(word, word.capitalize()) for word in rest)]
        for first, *rest in lines
    ]


def as_paragraphs(lines: list[list[str]]) -> list[list[str]]:
    """Join neighbouring sentences into the longest lines that the parser takes whole."""
    paragraphs: list[list[str]] = [[]]
    for words in lines:
        if len(paragraphs[-1]) + len(words) > LONGEST_PIECE:
            paragraphs.append([])
        paragraphs[-1] += words
    return paragraphs


def save_trees(path: Path, lines: list[list[str]], parses: Parses) -> None:
    text = pack_strings(" ".join(words) for words in lines)
    save_model(path, KIND, 1, {"text": text, **{name: getattr(parses, name) for name in _STORED}})


def load_trees(path: Path) -> tuple[list[list[str]], Parses]:
    arrays = load_model(path, KIND, 1)
    lines = [line.split(" ") for line in unpack_strings(arrays["text"])]
    return lines, Parses(*(np.asarray(arrays[field]) for field in _STORED))


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
def main(folder: Path) -> None:
    from thinc.api import NumpyOps, set_current_ops

    data = data_folder()
    set_current_ops(NumpyOps(use_blis=False))  # numpy's BLAS labels twice as fast.
    teacher = SpacyParser()
    for name in [*CORPORA, *REPOSITORIES]:
        path = folder / "trees" / f"{name}.npz"
        if path.exists():
            continue
        if name in CORPORA:
            paragraphs: Iterable[str] = (
                line for file in CORPORA[name] for line in read_lines(data / file)
            )
        else:
            paragraphs = read_repository(REPOSITORIES[name], folder / "clones")
        lines = list(training_lines(paragraphs))
        if name == "questions":
            lines = recase(lines, load_trees(folder / "trees" / "slate.npz")[0])
        save_trees(path, lines, teacher.parse(lines))
        print(f"{name}: {sum(map(len, lines)):,} words", flush=True)
    lines = as_paragraphs(load_trees(folder / "trees" / "onestop.npz")[0])
    save_trees(folder / "trees" / "paragraphs.npz", lines, teacher.parse(lines))


if __name__ == "__main__":
    main()
