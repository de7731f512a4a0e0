"""Every phrase pair that the links allow, with its orientations."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.jit import kernel
from mosesprep.smt.config import DISCONTINUOUS, MONOTONE, SWAP
from mosesprep.smt.training.corpus import Side


class Spans(NamedTuple):
    """Runs of tokens in one side of the corpus."""

    starts: Ints
    lengths: Bytes


class Boxes(NamedTuple):
    """Occurrences of phrase pairs."""

    f: Spans
    e: Spans
    orientations: Bytes
    """3 × the orientation towards the previous phrase + that towards the next."""


def extract_boxes(f: Side, e: Side, max_length: int) -> Boxes:
    """Find all link-consistent boxes, also those widened over unlinked edge words."""
    # The first pass only counts, so that the arrays are made once, at their final size.
    boxes = _empty_boxes(_extract(f, e, max_length, _empty_boxes(0)))
    _extract(f, e, max_length, boxes)
    return boxes


def _empty_boxes(size: int) -> Boxes:
    f, e = (Spans(np.empty(size, np.int32), np.empty(size, np.uint8)) for _ in "fe")
    return Boxes(f, e, np.empty(size, np.uint8))


@kernel
def _extract(f: Side, e: Side, max_length: int, boxes: Boxes) -> int:
    """Count the boxes, and store as many as `boxes` has room for. Bounds are inclusive."""
    f_links, e_links, e_partners = f.link_offsets, e.link_offsets, e.partners
    count = 0
    for sentence in range(len(f.offsets) - 1):
        f_begin, f_end = f.offsets[sentence], f.offsets[sentence + 1]
        e_begin, e_end = e.offsets[sentence], e.offsets[sentence + 1]
        for e1 in range(e_begin, e_end):
            low, high = f_end, f_begin - 1
            for e2 in range(e1, min(e1 + max_length, e_end)):
                for link in range(e_links[e2], e_links[e2 + 1]):
                    low, high = min(low, e_partners[link]), max(high, e_partners[link])
                if high - low >= max_length:
                    break
                # The source span holds all links of the target span; it must hold no other.
                if high < low or f_links[high + 1] - f_links[low] != e_links[e2 + 1] - e_links[e1]:
                    continue
                for f1 in range(low, max(f_begin - 1, high - max_length), -1):
                    if f_links[f1] != f_links[low]:
                        break
                    for f2 in range(high, min(f_end, f1 + max_length)):
                        if f_links[f2 + 1] != f_links[high + 1]:
                            break
                        if count < len(boxes.orientations):
                            before = MONOTONE if f1 == f_begin else DISCONTINUOUS
                            if e1 > e_begin:
                                before = _orientation(e_links, e_partners, e1 - 1, f1 - 1, f2 + 1)
                            after = MONOTONE if f2 + 1 == f_end else DISCONTINUOUS
                            if e2 + 1 < e_end:
                                after = _orientation(e_links, e_partners, e2 + 1, f2 + 1, f1 - 1)
                            boxes.f.starts[count], boxes.f.lengths[count] = f1, f2 - f1 + 1
                            boxes.e.starts[count], boxes.e.lengths[count] = e1, e2 - e1 + 1
                            boxes.orientations[count] = 3 * before + after
                        count += 1
    return count


@kernel
def _orientation(
    link_offsets: Longs,
    partners: Ints,
    neighbour: int,
    monotone_corner: int,
    swap_corner: int,
) -> int:
    """Tell which corner of a box the target word beside it is linked to."""
    monotone = swap = False
    for link in range(link_offsets[neighbour], link_offsets[neighbour + 1]):
        monotone |= partners[link] == monotone_corner
        swap |= partners[link] == swap_corner
    if monotone == swap:
        return DISCONTINUOUS
    return MONOTONE if monotone else SWAP
