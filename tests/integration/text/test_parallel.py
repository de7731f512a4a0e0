import multiprocessing
import os
import signal
import subprocess
import sys
from itertools import count, islice

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.text.parallel import ordered_map

METHODS = ["fork", "spawn", "forkserver"]
PROGRAM = """
import multiprocessing, sys
from mosesprep.__main__ import main
multiprocessing.set_start_method(sys.argv.pop(1))
main()
"""


def test_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    results = ordered_map(lambda number: -number, numbers, workers=2)
    assert list(islice(results, 20)) == [-number for number in range(20)]
    results.close()
    assert next(numbers) < 30
    assert not multiprocessing.active_children()


def test_a_workers_error_comes_after_the_results_before_it():
    results = ordered_map(lambda number: 6 // number, [3, 2, 0, 1], workers=2)
    assert list(islice(results, 2)) == [2, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_killed_worker_is_an_error():
    with pytest.raises(MosesprepError, match="a worker was killed"):
        list(ordered_map(lambda n: n or os.kill(os.getpid(), signal.SIGKILL), [1, 0, 2], 2))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_workers_end_with_their_parent(method, ending, tmp_path):
    (tmp_path / "long").write_text("A line\n" * 1_000_000)
    program = [sys.executable, "-c", PROGRAM, method, "lowercase", "-threads", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*program, tmp_path / "long"], **pipes) as process:
        assert process.stdout.readline() == b"a line\n"
        process.send_signal(ending)
        # The workers hold both pipes, which therefore end only when all of them have gone.
        assert process.communicate(timeout=60)[1] == b""


@pytest.mark.parametrize(
    ("method", "command"),
    [("spawn", "segment --pos"), ("forkserver", "reorder"), ("forkserver", "tokenize -l en")],
)
def test_workers_that_inherit_nothing_give_the_same(run, sample, method, command):
    arguments = [*command.split(), sample / "test.en", sample / "test.vi"]
    expected = run(*arguments).out
    program = [sys.executable, "-c", PROGRAM, method, *arguments, "-threads", "2"]
    assert subprocess.check_output(program).decode() == expected
