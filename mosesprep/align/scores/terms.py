"""The sentences of a book as numbered terms of the lexicon."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints, Longs, Vocabulary, ranges
from mosesprep.links.terms import cut_words, plain_spelling
from mosesprep.links.texts import number_tokens
from mosesprep.text.tokens.headings import find_heading

_TELLING_MARKS = '?!%$"(='
"""Commas and full stops are left out: they are what a translator who joins sentences changes."""


class Terms(NamedTuple):
    """Sentence `i` is the terms `ids[offsets[i] : offsets[i + 1]]`, which index `words`."""

    ids: Ints
    offsets: Longs
    words: list[str]

    def grouped(self, starts: Sequence[int] | Longs) -> "Terms":
        """Return the same text in larger units, which begin at these sentences."""
        return self._replace(offsets=self.offsets[starts])

    def select(self, sentences: Longs) -> "Terms":
        """Return these sentences, with only the words that they have."""
        positions, offsets = ranges(self.offsets[sentences], self.offsets[sentences + 1])
        ids = self.ids[positions]
        used = np.bincount(ids) > 0
        numbers = np.cumsum(used, dtype=np.int32) - 1
        words = [self.words[word] for word in np.flatnonzero(used).tolist()]
        return Terms(numbers[ids], offsets, words)

    def shares(self) -> Floats:
        """Return each word's share of the text."""
        counts = np.bincount(self.ids, minlength=len(self.words))
        return (counts / max(len(self.ids), 1)).astype(np.float32)


def read_terms(sentences: Iterable[str], term: Callable[[str], str]) -> Terms:
    """Reduce sentences to their language's `term` of each word, numbers and a few marks."""

    def analyse(chunk: str) -> list[str]:
        chunk = chunk.lower()
        if chunk.isalpha() or chunk.removeprefix("§").isdecimal():
            return [term(plain_spelling(chunk))]
        kept = (word for word in cut_words(chunk) if word[-1].isalnum() or word in _TELLING_MARKS)
        return [term(plain_spelling(word)) for word in kept]

    text, chunks = number_tokens(_mark_heading(each).replace("\n", " ") for each in sentences)
    words = Vocabulary()
    parts = words.encode(map(analyse, chunks))
    positions, ends = ranges(parts.offsets[text.ids], parts.offsets[text.ids + 1])
    return Terms(parts.ids[positions], ends[text.offsets], list(words))


def _mark_heading(sentence: str) -> str:
    """Give `Chapter 2` and `Chương II` the same rare term, which makes them an anchor."""
    heading = find_heading(sentence)
    if heading is None:
        return sentence
    # The lexicon knows the plain number, so that a heading with another one speaks against a pair.
    return f"§{heading.number} {heading.number} {sentence[heading.end :]}"
