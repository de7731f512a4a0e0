"""Tables and decoder beside Moses: recorded outputs always, and a real Moses where there is one."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from mosesprep.smt.config import read_config, write_config
from mosesprep.smt.decoder import Decoder
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE
from mosesprep.text.lines import read_lines
from tools.data.record_moses_decoding import (
    CORPUS,
    GOOD_TURING_TABLE,
    N_BEST,
    SEARCHES,
    moses_n_best,
    record,
    train,
)

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"
WIDE = {"pop_limit": 20_000, "stack_size": 5_000, "beam_threshold": 0}


@pytest.fixture(scope="module", params=["recorded", "live"])
def model(request, tmp_path_factory):
    if request.param == "recorded":
        return RECORDED
    folder = tmp_path_factory.mktemp("live")
    record(request.getfixturevalue("moses"), folder)
    return folder


def parse(lines):
    lists = defaultdict(dict)
    for line in lines:
        number, text, features, score = line.split(" ||| ")
        fields = [field if "=" in field else float(field) for field in features.split()]
        lists[number][text] = [*fields, float(score)]
    return lists


def assert_same_lists(decoder, source, moses_lines):
    # Ours are longer, because ties at the end of a list fall either way.
    found = enumerate(decoder.n_best(read_lines(source), 3 * N_BEST))
    ours = parse(line for number, best in found for line in decoder.format_n_best(number, best))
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


def test_a_model_that_moses_trained_loads_with_its_own_ini(moses, tmp_path):
    train(moses, tmp_path)
    ini, source = tmp_path / "model/moses.ini", RECORDED / "input.en"
    assert_same_lists(Decoder.load(ini, **WIDE), source, moses_n_best(moses, ini, source))


def test_moses_loads_our_tables_language_model_and_ini(run, moses, tmp_path):
    assert run("build-tables", *(RECORDED / name for name in CORPUS), "-o", tmp_path).status == 0
    tables = {
        "phrase_table": tmp_path / PHRASE_TABLE,
        "reordering_table": tmp_path / REORDERING_TABLE,
    }
    lm, ini, source = tmp_path / "lm.arpa.gz", tmp_path / "moses.ini", RECORDED / "input.en"
    assert run("build-lm", RECORDED / "train.vi", "-o", lm).status == 0
    write_config(replace(read_config(RECORDED / "moses.ini"), language_model=lm, **tables), ini)
    assert_same_lists(Decoder.load(ini, **WIDE), source, moses_n_best(moses, ini, source))
