"""Gale and Church's (1993) alignment by length alone, as a baseline."""

import math

import numpy as np

from mosesprep.align.band import band_around
from mosesprep.align.form import Outline
from mosesprep.align.lattice import IMPOSSIBLE, SHAPES, Path, highest_path
from mosesprep.arrays import Doubles, Floats, Longs
from mosesprep.books.book import Book
from mosesprep.jit import kernel

_SHAPE_PRIORS = np.array([0.0099, 0.0099, 0.89, 0.089, 0.089, 0.011])
"""The paper's values, for the first six of `SHAPES`."""
_VARIANCE = 6.8


def align_by_length(english: Book, vietnamese: Book) -> Path:
    """Return the cheapest path, searched around the diagonal."""
    en, vi = Outline.of(english).characters, Outline.of(vietnamese).characters
    band = band_around(np.zeros((0, 2), np.int64), (len(en) - 1, len(vi) - 1), slack=4, margin=2)
    scores = np.full((band.offsets[-1], len(SHAPES)), IMPOSSIBLE, np.float32)
    _score(*band, SHAPES, en.astype(float), vi * (en[-1] / vi[-1]), np.log(_SHAPE_PRIORS), scores)
    return highest_path(band, scores)


@kernel
def _score(
    low: Longs,
    high: Longs,
    offsets: Longs,
    shapes: Longs,
    english: Doubles,
    vietnamese: Doubles,
    priors: Doubles,
    scores: Floats,
) -> None:
    """`english` and `vietnamese` count the characters before each boundary, on one scale."""
    for i in range(len(low)):
        for j in range(low[i], high[i]):
            for shape in range(len(priors)):
                a, b = shapes[shape, 0], shapes[shape, 1]
                if a <= i and b <= j:
                    en, vi = english[i] - english[i - a], vietnamese[j] - vietnamese[j - b]
                    tails = math.erfc(abs(vi - en) / math.sqrt((en + vi) * _VARIANCE))
                    scores[offsets[i] + j - low[i], shape] = priors[shape] + np.log(tails + 1e-300)
