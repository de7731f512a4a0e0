"""The part of the grid of sentence boundaries in which the path is searched."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Longs, offsets_of

_SPARE_NODES = 1_500_000
"""About how many nodes the stretches without anchors may take in all."""


class Band(NamedTuple):
    """Node `(i, j)` stands after `i` English and `j` Vietnamese sentences.

    Row `i` holds the nodes `low[i] <= j < high[i]`, numbered from `offsets[i]`. Neither bound
    ever falls, and each row overlaps the next.
    """

    low: Longs
    high: Longs
    offsets: Longs

    def transposed(self) -> "Band":
        """Return the same nodes with a row for each Vietnamese boundary."""
        columns = np.arange(self.high[-1])
        return _band(
            np.searchsorted(self.high, columns, "right"),
            np.searchsorted(self.low, columns, "right"),
        )

    def nodes(self, rows: Longs, columns: Longs) -> Longs:
        """Return the numbers of nodes."""
        return self.offsets[rows] + columns - self.low[rows]

    def boundaries(self, nodes: Longs) -> tuple[Longs, Longs]:
        """Undo `nodes`."""
        rows = np.searchsorted(self.offsets, nodes, "right") - 1
        return rows, nodes - self.offsets[rows] + self.low[rows]


def band_around(anchors: Longs, end: tuple[int, int], slack: int, margin: int) -> Band:
    """Cover every path through the anchors, which are nodes in rising order.

    The path may miss `slack` anchors in a row, and stray by `margin` sentences more. So a gap of
    any length costs nodes in proportion to that length only.
    """
    corners = _fill_in(np.vstack(([0, 0], anchors, end)), _SPARE_NODES // (2 * slack + 1))
    rows = np.arange(end[0] + 1)
    before = np.searchsorted(corners[:, 0], rows - margin, "left") - 1 - slack
    after = np.searchsorted(corners[:, 0], rows + margin, "right") + slack
    return _band(
        np.maximum(corners[np.maximum(before, 0), 1] - margin, 0),
        np.minimum(corners[np.minimum(after, len(corners) - 1), 1] + margin, end[1]) + 1,
    )


def _fill_in(corners: Longs, nodes: int) -> Longs:
    """Add points on the diagonals of the largest boxes, so that all fit in about `nodes`."""
    sides = np.diff(corners, axis=0)
    narrow, wide = sides.min(axis=1), sides.max(axis=1)
    if (narrow * wide).sum() <= nodes:
        return corners
    widest = max(8, nodes // int(wide[narrow > 8].sum() + 1))
    pieces = np.maximum(1, -(-narrow // widest))
    knots = offsets_of(pieces)
    filled = [np.interp(np.arange(knots[-1] + 1), knots, axis) for axis in corners.T]
    return np.column_stack(filled).round().astype(np.int64)


def _band(low: Longs, high: Longs) -> Band:
    return Band(low, high, offsets_of(high - low))
