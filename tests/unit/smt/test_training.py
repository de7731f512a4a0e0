from collections import Counter
from itertools import combinations_with_replacement as spans

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE, build_tables
from mosesprep.text.files import resources
from mosesprep.text.files.resources import Resources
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


def columns_of(corpus):
    rows = [(" ".join(f), " ".join(e), " ".join(f"{a}-{b}" for a, b in x)) for f, e, x in corpus]
    return list(zip(*rows, strict=True))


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
    phrases, _ = build(tmp_path, *columns_of(corpus), max_length=longest)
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


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@settings(max_examples=25)
@given(st.lists(linked_pairs(), max_size=8), st.integers(5_000, 100_000), st.integers(1, 2))
def test_memory_and_workers_change_no_byte(tmp_path, corpus, memory, workers):
    columns = columns_of([(["a"], ["a"], {(0, 0)}), *corpus])
    build(tmp_path, *columns)
    expected = files_of(tmp_path)
    build(tmp_path, *columns, resources=Resources(memory * workers**2, workers))
    assert files_of(tmp_path) == expected


def test_of_equally_frequent_links_each_side_takes_those_that_sort_last(tmp_path):
    phrases, _ = build(tmp_path, ["a b"] * 2, ["x y"] * 2, ["0-0 1-0 1-1", "0-1 1-0"])
    fields = next(line for line in phrases if line.startswith("a b ||| x y ")).split(" ||| ")
    # lex(f|e) = w(a|y) w(b|x) = 1/2 * 2/3, and lex(e|f) = w(x|b) w(y|a) = 2/3 * 1/2.
    assert (fields[2].split()[1::2], fields[3]) == (["0.333333", "0.333333"], "1-0 0-1")


def test_a_fault_in_a_late_block_names_its_line_and_leaves_nothing(tmp_path):
    lines = ["a"] * 99
    with pytest.raises(MosesprepError, match=r"e, line 100: .*'b\|c'"):
        build(tmp_path, [*lines, "a"], [*lines, "a b|c"], ["0-0"] * 100, resources=Resources(9999))
    assert files_of(tmp_path).keys() == {"f", "e", "links"}


def test_a_large_corpus_may_go_without_text(tmp_path, monkeypatch):
    build(tmp_path, ["a b"], ["x"], ["0-0"], text="small")
    monkeypatch.setattr(resources, "SMALL_TOKENS", 1)
    build_tables(tmp_path / "f", tmp_path / "e", tmp_path / "links", tmp_path, text="small")
    assert files_of(tmp_path).keys() == {"f", "e", "links", "phrase-table.gz.mmap"}
