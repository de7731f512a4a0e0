from unicodedata import normalize

import pytest

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.holdout import hold_out
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.pairs import read_parallel


def corpus(stem, numbers):
    for language in ("en", "vi"):
        write_lines(f"{stem}.{language}", (f"{language} {number}" for number in numbers))
    return stem


def test_held_out_pairs_are_nowhere_else_even_if_repeated(tmp_path):
    stems = [corpus(tmp_path / "a", range(200)), corpus(tmp_path / "b", range(200))]
    hold_out(stems, ["en", "vi"], tmp_path / "rest", [tmp_path / "dev", tmp_path / "test"])
    rest, dev, test = (
        list(read_parallel(tmp_path / f"{name}.en", tmp_path / f"{name}.vi"))
        for name in ("rest", "dev", "test")
    )
    assert (len(rest), len(dev), len(test)) == (360, 10, 10)
    assert len(set(rest)) == 180
    assert {*rest, *dev, *test} == {(f"en {n}", f"vi {n}") for n in range(200)}


def test_decomposed_accents_change_neither_the_draw_nor_what_is_a_repeat(tmp_path):
    for form in ("NFC", "NFD"):
        write_lines(tmp_path / f"{form}.vi", (normalize(form, f"số {n}") for n in range(200)))
        write_lines(tmp_path / f"{form}.en", map(str, range(200)))
    hold_out([tmp_path / "NFC"], ["vi", "en"], tmp_path / "rest", [tmp_path / "clean"])
    stems = [tmp_path / "NFD", tmp_path / "NFC"]
    hold_out(stems, ["vi", "en"], tmp_path / "rest", [tmp_path / "test"])
    rest, test, clean = (set(read_lines(tmp_path / f"{n}.en")) for n in ("rest", "test", "clean"))
    assert test == clean
    assert not test & rest


def test_too_few_pairs_are_refused(tmp_path):
    with pytest.raises(MosesprepError, match="only 5 distinct"):
        hold_out([corpus(tmp_path / "a", range(5))], ["en", "vi"], tmp_path / "r", [tmp_path / "d"])
