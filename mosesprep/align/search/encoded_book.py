"""One side of an alignment in numbers, which is all that the search needs of a book."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mosesprep.align.output.beads import Bead
from mosesprep.align.scores.length import Outline
from mosesprep.align.scores.terms import Terms, read_terms
from mosesprep.align.search.pins import pin_sentences
from mosesprep.books.book import Book
from mosesprep.kernels.arrays import Doubles, Longs, offsets_of
from mosesprep.links.terms import any_term, english_term


@dataclass(frozen=True)
class EncodedBook:
    """The terms of a book's sentences, their lengths, and its paragraph breaks."""

    terms: Terms
    outline: Outline
    times: Doubles
    """A row of start and end for each sentence of subtitles; otherwise no rows."""
    pins: Longs
    """What the user decided about each sentence, as `pins.py` has it."""

    def __len__(self) -> int:
        return len(self.pins)

    def select(self, sentences: Longs) -> "EncodedBook":
        """Return these sentences as a book of their own."""
        characters, breaks = self.outline
        lengths = characters[sentences + 1] - characters[sentences]
        outline = Outline(offsets_of(lengths), np.r_[True, breaks[sentences[1:]], True])
        times = self.times[sentences] if len(self.times) else self.times
        return EncodedBook(self.terms.select(sentences), outline, times, self.pins[sentences])


def encode_books(
    english: Book, vietnamese: Book, fixed: Sequence[Bead] = ()
) -> tuple[EncodedBook, EncodedBook]:
    """Reduce both books to numbers."""

    def encode(side: int, book: Book) -> EncodedBook:
        terms = read_terms(book.sentences, any_term if side else english_term)
        pins = pin_sentences(fixed, side, len(book.sentences))
        return EncodedBook(terms, Outline.of(book), np.reshape(book.times, (-1, 2)), pins)

    return encode(0, english), encode(1, vietnamese)
