import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.align.aligner import align_books
from mosesprep.align.output.alignment import Alignment
from mosesprep.align.output.beads import Bead, read_beads
from mosesprep.align.selection import select_pairs
from mosesprep.books.book import Book
from mosesprep.metrics.alignment import score_alignment
from tools.data.alignment_cases import STYLES, make_case


def links(beads):
    return [(tuple(bead.english), tuple(bead.vietnamese)) for bead in beads]


def f1(gold, alignment):
    return score_alignment(links(gold), links(alignment.beads)).strict.f1


def align(english, vietnamese, **options):
    return align_books(
        Book.from_paragraphs([english]), Book.from_paragraphs([vietnamese]), **options
    )


def test_the_story(story, sample):
    assert f1(read_beads(sample / "story.gold"), align_books(*story)) == 1


@pytest.mark.parametrize("size", [1, 3, 1000])
def test_wrong_or_missing_breaks_cost_no_pair(story, sample, size):
    sentences = story[1].sentences
    cut = Book.from_paragraphs(sentences[at : at + size] for at in range(0, len(sentences), size))
    assert f1(read_beads(sample / "story.gold"), align_books(story[0], cut)) == 1


@pytest.mark.parametrize("calibrated", [True, False])
def test_only_a_calibrated_confidence_saves_a_free_translation(calibrated):
    free = "He did not say a word to her all day.", "Suốt hôm ấy chàng cứ lặng thinh như thóc."
    wrong = "The ship sailed from the harbour at dawn.", "Bà tôi đang nấu cơm trong bếp."
    books = [Book.from_paragraphs([side]) for side in zip(free, *[wrong] * 20, strict=True)]
    beads = [Bead((number,), (number,), 0.6 if number else 0.95) for number in range(21)]
    selection = select_pairs(Alignment(*books, beads, calibrated=calibrated))
    assert list(selection.kept) == [0] * calibrated


def test_two_sentences_in_one():
    (pair,) = align(["It rained.", "We left."], ["Trời mưa nên chúng tôi về."]).pairs()
    assert pair[:2] == ("It rained. We left.", "Trời mưa nên chúng tôi về.")
    assert pair.bead[:2] == ((0, 1), (0,))


def test_headings_are_anchors():
    beads = align(["Chapter 1", "Chapter 2", "Chapter 3"], ["Chương II"]).beads
    assert links(bead for bead in beads if bead.matched) == [((1,), (0,))]


@pytest.mark.parametrize(
    ("english", "vietnamese"),
    [("0|1|2|3", "0123"), ("0123", "0|1|2|3"), ("01|23|4", "0|12|34"), ("01|23", "0|12|3")],
)
def test_large_links(story, english, vietnamese):
    parts = [("The doctor opened the window", "Bác sĩ mở cửa sổ"),
        ("the children were singing in the garden", "trẻ em đang hát trong vườn"),
        ("a white horse crossed the river", "một con ngựa trắng băng qua sông"),
        ("my mother cooked rice and fish", "mẹ tôi nấu cơm và cá"),
        ("the moon rose over the mountain", "mặt trăng mọc trên núi")]  # fmt: skip
    added = [
        [", ".join(parts[int(n)][side] for n in group) + "." for group in groups.split("|")]
        for side, groups in enumerate((english, vietnamese))
    ]
    found = align(story[0].sentences + added[0], story[1].sentences + added[1]).pairs()
    assert found[-1][:2] == (" ".join(added[0]), " ".join(added[1]))


def test_a_preface_and_a_missing_chapter(pairs):
    english = Book.from_paragraphs(([en] for en, _ in pairs[30:]), "en")
    vietnamese = Book.from_paragraphs(([vi] for _, vi in pairs[:100] + pairs[330:]), "vi")
    alignment = align_books(english, vietnamese)
    gaps = [(gap.book.name, gap.sentences) for gap in alignment.gaps()]
    assert gaps == [("en", range(70, 300)), ("vi", range(30))]
    assert [pair[:2] for pair in alignment.pairs()] == pairs[30:100] + pairs[330:]


