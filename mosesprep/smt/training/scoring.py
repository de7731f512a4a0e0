"""From a shard's occurrences of phrase pairs to their probabilities, as Moses scores them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Doubles, Longs, Sentences, offsets_of, ranges
from mosesprep.kernels.hash_table import Slots, find_slot
from mosesprep.kernels.jit import kernel, lean_inline_kernel
from mosesprep.kernels.sorting import Spans, sort_spans
from mosesprep.smt.config import MAX_PHRASE_LENGTH
from mosesprep.smt.decoder.table import LINK_BITS
from mosesprep.smt.decoder.table_writing import PhrasePairs
from mosesprep.smt.training.extraction import ROW_BITS
from mosesprep.smt.training.lexicon import NULL, UNITS, word_pair
from mosesprep.smt.training.partition import Occurrences

_PAIRS_AT_ONCE = 1 << 15
_ORIENTATION_PRIOR = 0.5
_ROW = (1 << ROW_BITS) - 1

# For a bit set of positions in a phrase: the positions, and its rank among all such lists.
_SETS = [
    [place for place in range(MAX_PHRASE_LENGTH) if bits >> place & 1]
    for bits in range(1 << MAX_PHRASE_LENGTH)
]
_SET_RANKS = np.argsort(sorted(range(len(_SETS)), key=_SETS.__getitem__))
_LOWEST = np.array([min(places, default=0) for places in _SETS])


class ScoredPairs(NamedTuple):
    """A run of table lines, with all targets of its source phrases."""

    pairs: PhrasePairs
    """The scores are p(f|e), lex(f|e), p(e|f), lex(e|f), and the links the most frequent ones."""
    counts: Doubles
    """c(e), c(f), c(f,e)."""


def score_pairs(
    boxes: Occurrences, separators: tuple[int, int], lexicon: Slots, discounts: Doubles
) -> Iterator[ScoredPairs]:
    """Score the distinct pairs in table order, in runs that fit the processor's cache."""
    by_source = sort_spans(boxes.f, separators[0])
    order, firsts = sort_spans(boxes.e, separators[1], within=by_source)
    source_bounds = np.append(np.flatnonzero(by_source.firsts), len(order))
    bounds = np.append(np.flatnonzero(firsts), len(order))
    sources = np.cumsum(by_source.firsts[bounds[:-1]]) - 1
    all_f_counts = np.diff(source_bounds)[sources]
    cuts = np.unique(np.searchsorted(sources, sources[::_PAIRS_AT_ONCE])).tolist()
    for start, stop in pairwise([*cuts, len(sources)]):
        run = bounds[start : stop + 1]
        examples, rows, counts = order[run[:-1]], order[run[0] : run[-1]], np.diff(run)
        f, e = _sentences(boxes.f.take(examples)), _sentences(boxes.e.take(examples))
        e_counts, f_counts = boxes.e_counts[examples], all_f_counts[start:stop]
        f_links, e_links = _typical_links(boxes.links.take(rows), counts, counts.max())
        f_weights = _lexical_weights(f, e, f_links, lexicon, is_source=True)
        e_weights = _lexical_weights(e, f, e_links, lexicon, is_source=False)
        smoothed = counts * discounts.take(counts, mode="clip")
        yield ScoredPairs(
            PhrasePairs(
                f,
                e,
                np.column_stack([smoothed / e_counts, f_weights, smoothed / f_counts, e_weights]),
                _orientation_probabilities(boxes.orientations.take(rows), counts),
                _list_links(e_links, offsets_of(np.bitwise_count(e_links))),
            ),
            np.column_stack([e_counts, f_counts, counts]).astype(np.float64),
        )


def _sentences(spans: Spans) -> Sentences:
    starts = spans.starts.astype(np.int64)
    positions, offsets = ranges(starts, starts + spans.lengths)
    return Sentences(spans.words.take(positions), offsets)


