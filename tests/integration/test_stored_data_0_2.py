"""What users stored with release 0.2 opens whole. It printed the expected text."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mosesprep.english.parser import Parser

RELEASE = Path(__file__).parents[1] / "recorded/release-0.2"
ENGLISH = "My younger brother has 3 yellow bicycles.\nI like tea.\n"
SCORES = {"baseline": 84.40, "full": 91.84, "no-the": 87.53}


@pytest.fixture
def experiment(tmp_path):
    """In a project that has moved since."""
    shutil.unpack_archive(RELEASE / "project.tar.xz", tmp_path, filter="data")
    return tmp_path / "experiment"


def scores(experiment):
    systems = json.loads((experiment / "results.json").read_bytes())["systems"]
    return {name: system["bleu"] for name, system in systems.items()}


def test_a_rule_file_with_edits(run):
    text = "My younger brother has yellow bicycles.\nHer older brother was a good doctor.\n"
    assert run("reorder", "--rules", RELEASE / "own.rules", stdin=text).out == (
        "brother younger của My have bicycles yellow .\n"
        "brother older của Her đã was a doctor good .\n"
    )


def test_a_parser_model():
    tokens = ["My", "younger", "brother", "has", "a", "yellow", "bicycle", "."]
    parses = Parser.load(RELEASE / "parser.npz").parse([tokens])
    assert parses.heads.tolist() == [-1, 0, 0, 6, 6, 6, 0, 0]
    assert parses.tags.tolist() == [3, 16, 49, 25, 49, 25, 16, 3]
    assert parses.relations.tolist() == [0, *[29] * 7]


def test_a_spelling_model(run):
    text = "Em trai của tôi có một chiêc xe đạp vàng.\nHọ sản suất gạo.\n"
    assert run("spellcheck", "--model", RELEASE / "spelling.npz", stdin=text).out == (
        "<stdin>:1:24: chiêc -> chiếc, chiều, chiếu, chiệc, chiên (impossible)\n"
        "<stdin>:2:8: suất -> xuất (context)\n"
    )


def test_binary_models_without_their_text(run, experiment):
    for path in experiment.glob("*/*.gz"):
        path.unlink()
    text = "i like tea .\nmy younger brother has a yellow bicycle .\n"
    output = run("decode", "-f", experiment / "baseline/moses.ini", stdin=text).out
    assert output == "tôi thích trà .\nem trai của tôi có một chiếc xe đạp vàng .\n"


@pytest.mark.parametrize(
    ("system", "bicycles"),
    [("baseline", "bicycles"), ("full", "chiếc xe đạp"), ("no-the", "bicycles")],
)
def test_an_experiment_translates_with_its_recasers(run, experiment, system, bicycles):
    outcome = run("translate", experiment, "--system", system, stdin=ENGLISH)
    assert outcome.out == f"Em trai của tôi có 3 {bicycles} vàng.\nTôi thích trà.\n", outcome.err


def test_an_experiment_reports(run, experiment):
    assert run("report", experiment).status == 0
    assert scores(experiment) == SCORES


def test_an_experiment_goes_on_with_its_own_data_and_definitions(run, experiment):
    outcome = run("experiment", "-o", experiment, "--no-tune")
    assert outcome.status == 0, outcome.err
    assert list(scores(experiment)) == list(SCORES)
    assert " the " not in (experiment / "no-the/text/train.en").read_text("utf-8")
    assert not (experiment / "settings/LM_ORDER").exists()


def test_an_experiments_own_makefile_still_runs(experiment):
    files = [experiment / name for name in ("text/plain/dev.vi", "full/test.out")]
    expected = [path.read_bytes() for path in files]
    for path in files:
        path.unlink()
    goals = (path.relative_to(experiment) for path in files)
    subprocess.run(
        ["make", f"MOSESPREP_PYTHON={sys.executable}", *goals], cwd=experiment, check=True
    )
    assert [path.read_bytes() for path in files] == expected
