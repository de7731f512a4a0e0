"""Counts of which terms translate which, in one direction, as sparse rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats, Ints, Longs
from mosesprep.kernels.ragged import offsets_of, row_numbers


class Lexicon(NamedTuple):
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
    ) -> "Lexicon":
        """Return this lexicon with more links counted."""
        totals = self.totals + np.bincount(sources, counts, len(self.totals))
        return build_lexicon(
            np.concatenate((self.sources(), sources)),
            np.concatenate((self.targets, targets)),
            np.concatenate((self.counts, counts)),
            totals,
        )

    def pruned(self, least_share: float) -> "Lexicon":
        """Drop the entries that hold less than this share of their source's links."""
        kept = self.counts >= least_share * self.totals[self.sources()]
        offsets = offsets_of(kept)[self.offsets]
        return Lexicon(offsets, self.targets[kept], self.counts[kept], self.totals)


def build_lexicon(
    sources: NDArray[np.integer],
    targets: NDArray[np.integer],
    counts: NDArray[np.floating],
    totals: NDArray[np.floating],
) -> Lexicon:
    """Sum the counts of equal pairs of terms."""
    keys, entry = np.unique(sources.astype(np.int64) << 32 | targets, return_inverse=True)
    return Lexicon(
        np.searchsorted(keys >> 32, np.arange(len(totals) + 1)),
        (keys & 0xFFFFFFFF).astype(np.int32),
        np.bincount(entry, counts, len(keys)).astype(np.float32),
        totals.astype(np.float32),
    )


def empty_lexicon(size: int) -> Lexicon:
    """Return a lexicon of `size` source terms that knows nothing."""
    nothing = np.zeros(0, np.int64)
    return build_lexicon(nothing, nothing, np.zeros(0), np.zeros(size))
