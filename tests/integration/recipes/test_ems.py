"""recipes/ems/: the scripts that fit commands to the hooks of EMS."""

import subprocess
import sys
import unicodedata
from pathlib import Path

from mosesprep.text.lines import read_lines

RECIPES = Path(__file__).parents[3] / "recipes"
BIN = Path(sys.executable).parent


def call(script, *arguments, stdin=""):
    command = [RECIPES / "ems" / script, BIN / "mosesprep", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def test_the_corpus_script_takes_a_stem_and_two_extensions(sample, tmp_path):
    aligner = ["align", sample / "story.en.txt", sample / "story.vi.txt", "--tsv"]
    assert "error" in call("get-corpus.sh", *aligner, tmp_path / "story.1", "fr", "en").stderr
    assert not any(tmp_path.iterdir())
    assert call("get-corpus.sh", *aligner, tmp_path / "story.1", "en", "vi").returncode == 0
    endings = ("en", "vi", "tsv")
    assert all(len(list(read_lines(tmp_path / f"story.1.{end}"))) > 30 for end in endings)


def test_the_link_script_takes_the_berkeley_aligners_arguments(run, tmp_path):
    corpus = Path(__file__).parents[2] / "recorded/moses_decoding/train"
    options = ["--seed", "3"]
    place = [corpus, "-", tmp_path / "aligned.1", "en", "vi", "union"]
    assert call("link-words.sh", " - ", "-", *place, "-", *options).returncode == 0
    run("link", f"{corpus}.en", f"{corpus}.vi", "--heuristic=union", *options, "-o", tmp_path / "a")
    assert (tmp_path / "aligned.1.union").read_text() == (tmp_path / "a").read_text()


def test_a_perfect_output_scores_100_against_a_decomposed_reference(sample, tmp_path):
    output = (sample / "test.vi").read_text("utf-8")
    reference = "\ufeff" + unicodedata.normalize("NFD", output).replace("\n", "\r\n")
    (tmp_path / "reference").write_bytes(reference.encode())
    scorer = [BIN / "sacrebleu", "--score-only", tmp_path / "reference"]
    assert call("score.sh", *scorer, stdin=output).stdout == "100.0\n"
    assert "error" in call("score.sh", BIN / "sacrebleu", tmp_path / "gone", stdin=output).stderr
