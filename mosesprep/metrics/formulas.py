"""sacrebleu's BLEU, chrF and TER from summed counts, for any number of sums at once.

The counts are along the last axis, in the order of `sentence_counts` and `ter`.
"""

import numpy as np

from mosesprep.kernels.arrays import Doubles
from mosesprep.metrics.sentence_counts import BLEU_ORDER

_CHRF_BETA = 2


def bleu(counts: Doubles) -> Doubles:
    """Smoothed: the first order without a match gets half a one, the next a quarter."""
    length, wanted = counts[..., 0], counts[..., 1]
    matches, totals = counts[..., 2:-BLEU_ORDER], counts[..., -BLEU_ORDER:]
    if not matches.all():
        matches = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    precision = _ratio(matches.prod(axis=-1), totals.prod(axis=-1)) ** (1 / BLEU_ORDER)
    brevity = np.exp(np.minimum(0, 1 - _ratio(wanted, length)))
    return np.where(counts[..., 2] > 0, 100 * brevity * precision, 0)


def chrf(counts: Doubles) -> Doubles:
    """Precision and recall are means over the orders of which both texts have n-grams."""
    given, wanted, matches = (counts[..., column::3] for column in range(3))
    orders = np.count_nonzero(given * wanted, axis=-1)
    precision, recall = (_ratio(matches, total).sum(axis=-1) for total in (given, wanted))
    weight = _CHRF_BETA**2
    return _ratio(100 * (1 + weight) * precision * recall, orders * (weight * precision + recall))


def ter(counts: Doubles) -> Doubles:
    """Any output for an empty reference is all wrong."""
    edits, length = counts[..., 0], counts[..., 1]
    return 100 * _ratio(edits, np.where(length > 0, length, edits))


def _ratio(part: Doubles, whole: Doubles) -> Doubles:
    """Zero where the whole is."""
    ratio: Doubles = part / np.where(whole > 0, whole, np.inf)
    return ratio
