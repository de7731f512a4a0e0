"""One side of an alignment in numbers, which is all that the search needs of a book."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

import numpy as np

from mosesprep.align.length_score import Outline
from mosesprep.align.terms import Terms, english_terms, joined, vietnamese_terms
from mosesprep.books.book import Book
from mosesprep.kernels.arrays import Longs
from mosesprep.kernels.ragged import offsets_of
from mosesprep.text.parallel import ordered_map

_BLOCK_SENTENCES = 5000


class EncodedBook(NamedTuple):
    """The terms of a book's sentences, their lengths, and its paragraph breaks."""

    terms: Terms
    outline: Outline

    def select(self, sentences: Longs) -> "EncodedBook":
        """Return these sentences as a book of their own."""
        characters, breaks = self.outline
        lengths = characters[sentences + 1] - characters[sentences]
        outline = Outline(offsets_of(lengths), np.r_[True, breaks[sentences[1:]], True])
        return EncodedBook(self.terms.select(sentences), outline)


def encode_books(
    english: Book,
    vietnamese: Book,
    compounds: Collection[str],
    workers: int = 1,
    scheduler: str | None = None,
) -> tuple[EncodedBook, EncodedBook]:
    """Reduce both books to numbers. Workers take blocks of sentences."""
    starts = [range(0, len(book.sentences), _BLOCK_SENTENCES) for book in (english, vietnamese)]
    blocks = (
        (side, book.sentences[start : start + _BLOCK_SENTENCES])
        for side, book in enumerate((english, vietnamese))
        for start in starts[side]
    )

    def analyse(block: tuple[int, list[str]]) -> Terms:
        side, sentences = block
        return vietnamese_terms(sentences, compounds) if side else english_terms(sentences)

    terms = ordered_map(analyse, blocks, workers, scheduler)
    return (
        EncodedBook(joined(islice(terms, len(starts[0]))), Outline.of(english)),
        EncodedBook(joined(terms), Outline.of(vietnamese)),
    )
