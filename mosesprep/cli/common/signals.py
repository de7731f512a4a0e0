"""Stopping on a signal by an exception, so that unfinished files are removed."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_RETRY_SECONDS = 0.05


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Turn Ctrl-C, SIGTERM and a closed terminal into a quiet exit with the shell's status."""
    received: list[int] = []

    def stop(number: int, _frame: FrameType | None) -> None:
        received.append(number)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    def stop_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception in a finaliser, or in a callback of numba's compiler."""
        if not received:
            sys.__unraisablehook__(lost)
        elif issubclass(lost.exc_type, KeyboardInterrupt | SystemExit):
            retry = threading.Timer(_RETRY_SECONDS, os.kill, [os.getpid(), received[0]])
            retry.daemon = True
            retry.start()

    sys.unraisablehook = stop_again
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, stop)
    try:
        yield
    except BaseException:
        # Code that was cut short may fail in any way of its own.
        if not received:
            raise
        sys.exit(128 + received[0])
    finally:
        if received:  # A retry must not cut Python's own exit short.
            signal.signal(received[0], signal.SIG_IGN)
