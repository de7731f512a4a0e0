"""Lexical scores of beads: all in a band as bags of terms, the likely ones with word order."""

from typing import NamedTuple

import numpy as np

from mosesprep.align.scores.prediction import Source, Target, clear_ring, predict
from mosesprep.align.search.band import Band
from mosesprep.align.search.lattice import MAX_SPAN, SHAPES, add_scores
from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs, offsets_of
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

Side = tuple[Source, Target]

# Both directions tell much the same, and terms are not independent, so each counts for less.
# The syllables of one word depend on each other most.
_VIETNAMESE_WEIGHT = 0.23
_ENGLISH_WEIGHT = 0.3
_DIAGONAL_TENSION = 5.0
_MOVED_SHARE = 0.2
"""The share of terms whose translation may stand anywhere in the pair."""
_STEPS = 256
_MAX_REPEATS = 12
"""Word order is judged by this many of the places that predict a term, so time stays linear."""


class _Evidence(NamedTuple):
    """`values[origins[i] + j, a - 1]` scores target sentence `j` by the `a` sources before `i`."""

    origins: Longs
    values: Floats


class _Places(NamedTuple):
    """For each target term, the positions that predict it in each of the last four sentences.

    A list starts at `heads[term, ring]`. Entry `k` is `lists[ring, k]`, a position and the next
    entry, with `amounts[ring, k]`. 0 ends it. `expected` is as `predict` fills it.
    """

    heads: Ints
    heads_as_floats: Floats
    """The same memory, so that one compiled `clear_ring` serves it and `expected`."""
    lists: Ints
    amounts: Floats
    expected: Floats


class _Diagonal(NamedTuple):
    """The weight of each distance from the diagonal, and what normalises it at each place."""

    closeness: Doubles
    scales: Doubles


def add_lexical_scores(english: Side, vietnamese: Side, band: Band, scores: Floats) -> None:
    """Add the evidence of the terms to the score of every bead in the band."""
    forward = _sentence_evidence(english[0], vietnamese[1], band)
    backward = _sentence_evidence(vietnamese[0], english[1], band.transposed())
    _add_evidence(band, (forward, backward), scores)


def ordered_lexical_scores(english: Side, vietnamese: Side, pairs: Longs) -> Doubles:
    """Return the evidence for rows of English start and end, Vietnamese start and end.

    A translation counts most at the same relative place. That tells to which neighbour a short
    sentence belongs, which bags of terms often cannot.
    """
    forward = _ordered_evidence(english[0], vietnamese[1], pairs)
    backward = _ordered_evidence(vietnamese[0], english[1], pairs[:, [2, 3, 0, 1]])
    return _VIETNAMESE_WEIGHT * forward + _ENGLISH_WEIGHT * backward


def _sentence_evidence(source: Source, target: Target, band: Band) -> _Evidence:
    first, last = np.maximum(band.low - MAX_SPAN, 0), band.high - 1
    origins = np.cumsum(last - first) - last
    values = np.zeros(((last - first).sum(), MAX_SPAN), np.float32)
    expected = np.zeros((target.vocabulary_size, MAX_SPAN), np.float32)
    evidence = _Evidence(origins, values)
    _weigh_bags(source, target, (first, last), expected, evidence)
    return evidence


def _ordered_evidence(source: Source, target: Target, pairs: Longs) -> Doubles:
    order = np.argsort(pairs[:, 1])
    closeness = np.exp(-_DIAGONAL_TENSION * (np.arange(_STEPS + 1) / _STEPS))
    mean_closeness = (2 - closeness - closeness[::-1]) / _DIAGONAL_TENSION
    entries = offsets_of(np.diff(source.links.offsets)[source.ids])
    room = MAX_SPAN, np.diff(entries[source.offsets]).max() + 1
    terms = target.vocabulary_size, MAX_SPAN
    evidence, heads = np.zeros(len(pairs)), np.zeros(terms, np.int32)
    places = _Places(
        heads=heads,
        heads_as_floats=heads.view(np.float32),
        lists=np.zeros((*room, 2), np.int32),
        amounts=np.zeros(room, np.float32),
        expected=np.zeros(terms, np.float32),
    )
    diagonal = _Diagonal(closeness, (1 - _MOVED_SHARE) / mean_closeness)
    _weigh_in_order(
        (source, target), np.ascontiguousarray(pairs), order, diagonal, places, evidence
    )
    return evidence


