"""The word linker's lexicon as the aligner asks it: what it knows of the terms of two books."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from mosesprep.align.scores.terms import Terms, read_terms
from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs, Vocabulary
from mosesprep.links.counts import LinkCounts, no_counts, sum_counts
from mosesprep.links.model import SHIPPED_WEIGHT, english_vietnamese_model
from mosesprep.links.terms import any_term, english_term, spelled_alike

_MAX_TOTAL = 20.0
"""However often training saw a term, this many links in a book count as much."""
_SAME_SPELLING = 2.0
"""The links that a name or a number is worth for being spelled alike in both books."""
_RAREST, _LEAST_KEYWORD_LIFT = 2e-5, 5
_LEAST_KEYWORD_SHARE, _LEAST_KEYWORD_COSINE = 0.1, 0.2


class _Index(NamedTuple):
    """One language's terms, and each one's links in all. -1 is a last term, for unknown words."""

    numbers: dict[str, int]
    totals: Doubles

    @classmethod
    def of(cls, terms: list[str], entries: Ints, counts: Floats) -> "_Index":
        totals = np.bincount(entries, counts, len(terms) + 1).astype(float)
        return cls(dict(zip(terms, range(len(terms)), strict=True)), totals)

    def find(self, words: list[str]) -> Longs:
        return np.array([self.numbers.get(word, -1) for word in words], np.int64)

    def invert(self, found: Longs) -> Longs:
        """Give each term its place in `found`, or -1."""
        places = np.full(len(self.totals), -1)
        places[found] = np.arange(len(found))
        return places


@dataclass(frozen=True)
class TranslationTable:
    """Entry `k` says that `english[rows[k]]` and `vietnamese[columns[k]]` met `counts[k]` times."""

    english: list[str]
    vietnamese: list[str]
    rows: Ints
    columns: Ints
    counts: Floats

    def with_terms(self, dictionary: Sequence[tuple[str, str]]) -> "TranslationTable":
        """Add a user's English terms and their Vietnamese. Each outweighs what training saw."""
        if not dictionary:
            return self
        en = read_terms([entry[0] for entry in dictionary], english_term)
        vi = read_terms([entry[1] for entry in dictionary], any_term)
        rows, columns, shares = [], [], []
        for en_span, vi_span in zip(pairwise(en.offsets), pairwise(vi.offsets), strict=True):
            sources, targets = en.ids[slice(*en_span)], vi.ids[slice(*vi_span)]
            for source, target in product(sources, targets):
                rows.append(source)
                columns.append(target)
                shares.append(1 / (len(sources) * len(targets)))
        en_index, vi_index = self._indexes
        en_totals = en_index.totals[en_index.find(en.words)][rows]
        vi_totals = vi_index.totals[vi_index.find(vi.words)][columns]
        counts = (np.minimum(en_totals, vi_totals) + _MAX_TOTAL) * shares
        entries = np.array(rows, np.int64), np.array(columns, np.int64)
        return self.with_links(en.words, vi.words, no_counts(len(en.words)).plus(*entries, counts))

    def with_links(
        self, english: list[str], vietnamese: list[str], links: LinkCounts
    ) -> "TranslationTable":
        """Add the counts of links between these terms."""
        en, vi = Vocabulary(self.english), Vocabulary(self.vietnamese)
        rows, columns = en.encode([english]).ids, vi.encode([vietnamese]).ids
        return TranslationTable(
            list(en),
            list(vi),
            np.concatenate((self.rows, rows[links.sources()])),
            np.concatenate((self.columns, columns[links.targets])),
            np.concatenate((self.counts, links.counts)),
        )

    def usual_shares(self, english: Terms, vietnamese: Terms) -> tuple[Doubles, Doubles]:
        """Return the share that each term of two books had in the training text."""
        en, vi = self._indexes
        total = en.totals.sum()
        en_links, vi_links = en.totals[en.find(english.words)], vi.totals[vi.find(vietnamese.words)]
        return en_links / total, vi_links / total

    def bonds(self, vietnamese: Terms, first: Longs, second: Longs) -> Floats:
        """Return how often each two of a book's syllables were one word, where they met."""
        terms = self._indexes[1].find(vietnamese.words)
        shipped = english_vietnamese_model().target
        met, bonded = shipped.look_up_bigrams(terms[first] << 32 | terms[second])
        return bonded / (met + SHIPPED_WEIGHT)

    def share_keywords(self, english: Terms, vietnamese: Terms) -> bool:
        """Tell a retelling from an unrelated book, by the cosine of the two books' keywords."""
        en, vi = map(_keyness, (english, vietnamese), self.usual_shares(english, vietnamese))
        links = self.link_counts(english, vietnamese)[0].pruned(_LEAST_KEYWORD_SHARE)
        partners = np.zeros(len(en))
        np.maximum.at(partners, links.sources(), vi[links.targets])
        norms = np.linalg.norm(en) * max(np.linalg.norm(vi), np.linalg.norm(partners))
        return bool(en @ partners > _LEAST_KEYWORD_COSINE * norms)

    @cached_property
    def _indexes(self) -> tuple[_Index, _Index]:
        """Each part of a folder and each search for moved passages asks the table anew."""
        return (
            _Index.of(self.english, self.rows, self.counts),
            _Index.of(self.vietnamese, self.columns, self.counts),
        )

    def link_counts(self, english: Terms, vietnamese: Terms) -> tuple[LinkCounts, LinkCounts]:
        """Return what is known of two books' terms: English to Vietnamese, and the reverse."""
        en_index, vi_index = self._indexes
        en_terms, vi_terms = en_index.find(english.words), vi_index.find(vietnamese.words)
        en, vi = en_index.invert(en_terms)[self.rows], vi_index.invert(vi_terms)[self.columns]
        kept = np.flatnonzero((en >= 0) & (vi >= 0))
        entries, alike = (en[kept], vi[kept]), _spelled_alike(english.words, vietnamese.words)
        return (
            _one_way(entries, self.counts[kept], en_index.totals[en_terms], alike),
            _one_way(entries[::-1], self.counts[kept], vi_index.totals[vi_terms], alike[::-1]),
        )


