"""An ordered map over worker processes or a Dask cluster, in constant memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """Count the cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    workers: int = 1,
    scheduler: str | None = None,
    *,
    threads: bool = False,
) -> Iterator[Result]:
    """Yield `function(item)` in order, reading only a little ahead.

    `function` may be a closure. It is sent to each worker once, with whatever it holds. With the
    address of a Dask `scheduler`, that cluster's workers take the place of local ones.
    With `threads`, local workers share one function: for a large model whose kernels free the GIL.
    """
    if workers == 1 and not scheduler:
        yield from map(function, items)
        return

    import cloudpickle

    from mosesprep.workers.cluster import cluster_workers
    from mosesprep.workers.local import local_workers, thread_workers

    if scheduler:
        pool = cluster_workers(cloudpickle.dumps(function), scheduler)
    elif threads:
        pool = thread_workers(function, workers)
    else:
        pool = local_workers(cloudpickle.dumps(function), workers)
    running: deque[Future[Result]] = deque()
    with pool as (submit, size):
        for item in items:
            running.append(submit(item))
            if len(running) > 3 * size:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
