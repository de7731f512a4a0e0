"""The result of aligning two books."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, groupby, pairwise
from math import fsum
from typing import NamedTuple

from mosesprep.align.beads import Bead
from mosesprep.books.book import Book

DEFAULT_THRESHOLD = 0.5
_LONG_GAP = 5


class Pair(NamedTuple):
    """The texts of a bead that has both sides."""

    english: str
    vietnamese: str
    bead: Bead


class Gap(NamedTuple):
    """A run of one book's sentences that the other lacks."""

    book: Book
    sentences: range

    def __str__(self) -> str:
        first, last = self.sentences[0], self.sentences[-1]
        starts = self.book.paragraph_starts
        paragraphs = bisect_right(starts, last) - bisect_right(starts, first) + 1
        opening = self.book.sentences[first]
        return (
            f"{self.book.name}, sentences {first} to {last} ({paragraphs} "
            f'paragraph{"s" * (paragraphs > 1)}), from "{opening[:50]}{"…" * (len(opening) > 50)}"'
        )


@dataclass(frozen=True)
class Alignment:
    """Two books, and beads that hold each of their sentences once."""

    english: Book
    vietnamese: Book
    beads: list[Bead]

    def pairs(self, threshold: float = DEFAULT_THRESHOLD) -> list[Pair]:
        """Return the pairs whose confidence is at least `threshold`."""
        return [
            Pair(self.english.text(bead.english), self.vietnamese.text(bead.vietnamese), bead)
            for bead in self.beads
            if bead.matched and bead.confidence >= threshold
        ]

    def unmatched(self, side: int) -> list[int]:
        """Return the sentences without a partner: English for side 0, Vietnamese for 1."""
        sides = ((bead.english, bead.vietnamese) for bead in self.beads if not bead.matched)
        return sorted(number for numbers in sides for number in numbers[side])

    def gaps(self) -> Iterator[Gap]:
        """Yield the unmatched runs of five sentences or more, such as a preface."""
        for side, book in enumerate((self.english, self.vietnamese)):
            for _, run in groupby(enumerate(self.unmatched(side)), lambda item: item[1] - item[0]):
                numbers = [number for _, number in run]
                if len(numbers) >= _LONG_GAP:
                    yield Gap(book, range(numbers[0], numbers[-1] + 1))

    def paragraph_beads(self) -> list[Bead]:
        """Link the paragraphs that share a pair. The confidence is the mean of those pairs'."""
        en_of, vi_of = _paragraphs_of(self.english, 0), _paragraphs_of(self.vietnamese, 1)
        keys = [
            [*map(en_of.__getitem__, english), *map(vi_of.__getitem__, vietnamese)]
            for english, vietnamese, _ in self.beads
        ]
        matched = [bead.matched for bead in self.beads]
        paired = set(chain.from_iterable(compress(keys, matched)))
        groups: list[tuple[set[int], list[float]]] = []
        group_of: dict[int, tuple[set[int], list[float]]] = {}
        for bead, own, is_pair in zip(self.beads, keys, matched, strict=True):
            if is_pair or not paired.issuperset(own):
                group = next(filter(None, map(group_of.get, own)), None)
                if group is None:
                    groups.append(group := (set(), []))
                for key in own:
                    group_of[key] = group
                group[0].update(own)
                group[1].append(bead.confidence)
        return [
            Bead(
                tuple(sorted([key >> 1 for key in members if not key & 1])),
                tuple(sorted([key >> 1 for key in members if key & 1])),
                fsum(confidences) / len(confidences),
            )
            for members, confidences in groups
        ]


def _paragraphs_of(book: Book, side: int) -> list[int]:
    """Give each sentence's paragraph a key: twice its number, plus its side."""
    keys: list[int] = []
    for number, (start, end) in enumerate(pairwise(book.paragraph_starts)):
        keys += [2 * number + side] * (end - start)
    return keys
