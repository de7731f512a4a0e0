"""What the sentences of one book predict about the terms of the other.

A term's evidence for a pair is `log(1 - trust + trust * lift)`. Its lift is its probability as a
translation of the other side over its probability by chance. Its trust is high if the link counts
know it well: then its translation's absence speaks against the pair.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.align.scores.terms import Terms
from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.links.counts import LinkCounts

_LEAST_SHARE = 0.01
_HALF_TRUST_LINKS = 2.0
_USUAL_TERMS = 1000
_NEARBY_TERMS = 200
_NEARBY_SHARE = 0.3


class Source(NamedTuple):
    """The predicting book, its link counts, and the links that each sentence added to them.

    A sentence is judged without its own links: otherwise a wrong pair, once learned, would prove
    itself. `scales` turn a position's counts into probabilities.
    """

    ids: Ints
    offsets: Longs
    scales: Floats
    links: LinkCounts
    own_offsets: Longs
    own_targets: Ints
    own_amounts: Floats


class Target(NamedTuple):
    """The predicted book. A term predicted with probability `p` has the odds `floor + gain * p`."""

    ids: Ints
    offsets: Longs
    floors: Floats
    gains: Floats
    vocabulary_size: int


def chance(book: Terms, usual_shares: Doubles) -> Floats:
    """Return the probability of each term where it stands: neighbours share their topic's words.

    A very short book says little about how common a term is, so the usual shares count too.
    """
    weight = _USUAL_TERMS / (_USUAL_TERMS + len(book.ids))
    shares = weight * usual_shares + (1 - weight) * book.shares()
    nearby = np.zeros(len(book.ids), np.float32)
    _count_nearby(book.ids, book.offsets, np.zeros(len(book.words), np.int32), nearby)
    overall = ((1 - _NEARBY_SHARE) * shares).astype(np.float32)[book.ids]
    return (overall + nearby * (_NEARBY_SHARE / 2 / _NEARBY_TERMS)).astype(np.float32)


def prepare_side(
    book: Terms,
    by_chance: Floats,
    counts: LinkCounts,
    learned: tuple[Longs, Ints, Floats],
    full_trust: float,
) -> tuple[Source, Target]:
    """Prepare a book for both roles.

    The counts gain the `learned` links: positions in this book, terms of the other, and weights.
    """
    positions, partners, weights = learned
    counts = counts.plus(book.ids[positions], partners, weights).pruned(_LEAST_SHARE)
    own = _sum_by_term(book, np.bincount(positions, weights, len(book.ids)))
    known = np.maximum(counts.totals[book.ids] - own, 0)
    scales = np.reciprocal(known + 1)
    trust = full_trust * known / (known + _HALF_TRUST_LINKS)
    order = np.argsort(positions)
    source = Source(
        book.ids,
        book.offsets,
        scales,
        counts,
        np.searchsorted(positions[order], book.offsets),
        partners[order],
        (weights * _sum_by_term(book, scales)[positions])[order],
    )
    floors, gains = (1 - trust).astype(np.float32), (trust / by_chance).astype(np.float32)
    return source, Target(book.ids, book.offsets, floors, gains, len(book.words))


def _sum_by_term(book: Terms, values: NDArray[np.number]) -> Floats:
    """For each position, sum the values of its term's positions in the same sentence."""
    sums = values.astype(np.float32)
    _share_in_sentence(book.ids, book.offsets, np.zeros(len(book.words), np.float32), sums)
    return sums


@lean_kernel
def clear_ring(source: Source, sentence: int, rings: Floats) -> None:
    """Make room in `rings[term, sentence % 4]`: clear what the fourth sentence back predicted."""
    ids, offsets = source.ids, source.offsets
    row_offsets, row_targets, _, _ = source.links
    if sentence >= 4:
        for position in range(offsets[sentence - 4], offsets[sentence - 3]):
            for k in range(row_offsets[ids[position]], row_offsets[ids[position] + 1]):
                rings[row_targets[k], sentence & 3] = 0


@lean_kernel
def predict(source: Source, sentence: int, expected: Floats) -> None:
    """Set `expected[term, sentence % 4]` to how often the sentence predicts each target term.

    Call it for each sentence in turn; the array then holds the last four.
    """
    ring = sentence & 3
    ids, offsets, scales = source.ids, source.offsets, source.scales
    row_offsets, row_targets, row_counts, _ = source.links
    clear_ring(source, sentence, expected)
    for position in range(offsets[sentence], offsets[sentence + 1]):
        for k in range(row_offsets[ids[position]], row_offsets[ids[position] + 1]):
            expected[row_targets[k], ring] += row_counts[k] * scales[position]
    for k in range(source.own_offsets[sentence], source.own_offsets[sentence + 1]):
        term = source.own_targets[k]
        expected[term, ring] = max(expected[term, ring] - source.own_amounts[k], 0)


@lean_kernel
def _share_in_sentence(ids: Ints, offsets: Longs, sums: Floats, values: Floats) -> None:
    for sentence in range(len(offsets) - 1):
        for position in range(offsets[sentence], offsets[sentence + 1]):
            sums[ids[position]] += values[position]
        for position in range(offsets[sentence], offsets[sentence + 1]):
            values[position] = sums[ids[position]]
        for position in range(offsets[sentence], offsets[sentence + 1]):
            sums[ids[position]] = 0


@lean_kernel
def _count_nearby(ids: Ints, offsets: Longs, counts: Ints, nearby: Floats) -> None:
    """Count each position's term in a window around its sentence, but outside that sentence."""
    left = right = 0
    for sentence in range(len(offsets) - 1):
        start, end = offsets[sentence], offsets[sentence + 1]
        while right < min(end + _NEARBY_TERMS, len(ids)):
            counts[ids[right]] += 1
            right += 1
        while left < start - _NEARBY_TERMS:
            counts[ids[left]] -= 1
            left += 1
        for position in range(start, end):
            counts[ids[position]] -= 1
        for position in range(start, end):
            nearby[position] = counts[ids[position]]
        for position in range(start, end):
            counts[ids[position]] += 1
