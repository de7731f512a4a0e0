"""Intervals and paired tests, from scores on the same bootstrap resamples (Koehn 2004)."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles

RESAMPLES = 1000
SEED = 12345  # sacrebleu's, so that its --paired-bs draws the same samples.
LEVEL = 0.05
"""A p below this counts as significant."""


class Score(NamedTuple):
    """A corpus score, and its value on each resample of the sentences."""

    value: float
    samples: Doubles

    @property
    def interval(self) -> float:
        """Half the width of the 95% confidence interval."""
        tail = RESAMPLES // 40
        low, high = np.sort(self.samples)[[tail, -1 - tail]]
        return float(high - low) / 2


class Runs(NamedTuple):
    """A system's scores on a test set, one for each tuning seed that translated it."""

    scores: Sequence[Score]
    spread: Sequence[float]
    """Its scores over all seeds, on whichever set has them."""

    @property
    def mean(self) -> Score:
        """The mean over the seeds."""
        values, samples = zip(*self.scores, strict=True)
        return Score(statistics.fmean(values), np.mean(samples, axis=0))


def p_value(one: Score, other: Score) -> float:
    """sacrebleu's paired bootstrap test."""
    gaps = np.abs(one.samples - other.samples)
    # sacrebleu counts with >, which calls two identical outputs significantly different.
    return _share_as_large(gaps - gaps.mean(), one.value - other.value)


def p_value_over_seeds(one: Runs, other: Runs) -> float:
    """A two-sided test of the means, against the noise of both the sentences and the seeds.

    A few seeds give only a rough variance, so their noise is drawn from Student's t.
    """
    gap = one.mean.value - other.mean.value
    noise = one.mean.samples - other.mean.samples - gap
    if varied := [runs for runs in (one, other) if len(runs.spread) > 1]:
        variance = sum(statistics.variance(runs.spread) / len(runs.scores) for runs in varied)
        freedom = sum(len(runs.spread) - 1 for runs in varied)
        noise += math.sqrt(variance) * np.random.default_rng(SEED).standard_t(freedom, RESAMPLES)
    return _share_as_large(np.abs(noise), gap)


def _share_as_large(noise: Doubles, gap: float) -> float:
    return float(np.count_nonzero(noise >= abs(gap)) + 1) / (RESAMPLES + 1)
