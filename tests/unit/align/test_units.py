from dataclasses import replace
from itertools import accumulate, pairwise, starmap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.align.aligner import align_books, within_units
from mosesprep.align.output.beads import Bead
from mosesprep.align.selection import select_pairs
from mosesprep.books.bilingual import read_bilingual
from mosesprep.books.book import Book

ROWS = [
    ("Wash your hands", "Hãy rửa tay"),
    *[("Oru", "Oru"), ("Tekla", "Tiếng Tê-kla"), ("Ba", "Ngôn ngữ vùng cao"), ("Zim", "Zim")],
    ("I bought a red car", "Con mèo đang ngủ"),
    ("The cat is sleeping", "Tôi mua một chiếc xe màu đỏ"),
    ("Put the name after a “ and save the file", "Đặt tên sau dấu “ rồi lưu tập tin"),
]


def aligned(tmp_path, rows, **options):
    (tmp_path / "a.tsv").write_text("en\tvi\n" + "".join(f"{en}\t{vi}\n" for en, vi in rows))
    return align_books(*read_bilingual(tmp_path / "a.tsv"), **options)


@pytest.mark.parametrize("method", ["adaptive", "published", "gale-church"])
def test_rows_are_neither_merged_nor_crossed(tmp_path, method):
    assert [pair[:2] for pair in aligned(tmp_path, ROWS, method=method).pairs()] == ROWS


def test_a_row_keeps_its_marks_and_the_filter_may_doubt_it(tmp_path):
    kept = [pair[:2] for pair in select_pairs(aligned(tmp_path, ROWS)).kept.values()]
    assert ROWS[-1] in kept
    assert not {*ROWS[-3:-1]} & {*kept}


def test_a_row_of_several_sentences_is_cut(tmp_path):
    pairs = [("It is raining.", "Trời đang mưa."), ("We stay at home.", "Chúng tôi ở nhà.")]
    row = tuple(map(" ".join, zip(*pairs, strict=True)))
    assert [pair[:2] for pair in aligned(tmp_path, [row, ROWS[0]]).pairs()] == [*pairs, ROWS[0]]


def book(sizes):
    whole = Book.from_paragraphs([["Text."] * sum(sizes)])
    return replace(whole, units=list(starmap(range, pairwise(accumulate(sizes, initial=0)))))


def test_rejecting_one_pair_of_a_unit_leaves_the_other():
    beads = [Bead((0,), (0,), 0.9), Bead((1,), ()), Bead((), (1,))]
    assert within_units(beads, book([2]), book([2]), beads[1:]) == beads


SIZES = st.tuples(st.integers(1, 6), st.integers(1, 6))


@given(st.lists(SIZES, min_size=1, max_size=5), st.randoms())
def test_any_beads_end_up_inside_the_units_with_each_sentence_once(sizes, rng):
    books = [book(side) for side in zip(*sizes, strict=True)]
    rest, beads = [range(len(each.sentences)) for each in books], []
    while any(rest):
        cuts = rng.choice([(1, 1), (1, 2), (2, 1), (1, 0), (0, 1)] if all(rest) else [(1, 1)])
        beads.append(Bead(tuple(rest[0][: cuts[0]]), tuple(rest[1][: cuts[1]]), rng.random()))
        rest = [side[cut:] for side, cut in zip(rest, cuts, strict=True)]
    result = within_units(beads, *books, [])
    for side, each in enumerate(books):
        numbers = sorted(number for bead in result for number in bead.sides[side])
        assert numbers == list(range(len(each.sentences)))
    units = list(zip(books[0].units, books[1].units, strict=True))
    for bead in result:
        assert any({*bead.english} <= {*en} and {*bead.vietnamese} <= {*vi} for en, vi in units)