def test_the_default_beats_both_baselines(pairs):
    case = make_case(pairs, STYLES["plain"], seed=1)
    methods = "gale-church", "published", "adaptive"
    scores = [f1(case.gold, align_books(*case[:2], method=method)) for method in methods]
    assert scores == sorted(scores)
    assert scores[1] > 0.7
    assert scores[2] > 0.96


def test_gale_church_goes_by_length():
    english, vietnamese = ["a" * n for n in (90, 40, 50, 200)], ["ơ" * n for n in (99, 100, 220)]
    beads = align(english, vietnamese, method="gale-church").beads
    assert links(beads) == [((0,), (0,)), ((1, 2), (1,)), ((3,), (2,))]


def test_words_that_no_table_knows_are_learned_from_the_book(pairs):
    """Only the first half has known words, and every sentence is equally long."""
    chance = random.Random(2)
    names = [f"{a}{b}" for a in "bcfgk" for b in "bcfgk"]
    english, vietnamese = [], []
    for number in range(200):
        words, (en, vi) = chance.sample(names, 4), pairs[number] if number < 100 else ("", "")
        english.append(" ".join(f"zq{word}z" for word in words) + f" {en}")
        vietnamese.append(" ".join(f"ườ{word}" for word in words) + f" {vi}")
    del vietnamese[150]
    assert align(english, vietnamese).unmatched(0) == [150]


def test_the_users_terms_decide():
    english, vietnamese = ["Look, the wug.", "Look, the dax."], ["Con khướu kìa."]
    for number, words in enumerate([("wug", "dax"), ("dax", "wug")]):
        dictionary = list(zip(words, ("khướu", "cheo"), strict=True))
        (pair,) = align(english, vietnamese, dictionary=dictionary).pairs()
        assert pair.bead.english == (number,)


def books(sentences):
    return st.lists(st.lists(st.sampled_from(sentences), min_size=1), min_size=1, max_size=6)


@settings(max_examples=40)
@given(
    books(["It rained.", "We left.", "...", "Chapter 2", "7", "The old man smiled at us. " * 40]),
    books(["Trời mưa.", "Chúng tôi về.", "*", "Chương II", "Ông cụ mỉm cười. " * 60]),
    st.sampled_from(["adaptive", "published", "gale-church"]),
)
def test_beads_cover_everything_once(english, vietnamese, method):
    en, vi = Book.from_paragraphs(english), Book.from_paragraphs(vietnamese)
    alignment = align_books(en, vi, method=method)
    for side, book in enumerate((en, vi)):
        assert sorted(n for bead in alignment.beads for n in bead[side]) == [
            *range(len(book.sentences))
        ]
        paragraphs = sorted(n for bead in alignment.paragraph_beads() for n in bead[side])
        assert paragraphs == [*range(len(book.paragraph_starts) - 1)]
    assert all(0 <= bead.confidence <= 1 for bead in alignment.beads)


@pytest.mark.parametrize(("rate", "offset"), [(1, 0), (25 / 23.976, -40)])
def test_times_tell_which_subtitle_is_missing(pairs, rate, offset):
    lines = [*pairs[:40], *[("No.", "Không.")] * 4, *pairs[40:80]]
    times = [(60 + 3.0 * n, 62 + 3.0 * n) for n in range(len(lines))]
    english = replace(Book.from_paragraphs([[en for en, _ in lines]]), times=times)
    for missing in 40, 42:
        kept = [n for n in range(len(lines)) if n != missing]
        shifted = [(rate * times[n][0] + offset, rate * times[n][1] + offset) for n in kept]
        vietnamese = replace(Book.from_paragraphs([[lines[n][1] for n in kept]]), times=shifted)
        assert align_books(english, vietnamese).unmatched(0) == [missing]
