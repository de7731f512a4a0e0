"""Counts of integer keys, in memory that grows with the distinct keys only."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Longs

_LEAST_BATCH = 1 << 21


class Tally(NamedTuple):
    """Sorted keys and their counts."""

    keys: Longs
    counts: Longs

    def rows(self, wanted: Longs) -> Longs:
        """Return the row of each key, or -1."""
        if not len(self.keys):
            return np.full(len(wanted), -1)
        order = np.argsort(wanted)  # A search in order stays in the processor's cache.
        rows = np.empty(len(wanted), np.int64)
        rows[order] = self.keys.searchsorted(wanted[order]).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == wanted, rows, -1)

    def of(self, wanted: Longs) -> Longs:
        """Return the count of each key, 0 for one never seen."""
        if not len(self.keys):
            return np.zeros(len(wanted), np.int64)
        rows = self.rows(wanted)
        return np.where(rows >= 0, self.counts[rows], 0)


def tally(parts: Iterable[Longs]) -> Tally:
    """Count the keys of all parts."""
    none = np.zeros(0, np.int64)
    total, waiting, size = Tally(none, none), [none], 0
    for part in parts:
        waiting.append(part)
        size += len(part)
        if size > max(_LEAST_BATCH, len(total.keys)):
            total, waiting, size = _add(total, waiting), [none], 0
    return _add(total, waiting)


def _add(total: Tally, parts: list[Longs]) -> Tally:
    keys, counts = np.unique(np.concatenate(parts), return_counts=True)
    if not len(total.keys):
        return Tally(keys, counts)
    keys, counts = np.concatenate([total.keys, keys]), np.concatenate([total.counts, counts])
    order = np.argsort(keys, kind="stable")
    keys, starts = keys[order], np.flatnonzero(np.diff(keys[order], prepend=keys.min() - 1))
    return Tally(keys[starts], np.add.reduceat(counts[order], starts))
