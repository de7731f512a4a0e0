"""The heaviest chain of matches that keeps the order of two texts."""

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs, Mask
from mosesprep.kernels.jit import kernel


def heaviest_chain(columns: Longs, weights: Floats) -> Mask:
    """Choose the heaviest subsequence whose columns rise."""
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
