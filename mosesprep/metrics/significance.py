"""Intervals by bootstrap, and paired tests by approximate randomisation, with sacrebleu's draws."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import variance
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles

RESAMPLES = 1000
TRIALS = 10_000
SEED = 12345
LEVEL = 0.05
"""A p below this counts as significant."""

_ROUNDING = 1e-9  # Gaps that are as close count as equal.
_CELLS_AT_ONCE = 1 << 19
_WORD_BITS = 32


class Counts(NamedTuple):
    """What one metric counted in the translations of all systems."""

    table: Doubles
    """By system, run, sentence and count. A system with fewer runs than others repeats them."""
    formula: Callable[[Doubles], Doubles]

    def score(self, sums: Doubles) -> Doubles:
        """The mean over the runs, of sums that end in the axes of run and count."""
        return self.formula(sums).mean(axis=-1)  # type: ignore[no-any-return]


def intervals(metrics: Sequence[Counts]) -> list[Doubles]:
    """By metric and system, half the width of the 95% confidence interval."""
    sums = _weighted_sums(_resamples, [counts.table for counts in metrics])
    tail = RESAMPLES // 40
    ranked = (np.sort(each.score(total), axis=0) for each, total in zip(metrics, sums, strict=True))
    return [(scores[-1 - tail] - scores[tail]) / 2 for scores in ranked]


def chance_gaps(metrics: Sequence[Counts]) -> Iterator[Doubles]:
    """For each metric, by pair of systems and trial: their gap if they swap sentences at random."""
    # What moves between any two systems follows from what moves between each and the first.
    changes = _weighted_sums(_swaps, [counts.table[1:] - counts.table[0] for counts in metrics])
    for counts, change in zip(metrics, changes, strict=True):
        totals, moved = counts.table.sum(axis=2), [0, *change.swapaxes(0, 1)]
        pairs = list(combinations(range(len(totals)), 2))
        gaps = np.empty((len(pairs), TRIALS))
        for row, (one, other) in enumerate(pairs):
            swapped = moved[other] - moved[one]
            gaps[row] = counts.score(totals[one] + swapped) - counts.score(totals[other] - swapped)
        yield gaps


def seed_noise(spreads: Sequence[Sequence[float]], runs: int) -> Doubles:
    """By pair of systems and trial: a gap that the luck of seeds alone gives the means of `runs`.

    `spreads` are each system's scores over its seeds. So few give only a rough variance, so the
    noise is drawn from Student's t.
    """
    generator = np.random.default_rng(SEED)
    errors = [math.sqrt(variance(scores) / runs) if scores[1:] else 0 for scores in spreads]
    luck = generator.standard_normal((len(spreads), TRIALS)) * np.c_[errors]
    noise = np.zeros((math.comb(len(spreads), 2), TRIALS))
    for row, (one, other) in enumerate(combinations(range(len(spreads)), 2)):
        if freedom := len(spreads[one]) + len(spreads[other]) - 2:
            widening = np.sqrt(freedom / generator.chisquare(freedom, TRIALS))
            noise[row] = (luck[one] - luck[other]) * widening
    return noise


def p_values(gaps: Doubles, by_chance: Doubles) -> Doubles:
    """For each pair, the two-sided p of its gap."""
    # sacrebleu leaves out the ties, and so calls identical outputs significantly different.
    as_large = np.abs(by_chance) >= np.abs(gaps)[:, None] - _ROUNDING
    return (as_large.sum(axis=1) + 1) / (TRIALS + 1)  # type: ignore[no-any-return]


def adjusted_p_values(gaps: Doubles, by_chance: Doubles) -> Doubles:
    """As `p_values`, allowing for the number of pairs (Westfall and Young's step-down method).

    Each gap is measured in what would be just significant for its pair alone. It is then held
    against the largest that chance gives to any pair whose own gap is no larger.
    """
    units = np.quantile(np.abs(by_chance), 1 - LEVEL, axis=1) + _ROUNDING
    sizes = gaps / units
    order = np.argsort(np.abs(sizes))
    largest = np.maximum.accumulate(np.abs(by_chance / units[:, None])[order], axis=0)
    adjusted = np.empty(len(gaps))
    adjusted[order[::-1]] = np.maximum.accumulate(p_values(sizes[order], largest)[::-1])
    return adjusted


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p of the sentences in which only one of two systems fails."""
    tosses = wins + losses
    logs = (
        math.lgamma(tosses + 1) - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1)
        for heads in range(min(wins, losses) + 1)
    )
    return min(1, 2 * sum(math.exp(ways - tosses * math.log(2)) for ways in logs))


_Weights = Callable[[int, int], Iterator[NDArray[np.integer]]]
"""Given the number of sentences and of rows at a time, yields rows of a weight for each."""


def _weighted_sums(weights: _Weights, tables: Sequence[Doubles]) -> list[Doubles]:
    """For each table of `Counts`, its sums by row of weights, system, run and count."""
    size = tables[0].shape[2]
    columns = [np.moveaxis(table, 2, 0).reshape(size, -1) for table in tables]
    joined = np.hstack(columns)
    if np.abs(joined).sum(axis=0).max() < 1 << 23:  # Twice as fast, and still exact.
        joined = joined.astype(np.float32)
    rows = _WORD_BITS * math.ceil(_CELLS_AT_ONCE / _WORD_BITS / size)
    sums = np.vstack([drawn.astype(joined.dtype) @ joined for drawn in weights(size, rows)])
    parts = np.split(sums, np.cumsum([part.shape[1] for part in columns])[:-1], axis=1)
    return [
        part.astype(np.float64).reshape(len(sums), *table.shape[:2], -1)
        for part, table in zip(parts, tables, strict=True)
    ]


def _resamples(size: int, rows: int) -> Iterator[NDArray[np.integer]]:
    generator = np.random.default_rng(SEED)
    for done in range(0, RESAMPLES, rows):
        draws = generator.choice(size, (min(rows, RESAMPLES - done), size))
        yield np.array([np.bincount(drawn, minlength=size) for drawn in draws])


def _swaps(size: int, rows: int) -> Iterator[NDArray[np.integer]]:
    """The booleans that numpy would draw, which are the bits of its words, ten times as fast."""
    generator = np.random.default_rng(SEED)
    for done in range(0, TRIALS, rows):
        bits = min(rows, TRIALS - done) * size
        words = generator.integers(1 << _WORD_BITS, size=math.ceil(bits / _WORD_BITS), dtype="<u4")
        yield np.unpackbits(words.view(np.uint8), count=bits, bitorder="little").reshape(-1, size)
