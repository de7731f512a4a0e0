from collections import Counter
from itertools import combinations_with_replacement as spans

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.smt import training
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE, build_tables
from mosesprep.text.lines import read_lines, write_lines


def build(folder, source, target, links, **options):
    for name, lines in [("f", source), ("e", target), ("links", links)]:
        write_lines(folder / name, lines)
    build_tables(folder / "f", folder / "e", folder / "links", folder, **options)
    return [list(read_lines(folder / name)) for name in (PHRASE_TABLE, REORDERING_TABLE)]


def test_a_worked_example(tmp_path):
    phrases, reordering = build(
        tmp_path, ["red car", "red"], ["xe đỏ", "màu đỏ"], ["0-1 1-0", "0-1"], good_turing=False
    )
    assert phrases == [
        "car ||| xe ||| 1 1 1 1 ||| 0-0 ||| 1 1 1 ||| |||",
        "red car ||| xe đỏ ||| 1 1 1 1 ||| 1-0 0-1 ||| 1 1 1 ||| |||",
        "red ||| màu đỏ ||| 1 1 0.333333 1 ||| 0-1 ||| 1 3 1 ||| |||",
        "red ||| đỏ ||| 1 1 0.666667 1 ||| 0-0 ||| 2 3 2 ||| |||",
    ]
    assert reordering[0] == "car ||| xe ||| 0.2 0.2 0.6 0.2 0.6 0.2"
    assert "màu NULL 1.0000000" in read_lines(tmp_path / "lex.f2e")


@st.composite
def linked_pairs(draw):
    # These words sort on both sides of the tables' separator, and one begins another.
    words = st.lists(st.sampled_from(["a", "a!", "ab", "~", "đ"]), min_size=1, max_size=6)
    source, target = draw(words), draw(words)
    link = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    return source, target, draw(st.sets(link, max_size=5))


@given(st.lists(linked_pairs(), max_size=5), st.integers(1, 7))
def test_the_table_holds_the_consistent_boxes_in_byte_order(tmp_path, corpus, longest):
    corpus = [(["a"], ["a"], {(0, 0)}), *corpus]
    expected = Counter(
        (" ".join(source[f1 : f2 + 1]), " ".join(target[e1 : e2 + 1]))
        for source, target, links in corpus
        for f1, f2 in spans(range(len(source)), 2)
        for e1, e2 in spans(range(len(target)), 2)
        if max(f2 - f1, e2 - e1) < longest
        and any(f1 <= f <= f2 for f, _ in links)
        and all((f1 <= f <= f2) == (e1 <= e <= e2) for f, e in links)
    )
    rows = [(" ".join(f), " ".join(e), " ".join(f"{a}-{b}" for a, b in x)) for f, e, x in corpus]
    phrases, _ = build(tmp_path, *zip(*rows, strict=True), max_length=longest)
    assert phrases == sorted(phrases, key=str.encode)
    fields = [line.split(" ||| ") for line in phrases]
    assert {(row[0], row[1]): int(row[4].split()[2]) for row in fields} == expected


@pytest.mark.parametrize(
    ("source", "links", "message"),
    [
        ("a ||| b", "0-0", "line 1: .* escape"),
        ("[x]", "0-0", "escape"),
        ("a", "", "no phrase pair"),
    ],
)
def test_unusable_corpora_are_refused(tmp_path, source, links, message):
    with pytest.raises(MosesprepError, match=message):
        build(tmp_path, [source], ["x"], [links])
    assert not (tmp_path / PHRASE_TABLE).exists()


def test_a_corpus_past_the_limit_is_sent_to_moses(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MAX_TOKENS", 2)
    with pytest.raises(MosesprepError, match="--engine moses"):
        build(tmp_path, ["a b c"], ["x"], ["0-0"])
