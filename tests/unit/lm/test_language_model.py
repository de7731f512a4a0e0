from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.kernels.word_numbering import spell_words
from mosesprep.lm import START, UNKNOWN, NgramLists, Ngrams
from mosesprep.lm.arpa import ngram_lines
from mosesprep.lm.arpa_reading import open_arpa
from mosesprep.lm.automaton import advance, build_automaton
from mosesprep.lm.kneser_ney import build_lm, estimate
from mosesprep.text.files.resources import Resources
from mosesprep.text.lines import read_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"

texts = st.lists(st.lists(st.sampled_from("abcđ"), max_size=7).map(" ".join), max_size=12).map(
    lambda lines: [*lines, "a"]
)


def entries(model):
    return {
        tuple(model.vocabulary[word] for word in words): (log_prob, backoff)
        for ngrams in model.orders
        for words, log_prob, backoff in zip(*(column.tolist() for column in ngrams), strict=True)
    }


def numbered(model, words):
    return [model.vocabulary.index(word) if word in model.vocabulary else UNKNOWN for word in words]


def read_arpa(path):
    vocabulary, _, parts = open_arpa(path)
    orders = groupby(parts, lambda part: part.words.shape[1])
    columns = (zip(*group, strict=True) for _, group in orders)
    return NgramLists(vocabulary, [Ngrams(*map(np.concatenate, each)) for each in columns])


def assert_same_model(ours, theirs):
    ours, theirs = entries(ours), entries(theirs)
    assert ours.keys() == theirs.keys()
    np.testing.assert_allclose([ours[key] for key in theirs], list(theirs.values()), atol=2e-6)


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_estimates_agree_with_recorded_lmplz(order):
    ours = estimate(read_lines(RECORDED / "train.vi"), order)
    assert_same_model(ours, read_arpa(RECORDED / f"order-{order}.arpa.gz"))


@given(texts, st.integers(1, 9), st.lists(st.sampled_from("abcx"), max_size=5))
def test_the_next_words_probabilities_sum_to_one(lines, order, history):
    ngrams = estimate(lines, order)
    automaton = build_automaton(ngrams.orders)
    state = automaton.start
    for word in numbered(ngrams, history):
        state = advance(automaton, state, word)[1]
    words = set(range(len(ngrams.vocabulary))) - {START}
    total = sum(10 ** advance(automaton, state, word)[0] for word in words)
    assert total == pytest.approx(1, abs=1e-5)


@given(texts, st.integers(1, 6), st.sampled_from(["lm", "lm.gz"]))
def test_arpa_files_round_trip(tmp_path, lines, order, name):
    lines = [*lines, "\\end\\ \\2-grams: -inf x\u00a0y \\"]
    build_lm(lines, tmp_path / name, order)
    assert_same_model(read_arpa(tmp_path / name), estimate(lines, order))


spellings = st.text("añệ%", min_size=1, max_size=20)
logarithms = st.floats(-99, 9, width=32)


@given(st.lists(st.tuples(spellings, logarithms), min_size=1))
def test_words_of_any_length_are_written_with_seven_decimals(rows):
    words, values = zip(*rows, strict=True)
    unigrams = Ngrams(np.arange(len(rows))[:, None], np.float32(values), np.zeros(len(rows)))
    text = ngram_lines(unigrams, spell_words(words), 1).tobytes().decode()
    fields = [line.split("\t") for line in text.splitlines()]
    assert tuple(word for _, word in fields) == words
    assert [float(number) for number, _ in fields] == pytest.approx(values, rel=0, abs=5.1e-8)


def test_lines_may_keep_their_ends():
    assert entries(estimate(["a b\n", "b\r\n"], 5)) == entries(estimate(["a b", "b"], 5))


@settings(max_examples=25)
@given(texts, st.integers(1, 5), st.integers(5_000, 30_000), st.integers(1, 2))
def test_memory_and_workers_change_no_byte(tmp_path, lines, order, memory, workers):
    def built(resources):
        build_lm(lines, tmp_path / "lm.gz", order, resources=resources)
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    expected = built(Resources())
    assert expected.keys() == {"lm.gz", "lm.gz.mmap"}
    assert built(Resources(memory * workers**2, workers)) == expected


def test_many_shards_agree_with_recorded_lmplz(tmp_path):
    build_lm(read_lines(RECORDED / "train.vi"), tmp_path / "lm", resources=Resources(50_000))
    assert_same_model(read_arpa(tmp_path / "lm"), read_arpa(RECORDED / "order-5.arpa.gz"))
