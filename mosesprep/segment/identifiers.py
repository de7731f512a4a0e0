"""Tells `can_do` in raw text from a word that was segmented before."""

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.segment.context import MARGIN, Weights, score_gaps
from mosesprep.segment.gaps import OPEN
from mosesprep.segment.lattice import WINDOW, Lattice
from mosesprep.segment.patterns import IN_NAME, IN_REDUPLICATIVE
from mosesprep.vietnamese.characters import MARK_MASK
from mosesprep.vietnamese.scanner import JOINED, LINE_END, LITERAL, Tokens


def mark_unlikely_joins(
    tokens: Tokens, lattice: Lattice, patterns: Bytes, weights: Weights
) -> Tokens:
    """Make LITERAL each given join that no method would consider.

    A name without accents, such as `Max_Len`, may as well be an identifier. It stays joined only
    where an accented word shows that its line was segmented. The test ignores all other joins.
    """
    size = len(tokens.gaps)
    scores = np.zeros(size, np.int32)
    asked = np.where(tokens.gaps == JOINED, OPEN, tokens.gaps).astype(np.uint8)
    asked[asked < JOINED] = LITERAL  # Only the joins need a score.
    score_gaps(lattice, patterns, asked, weights, 0, size - 1, scores, np.empty(size, np.int64))
    likely = (scores >= -MARGIN) | ((patterns >= IN_NAME) & (patterns <= IN_REDUPLICATIVE))
    reaches = np.zeros(size, np.bool_)
    for distance in range(WINDOW - 1, 0, -1):
        reaches |= lattice.words[:, distance] != 0
        likely[distance:] |= reaches[:-distance]
    accented = tokens.keys & MARK_MASK != 0
    accented[1:] |= accented[:-1].copy()
    lines = np.cumsum(tokens.shapes == LINE_END)
    is_segmented = np.bincount(lines, (tokens.gaps == JOINED) & likely & accented) > 0
    likely &= is_segmented[lines]
    gaps = tokens.gaps.copy()
    gaps[(gaps == JOINED) & ~likely] = LITERAL
    return tokens._replace(gaps=gaps)
