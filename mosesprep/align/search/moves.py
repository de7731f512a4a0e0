"""Finds the passages that a translation has in another place, such as moved chapters.

The sentences that a first alignment left over look for their translation among each other, and
hits that follow one another in both books mark a moved block. Where a block ends is not yet known,
so the text between two blocks is offered to both, and aligning it decides. No heading is
needed. A *span* is a row of English start and end, Vietnamese start and end, such as a pair.
"""

from collections.abc import Callable

import numpy as np

from mosesprep.align.scores.table import TranslationTable
from mosesprep.align.search.adaptive import LIKELY, adapted_table, align_adaptively
from mosesprep.align.search.anchors import Search, best_matches
from mosesprep.align.search.encoded_book import EncodedBook
from mosesprep.align.search.lattice import Path
from mosesprep.kernels.arrays import Longs, ranges

_ROUNDS = 3
"""Each round searches fewer sentences, and knows the words of the pairs found so far."""
_RUN_GAP = 3
"""A run of pairs may skip this many sentences."""
_RUN_PAIRS = 3
"""A run with fewer pairs may be chance."""
_EDGE = 4
"""This many pairs at each end of a run may really belong to the next block."""
_HIT_REACH = 12
_CHANCE_LINKS = 0.07
"""Among few sentences the reach is shorter, so that about this share of hits links by chance."""
_CHAIN_WEIGHT = 1.8


def align_moved(
    books: tuple[EncodedBook, EncodedBook],
    table: TranslationTable,
    path: Path,
    align: Callable[[Longs, Longs], Path],
) -> tuple[Path, Longs]:
    """Improve on `path`; return a path, and the order in which it passes the Vietnamese sentences.

    `align` takes such an order, and nodes that the path is expected to pass.
    """
    english, vietnamese = books
    pairs, known = path.pairs(LIKELY), table
    for _ in range(_ROUNDS):
        runs = _runs(pairs)
        found = _search(english, vietnamese, known, runs)
        if len(_blocks(np.vstack((runs, found)))) <= len(_blocks(runs)):
            break
        pairs = _settle(english, vietnamese, known, pairs, found)
        if len(_blocks(_runs(pairs))) < 2:
            break
        known = adapted_table(english.terms, vietnamese.terms, table, pairs)
    unmoved = path, np.arange(len(vietnamese))
    runs = _runs(pairs)
    if len(blocks := _blocks(runs)) < 2:
        return unmoved
    bounds = np.r_[0, _first_sentences(vietnamese, blocks), len(vietnamese)]
    ranks = np.argsort(blocks[:, 0])
    order = ranges(bounds[ranks], bounds[ranks + 1])[0]
    moved = align(order, np.column_stack((runs[:, 0], np.argsort(order)[runs[:, 2]]))), order
    return max(unmoved, moved, key=lambda each: each[0].expected_pairs())


def _runs(pairs: Longs, trim: int = 0) -> Longs:
    """Return the spans of pairs that follow each other closely, less `trim` pairs at each end."""
    skipped = pairs[1:, ::2] - pairs[:-1, 1::2]
    breaks = np.flatnonzero(((skipped < 0) | (skipped > _RUN_GAP)).any(axis=1)) + 1
    first, last = np.r_[0, breaks] + trim, np.r_[breaks, len(pairs)] - 1 - trim
    kept = last - first + 1 >= _RUN_PAIRS
    return _joined(pairs[first[kept]], pairs[last[kept]])


def _joined(first: Longs, last: Longs) -> Longs:
    return np.column_stack((first[:, 0], last[:, 1], first[:, 2], last[:, 3]))


def _blocks(spans: Longs) -> Longs:
    """Join the spans that are neighbours in both books; return them in Vietnamese order."""
    spans = spans[np.argsort(spans[:, 2], kind="stable")]
    ranks = np.argsort(np.argsort(spans[:, 0], kind="stable"))
    first = np.flatnonzero(np.diff(ranks, prepend=-2) != 1)
    return _joined(spans[first], np.maximum.reduceat(spans, first))


def _outside(bounds: Longs, book: EncodedBook) -> Longs:
    """Return the sentences that are in none of the rows of start and end."""
    return np.delete(np.arange(len(book)), ranges(*bounds.T)[0])


