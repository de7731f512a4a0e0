import errno
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest

from mosesprep.text.files import scratch
from mosesprep.text.files.atomic import atomic_write
from mosesprep.text.files.scratch import scratch_file, scratch_folder

RUN = """\
import pathlib, sys
from mosesprep.text.files.atomic import atomic_write
from mosesprep.text.files.scratch import scratch_folder
output = pathlib.Path(sys.argv[1])
with scratch_folder(output) as beside, scratch_folder() as temporary, atomic_write(output) as file:
    for folder in beside, temporary:
        (folder / "piece").write_text("work")
    file.write(b"whole")
    print(flush=True)
    sys.stdin.read()
    assert (beside / "piece").exists() and (temporary / "piece").exists()
"""


@pytest.fixture(autouse=True)
def own_tmpdir(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setattr(tempfile, "tempdir", None)


@contextmanager
def running(output):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", RUN, output], **pipes) as process:
        assert process.stdout.readline() == b"\n"
        yield process


def run_to_the_end(output):
    with atomic_write(output), scratch_folder():
        pass


def names_under(folder):
    return {path.name for path in folder.rglob("*")} - {"tmp"}


def test_the_next_run_removes_what_a_killed_one_left_and_nothing_else(tmp_path):
    users = {".out.0123abcd.part", "out.part", ".mosesprep.part.d"}
    for name in users:
        (tmp_path / name).touch()
    with running(tmp_path / "out") as process:
        process.kill()
    assert len(list(tmp_path.rglob("piece"))) == 2
    run_to_the_end(tmp_path / "other")
    assert names_under(tmp_path) == {*users, "other"}


def test_a_live_run_keeps_its_files(tmp_path):
    with running(tmp_path / "out") as process:
        run_to_the_end(tmp_path / "out")
    assert (process.returncode, (tmp_path / "out").read_text()) == (0, "whole")
    assert names_under(tmp_path) == {"out"}


def test_another_machines_files_go_only_with_the_same_output(tmp_path, monkeypatch):
    with running(tmp_path / "out") as process:
        process.kill()
    monkeypatch.setattr(scratch, "_HOST", "0" * 8)
    run_to_the_end(tmp_path / "other")
    assert len(list(tmp_path.rglob("piece"))) == 2
    run_to_the_end(tmp_path / "out")
    assert [path.parents[1].name for path in tmp_path.rglob("piece")] == ["tmp"]


@pytest.mark.parametrize("space", [scratch_file, scratch_folder])
def test_a_write_that_finds_no_room_names_its_folder(tmp_path, space):
    with pytest.raises(OSError, match="No space") as raised, space():
        raise OSError(errno.ENOSPC, "No space left on device")
    assert raised.value.filename == str(tmp_path / "tmp")
