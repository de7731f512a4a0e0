"""Print how often the parser agrees with spaCy on raw or tokenised English files.

python -m tools.models.parser.evaluate $MOSESPREP_DATA/ntrex/all.en
"""

from pathlib import Path

import click
import numpy as np

from mosesprep.cli.options import INPUT_FILE
from mosesprep.english.parser import Parser
from mosesprep.english.parses import RELATIONS, Parses
from mosesprep.english.spacy_parser import SpacyParser
from mosesprep.english.tokens import tokenize
from mosesprep.text.lines import read_lines, split_tokens
from mosesprep.text.normalize import normalize


def read_sentences(path: Path) -> list[list[str]]:
    return [split_tokens(tokenize(normalize(line))) for line in read_lines(path)]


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
    student, teacher = SpacyParser(peer) if peer else Parser.load(model), SpacyParser()
    for path in files:
        sentences = read_sentences(path)
        print(f"{path}: {describe(agreement(student.parse(sentences), teacher.parse(sentences)))}")


if __name__ == "__main__":
    main()
