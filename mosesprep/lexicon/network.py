"""The small network that turns a row of evidence into log odds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Floats


class Network(NamedTuple):
    """One hidden layer of rectified units. The last row of each array is its bias."""

    hidden: Floats
    output: Floats

    def takes(self, columns: int) -> bool:
        """Tell whether the arrays fit each other, and rows of so many columns."""
        return self.output.ndim == 1 and self.hidden.shape == (columns + 1, len(self.output) - 1)

    def log_odds(self, features: Floats) -> Doubles:
        """Score each row. Double precision keeps a row's score from depending on its batch."""
        hidden = self.hidden.astype(np.float64)
        units = np.maximum(features @ hidden[:-1] + hidden[-1], 0)
        return np.asarray(units @ self.output[:-1] + self.output[-1])


def as_features(columns: Sequence[NDArray[Any]]) -> Floats:
    """Put columns of any numeric type side by side."""
    return np.array(columns, np.float32).T
