"""Gale and Church's (1993) alignment by length alone, as a baseline."""

import math

import numpy as np

from mosesprep.align.scores.length import Outline
from mosesprep.align.search.band import Band, band_around
from mosesprep.align.search.lattice import IMPOSSIBLE, SHAPES, Path, add_scores, highest_path
from mosesprep.books.book import Book
from mosesprep.kernels.arrays import Doubles, Floats
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

_SHAPE_PRIORS = np.array([0.0099, 0.0099, 0.89, 0.089, 0.089, 0.011])
"""The paper's values, for the first six of `SHAPES`."""
_VARIANCE = 6.8


def align_by_length(english: Book, vietnamese: Book) -> Path:
    """Return the cheapest path, searched around the diagonal."""
    en, vi = Outline.of(english).characters, Outline.of(vietnamese).characters
    band = band_around(np.zeros((0, 2), np.int64), (len(en) - 1, len(vi) - 1), slack=4, margin=2)
    scores = np.full((band.offsets[-1], len(SHAPES)), IMPOSSIBLE, np.float32)
    scores[:, : len(_SHAPE_PRIORS)] = np.log(_SHAPE_PRIORS)
    _add_lengths(band, (en.astype(float), vi * (en[-1] / vi[-1])), scores)
    return highest_path(band, scores)


@lean_inline_kernel
def _length_score(characters: tuple[Doubles, Doubles], i: int, j: int, a: int, b: int) -> float:
    """`characters` count what stands before each boundary of each book, on one scale."""
    english, vietnamese = characters
    en, vi = english[i] - english[i - a], vietnamese[j] - vietnamese[j - b]
    return math.log(math.erfc(abs(vi - en) / math.sqrt((en + vi) * _VARIANCE)) + 1e-300)


@lean_kernel
def _add_lengths(band: Band, characters: tuple[Doubles, Doubles], scores: Floats) -> None:
    add_scores(band, range(len(_SHAPE_PRIORS)), _length_score, characters, scores)
