"""Pairs the files of two folders by their content, since translated titles sort differently.

Some passages of each Vietnamese document look for their translation, and vote. Whole documents
would not do: two long ones share most of their words, whatever they tell.
"""

from itertools import pairwise

import numpy as np

from mosesprep.align.anchors import best_matches, passage_starts
from mosesprep.align.edition import Edition
from mosesprep.align.table import Table
from mosesprep.arrays import Longs
from mosesprep.text.ragged import offsets_of, row_numbers

NOWHERE = -1
_VOTES = 20


def locate_documents(
    english: Edition, vietnamese: Edition, starts: tuple[Longs, Longs], table: Table
) -> Longs:
    """Return for each Vietnamese document an English sentence that it may translate, or NOWHERE.

    `starts` are the first sentences of each side's documents, and the end.
    """
    en_starts, vi_starts = (
        np.union1d(passage_starts(terms, outline.breaks), documents)
        for (terms, outline), documents in zip((english, vietnamese), starts, strict=True)
    )
    bounds = vi_starts.searchsorted(starts[1])
    owners = row_numbers(bounds)
    voting = (np.arange(len(owners)) - bounds[owners]) % (
        np.diff(bounds)[owners] // _VOTES + 1
    ) == 0
    # The others stay as empty passages, since a passage's place breaks ties.
    passages = vietnamese.terms.grouped(vi_starts)
    sizes = np.diff(passages.offsets)
    voters = passages._replace(
        ids=passages.ids[np.repeat(voting, sizes)], offsets=offsets_of(sizes * voting)
    )
    low = np.zeros(len(owners), np.int64)
    lexicon = table.lexicons(english.terms, vietnamese.terms)[1]
    hits, weights = best_matches(
        voters, english.terms.grouped(en_starts), lexicon, low, low + len(en_starts) - 1
    )
    places, votes = en_starts[hits[:, 0]], weights[:, 0] ** 2
    partners = starts[0].searchsorted(places, "right")
    located = np.full(len(bounds) - 1, NOWHERE)
    for document, (first, last) in enumerate(pairwise(bounds.tolist())):
        own, named = votes[first:last], partners[first:last]
        if own.any():
            won = named == np.bincount(named, own).argmax()
            located[document] = places[first + (own * won).argmax()]
    return located
