import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.align.aligner import align_books
from mosesprep.align.output.beads import Bead
from mosesprep.align.output.corrections import Correction, read_corrections
from mosesprep.align.output.passages import Passage, PassageFinder
from mosesprep.books.book import Book
from mosesprep.errors import MosesprepError


def correction(books, english, vietnamese, accepted=True):
    sides = (
        tuple(Passage(book.sentences[n], n) for n in numbers)
        for book, numbers in zip(books, (english, vietnamese), strict=True)
    )
    return Correction(accepted, *sides, "")


def links(alignment):
    return [bead[:2] for bead in alignment.beads if bead.matched]


def test_the_neighbours_follow_an_accepted_pair():
    """Nothing but the correction tells where one of the alike sentences went untranslated."""
    books = Book.from_paragraphs([["Wug dax."] * 11]), Book.from_paragraphs([["Khướu cheo."] * 10])
    for first in 0, 1:
        alignment = align_books(*books, corrections=[correction(books, [first + 8], [8])])
        assert ((first + 8,), (8,)) in links(alignment)
        assert all((en[0] < first + 8) == (vi[0] < 8) for en, vi in links(alignment))
        assert [n for _, side in links(alignment) for n in side] == [*range(10)]


def test_a_far_pair_costs_no_neighbour_and_a_later_decision_wins(story):
    corrections = [
        correction(story, [2], [2], accepted=False),
        correction(story, [10], [9]),
        correction(story, [10], [40]),
    ]
    plain, corrected = (
        links(align_books(*story)),
        links(align_books(*story, corrections=corrections)),
    )
    untouched = [(en, vi) for en, vi in plain if not {2, 10} & {*en} and not {2, 40} & {*vi}]
    assert set(corrected) >= {*untouched, ((10,), (40,))}
    assert not any(2 in en or 2 in vi for en, vi in corrected)


def test_a_correction_for_text_that_is_gone_is_reported(story, caplog):
    gone = Correction(True, (Passage("Nobody wrote this."),), (Passage(story[1].sentences[3]),), "")
    assert align_books(*story, corrections=[gone]).beads == align_books(*story).beads
    assert "1 of 1 corrections" in caplog.text
    assert "Nobody wrote this." in caplog.text


LONG = "Anh ta chịu số phận của Milo ở hoà bình"


@pytest.mark.parametrize(
    ("sentences", "passage", "found"),
    [
        (["Mới.", "“Anh ta chịu số phận của Milo ở hòa bình.”"], Passage(LONG), (1,)),
        (
            ["Mới.", "Anh ta chịu số phận.", "Của Milo[11] ở hoà bình", "Hết."],
            Passage(LONG),
            (1, 2),
        ),
        ([f"{LONG}, rồi mọi người đều kéo nhau ra về."], Passage(LONG), None),
        (["Mới.", "Vâng.", "Đi chứ?", "Vâng."], Passage("Vâng.", 1, "Đi chứ?"), (3,)),
        (["Mới.", "Vâng.", "Đi chứ?", "Không."], Passage("Vâng.", 3, "Đi chứ?"), None),
        (["Vâng."] * 300 + ["Đi chứ?", "Vâng."], Passage("Vâng.", 0, "Đi chứ?"), (301,)),
        (["Hết.", "* * *"], Passage("* * *"), (1,)),
        (["Mới.", "…", "Vâng.", "…", "Hết."], Passage("...", 1, "Vâng."), (3,)),
        (["Mới.", "…", f"Và {LONG}…", "…", "…"], Passage(f"… {LONG}… …"), (1, 2, 3)),
        (["Hết.", "* * *"], Passage("…"), None),
    ],
)
def test_passages_are_found_after_small_changes(sentences, passage, found):
    assert PassageFinder(Book.from_paragraphs([sentences])).find([passage]) == found


@pytest.mark.parametrize(
    "line",
    [
        "[0]:[0]",
        {"decision": "keep"},
        {"en": "Yes."},
        {"vi": []},
        {"en": [{"text": 1}]},
        {"en": [3]},
        {"en": ["\ud800"]},
        {"time": "noon"},
        {"decision": "undo"},
    ],
)
def test_a_bad_line_is_named(tmp_path, line):
    good = {"decision": "accept", "en": ["Yes."], "vi": [{"text": "Vâng.", "number": 2}]}
    bad = line if isinstance(line, str) else json.dumps(good | line)
    (tmp_path / "a").write_text(f"{json.dumps(good)}\n\n{bad}\n")
    with pytest.raises(MosesprepError, match="a, line 3"):
        read_corrections(tmp_path / "a")


def test_a_newer_version_is_refused(tmp_path):
    (tmp_path / "a").write_text('{"version": 3, "decision": "edit"}')
    with pytest.raises(MosesprepError, match="version 3, and needs a newer mosesprep"):
        read_corrections(tmp_path / "a")


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(["…", "* * *", "No.", "No…", "… no", "“No no.”", "ổ"]), min_size=1),
    st.data(),
)
def test_a_passage_of_an_unchanged_book_is_found_exactly(sentences, data):
    first = data.draw(st.integers(0, len(sentences) - 1))
    stop = data.draw(st.integers(first + 1, len(sentences)))
    before, text, after = map(
        " ".join, (sentences[:first], sentences[first:stop], sentences[stop:])
    )
    passage = Passage(text, first, before[-40:], after[:40])
    assert PassageFinder(Book.from_paragraphs([sentences])).find([passage]) == (
        *range(first, stop),
    )


NUMBERS = st.lists(st.integers(0, 12), min_size=1, max_size=6, unique=True).map(sorted)


@settings(max_examples=20)
@given(
    st.lists(st.tuples(NUMBERS, NUMBERS, st.booleans()), min_size=1, max_size=4),
    st.sampled_from(["adaptive", "gale-church"]),
)
def test_any_corrections_leave_each_sentence_in_one_bead(story, decisions, method):
    corrections = [correction(story, *decision) for decision in decisions]
    beads = align_books(*story, method=method, corrections=corrections).beads
    for side, book in enumerate(story):
        assert sorted(n for bead in beads for n in bead[side]) == [*range(len(book.sentences))]
    english, vietnamese, accepted = decisions[-1]
    assert (Bead(tuple(english), tuple(vietnamese)) in beads) == accepted
