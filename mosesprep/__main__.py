"""The process around a command: its signals, standard streams and exit."""

import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

_RETRY_SECONDS = 0.05


def main() -> None:
    """The entry point of `mosesprep` and of `python -m mosesprep`."""
    # Nothing here multiplies large matrices, and idle BLAS threads burn CPU at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and batches make many objects and few cycles; by default Python looks every 700.
    gc.set_threshold(100_000)
    with _stopping_on_signals():
        from mosesprep.cli.main import run  # Here, so that Ctrl-C during the import is quiet too.

        _set_up_streams()
        status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # Already answered by `run`; Python must not try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Spares the last collection, which is a sixth of a short run with numba.
    sys.exit(status)


def _set_up_streams() -> None:
    """Make every read and write whole, or an error, whatever the caller left us."""
    from mosesprep.text.files.atomic import NamedOutput

    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by the caller, as with `<&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    os.set_blocking(sys.stdin.fileno(), True)  # Else a pause in the input reads as its end.
    file = Path("/dev/stdout")
    label = f"standard output ({file.resolve()})" if file.is_file() else "standard output"
    # With PYTHONUNBUFFERED, Python's own has no buffer, and drops the rest of a short write.
    buffer = io.BufferedWriter(NamedOutput(sys.stdout.fileno(), label, closefd=False))
    sys.stdout = io.TextIOWrapper(buffer, "utf-8", "surrogateescape", line_buffering=True)


@contextmanager
def _stopping_on_signals() -> Iterator[None]:
    """Turn Ctrl-C, SIGTERM and a closed terminal into an exception, so that unfinished files go.

    The exit is quiet, with the shell's status.
    """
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


if __name__ == "__main__":
    main()
