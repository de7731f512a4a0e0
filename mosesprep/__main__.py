"""The process around a command: its signals, standard streams and exit."""

import gc
import io
import os
import sys
from pathlib import Path

from mosesprep.cli.common.signals import stopping_on_signals


def main() -> None:
    """The entry point of `mosesprep` and of `python -m mosesprep`."""
    # Nothing here multiplies large matrices, and idle BLAS threads burn CPU at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and batches make many objects and few cycles; by default Python looks every 700.
    gc.set_threshold(100_000)
    with stopping_on_signals():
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


if __name__ == "__main__":
    main()
