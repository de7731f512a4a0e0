"""Trains the small networks: of a group of rows, one is right or none is."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Longs, Mask
from mosesprep.lexicon.network import Network
from tools.models.adamw import AdamW

_GROUPS_PER_STEP = 256
_DECAY = 0.02


class Examples(NamedTuple):
    """Arrays by row."""

    features: Floats
    groups: Longs
    """They ascend."""
    right: Mask
    offsets: Floats
    """Added to the log odds in training only, where right rows are commoner than in real use."""
    unmarked: Floats
    """For each such row that is marked as right, how many are right without a mark."""

    @classmethod
    def plain(cls, features: Floats, groups: Longs, right: Mask) -> "Examples":
        """Return examples that are as frequent as in real use, and all marked."""
        zeros = np.zeros(len(right), np.float32)
        return cls(features, groups, right, zeros, zeros)


def _chances(odds: Floats, groups: Longs) -> Doubles:
    return np.asarray(odds / (1 + np.bincount(groups, odds))[groups])


def fit_network(examples: Examples, units: int, epochs: int, rate: float = 0.01) -> Network:
    """Maximise the softmax of each group, in which "none" scores 0."""
    features, groups, right, offsets, unmarked = examples
    random = np.random.default_rng(0)
    mean, spread = features.mean(axis=0, dtype=float), features.std(axis=0, dtype=float) + 0.05
    inputs = np.ones((len(features), features.shape[1] + 1), np.float32)
    inputs[:, :-1] = (features - mean.astype(np.float32)) / spread.astype(np.float32)
    hidden = random.normal(0, inputs.shape[1] ** -0.5, (inputs.shape[1], units)).astype(np.float32)
    output = np.append(random.normal(0, 0.1, units), -3).astype(np.float32)
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    sizes, marked = np.diff(starts, append=len(groups)), np.logical_or.reduceat(right, starts)
    steps = epochs * len(starts) // _GROUPS_PER_STEP
    optimizer = AdamW((hidden, output), steps, rate, _DECAY)
    for _ in range(steps):
        chosen = random.integers(len(starts), size=_GROUPS_PER_STEP)
        owners = np.repeat(np.arange(len(chosen)), sizes[chosen])
        skips = starts[chosen] - np.cumsum(sizes[chosen]) + sizes[chosen]
        rows = np.arange(len(owners)) + skips[owners]
        batch = inputs[rows]
        active = np.maximum(batch @ hidden, 0)
        odds = np.exp((active @ output[:-1] + output[-1] + offsets[rows]).clip(-30, 30))
        unseen = odds * unmarked[rows]
        wanted = np.where(marked[chosen][owners], right[rows], _chances(unseen, owners))
        errors = (_chances(odds + unseen, owners) - wanted).astype(np.float32)
        by_unit = np.outer(errors, output[:-1]) * (active > 0)
        optimizer.step((batch.T @ by_unit, np.append(errors @ active, errors.sum())))
    scaled = hidden[:-1] / spread[:, None]
    return Network(np.vstack([scaled, hidden[-1] - mean @ scaled]).astype(np.float32), output)
