"""The evidence of subtitles' times: the two sides of a pair start and end together.

Two editions seldom share a clock. Another frame rate stretches it, and an intro, a cut scene or
the next file of a folder shifts it, so the clocks are matched by the pairs that the words gave.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mosesprep.align.search.band import Band
from mosesprep.align.search.lattice import SHAPES
from mosesprep.kernels.arrays import Doubles, Floats, Longs

_NEIGHBOURS = 7
"""The shift at a pair is the median over this many pairs on each side."""
_RATE_LAG = 30
_LEAST_SPREAD = 0.1
_CHANCE_SECONDS = 2.0
"""How much more widely the times of wrong neighbours scatter."""
_DOUBT = 0.05
"""The share of true pairs whose times say nothing, as when a cue holds several sentences."""


def add_time_scores(
    english: Doubles, vietnamese: Doubles, pairs: Longs, band: Band, scores: Floats
) -> None:
    """Add to each pair's score, given each sentence's start and end, and the likely `pairs`."""
    if not (len(english) and len(vietnamese) and len(pairs) > 2):
        return
    converted = _converted(english, vietnamese, pairs)
    misses = np.abs(vietnamese[pairs[:, 2], 0] - converted[pairs[:, 0], 0])
    spread = _LEAST_SPREAD + float(np.median(misses))

    def evidence(i: Longs, j: Longs, edge: int) -> Doubles:
        miss = vietnamese[:, edge].take(j, mode="clip") - converted[:, edge].take(i, mode="clip")
        lift = _cauchy(miss, spread) / _cauchy(miss, spread + _CHANCE_SECONDS)
        odds: Doubles = np.log(_DOUBT + (1 - _DOUBT) * lift)
        return odds

    i, j = band.boundaries(np.arange(len(scores)))
    ends = evidence(i - 1, j - 1, 1)
    for shape, (a, b) in enumerate(SHAPES[2:], 2):
        scores[:, shape] += evidence(i - a, j - b, 0) + ends


def _cauchy(misses: Doubles, spread: float) -> Doubles:
    return spread / (spread**2 + misses**2)


def _converted(english: Doubles, vietnamese: Doubles, pairs: Longs) -> Doubles:
    """Return the English times by the clock of the Vietnamese."""
    en, vi = english[pairs[:, 0], 0], vietnamese[pairs[:, 2], 0]
    lag = min(_RATE_LAG, len(pairs) // 2)
    en_steps, vi_steps = en[lag:] - en[:-lag], vi[lag:] - vi[:-lag]
    forward = (en_steps > 0) & (vi_steps > 0)
    rate = np.median(vi_steps[forward] / en_steps[forward]) if forward.any() else 1.0
    padded = np.pad(vi - rate * en, _NEIGHBOURS, "reflect")
    shifts = np.median(sliding_window_view(padded, 2 * _NEIGHBOURS + 1), axis=1)
    nearest = np.interp(np.arange(len(english)), pairs[:, 0], np.arange(len(pairs))).round()
    converted: Doubles = rate * english + shifts[nearest.astype(int), None]
    return converted
