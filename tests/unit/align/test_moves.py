import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.align.aligner import align_books
from mosesprep.align.output.alignment import Alignment
from mosesprep.align.output.beads import Bead
from mosesprep.books.book import Book
from tools.data.alignment_cases import Case, shuffled


def pair_set(beads):
    return {(tuple(bead.english), tuple(bead.vietnamese)) for bead in beads if bead.matched}


def test_the_story_with_its_chapters_in_reverse(story):
    starts = [n for n, line in enumerate(story[1].sentences) if line.startswith("Chương")]
    chapters = [story[1].sentences[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    found = align_books(story[0], Book.from_paragraphs(chapters[::-1])).pairs()
    assert [pair[:2] for pair in found] == [pair[:2] for pair in align_books(*story).pairs()[1:]]


@pytest.mark.parametrize("headings", [False, True])
def test_shuffled_chapters(pairs, headings):
    books = (Book.from_paragraphs([pair[side]] for pair in pairs) for side in (0, 1))
    case = shuffled(Case(*books, [Bead([n], [n]) for n in range(len(pairs))]), 60, 1, headings)
    found, gold = pair_set(align_books(*case[:2]).beads), pair_set(case.gold)
    assert len(found & gold) > 0.97 * max(len(found), len(gold))


def test_a_chapter_that_moved_to_another_file(pairs):
    english = Book.from_documents([[[en] for en, _ in pairs[n : n + 100]] for n in (0, 100)], "en")
    files = pairs[:20] + pairs[50:100], pairs[100:150] + pairs[20:50] + pairs[150:200]
    vietnamese = Book.from_documents([[[vi] for _, vi in each] for each in files], "vi")
    assert [pair[:2] for pair in align_books(english, vietnamese).pairs()] == pairs[:200]


def test_a_moved_pair_can_join_two_groups_of_paragraphs():
    english = Book.from_paragraphs([["A."], ["B.", "C."]])
    vietnamese = Book.from_paragraphs([["A.", "C."], ["B."]])
    beads = [Bead((0,), (0,)), Bead((1,), (2,)), Bead((2,), (1,))]
    assert Alignment(english, vietnamese, beads).paragraph_beads() == [Bead((0, 1), (0, 1))]


BLOCKS = st.lists(st.tuples(st.integers(0, 60), st.integers(1, 25)), min_size=1, max_size=5)


@settings(max_examples=15)
@given(BLOCKS, BLOCKS)
def test_repeated_and_moved_blocks_leave_each_sentence_in_one_bead(pairs, english, vietnamese):
    books = [
        Book.from_paragraphs([pair[side] for pair in pairs[at : at + size]] for at, size in blocks)
        for side, blocks in enumerate((english, vietnamese))
    ]
    alignment = align_books(*books)
    for side, book in enumerate(books):
        assert sorted(n for bead in alignment.beads for n in bead[side]) == [
            *range(len(book.sentences))
        ]
        paragraphs = sorted(n for bead in alignment.paragraph_beads() for n in bead[side])
        assert paragraphs == [*range(len(book.paragraph_starts) - 1)]
