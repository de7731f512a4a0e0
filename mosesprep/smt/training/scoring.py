"""From occurrences of phrase pairs to their probabilities, as Moses scores them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Doubles, Ints, Longs
from mosesprep.kernels.jit import kernel
from mosesprep.smt.training import MAX_PHRASE_LENGTH
from mosesprep.smt.training.corpus import Side
from mosesprep.smt.training.extraction import Boxes, Spans
from mosesprep.smt.training.lexicon import Lexicon
from mosesprep.smt.training.phrase_ranks import rank_phrases

_PAIRS_AT_ONCE = 1 << 16
_LARGEST_DISCOUNTED = 8
_ORIENTATION_PRIOR = 0.5

# For a bit set of positions in a phrase, its rank among all such sets read as sorted lists.
_SET_RANKS = np.argsort(
    sorted(
        range(1 << MAX_PHRASE_LENGTH),
        key=lambda bits: [place for place in range(MAX_PHRASE_LENGTH) if bits >> place & 1],
    )
)


class CountedPairs(NamedTuple):
    """Distinct pairs in table order: pair `i` occurs as boxes `order[bounds[i] : bounds[i+1]]`."""

    boxes: Boxes
    order: Ints
    bounds: Longs
    f_counts: Ints
    e_counts: Ints


class ScoredPairs(NamedTuple):
    """A run of table lines. The spans are an occurrence with the pair's most frequent links."""

    f: Spans
    e: Spans
    scores: Doubles
    """p(f|e), lex(f|e), p(e|f), lex(e|f)."""
    counts: Doubles
    """c(e), c(f), c(f,e)."""
    orientations: Doubles
    """Monotone, swap, discontinuous; towards the previous phrase, then towards the next."""


def count_pairs(f: Side, e: Side, boxes: Boxes) -> CountedPairs:
    """Group the boxes by their words."""
    f_ranks, e_ranks = rank_phrases(f, boxes.f), rank_phrases(e, boxes.e)
    keys = f_ranks.astype(np.int64) << 32 | e_ranks
    order = np.argsort(keys).astype(np.int32)
    keys = keys[order]
    bounds = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1], [True]]))
    del keys
    firsts = order[bounds[:-1]]
    f_counts, e_counts = (
        np.bincount(ranks).astype(np.int32)[ranks[firsts]] for ranks in (f_ranks, e_ranks)
    )
    return CountedPairs(boxes, order, bounds, f_counts, e_counts)


def score_pairs(
    pairs: CountedPairs, f_given_e: Lexicon, e_given_f: Lexicon, good_turing: bool
) -> Iterator[ScoredPairs]:
    """Score the pairs in table order, a run at a time to keep memory low."""
    all_counts = np.diff(pairs.bounds)
    discounts = _good_turing_discounts(all_counts) if good_turing else np.ones(1)
    boxes = pairs.boxes
    for first in range(0, len(all_counts), _PAIRS_AT_ONCE):
        run = slice(first, first + _PAIRS_AT_ONCE)
        bounds = pairs.bounds[first : run.stop + 1]
        counts, f_counts, e_counts = all_counts[run], pairs.f_counts[run], pairs.e_counts[run]
        smoothed = counts * discounts[np.minimum(counts, len(discounts) - 1)]
        _, f_weights = _lexical_weights(
            f_given_e.side, f_given_e.weights, boxes.f, boxes.e, pairs.order, bounds
        )
        typical, e_weights = _lexical_weights(
            e_given_f.side, e_given_f.weights, boxes.e, boxes.f, pairs.order, bounds
        )
        orientations = boxes.orientations[pairs.order[bounds[0] : bounds[-1]]]
        yield ScoredPairs(
            Spans(boxes.f.starts[typical], boxes.f.lengths[typical]),
            Spans(boxes.e.starts[typical], boxes.e.lengths[typical]),
            np.column_stack([smoothed / e_counts, f_weights, smoothed / f_counts, e_weights]),
            np.column_stack([e_counts, f_counts, counts]).astype(np.float64),
            _orientation_probabilities(orientations, counts),
        )


def _good_turing_discounts(counts: Longs) -> Doubles:
    """Return the factor for each count; the last stands for all larger counts."""
    pairs_with = np.bincount(counts, minlength=_LARGEST_DISCOUNTED + 2) + 0.1
    discounts = [0.01]
    for count in range(1, _LARGEST_DISCOUNTED + 1):
        estimate = (count + 1) / count * pairs_with[count + 1] / pairs_with[count]
        discounts.append(max(discounts[-1], min(1.0, estimate)))
    return np.array([*discounts, 1.0])


def _orientation_probabilities(orientations: Bytes, counts: Longs) -> Doubles:
    rows = 6 * np.repeat(np.arange(len(counts)), counts)
    cells = np.concatenate([rows + orientations // 3, rows + 3 + orientations % 3])
    seen = np.bincount(cells, minlength=6 * len(counts)).reshape(-1, 6)
    return (seen + _ORIENTATION_PRIOR) / (counts[:, None] + 3 * _ORIENTATION_PRIOR)


@kernel
def _lexical_weights(
    side: Side,
    word_weights: Doubles,
    spans: Spans,
    given: Spans,
    order: Ints,
    bounds: Longs,
) -> tuple[Ints, Doubles]:
    """For each pair, a box with its most frequent links, and the weight of `side` under them."""
    typical = np.empty(len(bounds) - 1, np.int32)
    weights = np.ones(len(typical))
    for pair in range(len(typical)):
        occurrences = order[bounds[pair] : bounds[pair + 1]]
        box = occurrences[0]
        if len(occurrences) > 1:
            box = _most_typical(side, spans, given, occurrences)
        typical[pair] = box
        for position in range(spans.starts[box], spans.starts[box] + spans.lengths[box]):
            weights[pair] *= word_weights[position]
    return typical, weights


@kernel
def _most_typical(side: Side, spans: Spans, given: Spans, occurrences: Ints) -> int:
    """Pick a box with the most frequent links; of equals, Moses takes those that sort last."""
    # A pair has few distinct patterns of links, so a list searched from its start will do.
    patterns, counts = np.empty(len(occurrences), np.int64), np.zeros(len(occurrences), np.int64)
    distinct = best_count = best_pattern = best_box = 0
    for box in occurrences:
        pattern = 0
        for position in range(spans.starts[box], spans.starts[box] + spans.lengths[box]):
            linked = 0
            for link in range(side.link_offsets[position], side.link_offsets[position + 1]):
                linked |= 1 << (side.partners[link] - given.starts[box])
            pattern = pattern << MAX_PHRASE_LENGTH | _SET_RANKS[linked]
        slot = 0
        while slot < distinct and patterns[slot] != pattern:
            slot += 1
        patterns[slot], distinct = pattern, max(distinct, slot + 1)
        counts[slot] += 1
        if counts[slot] > best_count or (counts[slot] == best_count and pattern > best_pattern):
            best_count, best_pattern, best_box = counts[slot], pattern, box
    return best_box
