"""Finds sure pairs without searching the whole grid: first paragraphs, then sentences.

Each English passage looks up the rare translations of its terms in an index of the Vietnamese
book. The heaviest chain of hits that keeps both books' order gives the anchors.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.align.scores.terms import Terms
from mosesprep.align.search.band import band_around
from mosesprep.kernels.arrays import Floats, Longs, Mask, Sentences, sorted_distinct
from mosesprep.kernels.jit import lean_kernel
from mosesprep.links.counts import LinkCounts
from mosesprep.links.windows import heaviest_chain

_PASSAGE_TERMS = 100
_LEAST_SHARE = 0.05
MAX_POSTINGS = 250
_HITS = 2


class Search(NamedTuple):
    """Source unit `i` looks among the target units `low[i]:high[i]`.

    A term that is in more than `max_postings` of those units is passed over.
    """

    low: Longs
    high: Longs
    max_postings: int = MAX_POSTINGS


class _Index(NamedTuple):
    """Term `t` is in the units `postings[offsets[t] : offsets[t + 1]]`, which `scales` weigh."""

    offsets: Longs
    postings: Longs
    scales: Floats


class _Tally(NamedTuple):
    """Room for the search, since kernels that make their own arrays compile slowly."""

    sums: Floats
    touched: Longs
    """The target units that have a sum."""
    asked_by: Longs
    """The last source unit that looked up each term."""
    cursors: Longs
    """Windows only move on, so each term's place in its postings does too."""


def find_anchors(
    english: Terms,
    vietnamese: Terms,
    breaks: tuple[Mask, Mask],
    links: LinkCounts,
) -> Longs:
    """Return rows of an English and a Vietnamese sentence that probably match, in rising order.

    `breaks` tell, for each sentence boundary of each book, whether a paragraph starts there.
    """
    end = (len(english.offsets) - 1, len(vietnamese.offsets) - 1)
    en_starts, vi_starts = map(passage_starts, (english.offsets, vietnamese.offsets), breaks)
    low = np.zeros(len(en_starts) - 1, np.int64)
    chain = _best_chain(
        english.grouped(en_starts),
        vietnamese.grouped(vi_starts),
        links,
        Search(low, low + len(vi_starts) - 1),
    )
    passages = np.column_stack((en_starts[chain[:, 0]], vi_starts[chain[:, 1]]))
    band = band_around(passages, end, slack=5, margin=10)
    return _best_chain(english, vietnamese, links, Search(band.low[:-1], band.high[1:] - 1))


def passage_starts(term_offsets: Longs, breaks: Mask) -> Longs:
    """Return the sentences that start passages: paragraphs, tiny ones joined and long ones cut."""
    offsets = term_offsets.tolist()
    starts, start = [0], offsets[0]
    for sentence, opens in enumerate(breaks[1:-1].tolist(), 1):
        if offsets[sentence] - start >= _PASSAGE_TERMS * (0.5 if opens else 1.5):
            starts.append(sentence)
            start = offsets[sentence]
    return np.array([*starts, len(offsets) - 1])


def best_matches(
    source: Terms, target: Terms, links: LinkCounts, search: Search
) -> tuple[Longs, Floats]:
    """Return each source unit's best target units, and their weights."""
    links = links.pruned(_LEAST_SHARE)
    sizes = np.diff(target.offsets)
    units = len(sizes)
    keys = sorted_distinct(target.ids.astype(np.int64) * units + np.repeat(np.arange(units), sizes))
    index = _Index(
        np.searchsorted(keys, np.arange(len(target.words) + 1) * units),
        keys % units,
        (1 / np.sqrt(sizes + 0.3 * sizes.mean() + 1)).astype(np.float32),
    )
    weighted = links._replace(counts=np.sqrt(links.counts / (links.totals[links.sources()] + 1)))
    hits = np.zeros((len(search.low), _HITS + 1), np.int64)
    scores = np.zeros(hits.shape, np.float32)
    tally = _Tally(
        sums=np.zeros(units, np.float32),
        touched=np.empty(units, np.int64),
        asked_by=np.full(len(index.offsets), -1),
        cursors=index.offsets.copy(),
    )
    text = Sentences(source.ids, source.offsets)
    _find_hits(text, weighted, index, search, tally, (hits, scores))
    # A hit weighs by its lead over the first one that is not kept, which shows what chance gives.
    return hits[:, :-1], (scores[:, :-1] - 0.8 * scores[:, -1:]) / (scores[:, :1] + 1e-6)


def _best_chain(english: Terms, vietnamese: Terms, links: LinkCounts, search: Search) -> Longs:
    hits, weights = best_matches(english, vietnamese, links, search)
    rows, ranks = np.nonzero(weights > 0)
    columns = hits[rows, ranks]
    order = np.lexsort((-columns, rows))
    points = np.column_stack((rows, columns))[order]
    return points[heaviest_chain(columns[order], weights[rows, ranks][order] ** 2)]


@lean_kernel
def _find_hits(
    source: Sentences,
    links: LinkCounts,
    index: _Index,
    search: Search,
    tally: _Tally,
    found: tuple[Longs, Floats],
) -> None:
    """Fill each row of `found` with that source unit's best matches and scores, best first."""
    (ids, offsets), (row_offsets, row_targets, row_weights, _) = source, links
    (posting_offsets, postings, unit_scales), (low, high, max_postings) = index, search
    units = len(unit_scales)
    (sums, touched, asked_by, cursors), (hits, scores) = tally, found
    for i in range(len(low)):
        count = 0
        for position in range(offsets[i], offsets[i + 1]):
            for k in range(row_offsets[ids[position]], row_offsets[ids[position] + 1]):
                term = row_targets[k]
                if asked_by[term] == i:
                    continue
                asked_by[term] = i
                first, stop = cursors[term], posting_offsets[term + 1]
                while first < stop and postings[first] < low[i]:
                    first += 1
                cursors[term] = last = first
                if first + max_postings < stop and postings[first + max_postings] < high[i]:
                    continue
                rarity = np.log((units + 1) / (stop - posting_offsets[term] + 0.5))
                while last < stop and postings[last] < high[i]:
                    if sums[postings[last]] == 0:
                        touched[count] = postings[last]
                        count += 1
                    sums[postings[last]] += row_weights[k] * rarity
                    last += 1
        diagonal = i * units / len(low)
        for k in range(count):
            j = touched[k]
            # Of copies of one passage, the one nearest the diagonal wins.
            score = sums[j] * unit_scales[j] * (1 - 0.02 * abs(j - diagonal) / units)
            sums[j] = 0
            rank = hits.shape[1] - 1
            if score > scores[i, rank]:
                while rank > 0 and score > scores[i, rank - 1]:
                    hits[i, rank], scores[i, rank] = hits[i, rank - 1], scores[i, rank - 1]
                    rank -= 1
                hits[i, rank], scores[i, rank] = j, score
