"""The translation table: its file, and what it knows about the terms of two books."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

import numpy as np

from mosesprep.align.terms import Terms, english_terms, vietnamese_terms
from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs
from mosesprep.kernels.vocabulary import Vocabulary
from mosesprep.links.counts import LinkCounts, sum_counts
from mosesprep.links.stems import stem
from mosesprep.model_file import (
    Arrays,
    load_model,
    pack_strings,
    save_model,
    shipped_model,
    unpack_strings,
)
from mosesprep.text.atomic import PathLike
from mosesprep.vietnamese.syllables import unaccented

SHIPPED_TABLE = "translation-table.npz"
_KIND, _VERSION = "translation table", 1
_MAX_TOTAL = 20.0
"""However often training saw a term, this many links in a book count as much."""
_SAME_SPELLING = 2.0
"""The links that a name or a number is worth for being spelled alike in both books."""


@dataclass(frozen=True)
class TranslationTable:
    """Entry `k` says that `english[rows[k]]` and `vietnamese[columns[k]]` met `counts[k]` times."""

    english: list[str]
    vietnamese: list[str]
    rows: Ints
    columns: Ints
    counts: Floats

    def compounds(self) -> list[str]:
        """Return the Vietnamese terms of two syllables."""
        return [term for term in self.vietnamese if " " in term]

    def with_terms(self, dictionary: Sequence[tuple[str, str]]) -> "TranslationTable":
        """Add a user's English terms and their Vietnamese. Each outweighs what training saw."""
        if not dictionary:
            return self
        en = english_terms([entry[0] for entry in dictionary])
        vi = vietnamese_terms([entry[1] for entry in dictionary], self.compounds())
        english, vietnamese = Vocabulary(self.english), Vocabulary(self.vietnamese)
        rows, columns, shares = [], [], []
        for en_span, vi_span in zip(pairwise(en.offsets), pairwise(vi.offsets), strict=True):
            sources, targets = en.ids[slice(*en_span)], vi.ids[slice(*vi_span)]
            for source, target in product(sources, targets):
                rows.append(english[en.words[source]])
                columns.append(vietnamese[vi.words[target]])
                shares.append(1 / (len(sources) * len(targets)))
        en_totals = np.bincount(self.rows, self.counts, len(english))[rows]
        vi_totals = np.bincount(self.columns, self.counts, len(vietnamese))[columns]
        counts = (np.minimum(en_totals, vi_totals).astype(float) + _MAX_TOTAL) * np.array(shares)
        return TranslationTable(
            list(english),
            list(vietnamese),
            np.concatenate((self.rows, np.array(rows, np.int32))),
            np.concatenate((self.columns, np.array(columns, np.int32))),
            np.concatenate((self.counts, counts.astype(np.float32))),
        )

    def save(self, path: PathLike) -> None:
        """Write the table; counts keep three digits."""
        arrays: Arrays = {
            "english": pack_strings(self.english),
            "vietnamese": pack_strings(self.vietnamese),
            "rows": self.rows,
            "columns": self.columns,
            "counts": self.counts.astype(np.float16),
        }
        save_model(path, _KIND, _VERSION, arrays)

    @classmethod
    def load(cls, path: PathLike) -> "TranslationTable":
        """Read what `save` wrote."""
        arrays = load_model(path, _KIND, _VERSION)
        return cls(
            unpack_strings(arrays["english"]),
            unpack_strings(arrays["vietnamese"]),
            arrays["rows"],
            arrays["columns"],
            arrays["counts"].astype(np.float32),
        )

    def usual_shares(self, english: Terms, vietnamese: Terms) -> tuple[Doubles, Doubles]:
        """Return the share that each term of two books had in the training text."""
        return (
            self._shares(self.english, self.rows, english.words),
            self._shares(self.vietnamese, self.columns, vietnamese.words),
        )

    def _shares(self, terms: list[str], entries: Ints, words: list[str]) -> Doubles:
        totals = np.bincount(_renumber(terms, words)[entries] + 1, self.counts, len(words) + 1)
        shares: Doubles = totals[1:] / totals.sum()
        return shares

    def link_counts(self, english: Terms, vietnamese: Terms) -> tuple[LinkCounts, LinkCounts]:
        """Return what is known of two books' terms: English to Vietnamese, and the reverse."""
        en = _renumber(self.english, english.words)[self.rows]
        vi = _renumber(self.vietnamese, vietnamese.words)[self.columns]
        alike_en, alike_vi = _spelled_alike(english.words, vietnamese.words)
        return (
            self._one_way(en, vi, len(english.words), alike_en, alike_vi),
            self._one_way(vi, en, len(vietnamese.words), alike_vi, alike_en),
        )

    def _one_way(
        self,
        sources: Longs,
        targets: Longs,
        size: int,
        alike_sources: Longs,
        alike_targets: Longs,
    ) -> LinkCounts:
        totals = np.bincount(sources + 1, self.counts, size + 1)[1:]
        kept = (sources >= 0) & (targets >= 0)
        alike = _SAME_SPELLING / np.bincount(alike_sources)[alike_sources]
        totals = totals + np.bincount(alike_sources, alike, size)
        scale = _MAX_TOTAL / np.maximum(totals, _MAX_TOTAL)
        sources = np.concatenate((sources[kept], alike_sources))
        targets = np.concatenate((targets[kept], alike_targets))
        counts = np.concatenate((self.counts[kept], alike)).astype(float) * scale[sources]
        return sum_counts(sources, targets, counts, totals * scale)


@cache
def shipped_table() -> TranslationTable:
    """Load the table that comes with the package."""
    return TranslationTable.load(shipped_model(SHIPPED_TABLE))


def _renumber(terms: Iterable[str], book_words: list[str]) -> Longs:
    """Give each term its number in the book, or -1."""
    number = {word: index for index, word in enumerate(book_words)}
    return np.array([number.get(term, -1) for term in terms], np.int64)


def _spelled_alike(english: list[str], vietnamese: list[str]) -> tuple[Longs, Longs]:
    """Pair names, numbers and loan words, accents and spaces aside: `hà nội` is `hanoi`."""
    kept = _renumber(map(stem, vietnamese), english)
    stripped = _renumber((stem(unaccented(word).replace(" ", "")) for word in vietnamese), english)
    en = np.where(kept >= 0, kept, stripped)
    vi = np.flatnonzero(en >= 0)
    return en[vi], vi
