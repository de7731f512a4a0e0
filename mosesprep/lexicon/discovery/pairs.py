"""The pairs of syllables that known words leave over, and how the corpus uses them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Floats, Longs
from mosesprep.lexicon.discovery.corpus import BREAK, FIRST_SYLLABLE, Chunk, SyllableCorpus
from mosesprep.lexicon.discovery.peaks import MEASURES, Associations, find_peaks, pair_rows
from mosesprep.lexicon.keys import BITS, Tally, find_keys, split_keys, tally

_CONTEXT_COUNTS = 4


class Neighbours(NamedTuple):
    """The tokens on one side of each pair."""

    variety: NDArray[Any]
    """How many different ones there are. Each break counts, since it says that a word ends."""
    commonest: NDArray[Any]
    """How often the commonest syllable stands there."""
    breaks: NDArray[Any]


class Pairs(NamedTuple):
    """Arrays by pair, but for `alone`. An occurrence is free if no known word takes a part."""

    keys: Longs
    counts: Longs
    free: Longs
    contexts: Longs
    """Occurrences whose first syllable a known word takes; likewise the second; those inside a
    longer word or a name; and those with a capital."""
    peaks: Longs
    """By measure and pair."""
    strengths: Floats
    patterns: Bytes
    before: Neighbours
    after: Neighbours
    alone: Longs
    """By syllable, how often it is a word by itself."""


def _free_gaps(chunk: Chunk) -> Longs:
    plain = chunk.alone & ~chunk.capital
    return np.flatnonzero(chunk.linked & plain & np.roll(plain, 1))


def collect_pairs(
    corpus: SyllableCorpus,
    associations: Associations,
    thresholds: Sequence[float],
    least_count: int,
) -> Pairs:
    """Describe the pairs that occur `least_count` times, and at least once free."""
    free = tally(chunk.runs(_free_gaps(chunk) - 1, 2) for chunk in corpus.chunks)
    rows = find_keys(associations.pairs.keys, free.keys)
    frequent = associations.pairs.counts[rows] >= least_count
    free, rows = Tally(free.keys[frequent], free.counts[frequent]), rows[frequent]
    # The pairs that are not chosen share one more column, which is dropped.
    columns = np.full(len(associations.pairs.keys), len(rows))
    columns[rows] = np.arange(len(rows))
    sums = np.zeros((_CONTEXT_COUNTS + len(MEASURES), len(rows) + 1), np.int64)
    patterns = np.zeros(len(rows) + 1, np.uint8)
    alone = np.zeros(len(corpus.syllables), np.int64)
    for chunk in corpus.chunks:
        gaps, found = pair_rows(chunk, associations)
        own, in_word, capital = columns[found], chunk.in_word, chunk.capital
        masks = (
            in_word[gaps - 1] & ~in_word[gaps],
            in_word[gaps + 1] & ~in_word[gaps],
            in_word[gaps],
            capital[gaps - 1] | capital[gaps],
            *(
                find_peaks(gaps, strengths[found], threshold)
                for strengths, threshold in zip(associations.strengths, thresholds, strict=True)
            ),
        )
        for row, mask in zip(sums, masks, strict=True):
            np.add.at(row, own[mask], 1)
        patterns[own[~in_word[gaps]]] = chunk.patterns[gaps[~in_word[gaps]]]
        alone += np.bincount(chunk.numbers[chunk.alone], minlength=len(alone))
    return Pairs(
        keys=free.keys,
        counts=associations.pairs.counts[rows],
        free=free.counts,
        contexts=sums[:_CONTEXT_COUNTS, :-1],
        peaks=sums[_CONTEXT_COUNTS:, :-1],
        strengths=associations.strengths[:, rows],
        patterns=patterns[:-1],
        before=_neighbours(corpus, free, -2),
        after=_neighbours(corpus, free, 1),
        alone=alone,
    )


def _neighbours(corpus: SyllableCorpus, free: Tally, step: int) -> Neighbours:
    """Count the tokens that stand `step` after the gap of each free occurrence."""
    seen = tally(
        chunk.runs(gaps - 1, 2) << BITS | chunk.numbers[gaps + step]
        for chunk in corpus.chunks
        for gaps in [_free_gaps(chunk)]
    )
    rows, tokens = find_keys(free.keys, seen.keys >> BITS), split_keys(seen.keys, 1)[0]
    rows, tokens, counts = rows[rows >= 0], tokens[rows >= 0], seen.counts[rows >= 0]
    size, commonest = len(free.keys), np.zeros(len(free.keys))
    np.maximum.at(commonest, rows, (counts * (tokens >= FIRST_SYLLABLE)).astype(float))
    variety = np.bincount(rows, np.where(tokens == BREAK, counts, 1), size)
    return Neighbours(variety, commonest, np.bincount(rows, counts * (tokens == BREAK), size))
