"""The stretches of a corpus that are linked as one: whole pairs, and windows of long pairs.

The windows follow a chain of sure matches, as the book aligner's search does.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints, Longs, Mask, Sentences
from mosesprep.kernels.jit import kernel
from mosesprep.links.hmm import MAX_TOKENS

_CORE_TOKENS = 256
"""The tokens of both sides in a window's core."""
_MARGIN = 64


class Windows(NamedTuple):
    """`spans[w, side]` is a start and an end in the text of that side.

    The tokens of `cores[w, side]` take their links from window `w`. The rest is their context.
    """

    spans: Longs
    cores: Longs


def cut_windows(source: Sentences, target: Sentences, alike: Longs) -> Windows:
    """Cover the pairs that have two sides. `alike` maps a target id to a source id, or to -1."""
    bounds = np.column_stack((source.offsets, target.offsets))
    pairs = np.stack((bounds[:-1], bounds[1:]), axis=2)
    sizes = np.diff(bounds, axis=0)
    usable, long = sizes.min(axis=1) > 0, sizes.max(axis=1) > MAX_TOKENS
    spans, cores = [pairs[usable & ~long]], [pairs[usable & ~long]]
    for pair in pairs[usable & long]:
        path = _find_path(source.ids[slice(*pair[0])], alike[target.ids[slice(*pair[1])]])
        steps = path.sum(axis=1)
        cuts = np.linspace(0, steps[-1], -(-steps[-1] // _CORE_TOKENS) + 1)
        points = np.column_stack([np.interp(cuts, steps, side) for side in path.T])
        points = points.round().astype(np.int64) + pair[:, 0]
        margins = np.minimum((MAX_TOKENS - np.diff(points, axis=0)) // 2, _MARGIN)
        cores.append(np.stack((points[:-1], points[1:]), axis=2))
        wide = np.stack((points[:-1] - margins, points[1:] + margins), axis=2)
        spans.append(wide.clip(pair[:, :1], pair[:, 1:]))
    return Windows(np.concatenate(spans), np.concatenate(cores))


def _find_path(source: Ints, target: Longs) -> Longs:
    """Return rows of two positions, from start to end, through most of the equal ids.

    Only an id that both sides have equally often counts: its first with its first, and so on.
    """
    size = max(source.max(), target.max()) + 2
    even = np.bincount(source + 1, minlength=size) == np.bincount(target + 1, minlength=size)
    places = []
    for ids in (source, target):
        found = np.flatnonzero(even[ids + 1])
        places.append(found[np.argsort(ids[found], kind="stable")])
    anchors = np.column_stack(places)[np.argsort(places[0])]
    chain = anchors[heaviest_chain(anchors[:, 1].copy(), np.ones(len(anchors), np.float32))]
    return np.vstack(([0, 0], chain, [len(source), len(target)]))


def heaviest_chain(columns: Longs, weights: Floats) -> Mask:
    """Choose the heaviest matches that keep the order of two texts: those whose columns rise."""
    chosen = np.zeros(len(columns), np.bool_)
    _mark_chain(columns, weights, int(columns.max(initial=0)) + 1, chosen)
    return chosen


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