def _search(
    english: EncodedBook, vietnamese: EncodedBook, table: TranslationTable, runs: Longs
) -> Longs:
    """Return spans outside the runs in which several sentences seem to translate each other."""
    rows, columns = _outside(runs[:, :2], english), _outside(runs[:, 2:], vietnamese)
    if min(len(rows), len(columns)) < _RUN_PAIRS:
        return runs[:0]
    source, target = english.terms.select(rows), vietnamese.terms.select(columns)
    search = Search(np.zeros_like(rows), np.full_like(rows, len(columns)))
    hits, weights = best_matches(source, target, table.link_counts(source, target)[0], search)
    hit = weights[:, 0] > 0
    points = np.column_stack((rows, columns[hits[:, 0]]))[hit]
    heads = _chain_heads(points, int(np.clip(np.sqrt(_CHANCE_LINKS * len(columns)), 2, _HIT_REACH)))
    tails = np.arange(len(points))
    np.maximum.at(tails, heads, tails.copy())
    long = np.bincount(heads) >= _RUN_PAIRS
    chains = np.flatnonzero(long & (np.bincount(heads, weights[hit, 0]) >= _CHAIN_WEIGHT))
    spans = points.repeat(2, axis=1) + np.array([0, 1, 0, 1])
    return _joined(spans[chains], spans[tails[chains]])


def _chain_heads(points: Longs, reach: int) -> Longs:
    """Link each point to the nearest one before it on its diagonal; return its chain's first."""
    heads = np.arange(len(points))
    for lag in range(reach, 0, -1):
        down, across = (points[lag:] - points[:-lag]).T
        diagonal = np.abs(down - across) <= 1 + 0.4 * np.maximum(down, across)
        linked = np.flatnonzero(diagonal & (across > 0) & (down <= reach))
        heads[linked + lag] = linked
    while (heads != heads[heads]).any():
        heads = heads[heads]
    return heads


def _settle(
    english: EncodedBook,
    vietnamese: EncodedBook,
    table: TranslationTable,
    pairs: Longs,
    found: Longs,
) -> Longs:
    """Align all but the middles of the runs again, with the blocks in English order."""
    middles, blocks = _runs(pairs, _EDGE), _blocks(np.vstack((_runs(pairs), found)))
    rows, columns = _outside(middles[:, :2], english), _outside(middles[:, 2:], vietnamese)
    starts, ends = blocks[:, 2], np.maximum.accumulate(blocks[:, 3])
    # Each block reaches over to its neighbours, so the text between them stands twice.
    reach = np.column_stack(
        (
            np.minimum(starts, np.r_[0, ends[:-1]]) - _EDGE,
            np.maximum(blocks[:, 3], np.r_[starts[1:], len(vietnamese)]) + _EDGE,
        )
    )
    columns = columns[ranges(*columns.searchsorted(reach[np.argsort(blocks[:, 0])]).T)[0]]
    path = align_adaptively(english.select(rows), vietnamese.select(columns), table)
    pairs = np.vstack((pairs[~np.isin(pairs[:, 0], rows)], _surest_pairs(path, rows, columns)))
    return pairs[np.argsort(pairs[:, 0])]


def _surest_pairs(path: Path, rows: Longs, columns: Longs) -> Longs:
    """Return the likely pairs of a path over these sentences. Of two that share one, the surer."""
    local, confidences = path.pairs(0), path.confidences[path.is_pair()]
    first, last = local[:, ::2].T, local[:, 1::2].T - 1
    pairs = np.column_stack(
        (rows[first[0]], rows[last[0]] + 1, columns[first[1]], columns[last[1]] + 1)
    )
    unbroken = (np.diff(pairs)[:, ::2] == np.diff(local)[:, ::2]).all(axis=1)
    kept = unbroken & (confidences >= LIKELY)
    pairs, confidences = pairs[kept], confidences[kept]
    sentences, offsets = ranges(pairs[:, 2], pairs[:, 3])
    surest = np.zeros(columns.max() + 1, np.float32)
    np.maximum.at(surest, sentences, confidences.repeat(np.diff(offsets)))
    winners: Longs = pairs[confidences >= np.maximum.reduceat(surest[sentences], offsets[:-1])]
    return winners


def _first_sentences(book: EncodedBook, blocks: Longs) -> Longs:
    """Start the later blocks with their paragraphs, unless the block before has pairs there."""
    breaks = np.flatnonzero(book.outline.breaks)
    starts = blocks[1:, 2]
    opening = breaks[breaks.searchsorted(starts, "right") - 1]
    return np.where(opening >= np.maximum.accumulate(blocks[:-1, 3]), opening, starts)
