"""The user's corrections inside the search, so that the pairs around them fall into place.

Each sentence has a pin: `FREE`, `HELD`, or the number of an accepted pair, which that pair's first
sentence on each side carries. A pair may have any shape, so its other sentences are just `HELD`.
"""

from collections.abc import Iterable

import numpy as np

from mosesprep.align.output.beads import Bead
from mosesprep.align.search.band import Band
from mosesprep.align.search.lattice import IMPOSSIBLE, SHAPES
from mosesprep.kernels.arrays import Floats, Longs, offsets_of
from mosesprep.links.windows import heaviest_chain

FREE, HELD = 0, -1
_SCORE = 10.0
"""Outweighs doubtful pairs. An accepted pair that crosses sure ones is added after the search."""
_ANCHOR_WEIGHT = 5.0


def pin_sentences(fixed: Iterable[Bead], side: int, size: int) -> Longs:
    """Return the pins of one book."""
    pins = np.full(size, FREE)
    for number, bead in enumerate(fixed, 1):
        sentences = list(bead.sides[side])
        pins[sentences] = HELD
        if bead.matched:
            pins[sentences[0]] = number
    return pins


def with_pins(anchors: Longs, english: Longs, vietnamese: Longs) -> Longs:
    """Add the accepted pairs to the anchors, in place of the few that cross them."""
    numbers, *places = np.intersect1d(english, vietnamese, return_indices=True)
    pinned = np.column_stack(places)[numbers > FREE]
    if not len(pinned):
        return anchors
    points = np.vstack((anchors, pinned))
    weights = np.repeat([1, _ANCHOR_WEIGHT], [len(anchors), len(pinned)]).astype(np.float32)
    order = np.lexsort((-points[:, 1], points[:, 0]))
    return points[order][heaviest_chain(points[order, 1], weights[order])]


def apply_pins(english: Longs, vietnamese: Longs, band: Band, scores: Floats) -> None:
    """Let a pinned sentence join no pair but its own, and leave it out at no cost."""
    if not (english.any() or vietnamese.any()):
        return
    i, j = band.boundaries(np.arange(len(scores)))
    en_before, vi_before = offsets_of(english != FREE), offsets_of(vietnamese != FREE)
    for shape, (a, b) in enumerate(SHAPES):
        pinned = en_before[i] > en_before.take(i - a, mode="clip")
        pinned |= vi_before[j] > vi_before.take(j - b, mode="clip")
        scores[pinned, shape] = IMPOSSIBLE if a and b else 0
    en, vi = np.r_[FREE, english][i], np.r_[FREE, vietnamese][j]
    scores[(en == vi) & (en > FREE), SHAPES.tolist().index([1, 1])] = _SCORE
