"""Tables and decoder beside what Moses made of the same input."""

from collections import defaultdict
from pathlib import Path

import pytest

from mosesprep.smt.decoder import Decoder
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE
from mosesprep.text.lines import read_lines
from tools.data.record_moses_decoding import (
    CORPUS,
    GOOD_TURING_TABLE,
    N_BEST,
    SEARCHES,
)

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
WIDE = {"pop_limit": 20_000, "stack_size": 5_000, "beam_threshold": 0}


@pytest.fixture
def model():
    return RECORDED


def parse(lines):
    lists = defaultdict(dict)
    for line in lines:
        number, text, features, score = line.split(" ||| ")
        fields = [field if "=" in field else float(field) for field in features.split()]
        lists[number][text] = [*fields, float(score)]
    return lists


def assert_same_lists(decoder, source, moses_lines):
    # Ours are longer, because ties at the end of a list fall either way.
    found = decoder.n_best_lists(read_lines(source), 3 * N_BEST)
    ours = parse(line for listed in found for line in listed.entries)
    theirs = parse(moses_lines)
    assert ours.keys() == theirs.keys()
    for number, translations in theirs.items():
        scores = [values[-1] for values in ours[number].values()][:N_BEST]
        assert scores == pytest.approx([values[-1] for values in translations.values()], abs=2e-3)
        for text, values in translations.items():
            assert ours[number][text] == pytest.approx(values, abs=2e-3), text


def assert_same_lines(ours, theirs):
    """The same words and links, and the same numbers to Moses's six significant digits."""
    assert theirs
    for our_line, their_line in zip(ours, theirs, strict=True):
        for mine, expected in zip(our_line.split(" "), their_line.split(" "), strict=True):
            assert mine == expected or float(mine) == pytest.approx(float(expected), rel=2e-5)


@pytest.mark.parametrize(
    ("smoothing", "phrases"),
    [("--good-turing", GOOD_TURING_TABLE), ("--no-good-turing", PHRASE_TABLE)],
)
def test_tables_from_the_same_links_agree(run, model, tmp_path, smoothing, phrases):
    corpus = [model / name for name in CORPUS]
    assert run("build-tables", smoothing, *corpus, "-o", tmp_path).status == 0
    for ours, theirs in [(PHRASE_TABLE, phrases), (REORDERING_TABLE, REORDERING_TABLE)]:
        assert_same_lines(read_lines(tmp_path / ours), list(read_lines(model / theirs)))
    for name in ("lex.f2e", "lex.e2f"):
        assert sorted(read_lines(tmp_path / name)) == list(read_lines(model / f"{name}.gz"))


@pytest.mark.parametrize("search", SEARCHES)
def test_n_best_lists_and_feature_values_agree(model, search):
    distortion_limit, table_limit = SEARCHES[search]
    decoder = Decoder.load(
        model / "moses.ini", distortion_limit=distortion_limit, table_limit=table_limit, **WIDE
    )
    assert_same_lists(decoder, model / "input.en", read_lines(model / f"{search}.n-best.gz"))
