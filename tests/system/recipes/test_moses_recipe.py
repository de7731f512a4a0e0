"""recipes/moses.mk on the sample. The last tests need a real Moses."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.pairs import read_parallel

# Any filter will do as the tokeniser, and `sh -c` swallows the language option.
NO_MOSES = ("MOSES_DIR=absent", "TOKENIZE=sh -c cat")
SEGMENT = "SEGMENT=mosesprep segment --tokenized"


@pytest.fixture
def make_moses(sample, tmp_path, monkeypatch):
    """Runs a copy of the recipe beside a copy of the sample, as a user would."""
    shutil.copy(sample.parent / "moses.mk", tmp_path)
    shutil.copytree(sample, tmp_path / "corpus")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for name in ("MAKEFLAGS", "MAKELEVEL"):
        monkeypatch.delenv(name, raising=False)

    def make(*arguments):
        command = ["make", "-f", "moses.mk", *arguments]
        # In a session of its own, a step can kill the whole run and nothing else.
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, start_new_session=True
        )

    return make


def test_the_text_is_cleaned_reordered_segmented_and_linked(make_moses, tmp_path):
    for language, extra in [("en", ["a big Dog", "alone"]), ("vi", ["Học sinh", ""])]:
        path = tmp_path / f"corpus/train.{language}"
        write_lines(path, [*extra, *read_lines(path)])
    done = make_moses(*NO_MOSES, SEGMENT, "work/train.links", "work/dev.ready.vi")
    assert done.returncode == 0, done.stderr
    names = ("ready.en", "ready.vi", "links")
    rows = list(read_parallel(*(tmp_path / f"work/train.{name}" for name in names)))
    assert rows[0][:2] == ("a dog big", "học_sinh")
    assert "alone" not in rows[1]
    assert "_" not in (tmp_path / "work/dev.ready.vi").read_text("utf-8")


def test_a_step_is_redone_only_when_its_setting_changes(make_moses, tmp_path):
    def steps(*settings):
        # At a pipe's end it must read its input, or the writer may die of SIGPIPE.
        stand_in = "MOSESPREP=sh -c 'test $$0 != lowercase || cat'"
        done = make_moses(stand_in, *NO_MOSES, *settings, "work/test.ready.en")
        assert done.returncode == 0, done.stderr
        return [line.split()[-1] for line in done.stdout.splitlines() if ".part" in line]

    both = ["work/test.tok.en", "work/test.ready.en"]
    assert steps("RULES=none") == both
    assert steps("RULES=none", "LM_ORDER=3", "THREADS=2") == []
    assert steps("RULES=full") == ["work/test.ready.en"]
    # Another file counts as a change even if it is older than the results.
    shutil.copy2(tmp_path / "corpus/dev.en", tmp_path / "older.en")
    assert steps("RULES=full", "TEST=older") == both


@pytest.mark.parametrize("tokenizer", ["sh -c 'echo half; exit 1'", "sh -c 'echo half; kill -9 0'"])
def test_a_step_that_fails_or_is_killed_is_not_done(make_moses, tmp_path, tokenizer):
    assert make_moses("MOSESPREP=true", f"TOKENIZE={tokenizer}", "work/test.tok.en").returncode
    assert (tmp_path / "work/test.tok.en.part").read_text() == "half\n"
    assert not (tmp_path / "work/test.tok.en").exists()


def test_a_failure_early_in_a_pipe_fails_the_step(make_moses, tmp_path):
    assert make_moses("MOSESPREP=false", *NO_MOSES, "work/test.tok.en").returncode
    assert not (tmp_path / "work/test.tok.en").exists()


def test_a_dry_run_shows_every_step_in_order_and_writes_nothing(make_moses, tmp_path):
    shown = make_moses("--dry-run", "MOSES_DIR=/moses").stdout
    steps = [
        "tokenizer.perl",
        "lmplz",
        "train-model.perl",
        "mert-moses.pl",
        "detokenize",
        " score ",
    ]
    assert sorted(steps, key=shown.index) == steps
    assert not (tmp_path / "work").exists()


@pytest.mark.parametrize(
    ("setting", "message"),
    [("WORK=", "no spaces"), ("WORK=my work", "no spaces"), ("DEV=gone", "gone.en")],
)
def test_a_bad_setting_stops_before_any_work(make_moses, tmp_path, setting, message):
    done = make_moses(*NO_MOSES, setting)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus", "moses.mk"]


def test_a_tuning_set_with_sides_of_unequal_length_is_refused(make_moses, tmp_path):
    write_lines(tmp_path / "corpus/dev.en", ["one line"])
    done = make_moses(*NO_MOSES, "work/dev.ready.vi")
    assert (done.returncode, "differ in length" in done.stderr) == (2, True)


def test_raw_text_becomes_a_score_and_is_not_redone(make_moses, moses, tmp_path):
    settings = [f"MOSES_DIR={moses.resolve()}", "ROUNDS=1", SEGMENT, "--jobs=2"]
    done = make_moses(*settings)
    assert done.returncode == 0, done.stderr
    score = re.search(r"^work/test.out +([\d.]+) ±", done.stdout, re.MULTILINE)
    assert float(score[1]) > 80
    assert "chúng_tôi" in (tmp_path / "work/mert/run1.out").read_text("utf-8")
    for name in ("test.out", "mert/run1.best100.out.gz"):
        assert "_" not in "".join(read_lines(tmp_path / "work" / name))

    again = make_moses(*settings).stdout
    assert again.startswith("mosesprep score") and score[0] in again


def test_a_program_that_dies_under_the_training_script_is_an_error(make_moses, moses, tmp_path):
    own = tmp_path / "moses"
    shutil.copytree(moses / "scripts", own / "scripts")
    (own / "bin").mkdir()
    for name in ("lmplz", "build_binary", "extract", "score", "lexical-reordering-score"):
        (own / "bin" / name).symlink_to((moses / "bin" / name).resolve())
    write_lines(own / "bin/consolidate", ["#!/bin/sh", "kill -9 $$"])
    (own / "bin/consolidate").chmod(0o755)
    assert make_moses("MOSES_DIR=moses", "RULES=none", "work/trained.ini").returncode
    assert (tmp_path / "work/model/moses.ini").exists()
    assert not (tmp_path / "work/trained.ini").exists()
