"""Runs of syllables as integer keys, and their counts."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Longs

BITS = 16
"""Vietnamese spelling allows fewer syllables than this many bits can number."""
_LEAST_BATCH = 1 << 21


def join_keys(columns: Sequence[NDArray[Any]]) -> Longs:
    """Return a key for each run, given their first syllables, their second ones, and so on."""
    keys = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        keys = keys << BITS | column
    return keys


def split_keys(keys: Longs, length: int) -> list[Longs]:
    """Undo `join_keys`."""
    return [keys >> BITS * step & (1 << BITS) - 1 for step in reversed(range(length))]


def swap(keys: Longs) -> Longs:
    """Turn the keys of pairs around."""
    return join_keys(split_keys(keys, 2)[::-1])


def find_keys(keys: Longs, wanted: Longs) -> Longs:
    """Return the row of each wanted key among sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(wanted)  # A search in order stays in the processor's cache.
    rows = np.empty(len(wanted), np.int64)
    rows[order] = keys.searchsorted(wanted[order]).clip(max=len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)


class Tally(NamedTuple):
    """Sorted keys and their counts."""

    keys: Longs
    counts: Longs

    def of(self, wanted: Longs) -> Longs:
        """Return the count of each key, 0 for one never seen."""
        return np.append(self.counts, 0)[find_keys(self.keys, wanted)]


def tally(parts: Iterable[Longs]) -> Tally:
    """Count the keys of all parts, in memory that grows with the distinct keys only."""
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
