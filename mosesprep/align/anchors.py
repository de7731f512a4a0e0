"""Finds sure pairs without searching the whole grid: first paragraphs, then sentences.

Each English passage looks up the rare translations of its terms in an index of the Vietnamese
book. The heaviest chain of hits that keeps both books' order gives the anchors.
"""

import numpy as np

from mosesprep.align.band import band_around
from mosesprep.align.lexicon import Lexicon
from mosesprep.align.terms import Terms
from mosesprep.kernels.arrays import Floats, Ints, Longs, Mask
from mosesprep.kernels.jit import kernel
from mosesprep.kernels.ragged import sorted_distinct

_PASSAGE_TERMS = 100
_LEAST_SHARE = 0.05
MAX_POSTINGS = 250
_HITS = 2


def find_anchors(
    english: Terms,
    vietnamese: Terms,
    breaks: tuple[Mask, Mask],
    lexicon: Lexicon,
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
        lexicon,
        low,
        low + len(vi_starts) - 1,
    )
    passages = np.column_stack((en_starts[chain[:, 0]], vi_starts[chain[:, 1]]))
    band = band_around(passages, end, slack=5, margin=10)
    return _best_chain(english, vietnamese, lexicon, band.low[:-1], band.high[1:] - 1)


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
    source: Terms,
    target: Terms,
    lexicon: Lexicon,
    low: Longs,
    high: Longs,
    max_postings: int = MAX_POSTINGS,
) -> tuple[Longs, Floats]:
    """Return each source unit `i`'s best target units in `low[i]:high[i]`, and their weights.

    A term that is in more than `max_postings` of those units is passed over.
    """
    lexicon = lexicon.pruned(_LEAST_SHARE)
    sizes = np.diff(target.offsets)
    units = len(sizes)
    keys = sorted_distinct(target.ids.astype(np.int64) * units + np.repeat(np.arange(units), sizes))
    hits = np.zeros((len(low), _HITS + 1), np.int64)
    scores = np.zeros((len(low), _HITS + 1), np.float32)
    _find_hits(
        source.ids,
        source.offsets,
        lexicon.offsets,
        lexicon.targets,
        np.sqrt(lexicon.counts / (lexicon.totals[lexicon.sources()] + 1)),
        np.searchsorted(keys, np.arange(len(target.words) + 1) * units),
        keys % units,
        (1 / np.sqrt(sizes + 0.3 * sizes.mean() + 1)).astype(np.float32),
        low,
        high,
        max_postings,
        hits,
        scores,
    )
    # A hit weighs by its lead over the first one that is not kept, which shows what chance gives.
    return hits[:, :-1], (scores[:, :-1] - 0.8 * scores[:, -1:]) / (scores[:, :1] + 1e-6)


def heaviest_chain(columns: Longs, weights: Floats) -> Mask:
    """Choose the heaviest subsequence whose columns rise."""
    chosen = np.zeros(len(columns), np.bool_)
    _mark_chain(columns, weights, int(columns.max(initial=0)) + 1, chosen)
    return chosen


def _best_chain(
    english: Terms, vietnamese: Terms, lexicon: Lexicon, low: Longs, high: Longs
) -> Longs:
    hits, weights = best_matches(english, vietnamese, lexicon, low, high)
    rows, ranks = np.nonzero(weights > 0)
    columns = hits[rows, ranks]
    order = np.lexsort((-columns, rows))
    points = np.column_stack((rows, columns))[order]
    return points[heaviest_chain(columns[order], weights[rows, ranks][order] ** 2)]


@kernel
def _find_hits(
    ids: Ints,
    offsets: Longs,
    row_offsets: Longs,
    row_targets: Ints,
    row_weights: Floats,
    posting_offsets: Longs,
    postings: Longs,
    unit_scales: Floats,
    low: Longs,
    high: Longs,
    max_postings: int,
    hits: Longs,
    scores: Floats,
) -> None:
    """Fill each row of `hits` and `scores` with that source unit's best matches, best first."""
    units = len(unit_scales)
    sums = np.zeros(units, np.float32)
    touched = np.empty(units, np.int64)
    asked_by = np.full(len(posting_offsets), -1, np.int64)
    # Windows only move on, so each term's place in its postings does too.
    cursors = posting_offsets.copy()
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
        for j in touched[:count]:
            # Of copies of one passage, the one nearest the diagonal wins.
            score = sums[j] * unit_scales[j] * (1 - 0.02 * abs(j - diagonal) / units)
            sums[j] = 0
            rank = hits.shape[1] - 1
            if score > scores[i, rank]:
                while rank > 0 and score > scores[i, rank - 1]:
                    hits[i, rank], scores[i, rank] = hits[i, rank - 1], scores[i, rank - 1]
                    rank -= 1
                hits[i, rank], scores[i, rank] = j, score


@kernel
def _mark_chain(columns: Longs, weights: Floats, size: int, chosen: Mask) -> None:
    """A Fenwick tree over the columns holds the best chains so far."""
    # Points count from 1 here; 0 is the empty chain.
    tree = np.zeros(size + 1, np.int64)
    totals = np.zeros(len(columns) + 1)
    previous = np.zeros(len(columns) + 1, np.int64)
    best = 0
    for point in range(1, len(columns) + 1):
        node = columns[point - 1]
        while node > 0:
            if totals[tree[node]] > totals[previous[point]]:
                previous[point] = tree[node]
            node -= node & -node
        totals[point] = totals[previous[point]] + weights[point - 1]
        node = columns[point - 1] + 1
        while node <= size:
            if totals[point] > totals[tree[node]]:
                tree[node] = point
            node += node & -node
        if totals[point] > totals[best]:
            best = point
    while best > 0:
        chosen[best - 1] = True
        best = previous[best]
