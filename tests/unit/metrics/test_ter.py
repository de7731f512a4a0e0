import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import TER

from mosesprep.metrics.translation import Metric

LINE = st.lists(st.sampled_from([*"aAbcdệ.", "b,", "c's", "a\xa0b"]), max_size=14).map(" ".join)


def check(output, references):
    ours, theirs = Metric("ter", references), TER(normalized=True)
    expected = theirs._extract_corpus_statistics(output, references)
    assert (ours.statistics(output) / len(references)).tolist() == expected
    score = theirs.corpus_score(output, references).score
    assert ours.score(ours.statistics(output)) == pytest.approx(score)
    assert ours.signature == str(theirs.get_signature())


@given(st.lists(st.tuples(LINE, LINE, LINE), min_size=1, max_size=4), st.integers(1, 2))
def test_each_sentences_edits_are_sacrebleus(rows, reference_count):
    output, *references = list(zip(*rows, strict=True))[: 1 + reference_count]
    check(output, references)


@pytest.mark.parametrize(
    ("output_length", "reference_length", "vocabulary"),
    [(1, 200, 9), (3, 170, 9), (120, 2, 3), (20, 75, 30), (70, 30, 40), (36, 36, 3)],
)
def test_the_beam_and_the_limit_on_tries_are_sacrebleus(
    output_length, reference_length, vocabulary
):
    draw = random.Random(1).choices
    words = list(map(str, range(vocabulary)))
    check([" ".join(draw(words, k=output_length))], [[" ".join(draw(words, k=reference_length))]])


@pytest.mark.parametrize(("length", "distance"), [(1, 50), (1, 51), (10, 12), (11, 12), (3, 67)])
def test_the_limits_on_a_shift_are_sacrebleus(length, distance):
    words = list(map(str, range(70)))
    moved = words[length : length + distance] + words[:length] + words[length + distance :]
    check([" ".join(moved)], [[" ".join(words)]])
