"""How strongly neighbouring syllables are bound, and where that peaks along a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs, Mask
from mosesprep.lexicon.discovery.corpus import FIRST_SYLLABLE, Chunk, SyllableCorpus
from mosesprep.lexicon.keys import Tally, find_keys, join_keys, split_keys, swap, tally

MEASURES = ("bigram", "conditional", "information")
_CONJUNCTIONS = ("và", "hoặc", "hay", "lẫn")


class Associations(NamedTuple):
    """All pairs of linked syllables."""

    pairs: Tally
    singles: Longs
    """The count of each syllable."""
    strengths: Floats
    """By measure and pair, in bits: P(ab), P(b | a), and P(ab) / P(a) P(b)."""
    conjoined: Tally
    """The pairs `a b` of `a và b` and the like, in both orders."""


def measure_associations(corpus: SyllableCorpus) -> Associations:
    """Count syllables and their pairs."""
    pairs = tally(chunk.runs(np.flatnonzero(chunk.linked) - 1, 2) for chunk in corpus.chunks)
    singles = np.zeros(len(corpus.syllables), np.int64)
    for chunk in corpus.chunks:
        singles += np.bincount(chunk.numbers, minlength=len(singles))
    together, size = np.log2(pairs.counts), np.log2(max(corpus.size, 1))
    first, second = (np.log2(singles[part]) for part in split_keys(pairs.keys, 2))
    strengths = [together - size, together - first, together + size - first - second]
    return Associations(pairs, singles, np.array(strengths, np.float32), tally(_conjoined(corpus)))


def _conjoined(corpus: SyllableCorpus) -> Iterator[Longs]:
    conjunctions = [n for n in map(corpus.number, _CONJUNCTIONS) if n >= FIRST_SYLLABLE]
    for chunk in corpus.chunks:
        alone = chunk.alone
        between = np.isin(chunk.numbers, conjunctions) & np.roll(alone, 1) & np.roll(alone, -1)
        places = np.flatnonzero(between)
        keys = join_keys([chunk.numbers[places - 1], chunk.numbers[places + 1]])
        yield from (keys, swap(keys))


def pair_rows(chunk: Chunk, associations: Associations) -> tuple[Longs, Longs]:
    """Return a chunk's linked gaps, and the row of each one's pair."""
    gaps = np.flatnonzero(chunk.linked)
    return gaps, find_keys(associations.pairs.keys, chunk.runs(gaps - 1, 2))


def find_peaks(gaps: Longs, strengths: Floats, threshold: float) -> Mask:
    """Tell which gaps are above the threshold, and stronger than the gaps on both sides."""
    peaks: Mask = strengths >= threshold
    apart = np.diff(gaps) > 1
    peaks[1:] &= apart | (strengths[1:] > strengths[:-1])
    peaks[:-1] &= apart | (strengths[:-1] > strengths[1:])
    return peaks
