import os
import shutil
import signal
import subprocess
import sys

import pytest

from mosesprep.pipeline import makefile
from mosesprep.pipeline.makefile import RECIPES

MAKEFILE = """\
SHELL = bash recipes/step.sh $@
results.json: polite stubborn
polite:
\ttrap 'touch tidied; exit 1' TERM; echo started; sleep 60 & wait
stubborn:
\ttrap '' TERM; echo started; sleep 60 | cat
"""
DRIVER = """\
import pathlib, signal, sys
from mosesprep.pipeline.folder import locked
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.plan import Data, Plan
from mosesprep.pipeline.settings import Settings
plan = Plan(Settings(), Data(), {})
from mosesprep.pipeline.make import Make
for number in signal.SIGINT, signal.SIGTERM:
    signal.signal(number, lambda *_: sys.exit(1))
with locked(pathlib.Path()) as lock:
    Make(pathlib.Path(), 2, lock).run(Graph(plan), ["results.json"])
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


def make(folder, *arguments):
    command = ["make", "--no-print-directory", "-C", folder, *arguments]
    return subprocess.check_output(command, encoding="utf-8")


def contents(folder, *patterns):
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


@pytest.mark.parametrize("grouped", [True, False], ids=["make-4.3", "older"])
def test_plain_make_writes_what_the_workers_wrote(finished, monkeypatch, grouped):
    monkeypatch.setattr(makefile, "groups_targets", lambda: grouped)
    finished.experiment()
    assert ("&:" in (finished.folder / "Makefile").read_text("utf-8")) == grouped
    expected = contents(finished.folder, "links/*", "baseline/*")
    for name in ("links/plain-plain.links", "baseline/test.out"):
        (finished.folder / name).unlink()
    printed = make(finished.folder, "-j2", "baseline/test.out", "baseline/dev.out")
    assert (printed.count("mosesprep link "), printed.count("mosesprep translate-sets")) == (1, 1)
    assert contents(finished.folder, "links/*", "baseline/*") == expected


def test_make_writes_the_text_that_a_large_model_lacks_and_tunes_nothing(finished):
    names = "baseline/phrase-table.gz", "lm/plain.arpa.gz"
    expected = contents(finished.folder, *names)
    for name in names:
        (finished.folder / name).unlink()
    (finished.folder / "both/text/forms").unlink()
    (finished.folder / "both/text/rules").unlink()
    make(finished.folder, *names, "both/text/rules")
    assert (finished.folder / "both/text/rules").exists()
    assert contents(finished.folder, *names) == expected
    assert finished.experiment() == {"results.json"}


def test_a_setting_that_is_edited_in_the_makefile_counts(finished):
    finished.experiment("--systems", "baseline", "--no-tune")
    path = finished.folder / "Makefile"
    path.write_text(path.read_text("utf-8").replace("LIMIT = 6", "LIMIT = 2"), "utf-8")
    assert "--distortion-limit='2'" in make(finished.folder, "-n")
    assert finished.results["settings"]["distortion_limit"] == 6
    make(finished.folder)
    assert finished.results["settings"]["distortion_limit"] == 2
    assert "[distortion-limit]\n2\n" in (finished.folder / "baseline/moses.ini").read_text()


def test_a_failed_command_leaves_no_file(tmp_path):
    (tmp_path / "Makefile").write_text("SHELL = bash step.sh $@\na/b:\n\t{ echo x; false; } > $@")
    shutil.copy(RECIPES / "experiment/step.sh", tmp_path)
    assert subprocess.run(["make", "-C", tmp_path], capture_output=True).returncode == 2
    assert not (tmp_path / "a/b").exists()


def test_a_worker_goes_on_after_a_failure_and_its_death_is_told(tmp_path):
    shutil.copytree(RECIPES / "experiment", tmp_path / "recipes")
    (tmp_path / "text").write_text("A\n")
    (tmp_path / "die").write_text("kill -9 $PPID")
    calls = "lowercase absent", "lowercase text", "run-filter die text", "lowercase text"
    script = "".join(f'"$0" recipes/call.py {call} 4> /dev/null; echo $?;' for call in calls)
    command = [sys.executable, "-m", "mosesprep", "with-workers", "1", "bash", "-c", script]
    done = subprocess.run([*command, sys.executable], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.split() == ["2", "a", "0", "1", "1"]
    assert "run-filter was stopped" in done.stderr
