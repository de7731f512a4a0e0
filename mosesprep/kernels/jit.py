"""Decorators for numba kernels. Importing this loads numba, so import its users lazily.

A parameter that is annotated `int` takes any integer as 64 bits, so callers need no casts.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba.core import config
from numpy.typing import NDArray

from mosesprep.kernels.compiler import Kernel, define_indexing

Function = TypeVar("Function", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Widens an integer within a kernel."""


def _compile(function: Function, lean: bool, inline: str | None = None) -> Function:
    return function if config.DISABLE_JIT else cast(Function, Kernel(function, lean, inline))


def kernel(function: Function) -> Function:
    """Compile on first call, keep the result on disk, and run without the GIL."""
    return _compile(function, lean=False)


def lean_kernel(function: Function) -> Function:
    """As `kernel`, without reference counts, so it can neither make nor return an array.

    Counting costs two atomic operations for each array that a call passes on, which is most of
    the time of a loop that calls a kernel for each character. It also slows compiling.
    """
    return _compile(function, lean=True)


def lean_inline_kernel(function: Function) -> Function:
    """A lean kernel that LLVM pastes into its callers: for a few lines inside a hot loop."""
    return _compile(function, lean=True, inline="llvm")


def inline_kernel(function: Function) -> Function:
    """A kernel that numba pastes, and so compiles at each call. It can take another kernel."""
    return _compile(function, lean=False, inline="numba")


def item(array: NDArray[Any], index: int) -> int:
    """Return `array[index]` as a signed integer, without the test for a negative index."""
    return int(array[index])


def put(array: NDArray[Any], index: int, value: int) -> None:
    """Set `array[index]`, without the test for a negative index."""
    array[index] = value


define_indexing(item, put)