@kernel
def _orientation_probabilities(orientations: Bytes, counts: Longs) -> Doubles:
    """Monotone, swap, discontinuous; towards the previous phrase, then towards the next."""
    table, stop = np.full((len(counts), 6), _ORIENTATION_PRIOR), 0
    for pair in range(len(counts)):
        start, stop = stop, stop + counts[pair]
        for box in range(start, stop):
            table[pair, orientations[box] // 3] += 1
            table[pair, 3 + orientations[box] % 3] += 1
        for column in range(6):
            table[pair, column] /= counts[pair] + 3 * _ORIENTATION_PRIOR
    return table


@kernel
def _typical_links(links: Longs, counts: Longs, largest: int) -> tuple[Longs, Longs]:
    """Each pair's most frequent links, for lex(f|e) and for lex(e|f).

    Of equally frequent ones, Moses takes those that sort last by the side that is weighted.
    """
    f_links, e_links = np.empty(len(counts), np.int64), np.empty(len(counts), np.int64)
    # A pair has few distinct patterns of links, so a list searched from its start will do.
    patterns, seen = np.empty(largest, np.int64), np.empty(largest, np.int64)
    stop = 0
    for pair in range(len(counts)):
        start, stop, distinct = stop, stop + counts[pair], 0
        for box in range(start, stop):
            slot = 0
            while slot < distinct and patterns[slot] != links[box]:
                slot += 1
            if slot == distinct:
                patterns[slot], seen[slot], distinct = links[box], 0, distinct + 1
            seen[slot] += 1
        for_f, for_e, most = patterns[0], patterns[0], seen[0]
        for slot in range(1, distinct):
            pattern = patterns[slot]
            if seen[slot] > most:
                for_f, for_e, most = pattern, pattern, seen[slot]
            elif seen[slot] == most:
                if _sort_key(_transposed(pattern)) > _sort_key(_transposed(for_f)):
                    for_f = pattern
                if _sort_key(pattern) > _sort_key(for_e):
                    for_e = pattern
        f_links[pair], e_links[pair] = for_f, for_e
    return f_links, e_links


@lean_inline_kernel
def _sort_key(links: int) -> int:
    key = 0
    for row in range(MAX_PHRASE_LENGTH):
        key = key << ROW_BITS | _SET_RANKS[links >> ROW_BITS * row & _ROW]
    return key


@lean_inline_kernel
def _transposed(links: int) -> int:
    """Swap the sides of links: exchange bits across the diagonal, then 2×2 and 4×4 squares."""
    for shift, mask in ((7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0xF0F0F0F0)):
        different = (links ^ links >> shift) & mask
        links ^= different ^ different << shift
    return links


@kernel
def _lexical_weights(
    side: Sentences, given: Sentences, links: Longs, lexicon: Slots, is_source: bool
) -> Doubles:
    """The product, over the words of `side`, of their mean probability given their partners."""
    weights = np.ones(len(links))
    for pair in range(len(links)):
        rows = _transposed(links[pair]) if is_source else links[pair]
        for position in range(side.offsets[pair], side.offsets[pair + 1]):
            word, partners, rows = side.ids[position], rows & _ROW, rows >> ROW_BITS
            total, count = 0.0, 0
            while partners or not count:
                other = given.ids[given.offsets[pair] + _LOWEST[partners]] if partners else NULL
                key = word_pair(word, other) if is_source else word_pair(other, word)
                entry = lexicon[find_slot(lexicon, np.uint64(key))]
                total += (entry["f_given_e"] if is_source else entry["e_given_f"]) / UNITS
                partners, count = partners & (partners - 1), count + 1
            weights[pair] *= total / count
    return weights


@kernel
def _list_links(links: Longs, offsets: Longs) -> Sentences:
    """List each pair's links by target position, then by source position."""
    listed, at = np.empty(offsets[-1], np.int32), 0
    for rows in links:
        e = 0
        while rows:
            partners = rows & _ROW
            while partners:
                listed[at] = _LOWEST[partners] << LINK_BITS | e
                partners, at = partners & (partners - 1), at + 1
            rows, e = rows >> ROW_BITS, e + 1
    return Sentences(listed, offsets)
