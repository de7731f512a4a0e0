import os
import shutil
import signal
import subprocess
import sys

import pytest

from mosesprep.pipeline.layout import RECIPES

MAKEFILE = """\
SHELL = bash recipes/step.sh $@
all: polite stubborn
polite:
\ttrap 'touch tidied; exit 1' TERM; echo started; sleep 60 & wait
stubborn:
\ttrap '' TERM; echo started; sleep 60 | cat
"""
DRIVER = """\
import pathlib, signal, sys
from mosesprep.pipeline.folder import locked
from mosesprep.pipeline.make import run_recipes
for number in signal.SIGINT, signal.SIGTERM:
    signal.signal(number, lambda *_: sys.exit(1))
with locked(pathlib.Path()) as lock:
    run_recipes(pathlib.Path(), 2, lock)
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_step_outlives_its_experiment(tmp_path, number):
    (tmp_path / "Makefile").write_text(MAKEFILE)
    shutil.copytree(RECIPES / "experiment", tmp_path / "recipes")
    command = [sys.executable, "-c", DRIVER]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        assert [process.stderr.readline() for _ in range(2)] == [b"started\n"] * 2
        os.kill(process.pid, number)
        # Every step holds this pipe, so it ends only when they all have.
        process.communicate(timeout=20)
    assert (tmp_path / "tidied").exists()
