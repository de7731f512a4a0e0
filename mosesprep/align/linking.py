"""Learns which terms translate which from sentence pairs.

This is IBM model 1 with a preference for the diagonal, trained in both directions to agree
(Liang, Taskar and Klein 2006). It starts from what a table already knows. The shipped table and
each book's own are both learned here.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.align.terms import Terms
from mosesprep.kernels.arrays import Floats, Ints, Longs
from mosesprep.kernels.jit import kernel
from mosesprep.kernels.ragged import offsets_of, ranges, row_numbers
from mosesprep.links.counts import LinkCounts

MAX_TERMS = 160
"""Pairs with a longer side teach little and cost much, so they are left out."""
LEAST_WEIGHT = 0.04
_UNLINKED_SHARE = 0.15
_DIAGONAL_PULL = 4.0
_SMOOTHING = 1.0


class Links(NamedTuple):
    """Link `k` joins the terms at positions `english[k]` and `vietnamese[k]` of their books."""

    english: Ints
    vietnamese: Ints
    weights: Floats

    @classmethod
    def none(cls) -> "Links":
        """Return no links."""
        return cls(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))


def link_terms(
    english: Terms,
    vietnamese: Terms,
    pairs: Longs,
    priors: tuple[LinkCounts, LinkCounts],
    rounds: int,
) -> Links:
    """Link the terms of `pairs`: rows of English start and end, Vietnamese start and end.

    The rows count sentences. `priors` are English to Vietnamese, and the reverse.
    """
    spans = np.hstack((english.offsets[pairs[:, :2]], vietnamese.offsets[pairs[:, 2:]]))
    sizes = spans[:, 1::2] - spans[:, ::2]
    usable = (sizes.min(axis=1) > 0) & (sizes.max(axis=1) <= MAX_TERMS)
    spans, sizes = spans[usable], sizes[usable]

    # A pair's cells are a matrix with a row for each English term. Equal cells share a slot.
    positions, row_offsets = ranges(spans[:, 0], spans[:, 1])
    pair_of_row, row_terms = row_numbers(row_offsets), english.ids[positions]
    row_cells = offsets_of(sizes[pair_of_row, 1])
    slots, slot_en, slot_vi = (np.empty(row_cells[-1], np.int32) for _ in range(3))
    forward, backward = priors
    by_english = np.argsort(backward.targets, kind="stable")
    known = np.zeros((len(slots), 2), np.float32)
    used = _assign_slots(
        np.argsort(row_terms, kind="stable"),
        row_terms,
        row_cells,
        spans[pair_of_row, 2],
        vietnamese.ids,
        np.full(len(vietnamese.words), -1, np.int32),
        forward.offsets,
        forward.targets,
        forward.counts,
        np.searchsorted(backward.targets[by_english], np.arange(len(english.words) + 1)),
        backward.sources()[by_english],
        backward.counts[by_english],
        slots,
        slot_en,
        slot_vi,
        known,
    )
    slot_en, slot_vi = slot_en[:used], slot_vi[:used]

    en_share, vi_share = english.shares(), vietnamese.shares()
    # Columns: probability forward, probability backward, count.
    table = np.zeros((used, 3), np.float32)
    en_linked, vi_linked = np.zeros_like(en_share), np.zeros_like(vi_share)
    room = 12 * int(sizes.sum())
    links = Links(np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32))
    closeness = np.exp(-_DIAGONAL_PULL * np.arange(257) / 256).astype(np.float32)
    found = 0
    for _ in range(rounds):
        en_scale = np.reciprocal(forward.totals + en_linked + np.float32(_SMOOTHING))
        vi_scale = np.reciprocal(backward.totals + vi_linked + np.float32(_SMOOTHING))
        _maximise(table, known, slot_en, slot_vi, en_scale, vi_scale, en_share, vi_share)
        found = _expect(
            spans, english.ids, vietnamese.ids, en_share, vi_share, slots, table, closeness, *links
        )
        en_linked[:] = np.bincount(slot_en, table[:, 2], len(en_linked))
        vi_linked[:] = np.bincount(slot_vi, table[:, 2], len(vi_linked))
    return Links(links.english[:found], links.vietnamese[:found], links.weights[:found])


@kernel
def _assign_slots(
    order: Longs,
    row_terms: Ints,
    row_cells: Longs,
    row_starts: Longs,
    vi_ids: Ints,
    slot_of: Ints,
    forward_offsets: Longs,
    forward_terms: Ints,
    forward_counts: Floats,
    backward_offsets: Longs,
    backward_terms: Longs,
    backward_counts: Floats,
    slots: Ints,
    slot_en: Ints,
    slot_vi: Ints,
    known: Floats,
) -> int:
    """Number the distinct pairs of terms, look each up in the priors, and return how many.

    `order` brings the rows of one English term together, so a plain array serves as the index.
    """
    used = first = 0
    for rank in range(len(order)):
        row = order[rank]
        term = row_terms[row]
        for cell in range(row_cells[row], row_cells[row + 1]):
            other = vi_ids[row_starts[row] + cell - row_cells[row]]
            if slot_of[other] < first:
                slot_of[other] = used
                slot_en[used], slot_vi[used] = term, other
                used += 1
            slots[cell] = slot_of[other]
        if rank + 1 == len(order) or row_terms[order[rank + 1]] != term:
            for k in range(forward_offsets[term], forward_offsets[term + 1]):
                if slot_of[forward_terms[k]] >= first:
                    known[slot_of[forward_terms[k]], 0] = forward_counts[k]
            for k in range(backward_offsets[term], backward_offsets[term + 1]):
                if slot_of[backward_terms[k]] >= first:
                    known[slot_of[backward_terms[k]], 1] = backward_counts[k]
            first = used
    return used


@kernel
def _maximise(
    table: Floats,
    known: Floats,
    slot_en: Ints,
    slot_vi: Ints,
    en_scale: Floats,
    vi_scale: Floats,
    en_share: Floats,
    vi_share: Floats,
) -> None:
    """Turn the counts into probabilities, and clear them."""
    for slot in range(len(table)):
        en, vi, count = slot_en[slot], slot_vi[slot], table[slot, 2]
        table[slot, 0] = (known[slot, 0] + count + _SMOOTHING * vi_share[vi]) * en_scale[en]
        table[slot, 1] = (known[slot, 1] + count + _SMOOTHING * en_share[en]) * vi_scale[vi]
        table[slot, 2] = 0


@kernel
def _expect(
    spans: Longs,
    en_ids: Ints,
    vi_ids: Ints,
    en_share: Floats,
    vi_share: Floats,
    slots: Ints,
    table: Floats,
    closeness: Floats,
    link_en: Ints,
    link_vi: Ints,
    link_weights: Floats,
) -> int:
    """Count each cell's link by how far both directions believe in it; list the likely ones."""
    agreement = np.empty(MAX_TERMS * MAX_TERMS, np.float32)
    column_sums = np.empty(MAX_TERMS, np.float32)
    row_sums = np.empty(MAX_TERMS, np.float32)
    first_cell = found = 0
    for pair in range(len(spans)):
        en_start, vi_start = spans[pair, 0], spans[pair, 2]
        height, width = spans[pair, 1] - en_start, spans[pair, 3] - vi_start
        # 0.4 is about the mean of `closeness` over a row.
        for j in range(width):
            column_sums[j] = _UNLINKED_SHARE * 0.4 * height * vi_share[vi_ids[vi_start + j]]
        step = 256 / width
        for i in range(height):
            row_sum = np.float32(_UNLINKED_SHARE * 0.4 * width * en_share[en_ids[en_start + i]])
            place = 256 * (i + 0.5) / height - step / 2
            for j in range(width):
                slot = slots[first_cell + i * width + j]
                near = closeness[int(abs(place - j * step))]
                forward, backward = near * table[slot, 0], near * table[slot, 1]
                column_sums[j] += forward
                row_sum += backward
                agreement[i * width + j] = forward * backward
            row_sums[i] = row_sum
        for i in range(height):
            for j in range(width):
                weight = np.sqrt(agreement[i * width + j] / (row_sums[i] * column_sums[j]))
                table[slots[first_cell + i * width + j], 2] += weight
                if weight >= LEAST_WEIGHT and found < len(link_weights):
                    link_en[found], link_vi[found] = en_start + i, vi_start + j
                    link_weights[found] = weight
                    found += 1
        first_cell += height * width
    return found
