"""The process around a command: its signals, standard streams and exit."""

import gc
import os
import sys

from mosesprep.cli.signals import stopping_on_signals


def main() -> None:
    """The entry point of `mosesprep` and of `python -m mosesprep`."""
    # Nothing here multiplies large matrices, and idle BLAS threads burn CPU at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and batches make many objects and few cycles; by default Python looks every 700.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by the caller, as with `<&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    with stopping_on_signals():
        from mosesprep.cli.main import run  # Here, so that Ctrl-C during the import is quiet too.

        status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # Already answered by `run`; Python must not try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # Spares the last collection, which is a sixth of a short run with numba.
    sys.exit(status)


if __name__ == "__main__":
    main()
