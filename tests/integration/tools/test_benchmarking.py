import importlib
import sys
from collections import Counter

import pytest
from click.testing import CliRunner

from mosesprep.books.book import Book
from tools.benchmarks import __main__ as bench
from tools.benchmarks.editions.scores import reading, shares
from tools.benchmarks.measuring import measure, moses_folder


def test_a_command_is_measured_without_the_memory_of_its_caller(tmp_path):
    ballast = b"x" * (200 << 20)
    (tmp_path / "in").write_text("50")
    script = "size = int(input()); held = b'x' * (size << 20); print(size + 1)"
    cost = measure([sys.executable, "-c", script], tmp_path / "in", tmp_path / "out", repeats=2)
    assert 50 <= cost.megabytes < len(ballast) >> 20
    assert (tmp_path / "out").read_text() == "51\n"


def test_a_failed_command_gives_its_message_and_no_figure():
    with pytest.raises(SystemExit, match=r"^no such model\nfailed: "):
        measure([sys.executable, "-c", "raise SystemExit('no such model')"])


def test_a_missing_peer_is_skipped_with_its_variable(monkeypatch, capsys):
    monkeypatch.delenv("MOSES_DIR", raising=False)
    assert moses_folder() is None
    assert "MOSES_DIR is not set" in capsys.readouterr().out


@pytest.mark.parametrize("name", bench.BENCHMARKS)
def test_each_benchmark_loads_and_gets_whole_paths(name, tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "train_system", lambda *_: None)
    monkeypatch.setattr(bench, "translate_news", lambda *_: None)
    folder = tmp_path / "my {corpora}"
    _, _, _, module, *arguments = bench.benchmark_command(
        bench.BENCHMARKS[name], folder, folder, True
    )
    loaded = importlib.import_module(module)
    if hasattr(loaded, "__path__"):
        loaded = importlib.import_module(f"{module}.__main__")
    assert callable(loaded.main)
    assert all(word.startswith(str(folder)) for word in arguments if "/" in word)


def test_missing_corpora_are_named(tmp_path):
    result = CliRunner().invoke(bench.main, ["books"], env={"MOSESPREP_DATA": str(tmp_path)})
    assert result.exit_code == 1
    assert "make data" in result.output


def test_a_cut_sentence_and_a_running_head_cost_their_words():
    reference = Book.from_paragraphs([["It rained.", "We went home."], ["The end."]])
    ours = Book.from_paragraphs([["It rained!", "We went", "A TALE", "home.", "The end."]])
    counts = shares(reading(ours), reading(reference), Counter(["it", "snowed"]))
    assert {name: (part, whole) for name, part, whole in counts} == {
        **{"recall": (4, 7), "precision": (4, 9), "paragraphs": (2, 3)},
        **{"order": (1, 1), "words": (1, 2), "whole": (4, 5)},
    }
