"""Workers on this machine.

Each process has its own pipe. The standard pools share one, and hang if a worker dies mid-answer.
"""

import multiprocessing
import os
import pickle
import signal
import socket
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import Any

from mosesprep.errors import MosesprepError

Submit = Callable[[Any], Future[Any]]

_CLOSED = (EOFError, OSError, pickle.UnpicklingError)


@contextmanager
def local_workers(pickled_function: bytes, count: int) -> Iterator[tuple[Submit, int]]:
    """Give a way to have the function called on an item, and the number of workers."""
    idle: SimpleQueue[socket.socket] = SimpleQueue()

    def ask(item: Any) -> Any:
        pipe = idle.get()
        try:
            _send(pipe, item)
            result, error = _receive(pipe)
        except _CLOSED:
            raise MosesprepError("a worker was killed, perhaps for lack of memory") from None
        finally:
            idle.put(pipe)
        if error:
            raise error
        return result

    # Leaving kills the workers first, which frees the threads that wait for them.
    with ExitStack() as pipes, ThreadPoolExecutor(count) as threads, ExitStack() as processes:
        for _ in range(count):
            ours, theirs = socket.socketpair()
            idle.put(pipes.enter_context(ours))
            with theirs:
                process = multiprocessing.Process(
                    target=_serve, args=(theirs, pickled_function), daemon=True
                )
                process.start()
            processes.callback(process.join)
            processes.callback(process.kill)
        yield (lambda item: threads.submit(ask, item)), count


@contextmanager
def thread_workers(function: Callable[[Any], Any], count: int) -> Iterator[tuple[Submit, int]]:
    """As `local_workers`, in threads of this process."""
    threads = ThreadPoolExecutor(count)
    try:
        yield (lambda item: threads.submit(function, item)), count
    finally:
        threads.shutdown(cancel_futures=True)


def _serve(pipe: socket.socket, pickled_function: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    function = pickle.loads(pickled_function)
    with suppress(*_CLOSED):
        while True:
            _send(pipe, _attempt(function, _receive(pipe)))


def _send(pipe: socket.socket, message: Any) -> None:
    """Pickling straight to the socket copies no block; `multiprocessing.Pipe` copies it thrice."""
    with pipe.makefile("wb") as stream:
        pickle.dump(message, stream)


def _receive(pipe: socket.socket) -> Any:
    with pipe.makefile("rb") as stream:  # One message is under way at most, so none is cut off.
        return pickle.load(stream)


def _attempt(function: Callable[[Any], Any], item: Any) -> tuple[Any, Exception | None]:
    try:
        return function(item), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # Pickling drops the traceback.
        return None, error


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
