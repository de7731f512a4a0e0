"""Print how often the parser agrees with its teacher, on English text or on files of trees.

python -m tools.models.parser.evaluate $MOSESPREP_DATA/ntrex/all.en build/parser/held-out/*.npz

Each is parsed as written and in lower case. The teacher always sees it as written.
"""

from pathlib import Path

import click
import numpy as np

from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.english.parser import Parser
from mosesprep.english.parses import RELATIONS, Parses
from mosesprep.english.spacy_parser import SpacyParser
from mosesprep.english.tokens import tokenize
from mosesprep.text.lines import read_lines, split_tokens
from mosesprep.text.normalize import normalize
from tools.models.parser.label import load_trees


def read_sentences(path: Path) -> list[list[str]]:
    return [split_tokens(tokenize(normalize(line))) for line in read_lines(path)]


def teachers_trees(path: Path) -> tuple[list[list[str]], Parses]:
    from tools.models.parser.teacher import load_teacher

    sentences = sorted(read_sentences(path), key=len)
    return sentences, load_teacher(quantized=False).parse(sentences)


def agreement(found: Parses, wanted: Parses) -> dict[str, float]:
    """Return the percentages of tokens on which two parsers agree."""
    heads = found.heads == wanted.heads
    matches = {
        "heads": heads,
        "heads without punctuation": heads[wanted.relations != RELATIONS.index("punct")],
        "heads and relations": heads & (found.relations == wanted.relations),
        "tags": found.tags == wanted.tags,
    }
    return {name: 100 * float(np.mean(match)) for name, match in matches.items()}


def describe(scores: dict[str, float]) -> str:
    return ", ".join(f"{name} {score:.1f}" for name, score in scores.items())


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--model", type=INPUT_FILE, help="A parser's file. [the shipped one]")
@click.option("--peer", metavar="NAME", help="A spaCy model to measure in place of the parser.")
def main(files: tuple[Path, ...], model: Path | None, peer: str | None) -> None:
    student = SpacyParser(peer) if peer else Parser.load(model)
    for path in files:
        sentences, wanted = load_trees(path) if path.suffix == ".npz" else teachers_trees(path)
        lowered = [[word.lower() for word in words] for words in sentences]
        for name, text in ((str(path), sentences), ("  in lower case", lowered)):
            print(f"{name}: {describe(agreement(student.parse(text), wanted))}")


if __name__ == "__main__":
    main()
