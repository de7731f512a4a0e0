"""AdaGrad (Duchi et al. 2011), for every learner of sparse features."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def adagrad_step(squares: NDArray[Any], slots: Any, gradient: Any, rate: float) -> Any:
    """Add the gradient to `squares[slots]`, and return how far it moves those weights.

    `squares` holds each weight's sum of squared gradients, and starts above 0 to damp the first
    steps. This runs in numpy on distinct slots, and on one slot once it is made a kernel.
    """
    squares[slots] += gradient * gradient
    return rate * gradient / np.sqrt(squares[slots])
