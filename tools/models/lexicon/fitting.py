"""Trains the small network: of a group of rows, one is right or none is."""

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs, Mask
from mosesprep.lexicon.network import Network

_GROUPS_PER_STEP = 256
_RATE, _DECAY = 0.01, 0.02


def fit_network(features: Floats, groups: Longs, right: Mask, units: int, epochs: int) -> Network:
    """Maximise the softmax of each group, in which "none" scores 0, by AdamW. `groups` ascend."""
    random = np.random.default_rng(0)
    mean, spread = features.mean(axis=0, dtype=float), features.std(axis=0, dtype=float) + 0.05
    inputs = np.ones((len(features), features.shape[1] + 1), np.float32)
    inputs[:, :-1] = (features - mean.astype(np.float32)) / spread.astype(np.float32)
    hidden = random.normal(0, inputs.shape[1] ** -0.5, (inputs.shape[1], units)).astype(np.float32)
    output = np.append(random.normal(0, 0.1, units), -3).astype(np.float32)
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in (hidden, output)]
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    sizes = np.diff(starts, append=len(groups))
    steps = epochs * len(starts) // _GROUPS_PER_STEP
    for step in range(steps):
        chosen = random.integers(len(starts), size=_GROUPS_PER_STEP)
        owners = np.repeat(np.arange(len(chosen)), sizes[chosen])
        skips = starts[chosen] - np.cumsum(sizes[chosen]) + sizes[chosen]
        rows = np.arange(len(owners)) + skips[owners]
        batch = inputs[rows]
        active = np.maximum(batch @ hidden, 0)
        odds = np.exp((active @ output[:-1] + output[-1]).clip(-30, 30))
        errors = (odds / (1 + np.bincount(owners, odds))[owners] - right[rows]).astype(np.float32)
        gradients = (
            batch.T @ (np.outer(errors, output[:-1]) * (active > 0)),
            np.append(errors @ active, errors.sum()),
        )
        rate = _RATE * min(step / 100, 1 - step / steps)
        for weights, gradient, (first, second) in zip(
            (hidden, output), gradients, moments, strict=True
        ):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            weights -= rate * (first / (np.sqrt(second) + 1e-6) + _DECAY * weights)
    scaled = hidden[:-1] / spread[:, None]
    return Network(np.vstack([scaled, hidden[-1] - mean @ scaled]).astype(np.float32), output)
