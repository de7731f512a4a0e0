"""Pairs the files of two folders by their content, since translated titles sort differently.

Some passages of each Vietnamese document look for their translation, and vote. Whole documents
would not do: two long ones share most of their words, whatever they tell.
"""

from itertools import pairwise

import numpy as np

from mosesprep.align.scores.table import TranslationTable
from mosesprep.align.search.anchors import MAX_POSTINGS, Search, best_matches, passage_starts
from mosesprep.align.search.encoded_book import EncodedBook
from mosesprep.kernels.arrays import Longs, offsets_of, row_numbers

NOWHERE = -1
_VOTES = 20
_COMMON_SHARE = 0.05
"""A term in more of the passages than this tells nothing."""


def locate_documents(
    english: EncodedBook,
    vietnamese: EncodedBook,
    starts: tuple[Longs, Longs],
    table: TranslationTable,
) -> Longs:
    """Return for each Vietnamese document an English sentence that it may translate, or NOWHERE.

    `starts` are the first sentences of each side's documents, and the end.
    """
    en_starts, vi_starts = map(_passages, (english, vietnamese), starts)
    bounds = vi_starts.searchsorted(starts[1])
    owners = row_numbers(bounds)
    steps = np.diff(bounds) // _VOTES + 1
    voting = (np.arange(len(owners)) - bounds[owners]) % steps[owners] == 0
    # The others stay as empty passages, since a passage's place breaks ties.
    passages = vietnamese.terms.grouped(vi_starts)
    sizes = np.diff(passages.offsets)
    voters = passages._replace(
        ids=passages.ids[np.repeat(voting, sizes)], offsets=offsets_of(sizes * voting)
    )
    low = np.zeros(len(owners), np.int64)
    counts = table.link_counts(english.terms, vietnamese.terms)[1]
    # The fewer passages vote, the more each may look at, in linear time.
    affordable = min(_COMMON_SHARE * len(en_starts), MAX_POSTINGS / voting.mean())
    search = Search(low, low + len(en_starts) - 1, max(MAX_POSTINGS, int(affordable)))
    hits, weights = best_matches(voters, english.terms.grouped(en_starts), counts, search)
    places, votes = en_starts[hits[:, 0]], weights[:, 0] ** 2
    partners = starts[0].searchsorted(places, "right")
    located = np.full(len(bounds) - 1, NOWHERE)
    for document, (first, last) in enumerate(pairwise(bounds.tolist())):
        own, named = votes[first:last], partners[first:last]
        if own.any():
            won = named == np.bincount(named, own).argmax()
            located[document] = places[first + (own * won).argmax()]
    return located


def _passages(book: EncodedBook, documents: Longs) -> Longs:
    """Cut each document by itself, so that copies of one get equal passages."""
    offsets, breaks = book.terms.offsets, book.outline.breaks
    starts = (
        first + passage_starts(offsets[first : last + 1], breaks[first : last + 1])[1:]
        for first, last in pairwise(documents.tolist())
    )
    return np.concatenate([[0], *starts])
