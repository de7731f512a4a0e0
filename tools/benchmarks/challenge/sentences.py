"""The challenge sentences: English, each with conditions on the meaning of its translation.

Sentences, references and conditions are model-written. A seeded draw within each kind put a third
in `held_back.tsv`, which measures finished work and is not to be read while developing. Conditions
test the meaning of the sentence's kind alone: a translation can pass, and be clumsy or otherwise
wrong. In the files, `;` parts the patterns that must all occur, and `-` stands for none.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mosesprep.text.lines import read_lines
from tools.benchmarks.challenge.conditions import holds

DEVELOPMENT = Path(__file__).with_name("development.tsv")
HELD_BACK = Path(__file__).with_name("held_back.tsv")


class Sentence(NamedTuple):
    kind: str
    english: str
    reference: str
    must: list[str]
    must_not: list[str]

    def faults(self, translation: str) -> list[str]:
        """Name the conditions that the translation breaks."""
        lacking = [f"lacks {p}" for p in self.must if not holds(p, translation)]
        return lacking + [f"holds {p}" for p in self.must_not if holds(p, translation)]


def read_sentences(path: Path = DEVELOPMENT) -> list[Sentence]:
    _, *rows = (line.split("\t") for line in read_lines(path))
    return [
        Sentence(kind, english, reference, _patterns(must), _patterns(must_not))
        for kind, english, reference, must, must_not in rows
    ]


def pass_rate(sentences: Sequence[Sentence], translations: Sequence[str]) -> float:
    pairs = zip(sentences, translations, strict=True)
    return sum(not sentence.faults(translation) for sentence, translation in pairs) / len(sentences)


def _patterns(cell: str) -> list[str]:
    return [] if cell == "-" else [pattern.strip() for pattern in cell.split(";")]
