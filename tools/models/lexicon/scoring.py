"""Scores a spell checker's findings against seeded errors."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mosesprep.lexicon.spelling.learning import count_spellings
from mosesprep.text.tokens.syllables import is_syllable, place_tone_marks
from tools.data.corpora import read_normalized
from tools.models.lexicon.seeding import Seed

Report = tuple[int, int, Sequence[str]]
"""A line, the offset of a token, and suggestions."""


class Detection(NamedTuple):
    """Percentages. `first` is of the errors found: those whose first suggestion is right."""

    precision: float
    recall: float
    f1: float
    first: float


def syllables_in_use() -> set[str]:
    """Return what counts as a real syllable: one that the training news has twice."""
    counts = count_spellings(read_normalized("alt/train.vi"))
    return {text for text, count in counts.items() if count > 1 and is_syllable(text)}


def score_reports(reports: Iterable[Report], seeds: Sequence[Seed]) -> Detection:
    """Any report that is not of a seed is false, even one of an error that the text already had."""
    found = {(line, start): suggestions for line, start, suggestions in reports}
    hits = [seed for seed in seeds if (seed.line, seed.start) in found]
    right = sum(
        place_tone_marks("".join(found[seed.line, seed.start][:1]), "old")
        == place_tone_marks(seed.right, "old")
        for seed in hits
    )
    return Detection(
        100 * len(hits) / max(len(found), 1),
        100 * len(hits) / max(len(seeds), 1),
        200 * len(hits) / max(len(found) + len(seeds), 1),
        100 * right / max(len(hits), 1),
    )
