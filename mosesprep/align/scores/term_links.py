"""Learns from a book's likely pairs which terms translate which, by the linker's model 1."""

import numpy as np

from mosesprep.align.scores.terms import Terms
from mosesprep.kernels.arrays import Floats, Longs, Sentences, ranges
from mosesprep.links import model1
from mosesprep.links.cells import (
    SMOOTHING,
    Emissions,
    WeightedLinks,
    empty_cells,
    likely_links,
    pool_counts,
)
from mosesprep.links.counts import LinkCounts

_MAX_TERMS = 160
"""Pairs with a longer side teach little and cost much, so they are left out."""
_MAX_CELLS = 3_000_000
"""Learning holds a cell for each two terms of a pair, so a very long book gives only a sample."""
_ROUNDS = 2
_LEAST_WEIGHT = 0.04
_UNLINKED_SHARE = 0.15


def link_terms(
    english: Terms, vietnamese: Terms, pairs: Longs, priors: tuple[LinkCounts, LinkCounts]
) -> WeightedLinks:
    """Link the terms of `pairs`: rows of English start and end, Vietnamese start and end.

    The rows count sentences, and the links count terms from the start of each book. `priors` are
    English to Vietnamese, and the reverse.
    """
    spans = np.hstack((english.offsets[pairs[:, :2]], vietnamese.offsets[pairs[:, 2:]]))
    sizes = spans[:, 1::2] - spans[:, ::2]
    usable = np.flatnonzero((sizes.min(axis=1) > 0) & (sizes.max(axis=1) <= _MAX_TERMS))
    count = int(len(usable) * min(1, _MAX_CELLS / (sizes.prod(axis=1).sum() + 1)))
    spans = spans[usable[np.arange(count) * len(usable) // max(count, 1)]]
    en_places, en_offsets = ranges(spans[:, 0], spans[:, 1])
    vi_places, vi_offsets = ranges(spans[:, 2], spans[:, 3])
    cells = empty_cells(
        Sentences(english.ids[en_places], en_offsets),
        Sentences(vietnamese.ids[vi_places], vi_offsets),
    )
    linked = np.zeros(len(en_places), np.float32), np.zeros(len(vi_places), np.float32)
    for _ in range(_ROUNDS):
        pool_counts(cells, priors[0], own_share=1)
        linked = model1.expect(
            cells,
            _emissions(english, cells.source, priors[0], linked[0]),
            _emissions(vietnamese, cells.target, priors[1], linked[1]),
        )
    source, target, weights = likely_links(cells, _LEAST_WEIGHT)
    return WeightedLinks(en_places[source], vi_places[target], weights)


def _emissions(book: Terms, text: Sentences, prior: LinkCounts, linked: Floats) -> Emissions:
    links = prior.totals + np.bincount(text.ids, linked, len(book.words)).astype(np.float32)
    return Emissions(
        scales=np.reciprocal(links + SMOOTHING)[text.ids],
        rarities=np.reciprocal(book.shares()[text.ids]),
        nulls=np.full(len(text.ids), _UNLINKED_SHARE, np.float32),
    )
