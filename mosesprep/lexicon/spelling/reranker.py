"""Scores the promising replacements again, with evidence that is too slow to gather for all.

Changing a column changes the model's format.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Floats, Mask
from mosesprep.lexicon.network import Network, as_features
from mosesprep.lexicon.spelling.context_model import ContextModel, windows, without_names
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN, Numbers
from mosesprep.lexicon.spelling.lm_scoring import Places, ScoredCandidates
from mosesprep.lexicon.spelling.scanned_text import ScannedText
from mosesprep.lexicon.spelling.trigrams import Trigrams, is_listed
from mosesprep.lm import START
from mosesprep.segment.traits import ONSET_SHIFT, RHYME_SHIFT, SOUND_MASK

LEAST_LOG_ODDS = -3.5
"""A replacement to which the first network gives less is not scored again."""
ADDED_COLUMNS = 31
_SENTENCE_SIDE = 10


class Reranker(NamedTuple):
    """The second network, and what it reads besides the first one's features and score."""

    context: ContextModel
    genre_odds: Floats
    """By entry, the log of its frequency in fiction over that in other text."""
    network: Network

    def features(
        self, scanned: ScannedText, scored: ScoredCandidates, ngrams: Trigrams, first: Doubles
    ) -> Floats:
        """Return the added columns for each replacement, whose log odds so far are `first`."""
        places, rows = np.unique(scored.places, return_inverse=True)
        numbers, typed = scanned.numbers, scanned.numbers[scored.places]
        around = windows(without_names(numbers, scanned.tokens), places)
        vectors = self.context.encode(around)[rows]
        old = self.context.fit(vectors, typed) * (typed != FOREIGN)
        new = self.context.fit(vectors, scored.firsts)
        near = windows(numbers, places, 2)
        by_place = [
            *_listed_ngrams(ngrams, near, numbers[places]),
            *_reduplication(scanned, places),
            *self._sentence_columns(numbers, places),
            *(near[:, side] == START for side in (0, 2)),
        ]
        return as_features(
            [
                first,
                scored.seconds != 0,
                old,
                new,
                new - old,
                self.genre_odds[typed],
                self.genre_odds[scored.firsts],
                *_listed_ngrams(ngrams, near[rows], scored.firsts),
                *(ngrams[0].backoffs[each] for each in (typed, scored.firsts)),
                *(ngrams[0].backoffs[near[rows, side]] for side in (0, 2)),
                *(column[rows] for column in by_place),
            ]
        )

    def _sentence_columns(self, numbers: Numbers, places: Places) -> list[NDArray[Any]]:
        """Return the sentence's length, genre and share of foreign words, and a repetition."""
        sentence = windows(numbers, places, _SENTENCE_SIDE)
        length = (sentence != START).sum(axis=1) + 1
        return [
            np.log(length),
            self.genre_odds[sentence].sum(axis=1, dtype=float) / (length + 2),
            (sentence == FOREIGN).sum(axis=1) / length,
            (sentence == numbers[places, None]).any(axis=1) & (numbers[places] >= FIRST_SYLLABLE),
        ]

    def has_shape(self, entries: int, first_columns: int) -> bool:
        """Tell whether the arrays fit each other, the inventory and the first network."""
        return (
            self.context.has_entries(entries)
            and self.genre_odds.shape == (entries,)
            and self.network.takes(first_columns + ADDED_COLUMNS)
        )

    def renumbered(self, rows: Sequence[int]) -> "Reranker":
        """Return the reranker for another inventory, whose entries are these rows of this one."""
        return Reranker(self.context.renumbered(rows), self.genre_odds[rows], self.network)

    def pack(self) -> dict[str, NDArray[Any]]:
        return {
            **self.context.pack(),
            "genre_odds": self.genre_odds,
            "reranker_hidden": self.network.hidden,
            "reranker_output": self.network.output,
        }

    @classmethod
    def unpack(cls, arrays: Mapping[str, NDArray[Any]]) -> "Reranker":
        network = Network(arrays["reranker_hidden"], arrays["reranker_output"])
        return cls(ContextModel.unpack(arrays), arrays["genre_odds"], network)


def _listed_ngrams(ngrams: Trigrams, near: Numbers, middle: Numbers) -> list[Mask]:
    """Tell which of the bigrams and trigrams through `middle` the model has."""
    left, far_left, right, far_right = near.T
    run = [far_left, left, middle, right, far_right]
    spans = ((1, 3), (2, 4), (0, 3), (1, 4), (2, 5))
    return [is_listed(ngrams, run[start:end]) for start, end in spans]


def _reduplication(scanned: ScannedText, places: Places) -> list[Mask]:
    """Tell whether each neighbour has the token's onset, and whether its rhyme."""
    traits = scanned.lattice.traits
    columns = []
    for shift in (ONSET_SHIFT, RHYME_SHIFT):
        own, *beside = (traits[places + step] >> shift & SOUND_MASK for step in (0, -1, 1))
        columns += [(own == other) & (own != 0) for other in beside]
    return columns
