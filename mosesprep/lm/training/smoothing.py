"""The arithmetic of interpolated modified Kneser-Ney."""

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Longs

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
LARGEST_TALLIED = 5


def tally(counts: Longs) -> Longs:
    """How often each count occurs; the last stands for all larger ones."""
    return np.bincount(counts.clip(max=LARGEST_TALLIED), minlength=LARGEST_TALLIED + 1)


def discounts_for(counts_of_counts: Longs) -> Doubles:
    """The discounts of counts 0, 1, 2 and 3+.

    They are Chen and Goodman's equation 26, or fixed values where the text is too small for it.
    """
    n = counts_of_counts
    if n[1:4].all():
        count = np.arange(1, 4)
        discounts = count - (count + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:5] / n[1:4]
        if (discounts >= 0).all():
            return np.append(0.0, discounts)
    return np.array(FALLBACK_DISCOUNTS)


def interpolate(
    counts: Longs, contexts: Longs, discounts: Doubles, lower: Doubles | float
) -> tuple[Doubles, Doubles]:
    """Return the n-grams' probabilities, and their contexts' back-off weights.

    `lower` holds each n-gram's probability without its first word.
    """
    taken = discounts.take(counts, mode="clip")
    totals = np.bincount(contexts, counts)
    backoffs = np.bincount(contexts, taken) / totals
    return (counts - taken) / totals.take(contexts) + backoffs.take(contexts) * lower, backoffs


def log10(values: Doubles) -> Floats:
    return np.asarray(np.log10(values.clip(1e-99, 1)), np.float32)
