from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.reorder import Reorderer
from mosesprep.reorder.explanation import explain
from mosesprep.reorder.reorderer import read_sentences
from mosesprep.report.tree_layout import lay_out

WORDS = "the a big red cars dog 's of in sold was state-owned what did Smith , \" ?"


@pytest.fixture(scope="module")
def reorderer():
    return Reorderer("full")


def cross(first, second):
    upright, level = sorted([first, second], key=lambda line: line.top == line.bottom)
    return level.left < upright.left < level.right and upright.top <= level.top <= upright.bottom


def overlap(first, second):
    same_bar = first.left == first.right == second.left == second.right
    return same_bar and max(first.top, second.top) <= min(first.bottom, second.bottom)


@settings(max_examples=25)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=40))
def test_the_rows_spell_the_result_and_no_lines_cross(reorderer, words):
    sentences = read_sentences([" ".join(words)], tokenized=True)
    (explanation,) = explain(reorderer, sentences, reorderer.parse(sentences))
    for tree, text in (
        (explanation.tree, " ".join(words)),
        (explanation.final_tree, explanation.result.text),
    ):
        rows, lines = lay_out(tree)
        assert " ".join(row.added or row.nodes[0].written for row in rows).split() == text.split()
        assert Counter(node for row in rows for node in row.nodes) == Counter(tree)
        assert not any(cross(*pair) or overlap(*pair) for pair in combinations(lines, 2))
        # No line reaches into the text of a row.
        for line in lines:
            assert all(line.right <= row.depth for row in rows[line.top : line.bottom + 1])
