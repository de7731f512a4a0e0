import bz2
import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Sentences
from mosesprep.kernels.byte_reading import hash_words
from mosesprep.lm import END, START, Ngrams, automaton
from mosesprep.lm.automaton import build_automaton
from mosesprep.lm.kneser_ney import build_lm, estimate
from mosesprep.lm.model import LanguageModel, log_probs_of
from mosesprep.mapped_file import binary_path
from mosesprep.text.files.resources import Resources
from mosesprep.text.lines import lines_block
from tests.unit.lm.test_language_model import numbered

ARPA = """\\data\\
ngram 1=5
ngram 2=3
ngram 3=1

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.7\ta\t-0.25
-0.9\tb\t-0.125

\\2-grams:
-0.3\t<s> a\t-0.0625
-0.4\ta b
-2e-1\tb </s>

\\3-grams:
-0.1\t<s> a a

\\end\\
"""

texts = st.lists(st.lists(st.sampled_from("abcđ"), max_size=7).map(" ".join), max_size=8).map(
    lambda lines: [*lines, "a"]
)


def score(model, lines, whole=True):
    hashes, offsets = hash_words(lines_block(lines))
    return log_probs_of(model.automaton, Sentences(model.number_words(hashes), offsets), whole)


def load(folder, text):
    (folder / "lm").write_bytes(text.encode())
    return LanguageModel.load(folder / "lm")


@pytest.mark.parametrize(
    "text",
    [ARPA, ARPA.replace("\t", " "), "\ufeffMade by a toolkit\n\n" + ARPA.replace("\n", "\r\n")],
)
def test_scores_back_off(tmp_path, text):
    model = load(tmp_path, text)
    expected = {
        "a b": -0.3 + (-0.0625 - 0.4) - 0.2,
        "a a b": -0.3 - 0.1 - 0.4 - 0.2,  # The model lacks the 3-gram's suffix, as pruned ones do.
        "": -0.5 - 1,
        "zebra": -0.5 - 2 - 1,
        "<s>": -0.5 - 2 - 1,
    }
    assert score(model, expected) == pytest.approx(list(expected.values()))
    assert score(model, ["b a"], whole=False) == pytest.approx([-0.9 - 0.125 - 0.7])


def test_a_model_without_unk_scores_unknown_words_as_kenlm_does(tmp_path):
    model = load(tmp_path, ARPA.replace("-2\t<unk>\n", "").replace("1=5", "1=4"))
    assert score(model, ["zebra"], whole=False) == [-100]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a whole ARPA"),
        ("xin chào\n", "not a whole ARPA"),
        (ARPA.replace("\\end\\", ""), "not a whole ARPA"),
        (ARPA[: ARPA.index("-0.4")], "announces 3 2-grams, but there are 1"),
        (ARPA.replace("-0.4\ta b", "-0,4\ta b"), "line 15"),
        (ARPA.replace("-0.4\ta b", "-0.4\ta"), "line 15"),
        (ARPA.replace("-0.4\ta b", "-0.4\ta z"), "line 15"),
        (ARPA.replace("<s> a a", "b a a"), "'b a a' is listed, but its context"),
        (ARPA.replace("-1\t</s>", "-1\tc"), "no 1-gram </s>"),
        ("iARPA\n\n" + ARPA, "format iARPA of IRSTLM.*compile-lm"),
        ("qARPA 3 256 256 256\n" + ARPA, "format qARPA of IRSTLM"),
        ("blmt 3 5 3 1\n\0", "binary model of IRSTLM"),
        (ARPA.replace("-0.4\ta b", "0.4\ta b"), "line 15: expected a log probability of at most 0"),
        (ARPA.replace("2=3", "2=2"), "announces 2 2-grams, but there are 3"),
        (ARPA.replace("2=3", "2=9999999999"), "at most 2,147,483,645 n-grams"),
        ("mmap lm http://kheafield.com/code format version 5\n\0", "binary KenLM"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, text, message):
    with pytest.raises(MosesprepError, match=message):
        load(tmp_path, text)


def test_unk_in_capitals_is_the_unknown_word(tmp_path):
    text = ARPA.replace("<unk>", "<UNK>").replace("2=3", "2=4")
    model = load(tmp_path, text.replace("-0.4\ta b", "-0.4\ta b\n-0.6\ta <UNK>"))
    scores = score(model, ["zebra", "<UNK>", "a zebra"], whole=False)
    assert scores == pytest.approx([-2, -2, -0.7 - 0.6])


@pytest.mark.parametrize("packer", [lzma, bz2])
def test_a_compressed_model_is_read(tmp_path, packer):
    (tmp_path / "packed").write_bytes(packer.compress(ARPA.encode()))
    assert score(LanguageModel.load(tmp_path / "packed"), [""]) == [-1.5]


def test_an_order_may_be_empty(tmp_path):
    model = load(tmp_path, ARPA.replace("3=1", "3=0").replace("-0.1\t<s> a a\n", ""))
    assert score(model, ["a b"]) == pytest.approx([-0.3 - 0.0625 - 0.4 - 0.2])


def textbook_score(ngrams, words):
    entries = {
        tuple(row): scores
        for each in ngrams.orders
        for row, *scores in zip(*(column.tolist() for column in each), strict=True)
    }
    total, words = 0, (START, *words, END)
    for stop in range(2, len(words) + 1):
        ngram = words[:stop][-len(ngrams.orders) :]
        while ngram not in entries:
            total += entries.get(ngram[:-1], (0, 0))[1]
            ngram = ngram[1:]
        total += entries[ngram][0]
    return total


def assert_scores_as_defined(ngrams, line):
    words = numbered(ngrams, line.split())
    sentence = Sentences(np.array(words, np.int32), np.array([0, len(words)]))
    found = log_probs_of(build_automaton(ngrams.orders), sentence)
    assert found == pytest.approx([textbook_score(ngrams, words)])


@given(texts, texts, st.integers(1, 5), st.randoms())
def test_n_grams_in_any_order_score_as_defined(monkeypatch, corpus, lines, order, random):
    monkeypatch.setattr(automaton, "_ARCS_AT_ONCE", 3)
    ngrams = estimate(corpus, order)
    rows = [random.sample(range(len(each.words)), len(each.words)) for each in ngrams.orders]
    pairs = zip(ngrams.orders, rows, strict=True)
    shuffled = [Ngrams._make(column[chosen] for column in each) for each, chosen in pairs]
    for line in lines:
        assert_scores_as_defined(ngrams._replace(orders=shuffled), line)


def test_words_beyond_the_index_of_bigrams_score_as_defined():
    words = np.random.default_rng(0).zipf(1.1, (5000, 6)) % 20_000
    lines = [" ".join(map(str, row)) for row in words]
    ngrams = estimate(lines, 3)
    assert len(ngrams.vocabulary) > 8300
    assert_scores_as_defined(ngrams, " ".join(lines[-60:]))


@given(texts, texts, st.integers(1, 5))
def test_a_binary_from_arrays_scores_exactly_as_the_text(tmp_path, corpus, lines, order):
    build_lm(corpus, tmp_path / "lm", order, resources=Resources(10_000))
    direct = LanguageModel.load(tmp_path / "lm")
    binary_path(tmp_path / "lm").unlink()
    assert np.array_equal(score(direct, lines), score(LanguageModel.load(tmp_path / "lm"), lines))
