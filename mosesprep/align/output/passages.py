"""Finds a quoted passage in a book again, though the book is now read a little differently.

Only letters and digits are compared, so marks, accents, spaces and sentence ends may change.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from mosesprep.books.book import Book

_NOT_LETTERS = re.compile(r"[\W_]+")
_LEAST_LIKENESS = 0.85
_SHORT = 30
"""A passage with fewer letters, such as "Yes.", must also be known by the text around it."""
_PROBES, _PROBE_LETTERS, _PROBE_HITS = 8, 14, 100


class Passage(NamedTuple):
    """Whole sentences. The first one's number and the text around them tell repeats apart."""

    text: str
    number: int = 0
    before: str = ""
    after: str = ""


class _Quote(NamedTuple):
    """The letters of a passage, and of the text around it."""

    before: str
    text: str
    after: str


class PassageFinder:
    """A book as one string of letters. A span counts only the sentences that have some."""

    def __init__(self, book: Book) -> None:
        self.sentences = book.sentences
        keys = list(map(_letters, book.sentences))
        self.letters = "".join(keys)
        self.offsets = list(accumulate(map(len, filter(None, keys)), initial=0))
        self.worded = [number for number, key in enumerate(keys) if key]
        self.wordless = [number for number, key in enumerate(keys) if not key]

    def find(self, passages: Iterable[Passage]) -> tuple[int, ...] | None:
        """Return the sentences of the passages, or None if one of them is not there."""
        found = list(map(self._find, passages))
        return tuple(sorted({n for numbers in found for n in numbers})) if all(found) else None

    def _find(self, passage: Passage) -> range:
        quote = _Quote(*map(_letters, (passage.before, passage.text, passage.after)))
        if not quote.text:
            return self._find_wordless(passage, quote)
        expected = bisect_left(self.worded, passage.number)
        span = self._same(quote, expected) or self._alike(quote, expected)
        if not span:
            return span
        first, last = self.worded[span[0]], self.worded[span[-1]]
        return range(
            first - self._wordless_beside(first, -1, passage.text),
            last + self._wordless_beside(last, 1, passage.text) + 1,
        )

    def _same(self, quote: _Quote, expected: int) -> range:
        """Return the nearest span that is unchanged, and has the same text around it."""
        whole, at = "".join(quote), max(self.offsets[expected] - len(quote.before), 0)
        hits = self.letters.find(whole, at), self.letters.rfind(whole, 0, at + len(whole))
        for hit in sorted((hit for hit in hits if hit >= 0), key=lambda hit: abs(hit - at)):
            start = hit + len(quote.before)
            ends = start, start + len(quote.text)
            first, stop = (bisect_left(self.offsets, end) for end in ends)
            if (self.offsets[first], self.offsets[stop]) == ends:
                return range(first, stop)
        return range(0)

    def _alike(self, quote: _Quote, expected: int) -> range:
        starts = {self.offsets[expected], *self._hits(quote.text)}
        starts.update(start + len(quote.before) for start in self._hits("".join(quote)))
        spans = {
            range(first, stop)
            for start in starts
            for first in self._boundaries(start)
            for stop in self._boundaries(self.offsets[first] + len(quote.text))
            if first < stop
        }
        ordered = sorted(spans, key=lambda s: (abs(s.start - expected), s.start, s.stop))
        return _best({span: self._rate(quote, span.start, span.stop) for span in ordered})

    def _find_wordless(self, passage: Passage, quote: _Quote) -> range:
        """Text without letters, such as `…` or a scene break, is known by its marks."""
        marks, rates = _plain(passage.text), dict[range, float]()
        for first in sorted(self.wordless, key=lambda number: abs(number - passage.number)):
            texts = list(takewhile(marks.startswith, accumulate(self._plain_from(first, 1))))
            if texts[-1:] == [marks] and len(rates) < _PROBE_HITS:
                place = bisect_left(self.worded, first)
                rates[range(first, first + len(texts))] = self._rate(quote, place, place)
        return _best(rates)

    def _wordless_beside(self, number: int, step: int, quoted: str) -> int:
        """Count the sentences without letters that `quoted` has beyond its first or last word."""
        texts = self._plain_from(number, step)
        marks, own = (_last_marks(text) for text in (_plain(quoted)[::step], next(texts)))
        return len(list(takewhile(marks.startswith, accumulate(texts, initial=own)))[1:])

    def _plain_from(self, number: int, step: int) -> Iterator[str]:
        """Read on from a sentence; with a step of -1, backwards letter by letter."""
        numbers = range(number, len(self.sentences) if step > 0 else -1, step)
        return (_plain(self.sentences[n])[::step] for n in numbers)

    def _rate(self, quote: _Quote, first: int, stop: int) -> float:
        """Tell how well a span fits; 0 if it cannot be the quoted one."""
        before, text, after = quote
        start, end = self.offsets[first], self.offsets[stop]
        likeness = _likeness(text, self.letters[start:end]) if text else 1
        around = (
            _likeness(before, self.letters[max(start - len(before), 0) : start]),
            _likeness(after, self.letters[end : end + len(after)]),
        )
        lost = len(text) < _SHORT and (before or after) and max(around) < 0.5
        return 0 if lost or likeness < _LEAST_LIKENESS else 2 * likeness + sum(around)

    def _hits(self, text: str) -> Iterator[int]:
        """Yield where `text` would start, for each place that has a piece of it."""
        last = max(len(text) - _PROBE_LETTERS, 0)
        for at in {last * probe // _PROBES for probe in range(_PROBES + 1)}:
            piece = re.compile(re.escape(text[at : at + _PROBE_LETTERS]))
            yield from (
                hit.start() - at for hit in islice(piece.finditer(self.letters), _PROBE_HITS)
            )

    def _boundaries(self, position: int) -> range:
        """Return the sentence boundaries on either side of a position."""
        after = bisect_left(self.offsets, position)
        return range(max(after - 1, 0), min(after + 1, len(self.offsets)))


def _best(rates: dict[range, float]) -> range:
    return max(filter(rates.get, rates), key=rates.__getitem__, default=range(0))


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKD", text).lower().split())


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text).lower())


def _last_marks(text: str) -> str:
    marks = _NOT_LETTERS.match(text[::-1])
    return marks[0][::-1] if marks else ""


def _likeness(first: str, second: str) -> float:
    """Return the Dice coefficient of two texts' letter trigrams; 0 if the first is empty."""
    one, other = ({text[at : at + 3] for at in range(len(text))} for text in (first, second))
    return 2 * len(one & other) / (len(one) + len(other)) if one else 0.0