def _one_way(
    entries: tuple[Longs, Longs], counts: Floats, totals: Doubles, alike: tuple[Longs, Longs]
) -> LinkCounts:
    """`entries` and `alike` are sources and targets. `totals` are the sources' in the table."""
    shares = _SAME_SPELLING / np.bincount(alike[0])[alike[0]]
    totals = totals + np.bincount(alike[0], shares, len(totals))
    scale = _MAX_TOTAL / np.maximum(totals, _MAX_TOTAL)
    sources, targets = map(np.concatenate, zip(entries, alike, strict=True))
    scaled = np.concatenate((counts, shares)).astype(float) * scale[sources]
    return sum_counts(sources, targets, scaled, totals * scale)


@cache
def shipped_table() -> TranslationTable:
    """Return the counts of the linker's shipped model, with each link counted whole."""
    source, target, links, _ = english_vietnamese_model()
    rows, counts = links.sources().astype(np.int32), links.counts / SHIPPED_WEIGHT
    return TranslationTable(source.terms, target.terms, rows, links.targets, counts)


def _spelled_alike(english: list[str], vietnamese: list[str]) -> tuple[Longs, Longs]:
    """Pair names, numbers and loan words. Only the English side has cut `Texas` to its stem."""
    same = spelled_alike(english, vietnamese)
    en = np.where(same >= 0, same, spelled_alike(english, list(map(english_term, vietnamese))))
    vi = np.flatnonzero(en >= 0)
    return en[vi], vi


def _keyness(book: Terms, usual: Doubles) -> Doubles:
    """Weigh each word by its repeats, and by how much commoner it is here than elsewhere."""
    repeats = np.maximum(np.bincount(book.ids, minlength=len(book.words)) - 1, 0)
    lift = np.maximum(book.shares() / (usual + _RAREST) / _LEAST_KEYWORD_LIFT, 1)
    weights: Doubles = np.sqrt(repeats) * np.log(lift) * [w[0].isalpha() for w in book.words]
    return weights
