"""What users stored with release 0.1 opens whole. It printed the expected text."""

import json
import shutil
from pathlib import Path

import pytest

RELEASE = Path(__file__).parents[1] / "recorded/release-0.1"
ENGLISH = "My younger brother has a yellow bicycle.\nHer older brother is a good doctor.\n"


@pytest.fixture
def experiment(tmp_path):
    shutil.unpack_archive(RELEASE / "experiment.tar.xz", tmp_path, filter="data")
    return tmp_path / "experiment"


def test_a_rule_file(run):
    assert run("reorder", "--rules", RELEASE / "own.rules", stdin=ENGLISH).out == (
        "younger brother My has a bicycle yellow .\nbrother older của Her is a doctor good .\n"
    )


def test_the_models(run):
    text = "Em trai của tôi có một chiếc xe đạp vàng.\n"
    segmented = run("segment", "--model", RELEASE / "segmenter.npz", stdin=text).out
    assert segmented == "Em_trai của tôi có một chiếc xe_đạp vàng .\n"
    typed = text.replace("chiếc", "chiêc")
    assert run("spellcheck", "--fix", "--model", RELEASE / "spelling.npz", stdin=typed).out == text


def test_an_experiment_translates_and_reports(run, experiment):
    assert run("translate", experiment, stdin=ENGLISH).out == (
        "Em trai của tôi có một chiếc xe đạp vàng.\nAnh trai của cô ấy một bác sĩ giỏi.\n"
    )
    outcome = run("translate", experiment, "--system", "both", stdin="I like tea 12/05/2031.")
    assert "thích trà" in outcome.out
    assert "12/05/2031" in outcome.out
    assert run("report", experiment).status == 0
    systems = json.loads((experiment / "results.json").read_bytes())["systems"]
    assert {name: scores["bleu"] for name, scores in systems.items()} == {
        "baseline": 74.02,
        "both": 90.67,
    }
    assert run("translate", experiment, "--system", "both", stdin=ENGLISH).status == 0


def test_an_experiment_goes_on_with_its_own_data_and_rules(run, experiment):
    outcome = run("experiment", "-o", experiment, "--no-tune")
    assert outcome.status == 0, outcome.err
    results = json.loads((experiment / "results.json").read_bytes())
    assert (list(results["systems"]), results["settings"]["lm_order"]) == (["baseline", "both"], 3)
    assert (results["settings"]["filter"], "trained again" in outcome.err) == (False, True)
    assert "của Her" in (experiment / "both/text/test.en").read_text("utf-8")
