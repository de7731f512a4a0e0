"""The learned score: a path is worth the sum of its words and of the gaps that it joins.

Features are hashed into one table of weights. Changing one changes the model's format.
"""

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.jit import item, lean_inline_kernel, lean_kernel
from mosesprep.segment.gaps import OPEN, is_joined
from mosesprep.segment.lattice import WINDOW, Lattice
from mosesprep.segment.traits import (
    BOND_MASK,
    BOND_SHIFT,
    COMMON,
    NAME,
    PHRASE_MASK,
    PHRASE_SHIFT,
    ROLE_MASK,
    ROLE_SHIFT,
    STRENGTH_MASK,
    STRENGTH_SHIFT,
)
from mosesprep.vietnamese.scanner import CODE, JOINED, LOWER, NUMBER

Weights = NDArray[np.int16]

_TABLE_BITS = 20
WEIGHT_COUNT = (1 << _TABLE_BITS) + 4
MARGIN = 256
"""What training asks a right decision to win by. A gap that scores below -MARGIN is not tried."""

_A, _B, _C = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85
NEVER = -(1 << 20)


@lean_inline_kernel
def _slot(template: int, value: int) -> int:
    return (value + template * _B) * _A >> 64 - _TABLE_BITS & (1 << _TABLE_BITS) - 1


@lean_inline_kernel
def _identity(lattice: Lattice, token: int) -> int:
    case, key = item(lattice.cases, token), item(lattice.keys, token)
    mixed = (case if (case == NUMBER) | (case == CODE) else key) * _C
    return mixed ^ mixed >> 32


@lean_inline_kernel
def _strength(lattice: Lattice, start: int, length: int) -> int:
    traits = item(lattice.word_traits, lattice.words[np.uint64(start), np.uint64(length - 1)])
    return traits >> STRENGTH_SHIFT & STRENGTH_MASK | (traits & NAME) << 4


@lean_inline_kernel
def _crossing(lattice: Lattice, gap: int) -> int:
    """Return a bit for each listed word that reaches across a gap."""
    near = (
        item(lattice.lengths, gap - 1) >> 1 & 7
        | (item(lattice.lengths, max(gap - 2, 0)) >> 2 & 3) << 3
    )
    return near | (item(lattice.lengths, max(gap - 3, 0)) >> 3 & 1) << 5


@lean_inline_kernel
def _is_pruned(lattice: Lattice, pattern: int, gap: int) -> bool:
    """Half of all gaps: beside a common word, in lower case, and with no sign of a longer word."""
    signs = _crossing(lattice, gap) | lattice.words[np.uint64(gap - 1), 1] | pattern
    signs |= item(lattice.cases, gap - 1) ^ LOWER | item(lattice.cases, gap) ^ LOWER
    common = (item(lattice.traits, gap - 1) | item(lattice.traits, gap)) & COMMON
    return bool((signs == 0) & (common != 0))


@lean_inline_kernel
def _fields(lattice: Lattice, gap: int, shift: int, mask: int) -> int:
    """Pack one field of the traits of the four tokens around a gap, a byte each."""
    packed = 0
    for token in range(gap - 2, gap + 2):
        packed = packed << 8 | item(lattice.traits, token) >> shift & mask
    return packed


@lean_inline_kernel
def gap_features(lattice: Lattice, pattern: int, gap: int) -> tuple[int, ...]:
    """Return the slots for joining `b` and `c` in the tokens `a b c d`; `gap` is c's place.

    One n-gram's slots in its several positions are neighbours, so they share a cache line.
    """
    a, b = _identity(lattice, gap - 2), _identity(lattice, gap - 1)
    c, d = _identity(lattice, gap), _identity(lattice, gap + 1)
    ab, bc, cd = a * _B + b, b * _B + c, c * _B + d
    case, lengths = lattice.cases, lattice.lengths
    inner = item(case, gap - 1) << 4 | item(case, gap)
    cases = (item(case, gap - 2) << 4 | item(case, gap + 1)) << 8 | inner
    crossing = _crossing(lattice, gap)
    # The listed words that end or start at the gap, and those one token farther away.
    beside = item(lengths, gap - 2) >> 1 & 1 | (item(lengths, gap) >> 1 & 3) << 1
    farther = (item(lengths, max(gap - 3, 0)) >> 1 & 3) << 1 | item(lengths, gap + 1) >> 1 & 1
    edges = crossing << 3 | beside
    left, right = _strength(lattice, gap - 2, 2), _strength(lattice, gap, 2)
    middle = _strength(lattice, gap - 1, 2)
    bonds = _fields(lattice, gap, BOND_SHIFT, BOND_MASK) >> 8 & 0xFFFF
    roles = _fields(lattice, gap, ROLE_SHIFT, ROLE_MASK)
    phrases = _fields(lattice, gap, PHRASE_SHIFT, PHRASE_MASK)
    return (
        _slot(0, a),
        _slot(0, b) + 1,
        _slot(0, c) + 2,
        _slot(0, d) + 3,
        _slot(1, ab),
        _slot(1, bc) + 1,
        _slot(1, cd) + 2,
        _slot(2, ab * _B + c),
        _slot(2, bc * _B + d) + 1,
        _slot(3, b + (inner << 9 | edges)),
        _slot(4, c + (inner << 9 | edges)),
        _slot(5, bc + (inner << 3 | beside)),
        _slot(6, (cases << 3 | pattern) << 1 | (crossing > 0)),
        _slot(7, (inner << 9 | edges) << 3 | farther),
        _slot(8, (left & 7 | (right & 7) << 3 | middle << 6) << 3 | pattern),
        _slot(9, (cases << 6 | middle) << 3 | beside),
        _slot(10, (bonds << 3 | beside) << 1 | (crossing > 0)),
        _slot(11, (roles << 8 | inner) << 3 | beside),
        _slot(12, phrases << 9 | edges),
        _slot(13, bonds << 16 | cases),
    )