@lean_kernel
def _weigh_bags(
    source: Source,
    target: Target,
    bounds: tuple[Longs, Longs],
    expected: Floats,
    evidence: _Evidence,
) -> None:
    offsets, (first, last), (origins, values) = source.offsets, bounds, evidence
    target_ids, target_offsets, floors, gains, _ = target
    for s in range(len(offsets) - 1):
        predict(source, s, expected)
        share1 = 1 / (offsets[s + 1] - offsets[s] + 1)
        share2 = 1 / (offsets[s + 1] - offsets[max(s - 1, 0)] + 1)
        share3 = 1 / (offsets[s + 1] - offsets[max(s - 2, 0)] + 1)
        share4 = 1 / (offsets[s + 1] - offsets[max(s - 3, 0)] + 1)
        for j in range(first[s + 1], last[s + 1]):
            # One logarithm serves 32 terms; more could overflow their product.
            for start in range(target_offsets[j], target_offsets[j + 1], 32):
                one = two = three = four = 1.0
                for position in range(start, min(start + 32, target_offsets[j + 1])):
                    term, floor, gain = target_ids[position], floors[position], gains[position]
                    lift = gain * expected[term, s & 3]
                    one *= floor + lift * share1
                    lift += gain * expected[term, (s + 3) & 3]
                    two *= floor + lift * share2
                    lift += gain * expected[term, (s + 2) & 3]
                    three *= floor + lift * share3
                    lift += gain * expected[term, (s + 1) & 3]
                    four *= floor + lift * share4
                cell = origins[s + 1] + j
                values[cell, 0] += np.log(one)
                values[cell, 1] += np.log(two)
                values[cell, 2] += np.log(three)
                values[cell, 3] += np.log(four)


@lean_inline_kernel
def _bead_evidence(evidence: tuple[_Evidence, _Evidence], i: int, j: int, a: int, b: int) -> float:
    (vi_origins, vi_values), (en_origins, en_values) = evidence
    total = 0.0
    for sentence in range(j - b, j):
        total += _VIETNAMESE_WEIGHT * vi_values[vi_origins[i] + sentence, a - 1]
    for sentence in range(i - a, i):
        total += _ENGLISH_WEIGHT * en_values[en_origins[j] + sentence, b - 1]
    return total


@lean_kernel
def _add_evidence(band: Band, evidence: tuple[_Evidence, _Evidence], scores: Floats) -> None:
    add_scores(band, range(2, len(SHAPES)), _bead_evidence, evidence, scores)


@lean_kernel
def _list_places(source: Source, sentence: int, places: _Places) -> None:
    """Like `predict`, call this for each sentence in turn."""
    heads, heads_as_floats, lists, amounts, _ = places
    ring = sentence & 3
    ids, offsets, scales = source.ids, source.offsets, source.scales
    row_offsets, row_targets, row_counts, _ = source.links
    clear_ring(source, sentence, heads_as_floats)
    entry = 0
    for position in range(offsets[sentence], offsets[sentence + 1]):
        for k in range(row_offsets[ids[position]], row_offsets[ids[position] + 1]):
            entry += 1
            lists[ring, entry, 0], lists[ring, entry, 1] = position, heads[row_targets[k], ring]
            amounts[ring, entry] = row_counts[k] * scales[position]
            heads[row_targets[k], ring] = entry


@lean_kernel
def _weigh_in_order(
    side: Side, pairs: Longs, order: Longs, diagonal: _Diagonal, places: _Places, evidence: Doubles
) -> None:
    """`order` sorts the pairs by the end of their source side."""
    (source, target), (closeness, closeness_scales) = side, diagonal
    heads, _, lists, amounts, expected = places
    target_ids, target_offsets, floors, gains, _ = target
    done = 0
    for pair in order:
        while done < pairs[pair, 1]:
            predict(source, done, expected)
            _list_places(source, done, places)
            done += 1
        start = source.offsets[pairs[pair, 0]]
        size = source.offsets[done] - start
        first, last = target_offsets[pairs[pair, 2]], target_offsets[pairs[pair, 3]]
        step, target_step = _STEPS / max(size, 1), _STEPS / max(last - first, 1)
        odds = 1.0
        for position in range(first, last):
            term, place = target_ids[position], (position - first + 0.5) * target_step
            predicted = 0.0
            for sentence in range(pairs[pair, 0], done):
                ring = sentence & 3
                entry, repeats, near, anywhere = heads[term, ring], 0, 0.0, 1e-12
                while entry and repeats < _MAX_REPEATS:
                    distance = abs((lists[ring, entry, 0] - start + 0.5) * step - place)
                    near += amounts[ring, entry] * closeness[int(distance)]
                    anywhere += amounts[ring, entry]
                    entry, repeats = lists[ring, entry, 1], repeats + 1
                near *= closeness_scales[int(place)]
                predicted += expected[term, ring] * (
                    1.0 if entry else _MOVED_SHARE + near / anywhere
                )
            odds *= floors[position] + gains[position] * predicted / (size + 1)
            if not 1e-100 < odds < 1e100:
                evidence[pair], odds = evidence[pair] + np.log(odds), 1.0
        evidence[pair] += np.log(odds)
