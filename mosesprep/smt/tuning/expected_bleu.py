"""Minimum risk training (Smith and Eisner 2006): gradient ascent on the lists' expected BLEU.

The BLEU of the best translations alone is a step function, whose highest step moves far when the
model changes a little. Its expectation is smooth, so similar models get similar weights.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Ints, Longs, Mask, row_numbers
from mosesprep.kernels.jit import kernel
from mosesprep.metrics.sentence_counts import BLEU_ORDER
from mosesprep.smt.decoder.features import Vector

STEPS = 40
SHARPNESS = 6.0
"""The standard deviation of the log probabilities within a list."""
REACH = 0.06
"""The lists say little about distant weights, so a round moves each weight by at most this share
of the sum of their sizes."""
PENALTY = 0.3
"""On the squared distance from the starting weights. It settles those that BLEU hardly needs."""
_SCATTER = 0.1  # The share of the reach within which the ascent starts.
_LENGTH_DOUBT = 0.004  # How far the ratio of lengths may differ on other text.
_NEGLIGIBLE = -10.0  # Log probability, below that of the list's best.


class Pool(NamedTuple):
    """Translations, grouped by sentence: a row of `features` and of `bleu_counts` for each."""

    features: Doubles
    counts: Ints
    offsets: Longs


def optimize(
    pool: Pool, weights: Vector, start: Vector, tunable: Mask, generator: np.random.Generator
) -> tuple[Vector, float]:
    """Return weights that pick better translations, on the scale of `weights`, and the gain in
    log BLEU that the pool promises for them."""
    means = np.add.reduceat(pool.features, pool.offsets[:-1]) / np.diff(pool.offsets)[:, None]
    deviations = (pool.features - means[row_numbers(pool.offsets)]) * tunable
    covariance = np.einsum("ri,rj->ij", deviations, deviations) / len(deviations)
    # The lists say nothing about a feature that never varies, such as distortion when monotone.
    free = covariance.diagonal() > 1e-12
    if not free.any():
        return weights, 0.0

    def objective(point: Vector) -> tuple[float, Vector]:
        # At a fixed spread of the scores, nothing is won by making the softmax sharper.
        spread = np.sqrt(point @ covariance @ point) + 1e-12
        value, slope = expected_log_bleu(pool, point * SHARPNESS / spread)
        slope -= (slope @ point) * (covariance @ point) / spread**2
        away = (point - start) / scale
        return (
            value - PENALTY * float(away @ away),
            slope * SHARPNESS / spread - 2 * PENALTY * away / scale,
        )

    scale = float(np.abs(weights[free]).sum()) or 1.0
    reach = REACH * scale * free
    moved = weights + generator.uniform(-_SCATTER, _SCATTER, len(weights)) * reach
    momentum = squares = np.zeros(len(weights))
    for step in range(1, STEPS + 1):  # Adam, with a rate that falls to nothing.
        slope = objective(moved)[1]
        momentum, squares = 0.7 * momentum + 0.3 * slope, 0.9 * squares + 0.1 * slope**2
        direction = momentum / (1 - 0.7**step) / (np.sqrt(squares / (1 - 0.9**step)) + 1e-9)
        moved = moved + 0.2 * (1 - step / (STEPS + 1)) * reach * direction
        moved = moved.clip(weights - reach, weights + reach)
    gain = objective(moved)[0] - objective(weights)[0]
    moved[free] *= scale / np.abs(moved[free]).sum()
    return moved, gain


def expected_log_bleu(pool: Pool, weights: Vector) -> tuple[float, Vector]:
    """Return the log BLEU of the expected counts, and its gradient.

    A translation's probability is the softmax of its score within its list.
    """
    totals = np.zeros(pool.counts.shape[1])
    jacobian = np.zeros((len(totals), len(weights)))
    _expect(pool, weights, totals, jacobian)
    totals += 0.5  # No order is without a match.
    length, wanted = totals[:2]
    shortfall = (wanted / length - 1) / _LENGTH_DOUBT
    signs = np.repeat([1 / BLEU_ORDER, -1 / BLEU_ORDER], BLEU_ORDER)
    value = signs @ np.log(totals[2:]) - _LENGTH_DOUBT * np.logaddexp(0, shortfall)
    too_short = (1 + np.tanh(shortfall / 2)) / 2
    slopes = np.append(too_short / length * np.array([wanted / length, -1]), signs / totals[2:])
    return float(value), slopes @ jacobian


@kernel
def _expect(pool: Pool, weights: Vector, totals: Doubles, jacobian: Doubles) -> None:
    """Sum each list's expected counts, and their covariance with the features."""
    features, counts, offsets = pool
    shares, mean = np.empty(len(features)), np.empty(len(weights))
    for sentence in range(len(offsets) - 1):
        rows, best, total = range(offsets[sentence], offsets[sentence + 1]), -np.inf, 0.0
        for row in rows:
            score = 0.0
            for feature in range(len(weights)):
                score += weights[feature] * features[row, feature]
            shares[row], best = score, max(best, score)
        for row in rows:
            shares[row] = np.exp(shares[row] - best) if shares[row] - best > _NEGLIGIBLE else 0.0
            total += shares[row]
        mean[:] = 0
        for row in rows:
            if shares[row]:
                shares[row] /= total
                for feature in range(len(weights)):
                    mean[feature] += shares[row] * features[row, feature]
        for row in rows:
            if shares[row]:
                for column in range(len(totals)):
                    count = shares[row] * counts[row, column]
                    totals[column] += count
                    for feature in range(len(weights)):
                        jacobian[column, feature] += count * (
                            features[row, feature] - mean[feature]
                        )
