import gzip
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.kernels.byte_reading import as_bytes, read_number
from mosesprep.lm.arpa import write_arpa
from mosesprep.lm.arpa_reading import read_arpa
from mosesprep.lm.kneser_ney import estimate
from mosesprep.lm.model import LanguageModel, advance
from mosesprep.lm.ngrams import START, NgramLists, Ngrams
from mosesprep.text.lines import read_lines

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"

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

texts = st.lists(st.lists(st.sampled_from("abcđ"), max_size=7).map(" ".join), max_size=12).map(
    lambda lines: [*lines, "a"]
)


def entries(model):
    return {
        tuple(model.vocabulary[word] for word in words): (log_prob, backoff)
        for ngrams in model.orders
        for words, log_prob, backoff in zip(*(column.tolist() for column in ngrams), strict=True)
    }


def assert_same_model(ours, theirs):
    ours, theirs = entries(ours), entries(theirs)
    assert ours.keys() == theirs.keys()
    np.testing.assert_allclose([ours[key] for key in theirs], list(theirs.values()), atol=2e-6)


def load(folder, text):
    (folder / "lm").write_bytes(text.encode())
    return LanguageModel.load(folder / "lm")


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_estimates_agree_with_recorded_lmplz(order):
    ours = estimate(read_lines(RECORDED / "train.vi"), order)
    assert_same_model(ours, read_arpa(RECORDED / f"order-{order}.arpa.gz"))


@given(texts, st.integers(1, 4))
def test_tiny_corpora_agree_with_lmplz(moses, tmp_path, lines, order):
    options = ["-o", str(order), "--discount_fallback", "-S", "40M", "-T", tmp_path]
    subprocess.run(
        [moses / "bin/lmplz", *options, "--arpa", tmp_path / "lm"],
        input="\n".join([*lines, ""]).encode(),
        capture_output=True,
        check=True,
    )
    assert_same_model(estimate(lines, order), read_arpa(tmp_path / "lm"))


@given(texts, st.integers(1, 9), st.lists(st.sampled_from("abcx"), max_size=5))
def test_the_next_words_probabilities_sum_to_one(lines, order, history):
    ngrams = estimate(lines, order)
    model = LanguageModel(ngrams)
    states, arcs, state = model.automaton
    for word in model.encode([" ".join(history)]).ids.tolist():
        state = advance(states, arcs, state, word)[1]
    words = set(range(len(ngrams.vocabulary))) - {START}
    total = sum(10 ** advance(states, arcs, state, word)[0] for word in words)
    assert total == pytest.approx(1, abs=1e-5)


@given(texts, st.integers(1, 6), st.sampled_from(["lm", "lm.gz"]))
def test_arpa_files_round_trip(tmp_path, lines, order, name):
    model = estimate([*lines, "\\end\\ \\2-grams: -inf x\u00a0y \\"], order)
    write_arpa(model, tmp_path / name)
    assert_same_model(read_arpa(tmp_path / name), model)


spellings = st.text("añệ%", min_size=1, max_size=20)
logarithms = st.floats(-99, 9, width=32)


@given(st.lists(st.tuples(spellings, logarithms), min_size=1))
def test_words_of_any_length_are_written_with_seven_decimals(tmp_path, rows):
    words, values = zip(*rows, strict=True)
    unigrams = Ngrams(np.arange(len(rows))[:, None], np.float32(values), np.zeros(len(rows)))
    write_arpa(NgramLists(list(words), [unigrams]), tmp_path / "lm")
    fields = [line.split("\t") for line in read_lines(tmp_path / "lm") if "\t" in line]
    assert tuple(word for _, word in fields) == words
    assert [float(number) for number, _ in fields] == pytest.approx(values, rel=0, abs=5.1e-8)


def test_lines_may_keep_their_ends():
    assert entries(estimate(["a b\n", "b\r\n"])) == entries(estimate(["a b", "b"]))


def test_building_a_model_does_not_load_numba():
    check = "import sys, mosesprep.cli.build_lm; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@given(st.floats(-1e30, 1e30), st.sampled_from(["{!r}", "{:f}", "{:+E}", "{:g}"]))
def test_numbers_are_read_as_python_reads_them(value, layout):
    text = layout.format(value)
    assert read_number(as_bytes(f"{text}\n".encode()), 0)[0] == pytest.approx(float(text), 1e-12)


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
    assert model.score(expected) == pytest.approx(list(expected.values()))
    assert model.score(["b a"], whole_sentences=False) == pytest.approx([-0.9 - 0.125 - 0.7])


def test_a_model_without_unk_scores_unknown_words_as_kenlm_does(tmp_path):
    model = load(tmp_path, ARPA.replace("-2\t<unk>\n", "").replace("1=5", "1=4"))
    assert model.score(["zebra"], whole_sentences=False) == [-100]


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
        ("mmap lm http://kheafield.com/code format version 5\n\0", "binary KenLM"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, text, message):
    with pytest.raises(MosesprepError, match=message):
        load(tmp_path, text)


def test_build_lm_joins_texts_and_skips_reserved_words(run, tmp_path):
    (tmp_path / "one").write_text("<s> a b </s>\n\n")
    (tmp_path / "two").write_bytes(gzip.compress(b"b\rc <unk>"))
    outcome = run("build-lm", tmp_path / "one", tmp_path / "two", "-o", tmp_path / "lm.gz")
    assert outcome.status == 0
    assert "3 in all" in outcome.err
    assert_same_model(read_arpa(tmp_path / "lm.gz"), estimate(["a b", "", "b c"]))


def test_build_lm_refuses_a_text_without_words(run, tmp_path):
    outcome = run("build-lm", "-o", tmp_path / "lm", stdin="\n \n")
    assert outcome.status == 1
    assert "no words" in outcome.err
    assert not list(tmp_path.iterdir())