@lean_inline_kernel
def word_features(lattice: Lattice, start: int, end: int) -> tuple[int, int]:
    """Return the slots for making one word of the tokens from `start` up to `end`."""
    length = min(end - start, WINDOW)
    form = (item(lattice.cases, start) << 4 | item(lattice.cases, end - 1)) << 3 | length
    role = item(lattice.traits, start) >> ROLE_SHIFT & ROLE_MASK
    # A long word that is not known may be two that overlap.
    inside = (item(lattice.lengths, start) & 6 | item(lattice.lengths, end - 2) >> 1 & 1) * (
        length > 2
    )
    return (
        _slot(14, lattice.words[start, length - 1] << 11 | form),
        _slot(15, ((_strength(lattice, start, length) << 4 | role) << 3 | inside) << 11 | form),
    )


@lean_kernel
def score_gaps(
    lattice: Lattice,
    patterns: Bytes,
    gaps: Bytes,
    weights: Weights,
    first: int,
    last: int,
    scores: Ints,
    scratch: Longs,
) -> None:
    """Score joining each gap after token `first`, up to the one before token `last`."""
    # Listing the gaps first keeps branches out of the second loop, so its cache misses overlap.
    count = 0
    for gap in range(first + 1, last + 1):
        scores[np.uint64(gap)] = 0 if is_joined(item(gaps, gap)) else NEVER
        scratch[np.uint64(count)] = gap
        pruned = _is_pruned(lattice, item(patterns, gap), gap)
        count += (item(gaps, gap) == OPEN) & (not pruned)
    for index in range(count):
        gap, score = scratch[index], 0
        for slot in gap_features(lattice, item(patterns, gap), gap):
            score += item(weights, slot)
        scores[np.uint64(gap)] = score


@lean_kernel
def _join_best(
    lattice: Lattice,
    weights: Weights,
    scores: Ints,
    first: int,
    last: int,
    gaps: Bytes,
    totals: Longs,
) -> None:
    """Choose the words from token `first` up to `last`. Totals keep a length in 20 low bits."""
    totals[first] = 0
    for end in range(first + 1, last + 1):
        if is_joined(item(gaps, end)):
            continue
        joins, tried = 0, False
        for start in range(end - 1, first - 1, -1):
            if tried and end - start > WINDOW:
                break
            if not is_joined(item(gaps, start)):
                whole, kind = word_features(lattice, start, end)
                score = joins + item(weights, whole) + item(weights, kind)
                total = (item(totals, start) >> 20) + score << 20 | end - start
                if not tried or total > item(totals, end):
                    totals[end] = total
                tried = True
            joins += item(scores, start)
    while last > first:
        start = last - (item(totals, last) & (1 << 20) - 1)
        for gap in range(start + 1, last):
            if item(gaps, gap) == OPEN:
                gaps[gap] = JOINED
        last = start


@lean_kernel
def join_by_scores(
    lattice: Lattice,
    weights: Weights,
    scores: Ints,
    first: int,
    last: int,
    gaps: Bytes,
    totals: Longs,
) -> None:
    """Search each stretch of promising gaps between two line ends, `first` and `last`."""
    start = first
    for gap in range(first + 1, last + 1):
        if item(scores, gap) < -MARGIN:
            if gap - start > 1:
                _join_best(lattice, weights, scores, start, gap, gaps, totals)
            start = gap


def join_by_context(lattice: Lattice, patterns: Bytes, weights: Weights, gaps: Bytes) -> None:
    """Write the joins of the best path into `gaps`."""
    size = len(gaps)
    scores, totals = np.empty(size, np.int32), np.empty(size, np.int64)
    score_gaps(lattice, patterns, gaps, weights, 0, size - 1, scores, totals)
    join_by_scores(lattice, weights, scores, 0, size - 1, gaps, totals)
