import os
import re
import resource
import signal
import subprocess
import sys

import pytest

MOSESPREP = [sys.executable, "-m", "mosesprep"]
SWALLOWED = """\
import signal, time
from mosesprep.__main__ import _stopping_on_signals

class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

with _stopping_on_signals():
    Finaliser()
    {}
"""


@pytest.mark.parametrize("sequel", ["time.sleep(60)", "raise RuntimeError('half compiled')"])
def test_a_signal_inside_a_callback_still_stops_quietly(sequel):
    command = [sys.executable, "-c", SWALLOWED.format(sequel)]
    process = subprocess.run(command, capture_output=True, timeout=20)
    assert (process.returncode, process.stderr) == (143, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_stopped_command_leaves_no_finished_file(tmp_path, number):
    command = [*MOSESPREP, "reorder", "-qb", "--tokenized", "--order", tmp_path / "order"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    def heed_signals():
        for ignored in (signal.SIGINT, signal.SIGHUP):
            signal.signal(ignored, signal.SIG_DFL)

    with subprocess.Popen(command, bufsize=0, preexec_fn=heed_signals, **pipes) as process:
        process.stdin.write(b"a red car\n")
        assert process.stdout.readline() == b"a car red\n"
        process.send_signal(number)
        assert process.stderr.read() == b""
    if number == signal.SIGKILL:
        assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
    else:
        assert (process.returncode, [*tmp_path.iterdir()]) == (128 + number, [])


def test_a_full_disk_keeps_the_earlier_result(run, sample, tmp_path):
    arguments = ["clean", sample / "train", "en", "vi", tmp_path / "clean", "1"]
    run(*arguments, 5)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    process = subprocess.run(
        [*MOSESPREP, *arguments, "80"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert process.returncode == 1
    assert re.fullmatch(rb"mosesprep: error: .*clean\.(en|vi): File too large\n", process.stderr)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before != {}


@pytest.mark.parametrize("command", ["lowercase", "split -l en"])
def test_a_short_write_is_an_error_that_names_the_file(tmp_path, command):
    (tmp_path / "in.txt").write_text("The old man went home.\n\n" * 200)
    with (tmp_path / "out").open("wb") as output:
        process = subprocess.run(
            [*MOSESPREP, *command.split(), tmp_path / "in.txt"],
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            stdout=output,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert process.returncode == 1
    assert process.stderr.decode().endswith(f"{tmp_path.resolve() / 'out'}): File too large\n")


@pytest.mark.parametrize("blocking", [True, False])
def test_stopping_and_resuming_in_a_full_pipe_loses_nothing(tmp_path, blocking):
    (tmp_path / "in").write_bytes(text := b"a line\n" * 100_000)
    with subprocess.Popen(
        [*MOSESPREP, "lowercase", tmp_path / "in"],
        env={**os.environ, "PYTHONUNBUFFERED": "1"},
        bufsize=0,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: os.set_blocking(1, blocking),
    ) as process:
        start = process.stdout.read(1)
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        process.send_signal(signal.SIGCONT)
        assert start + process.stdout.readall() == text
    assert process.returncode == 0


def test_standard_input_is_not_overwritten(tmp_path):
    text = tmp_path / "text"
    text.write_text("a b\n")
    with text.open() as stream:
        command = [*MOSESPREP, "build-lm", "-o", text]
        process = subprocess.run(command, stdin=stream, capture_output=True)
    assert b"is an input too" in process.stderr
    assert text.read_text() == "a b\n"


def test_closed_standard_streams_give_no_traceback():
    command = ["sh", "-c", '"$@" <&- >&-', "sh", *MOSESPREP, "lowercase"]
    process = subprocess.run(command, capture_output=True)
    assert (process.returncode, process.stderr) == (0, b"")
