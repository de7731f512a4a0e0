"""The workers of a Dask cluster."""

import logging
import pickle
import threading
import uuid
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.metadata import version
from itertools import count
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.workers.local import Submit

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10
_LOOK_SECONDS = 2
# A Dask worker may have several threads, but PDFium, for one, is not safe among them.
_ONE_AT_A_TIME = threading.Lock()


class _Job:
    """A function that travels as bytes, and is loaded once on each worker that it reaches."""

    def __init__(self, pickled_function: bytes, release: str) -> None:
        self._pickled_function, self._release = pickled_function, release

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, (self._pickled_function, self._release)

    @cached_property
    def _function(self) -> Any:
        if (installed := version("mosesprep")) != self._release:
            raise MosesprepError(
                f"a worker has mosesprep {installed}, not {self._release}; "
                "install the same version on every machine"
            )
        return pickle.loads(self._pickled_function)

    def run(self, pickled_item: bytes) -> Any:
        with _ONE_AT_A_TIME:
            return self._function(pickle.loads(pickled_item))


@contextmanager
def cluster_workers(pickled_function: bytes, address: str) -> Iterator[tuple[Submit, int]]:
    """As `local_workers`, on the cluster whose scheduler is at `address`."""
    try:
        import distributed
    except ImportError:
        raise MosesprepError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    with _connect(address) as client:
        name, numbers = f"mosesprep-{uuid.uuid4().hex}", count()

        def submit(item: Any) -> Any:
            # Pickled, since Dask would look for tasks of its own inside lists and tuples.
            return client.submit(_Job.run, job, pickle.dumps(item), key=(name, next(numbers)))

        ended = threading.Event()
        try:
            if not client.nthreads():
                log.warning("waiting for a worker to join %s", address)
                client.wait_for_workers(1)
            threading.Thread(target=_watch, args=(client, address, ended), daemon=True).start()
            # A task, unlike scattered data, is made again when the workers that hold it die.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                job = client.submit(_Job, pickled_function, version("mosesprep"), pure=False)
            yield submit, len(client.nthreads()) or 1
        except distributed.KilledWorker:
            raise MosesprepError(
                "several workers died on the same piece of input, perhaps for lack of memory"
            ) from None
        except (CancelledError, ClosedClientError, CommClosedError):
            raise MosesprepError(f"lost the scheduler at {address}") from None
        finally:
            ended.set()


def _watch(client: Any, address: str, ended: threading.Event) -> None:
    """Say when the last worker goes. Dask waits for another, and `result` cannot time out then."""
    had_workers = True
    with suppress(Exception):  # A lost scheduler is reported by whoever waits for a result.
        while not ended.wait(_LOOK_SECONDS):
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                log.warning("no worker is left; waiting for one to join %s", address)
            had_workers = has_workers


def _connect(address: str) -> Any:
    from dask import config
    from distributed import Client
    from distributed.comm.addressing import get_address_host_port

    try:
        # A client that meets one of these two faults itself hangs as it closes.
        get_address_host_port(address)
        if address.startswith(("tls:", "wss:")) and not config.get("distributed.comm.tls.ca-file"):
            raise ValueError("Dask's configuration names no TLS certificates")
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MosesprepError(
            f"no Dask scheduler answers at {address!r} ({error}); "
            "give the address that `dask scheduler` prints"
        ) from None
