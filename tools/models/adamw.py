"""The optimiser of the networks that are trained with numpy."""

from collections.abc import Sequence

import numpy as np

from mosesprep.kernels.arrays import Floats

_WARM_UP_STEPS = 100


class AdamW:
    """Changes `weights` in place. The rate warms up, then falls to 0 over `steps`."""

    def __init__(self, weights: Sequence[Floats], steps: int, rate: float, decay: float) -> None:
        self._state = [(each, np.zeros_like(each), np.zeros_like(each)) for each in weights]
        self._rates = (rate * min(step / _WARM_UP_STEPS, 1 - step / steps) for step in range(steps))
        self._decay = decay

    def step(self, gradients: Sequence[Floats]) -> None:
        rate = next(self._rates)
        for (weights, first, second), gradient in zip(self._state, gradients, strict=True):
            # The small term keeps the moments of rare embeddings out of slow, subnormal numbers.
            gradient = gradient + 1e-12
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            weights -= rate * (first / (np.sqrt(second) + 1e-6) + self._decay * weights)
