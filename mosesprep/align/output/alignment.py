"""The result of aligning two books."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, groupby, pairwise
from math import fsum
from typing import NamedTuple

from mosesprep.align.output.beads import Bead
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
        names, documents = self.book.document_names, self.book.document_starts
        name = names[bisect_right(documents, first) - 1] if names else self.book.name
        return (
            f"{name}, sentences {first} to {last} ({paragraphs} "
            f'paragraph{"s" * (paragraphs > 1)}), from "{opening[:50]}{"…" * (len(opening) > 50)}"'
        )


@dataclass(frozen=True)
class Alignment:
    """Two books, and beads that hold each of their sentences once, in the English order."""

    english: Book
    vietnamese: Book
    beads: list[Bead]
    fixed: frozenset[Bead] = frozenset()
    """The beads that the user decided on."""
    calibrated: bool = True
    """Whether a confidence is the chance of being right, as a baseline's is not."""

    def pairs(self, threshold: float = DEFAULT_THRESHOLD) -> list[Pair]:
        """Return the pairs whose confidence is at least `threshold`."""
        return [
            Pair(self.english.text(bead.english), self.vietnamese.text(bead.vietnamese), bead)
            for bead in self.beads
            if bead.matched and bead.confidence >= threshold
        ]

    def unmatched(self, side: int) -> list[int]:
        """Return the sentences without a partner: English for side 0, Vietnamese for 1."""
        return sorted(n for bead in self.beads if not bead.matched for n in bead.sides[side])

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
        # Through a moved passage, a pair can join two groups that began apart.
        leaders: dict[int, int] = {}

        def leader(key: int) -> int:
            while (above := leaders.setdefault(key, key)) != key:
                leaders[key] = key = leaders[above]
            return key

        for first, *others in compress(keys, matched):
            for key in others:
                leaders[leader(key)] = leader(first)
        groups: defaultdict[int, tuple[set[int], list[float]]] = defaultdict(lambda: (set(), []))
        for bead, own, is_pair in zip(self.beads, keys, matched, strict=True):
            if is_pair or not paired.issuperset(own):
                members, confidences = groups[leader(own[0])]
                members.update(own)
                confidences.append(bead.confidence)
        return [
            Bead(
                tuple(sorted([key >> 1 for key in members if not key & 1])),
                tuple(sorted([key >> 1 for key in members if key & 1])),
                fsum(confidences) / len(confidences),
            )
            for members, confidences in groups.values()
        ]


def _paragraphs_of(book: Book, side: int) -> list[int]:
    """Give each sentence's paragraph a key: twice its number, plus its side."""
    keys: list[int] = []
    for number, (start, end) in enumerate(pairwise(book.paragraph_starts)):
        keys += [2 * number + side] * (end - start)
    return keys
