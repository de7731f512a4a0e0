from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.align.aligner import align_books
from mosesprep.align.search import folders
from mosesprep.books.book import Book


def chapters(pairs, cuts):
    return [pairs[start:end] for start, end in pairwise(cuts)]


def align(english, vietnamese, part_sentences):
    books = (
        Book.from_documents(([[pair[side] for pair in each]] for each in documents), "folder")
        for side, documents in enumerate((english, vietnamese))
    )
    with patch.object(folders, "PART_SENTENCES", part_sentences):
        return align_books(*books)


@pytest.mark.parametrize("part_sentences", [10, 4000])
def test_documents_pair_by_content(pairs, part_sentences):
    english = chapters(pairs, range(0, 161, 20))
    alignment = align(english, [english[n] for n in (3, 0, 6, 1, 5, 2, 7)], part_sentences)
    assert [pair[:2] for pair in alignment.pairs()] == pairs[:80] + pairs[100:160]
    assert [bead[:2] for bead in alignment.paragraph_beads()[:2]] == [((0,), (1,)), ((1,), (3,))]


@pytest.mark.parametrize("cuts", [[0, 49, 101, 150, 200], [0, 30, 130, 200], range(0, 201, 8)])
def test_files_need_not_end_at_the_same_sentence(pairs, cuts):
    alignment = align(chapters(pairs, range(0, 201, 50)), chapters(pairs, cuts), 10)
    assert [pair[:2] for pair in alignment.pairs()] == pairs[:200]


def test_a_short_document_that_is_placed_wrongly_goes_back(pairs):
    documents = chapters(pairs, range(0, 101, 10))
    locate = folders.locate_documents

    def mislocate(*arguments):
        places = locate(*arguments)
        places[2] = 85
        return places

    with patch.object(folders, "locate_documents", mislocate):
        assert [pair[:2] for pair in align(documents, documents, 10).pairs()] == pairs[:100]


DOCUMENTS = st.lists(st.lists(st.integers(0, 30), min_size=1, max_size=8), min_size=2, max_size=6)


@settings(max_examples=25)
@given(DOCUMENTS, DOCUMENTS, st.integers(1, 9))
def test_beads_cover_everything_once(pairs, english, vietnamese, part_sentences):
    known = [("...", "*"), *pairs]
    sides = ([[known[n] for n in each] for each in side] for side in (english, vietnamese))
    alignment = align(*sides, part_sentences)
    for side, book in enumerate((alignment.english, alignment.vietnamese)):
        sentences = sorted(n for bead in alignment.beads for n in bead[side])
        assert sentences == [*range(len(book.sentences))]
        paragraphs = sorted(n for bead in alignment.paragraph_beads() for n in bead[side])
        assert paragraphs == [*range(len(book.paragraph_starts) - 1)]
