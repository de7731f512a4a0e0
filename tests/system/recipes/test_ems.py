"""recipes/ems/config, run by a real experiment.perl."""

import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.pairs import read_parallel

RECIPES = Path(__file__).parents[3] / "recipes"
BIN = Path(sys.executable).parent
# experiment.perl waits five seconds before each of its 38 steps.
SHORT_SLEEP = "BEGIN { *CORE::GLOBAL::sleep = sub { select undef, undef, undef, 0.02 } } 1;"


@pytest.fixture(scope="module")
def experiment(moses, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ems")
    config = (RECIPES / "ems/config").read_text("utf-8")
    decomposed = unicodedata.normalize("NFD", (sample / "test.vi").read_text("utf-8"))
    (folder / "test.vi").write_text(decomposed, "utf-8")
    config = config.replace("$sample/test.vi", str(folder / "test.vi"))
    paths = {
        "experiment": folder,
        "mosesdecoder": moses.resolve(),
        "mosesprep/.venv/bin": BIN,
        "mosesprep/recipes": RECIPES,
    }
    for placeholder, path in paths.items():
        config = config.replace(f"/path/to/{placeholder}", str(path))
    write_lines(folder / "config", [config.replace("iterations 6", "iterations 2")])
    write_lines(folder / "ShortSleep.pm", [SHORT_SLEEP])
    program = ["perl", "-I.", "-MShortSleep", moses.resolve() / "scripts/ems/experiment.perl"]
    command = [*program, "-config", "config", "-exec", "-no-graph"]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    assert "crashed" not in done.stdout
    return folder


def test_ems_trains_on_the_pairs_and_the_aligned_story(experiment, sample):
    files = ["training/corpus.1.en", "training/corpus.1.vi", "model/aligned.1.grow-diag-final-and"]
    rows = list(read_parallel(*(experiment / name for name in files)))
    assert len(rows) > len(list(read_lines(sample / "train.en"))) + 30


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("corpus/pairs.clean.1.en", "corpus/pairs.labelled.1.en"),
        ("tuning/input.tok.1", "tuning/input.labelled.1"),
        ("evaluation/test.input.tok.1", "evaluation/test.input.labelled.1"),
    ],
)
def test_ems_reorders_every_source_text(experiment, before, after):
    rows = list(read_parallel(experiment / before, experiment / after))
    assert all(sorted(old.split()) == sorted(new.split()) for old, new in rows)
    assert sum(old != new for old, new in rows) > len(rows) / 10


def test_ems_tunes_on_syllables(experiment):
    assert "_" in (experiment / "tuning/tmp.1/run1.out").read_text("utf-8")
    for name in ("tuning/reference.lc.1", "tuning/tmp.1/run1.best100.out.gz"):
        text = "\n".join(read_lines(experiment / name))
        assert "chúng tôi" in text
        assert "_" not in text


def test_ems_segments_every_target_text_and_scores_plain_output(run, experiment, sample):
    for name in ("training/corpus.1.vi", "lm/pairs.lm.1"):
        assert "chúng_tôi" in (experiment / name).read_text("utf-8")
    assert "_" in (experiment / "evaluation/test.output.1").read_text("utf-8")
    output = experiment / "evaluation/test.detokenized.1"
    assert "_" not in output.read_text("utf-8")
    bleu = (experiment / "evaluation/report.1").read_text().split()[1]
    assert float(bleu) > 10
    assert bleu in run("score", "-r", sample / "test.vi", output).out
