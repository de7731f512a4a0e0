"""Decorators for numba kernels. Importing this loads numba, so import its users lazily."""

import logging
from collections.abc import Callable
from functools import cache, partial, wraps
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import config, event
from numba.extending import overload
from numpy.typing import NDArray

from mosesprep.kernels.cache import Locator, cache_root

Function = TypeVar("Function", bound=Callable[..., Any])

int64 = cast(Callable[[Any], int], np.int64)
"""Gives a kernel's argument the usual type; an int32 would compile the kernel again."""

ZERO = int64(0)
"""Starts a variable that is passed to a kernel; a literal 0 would compile the callee twice."""

log = logging.getLogger(__name__)


def _compile(function: Function, **options: Any) -> Function:
    # The setting is global, and the caller's own kernels must keep their place.
    usual = config.CACHE_LOCATOR_CLASSES
    config.CACHE_LOCATOR_CLASSES = f"{Locator.__module__}.{Locator.__name__}"
    try:
        compiled: Any = numba.njit(cache=True, nogil=True, **options)(function)
    finally:
        config.CACHE_LOCATOR_CLASSES = usual
    if not config.DISABLE_JIT:
        compiled._cache.save_overload = partial(_save_if_possible, compiled._cache.save_overload)
    return cast(Function, compiled)


def _save_if_possible(save: Callable[..., None], *arguments: Any) -> None:
    """A kernel that cannot be kept still runs."""
    if not config.OPT:  # numba's key leaves out NUMBA_OPT, so this code would slow all later runs.
        return
    try:
        save(*arguments)
    except OSError as error:
        _warn_once(f"{cache_root()}: {error.strerror}")


@cache
def _warn_once(fault: str) -> None:
    log.warning(
        "warning: %s; each run will compile again, so make room or set NUMBA_CACHE_DIR", fault
    )


def kernel(function: Function) -> Function:
    """Compile on first call, keep the result on disk, and run without the GIL."""
    return _compile(function)


def inline_kernel(function: Function) -> Function:
    """A kernel that is pasted into its callers: for a few lines inside a hot loop."""
    return _compile(function, inline="always")


def lean_kernel(function: Function) -> Function:
    """As `kernel`, without reference counts, so it can neither make nor return an array.

    Counting costs two atomic operations for each array that a call passes on, which is most of
    the time of a loop that calls a kernel for each character.
    """
    return _compile(function, _nrt=False)


def lean_inline_kernel(function: Function) -> Function:
    """A lean kernel that LLVM pastes into its callers, which compiles faster than numba's way.

    They see it as an overload, which needs no wrapper for Python and no copy for each constant
    argument. That saves a fifth of the compiling of `segment`.
    """
    options: Any = {"_nrt": False, "forceinline": True}
    compiled = _compile(function, **options)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return compiled(*arguments)

    overload(call, jit_options=options, strict=False)(lambda *_: function)
    return cast(Function, call)


class _CompileNotice(event.Listener):
    """Explains the pause of a first run, once a process."""

    told = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if not self.told and module.startswith("mosesprep."):
            self.told = True
            log.info("compiling for this machine; this happens once")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())


@lean_inline_kernel
def item(array: NDArray[Any], index: int) -> int:
    """Return `array[index]` as a signed integer, without the test for a negative index."""
    return np.int64(array[np.uint64(index)])  # type: ignore[return-value]


@lean_inline_kernel
def put(array: NDArray[Any], index: int, value: int) -> None:
    """Set `array[index]`, without the test for a negative index."""
    array[np.uint64(index)] = value
