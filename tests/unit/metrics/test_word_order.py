from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.links.links import Links
from mosesprep.metrics.word_order import OrderScore, count_crossings, read_orders, score_order

# "a big red fox" and "một con cáo đỏ to"
FOX = Links.from_pairs([[(0, 0), (1, 4), (2, 3), (3, 1), (3, 2)]])

positions = st.integers(0, 20)


@given(st.lists(st.lists(st.tuples(positions, positions), max_size=12), max_size=5))
def test_crossings_are_the_pairs_in_opposite_orders(sentences):
    expected = [
        sum((f - g) * (e - h) < 0 for (f, e), (g, h) in combinations(links, 2))
        for links in sentences
    ]
    assert count_crossings(Links.from_pairs(sentences)).tolist() == expected


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ([0, 1, 2, 3], OrderScore(5, 0, 0, 0)),
        ([0, 3, 2, 1], OrderScore(0, 1, 1, 1)),
        ([0, 3, 1, 2], OrderScore(1, 0.8, 4 / 6, 1 - 2 / 3)),
        ([1, 2, 3, 0], OrderScore(9, -0.8, -1, 0)),
        ([-1, 3, 2, 1], OrderScore(0, 1, 1, 1)),
    ],
)
def test_scores(order, expected):
    assert score_order(FOX, [order]) == expected


def test_line_counts_must_agree():
    with pytest.raises(MosesprepError, match="2 lines of order but 1"):
        score_order(FOX, [[0], [0]])


@pytest.mark.parametrize("line", ["0 1 1", "a fox", "0-0 1-1"])
def test_a_bad_order_is_reported_by_line(tmp_path, line):
    (tmp_path / "order").write_text(f"1 0 -1 -1\n{line}\n")
    with pytest.raises(MosesprepError, match="line 2"):
        read_orders(tmp_path / "order")


@pytest.mark.parametrize(
    ("links", "message"), [("\n\n", "links has no links"), ("0-0\n", "mine: there are 2 lines")]
)
def test_the_command_names_the_file_at_fault(run, tmp_path, links, message):
    (tmp_path / "links").write_text(links)
    (tmp_path / "mine").write_text("0\n0\n")
    outcome = run("score", "order", "--links", tmp_path / "links", tmp_path / "mine")
    assert outcome.status == 1
    assert message in outcome.err
