"""Rows of unequal length, kept as flat values and the offsets between rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Longs, Mask


def offsets_of(lengths: NDArray[Any]) -> Longs:
    """Row `i` is `values[offsets[i] : offsets[i + 1]]`."""
    return np.append(0, np.cumsum(lengths, dtype=np.int64))


def ranges(starts: Longs, stops: Longs) -> tuple[Longs, Longs]:
    """Return every `range(start, stop)` in a row, and the offsets between them."""
    offsets = offsets_of(stops - starts)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], stops - starts), offsets


def row_numbers(offsets: Longs) -> Longs:
    """The row of each value."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def run_starts(*columns: NDArray[Any]) -> Mask:
    """For each place, whether any column differs there from the place before."""
    starts = np.zeros(len(columns[0]), np.bool_)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def sorted_distinct(keys: Longs) -> Longs:
    """As `np.unique`, which hashes, and is far slower on millions of keys."""
    keys = np.sort(keys)
    return keys[run_starts(keys)]
