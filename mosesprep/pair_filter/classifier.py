"""A small network that tells a translation from an unrelated or a partial one.

It is a deep set (Zaheer et al. 2017): one layer reads each token, its outputs are summed over the
line, and a second layer reads those sums and the lengths.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats
from mosesprep.model_file import load_model, save_model, shipped_model
from mosesprep.pair_filter.features import Features, SideFeatures
from mosesprep.text.files.atomic import PathLike

SHIPPED_CLASSIFIER = "pair-filter.npz"
TRANSLATION, UNRELATED, PARTIAL = range(3)
_KIND, _VERSION = "pair filter", 1
_USUAL_NOISE, _USUAL_PAIRS = 0.2, 10
"""The estimate of noise starts from so many pairs with this share of bad ones."""
_NOISE_RANGE = 0.02, 0.5
_ROUNDS = 20


class Activations(NamedTuple):
    """The values of each layer, with a column for each token or pair."""

    english: Floats
    vietnamese: Floats
    pooled: Floats
    hidden: Floats
    logits: Floats


class Classifier(NamedTuple):
    """The weights. It was trained on as many translations as other pairs."""

    english: Floats
    vietnamese: Floats
    hidden: Floats
    output: Floats

    def activations(self, features: Features) -> Activations:
        """Run the network. `logits` has the rows `TRANSLATION`, `UNRELATED` and `PARTIAL`."""
        en, vi = (
            self.english @ features.english.tokens,
            self.vietnamese @ features.vietnamese.tokens,
        )
        for units in en, vi:
            np.maximum(units, 0, out=units)
        sums = _pool(en, features.english), _pool(vi, features.vietnamese)
        pooled = np.vstack([*sums, features.lengths, np.ones_like(features.lengths[0])])
        hidden = np.maximum(self.hidden @ pooled, 0)
        return Activations(en, vi, pooled, hidden, self.output @ hidden)

    def save(self, path: PathLike) -> None:
        """Write the weights."""
        save_model(path, _KIND, _VERSION, self._asdict())

    @classmethod
    def load(cls, path: PathLike) -> "Classifier":
        """Read what `save` wrote."""
        arrays = load_model(path, _KIND, _VERSION)
        return cls(*(arrays[name] for name in cls._fields))


def pooling_weights(side: SideFeatures) -> Floats:
    """Scale each line's sums, so that a long line counts for more, but not in proportion."""
    weights: Floats = np.diff(side.offsets).astype(np.float32) ** -0.6
    return weights


def _pool(units: Floats, side: SideFeatures) -> Floats:
    sums: Floats = np.add.reduceat(units, side.offsets[:-1], axis=1)
    return sums * pooling_weights(side)


@cache
def shipped_classifier() -> Classifier:
    """Load the classifier that comes with the package."""
    return Classifier.load(shipped_model(SHIPPED_CLASSIFIER))


def chances_of_being_good(log_odds: Doubles) -> Doubles:
    """Decide doubtful pairs by how noisy their corpus is, in place of a threshold to tune.

    `log_odds` are each pair's of being bad, in a corpus of which half is. The true share is
    estimated from the scores themselves (Saerens, Latinne and Decaestecker 2002).
    """
    odds, share = np.exp(log_odds.clip(-30, 30)), _USUAL_NOISE
    for _ in range(_ROUNDS):
        bad = (odds * share / (odds * share + 1 - share)).sum()
        share = (bad + _USUAL_NOISE * _USUAL_PAIRS) / (len(odds) + _USUAL_PAIRS)
    share = float(np.clip(share, *_NOISE_RANGE))
    chances: Doubles = 1 / (1 + odds * share / (1 - share))
    return chances
