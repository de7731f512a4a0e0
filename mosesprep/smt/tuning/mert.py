"""Minimum error rate training (Och 2003): exact line searches for BLEU over n-best lists."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Longs, Mask
from mosesprep.kernels.jit import kernel
from mosesprep.smt.decoder.features import Vector
from mosesprep.smt.tuning.matches import Counts, bleu

CLIMBS = 8
MAX_SWEEPS = 4
# The lists say little about distant weights, so a round moves each weight by at most this share
# of the sum of their sizes.
REACH = 0.05
SCATTER = 0.5  # The share of that reach within which the climbs start.
_LEAST_GAIN = 0.01
_NARROWEST = 1e-6  # Of a line. A narrower interval is rounding, or too thin to hit again.


class Pool(NamedTuple):
    """Translations, grouped by sentence. `features` has a row for each feature."""

    features: Doubles
    counts: Counts
    offsets: Longs


def optimize(pool: Pool, weights: Vector, tunable: Mask, generator: np.random.Generator) -> Vector:
    """Return weights that pick better translations from the pool, on the scale of `weights`.

    They are the mean of several climbs, which holds up better on new text than the best one does.
    """
    highest = np.maximum.reduceat(pool.features, pool.offsets[:-1], axis=1)
    lowest = np.minimum.reduceat(pool.features, pool.offsets[:-1], axis=1)
    # The lists say nothing about a feature that never varies, such as distortion when monotone.
    free = np.flatnonzero(tunable & (highest > lowest).any(axis=1))
    if not len(free):
        return weights
    scale = float(np.abs(weights[free]).sum()) or 1.0
    summits = [_climb(pool, weights, free, REACH * scale, generator) for _ in range(CLIMBS)]
    mean: Vector = np.mean(summits, axis=0)
    mean[free] *= scale / np.abs(mean[free]).sum()
    return mean


def _climb(
    pool: Pool, center: Vector, free: Longs, reach: float, generator: np.random.Generator
) -> Vector:
    """From a random start within `reach` of `center`, search along lines while that gains."""
    shift = generator.uniform(-reach, reach, len(free)) * SCATTER
    features = pool.features[free]
    scores = center @ pool.features + shift @ features
    reached = -1.0
    for _ in range(MAX_SWEEPS):
        before = reached
        directions = np.vstack([np.eye(len(free)), generator.normal(size=(len(free), len(free)))])
        for direction in generator.permutation(directions):
            moving = np.flatnonzero(direction)
            slopes = features[moving[0]] if len(moving) == 1 else direction @ features
            walls = np.sort(([[-reach], [reach]] - shift[moving]) / direction[moving], axis=0)
            step, reached = search_line(pool, scores, slopes, walls[0].max(), walls[1].min())
            shift += step * direction
            scores += step * slopes
        if reached < before + _LEAST_GAIN:
            break
    summit = center.copy()
    summit[free] += shift
    return summit


def search_line(
    pool: Pool, scores: Vector, slopes: Vector, low: float, high: float
) -> tuple[float, float]:
    """Return the step in a range at which `scores + step * slopes` picks best, and its BLEU."""
    steps = np.empty(len(scores))
    changes = np.empty((len(scores), 2), np.int64)
    firsts = np.empty(len(pool.offsets) - 1, np.int64)
    rivals = np.empty(len(scores), np.int64)
    size = _trace_leaders(scores, slopes, pool.offsets, low, high, firsts, steps, changes, rivals)
    order = np.argsort(steps[:size], kind="stable")
    gains = pool.counts[changes[order, 1]] - pool.counts[changes[order, 0]]
    values = bleu(np.vstack([pool.counts[firsts].sum(axis=0), gains]).cumsum(axis=0))
    bounds = np.concatenate([[low], steps[order], [high]])
    middles = (bounds[:-1] + bounds[1:]) / 2
    values[np.diff(bounds) < _NARROWEST * (high - low)] = -1
    best = np.flatnonzero(values == values.max())
    chosen = best[np.abs(middles[best]).argmin()]
    return float(middles[chosen]), float(values[chosen])


@kernel
def _trace_leaders(
    scores: Vector,
    slopes: Vector,
    offsets: Longs,
    low: float,
    high: float,
    firsts: Longs,
    steps: Vector,
    changes: Longs,
    rivals: Longs,
) -> int:
    """Follow each sentence's best translation from `low` to `high`; count the changes.

    `firsts` gets the leaders at the start. Change `i` is at `steps[i]`, from translation
    `changes[i, 0]` to `changes[i, 1]`. `rivals` is room for those that may yet take the lead.
    """
    size = 0
    for sentence in range(len(firsts)):
        leader, best = offsets[sentence], -np.inf
        for row in range(offsets[sentence], offsets[sentence + 1]):
            rivals[row - offsets[sentence]] = row
            if scores[row] + low * slopes[row] > best:
                leader, best = row, scores[row] + low * slopes[row]
        firsts[sentence] = leader
        count, position = offsets[sentence + 1] - offsets[sentence], low
        while True:
            kept, successor, crossing = 0, -1, np.inf
            for number in range(count):
                row = rivals[number]
                lead, gain = scores[leader] - scores[row], slopes[row] - slopes[leader]
                if high * gain > lead and gain > 0:
                    rivals[kept] = row
                    kept += 1
                    if lead / gain < crossing:
                        successor, crossing = row, lead / gain
            if kept == 0:
                break
            position = max(position, crossing)
            steps[size], changes[size, 0], changes[size, 1] = position, leader, successor
            leader, count, size = successor, kept, size + 1
    return size
