"""A neural model of how well a syllable fits between its neighbours.

Trigrams know only the phrases that they have seen. Embeddings carry what is known of one pronoun
or verb over to its kin, so that an unseen but ordinary phrase is not taken for an error.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Floats, Longs
from mosesprep.lexicon.spelling.inventory import FOREIGN, FULL_STOP, Numbers
from mosesprep.lm import START
from mosesprep.vietnamese.scanner import LINE_END, PUNCTUATION, TITLE, Tokens

SIDE = 3
"""The tokens seen on each side."""
_LARGEST_STEP = 31


def without_names(numbers: Numbers, tokens: Tokens) -> Numbers:
    """Return FOREIGN for the capitalised syllables inside a sentence."""
    before = np.roll(tokens.shapes, 1)
    name = (tokens.shapes == TITLE) & (before != LINE_END) & (before != PUNCTUATION)
    return np.where(name, FOREIGN, numbers)


def windows(numbers: Numbers, places: Longs, side: int = SIDE) -> Numbers:
    """Return the tokens to the left of each place, nearest first, then those to its right.

    Beyond the sentence they are START.
    """
    steps = np.arange(1, side + 1)
    left, right = (numbers.take(places[:, None] + each, mode="clip") for each in (-steps, steps))
    left[np.logical_or.accumulate((left == START) | (left == FULL_STOP), axis=1)] = START
    ended = np.logical_or.accumulate((right == START) | (right == FULL_STOP), axis=1)
    right[:, 1:][ended[:, :-1]] = START
    return np.hstack([left, right])


class ContextModel(NamedTuple):
    """One hidden layer of rectified units turns a window into a vector.

    Its product with a syllable's row of `targets` estimates their pointwise mutual information.
    """

    neighbours: Floats
    """By entry, its embedding as a neighbour."""
    hidden: Floats
    hidden_bias: Floats
    projection: Floats
    targets: Floats
    """By entry, its embedding as the syllable in the middle."""

    def encode(self, around: Numbers) -> Doubles:
        """Return a vector for each window. Double precision keeps it apart from its batch."""
        inputs = self.neighbours[around].reshape(len(around), len(self.hidden)).astype(np.float64)
        return np.asarray(np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.projection)

    def fit(self, vectors: Doubles, syllables: Numbers) -> Doubles:
        """Score each syllable in the window that gave its vector."""
        return np.asarray(np.einsum("ij,ij->i", vectors, self.targets[syllables]))

    def has_entries(self, count: int) -> bool:
        """Tell whether the arrays fit each other, and an inventory of this size."""
        width, (units, size) = self.neighbours.shape[1], self.projection.shape
        shapes = [(count, width), (2 * SIDE * width, units), (units,), (units, size), (count, size)]
        return [array.shape for array in self] == shapes

    def pack(self) -> dict[str, NDArray[Any]]:
        """Return small arrays: each row in six bits, and its scale."""
        arrays = {}
        for name, values in self._asdict().items():
            scales = np.abs(values).max(axis=-1, keepdims=True) / _LARGEST_STEP + 1e-9
            arrays[f"context_{name}"] = np.rint(values / scales).astype(np.int8)
            arrays[f"context_{name}_scales"] = scales.astype(np.float32)
        return arrays

    @classmethod
    def unpack(cls, arrays: Mapping[str, NDArray[Any]]) -> "ContextModel":
        """Undo `pack`."""
        names = (f"context_{name}" for name in cls._fields)
        return cls(*(arrays[name] * arrays[f"{name}_scales"] for name in names))
