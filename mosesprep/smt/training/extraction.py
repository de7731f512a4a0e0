"""Every phrase pair that the links allow. As in Moses, f is the source and e the target."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs, Sentences
from mosesprep.kernels.jit import int64, kernel, lean_inline_kernel
from mosesprep.kernels.sorting import Spans
from mosesprep.smt.config import DISCONTINUOUS, MONOTONE, SWAP

ROW_BITS = 8
"""The links of a box are one integer, with bit `ROW_BITS * e + f` set for a link."""


class Block(NamedTuple):
    """Linked sentence pairs. A position counts tokens from the start of the block."""

    f: Sentences
    e: Sentences
    f_links: Ints
    e_links: Ints
    """For each position, and for the end, the number of links at earlier positions."""
    partners: Ints
    """Source position `p` is linked to `partners[f_links[p] : f_links[p + 1]]`, ascending."""


class Boxes(NamedTuple):
    """Occurrences of phrase pairs, in the order of their source positions."""

    f: Spans
    e: Spans


def count_boxes(block: Block, max_length: int) -> Longs:
    """For each sentence, and for the end, the number of boxes in earlier sentences."""
    return _extract(block, max_length, _empty_boxes(block, 0))


def extract_boxes(block: Block, max_length: int, count: int) -> Boxes:
    """Find the `count` link-consistent boxes, with those widened over unlinked edge words."""
    boxes = _empty_boxes(block, count)
    _extract(block, max_length, boxes)
    return boxes


def _empty_boxes(block: Block, size: int) -> Boxes:
    return Boxes._make(
        Spans(side.ids, np.empty(size, np.int32), np.empty(size, np.uint8))
        for side in (block.f, block.e)
    )


@kernel
def _extract(block: Block, max_length: int, boxes: Boxes) -> Longs:
    """Count the boxes, and store as many as `boxes` has room for. Bounds are inclusive."""
    (_, f_offsets), (_, e_offsets), f_links, e_links, partners = block
    (_, f_starts, f_lengths), (_, e_starts, e_lengths) = boxes
    counts, count = np.zeros(len(f_offsets), np.int64), 0
    for sentence in range(len(f_offsets) - 1):
        f_begin, f_end = f_offsets[sentence], f_offsets[sentence + 1]
        e_begin, e_end = e_offsets[sentence], e_offsets[sentence + 1]
        for f1 in range(f_begin, f_end):
            low, high = e_end, e_begin - 1
            for f2 in range(f1, min(f1 + max_length, f_end)):
                if f_links[f2] < f_links[f2 + 1]:
                    low = min(low, partners[f_links[f2]])
                    high = max(high, partners[f_links[f2 + 1] - 1])
                if high - low >= max_length:
                    break
                # The target span holds all links of the source span; it must hold no other.
                if high < low or e_links[high + 1] - e_links[low] != f_links[f2 + 1] - f_links[f1]:
                    continue
                for e1 in range(low, max(e_begin - 1, high - max_length), -1):
                    if e_links[e1] != e_links[low]:
                        break
                    for e2 in range(high, min(e_end, e1 + max_length)):
                        if e_links[e2 + 1] != e_links[high + 1]:
                            break
                        if count < len(f_starts):
                            f_starts[count], f_lengths[count] = f1, f2 - f1 + 1
                            e_starts[count], e_lengths[count] = e1, e2 - e1 + 1
                        count += 1
        counts[sentence + 1] = count
    return counts


@kernel
def describe_boxes(block: Block, boxes: Boxes) -> tuple[Longs, Bytes]:
    """Each box's links, and 3 × its orientation to the previous phrase + that to the next."""
    (_, f_offsets), (_, e_offsets), f_links, _, partners = block
    (_, f_starts, f_lengths), (_, e_starts, e_lengths) = boxes
    links, orientations = np.empty(len(f_starts), np.int64), np.empty(len(f_starts), np.uint8)
    sentence = 0
    for box in range(len(links)):
        f1, e1 = int64(f_starts[box]), int64(e_starts[box])
        f_stop, e_stop = f1 + f_lengths[box], e1 + e_lengths[box]
        bits = 0
        for f in range(f1, f_stop):
            for link in range(f_links[f], f_links[f + 1]):
                bits |= 1 << (ROW_BITS * (partners[link] - e1) + f - f1)
        while f_offsets[sentence + 1] <= f1:
            sentence += 1
        before = MONOTONE if f1 == f_offsets[sentence] else DISCONTINUOUS
        if e1 > e_offsets[sentence]:
            before = _orientation(f_links, partners, e1 - 1, f1 - 1, f_stop)
        after = MONOTONE if f_stop == f_offsets[sentence + 1] else DISCONTINUOUS
        if e_stop < e_offsets[sentence + 1]:
            after = _orientation(f_links, partners, e_stop, f_stop, f1 - 1)
        links[box], orientations[box] = bits, 3 * before + after
    return links, orientations


@lean_inline_kernel
def _orientation(
    f_links: Ints, partners: Ints, neighbour: int, monotone_corner: int, swap_corner: int
) -> int:
    """Tell which corner of a box the target word beside it is linked to."""
    monotone = _is_linked(f_links, partners, monotone_corner, neighbour)
    if monotone == _is_linked(f_links, partners, swap_corner, neighbour):
        return DISCONTINUOUS
    return MONOTONE if monotone else SWAP


@lean_inline_kernel
def _is_linked(f_links: Ints, partners: Ints, f: int, e: int) -> bool:
    linked = False
    if 0 <= f < len(f_links) - 1:
        for link in range(f_links[f], f_links[f + 1]):
            linked |= partners[link] == e
    return linked
