"""Processes that run one step after another, and so import modules and load kernels only once."""

import fcntl
import marshal
import multiprocessing
import os
import socket
import subprocess
import sys

import click

from mosesprep.cli.main import run
from mosesprep.pipeline.progress import times_since

_BEYOND_THE_SHELLS = 10  # Scripts use lower descriptors for themselves.


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("count", type=click.IntRange(1))
@click.argument("program", nargs=-1, required=True)
def command(count: int, program: tuple[str, ...]) -> None:
    """Run PROGRAM, an experiment's Make, with COUNT workers for its mosesprep commands.

    The workers' queue has no address, so only PROGRAM's own processes can reach it.

    \b
    Example:
      mosesprep with-workers 2 true
    """
    entrance, queue = socket.socketpair()
    forking = multiprocessing.get_context("fork")
    workers = [forking.Process(target=_serve, args=(queue, entrance)) for _ in range(count)]
    for worker in workers:
        worker.start()
    queue.close()
    with entrance:
        inherited = fcntl.fcntl(entrance, fcntl.F_DUPFD, _BEYOND_THE_SHELLS)
    environment = os.environ | {"MOSESPREP_QUEUE": str(inherited)}
    status = subprocess.call(program, env=environment, close_fds=False)
    os.close(inherited)
    for worker in workers:
        worker.join()
    click.get_current_context().exit(status)


def _serve(queue: socket.socket, entrance: socket.socket) -> None:
    """Answer recipes/call.py, until nobody holds the queue's entrance."""
    entrance.close()
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while descriptors := socket.recv_fds(queue, 1, 3)[1]:
        channel, output, times = descriptors
        with socket.socket(fileno=channel) as caller, caller.makefile("rb") as request:
            arguments, umask = marshal.loads(request.read())
            os.umask(umask)
            os.dup2(output, 1)
            os.close(output)
            before = os.times()
            status = run(arguments)
            os.dup2(nowhere, 1)
            sys.stdout.flush()  # What a failed command left there must not reach the next one.
            with os.fdopen(times, "w") as report:
                print(times_since(before), file=report)
            caller.sendall(bytes([status]))
