"""Counts of which terms translate which, in one direction, as sparse rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats, Ints, Longs, offsets_of, row_numbers


class LinkCounts(NamedTuple):
    """Source term `s` was linked `counts[k]` times to `targets[k]`, for `k` in its row.

    Its row is `offsets[s] : offsets[s + 1]`. `totals[s]` counts all of its links, also those to
    terms that the row leaves out.
    """

    offsets: Longs
    targets: Ints
    counts: Floats
    totals: Floats

    def sources(self) -> Longs:
        """Return the source term of each entry."""
        return row_numbers(self.offsets)

    def plus(
        self,
        sources: NDArray[np.integer],
        targets: NDArray[np.integer],
        counts: NDArray[np.floating],
    ) -> "LinkCounts":
        """Return these counts with more links added."""
        totals = self.totals + np.bincount(sources, counts, len(self.totals))
        return sum_counts(
            np.concatenate((self.sources(), sources)),
            np.concatenate((self.targets, targets)),
            np.concatenate((self.counts, counts)),
            totals,
        )

    def pruned(self, least_share: float) -> "LinkCounts":
        """Drop the entries that hold less than this share of their source's links."""
        kept = self.counts >= least_share * self.totals[self.sources()]
        offsets = offsets_of(kept)[self.offsets]
        return LinkCounts(offsets, self.targets[kept], self.counts[kept], self.totals)


def sum_counts(
    sources: NDArray[np.integer],
    targets: NDArray[np.integer],
    counts: NDArray[np.floating],
    totals: NDArray[np.floating],
) -> LinkCounts:
    """Sum the counts of equal pairs of terms."""
    keys, entry = np.unique(sources.astype(np.int64) << 32 | targets, return_inverse=True)
    return LinkCounts(
        np.searchsorted(keys >> 32, np.arange(len(totals) + 1)),
        (keys & 0xFFFFFFFF).astype(np.int32),
        np.bincount(entry, counts, len(keys)).astype(np.float32),
        totals.astype(np.float32),
    )


def no_counts(size: int) -> LinkCounts:
    """Return the counts of `size` source terms that were never linked."""
    nothing = np.zeros(0, np.int64)
    return sum_counts(nothing, nothing, np.zeros(0), np.zeros(size))
