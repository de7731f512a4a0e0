"""The n-grams of a shard.

A *window* is a word of the text and those before it, backwards, as many as the model's order. Past
<s> it is filled up with `FILL`. A shard has all windows whose second word is in some range. So with
an n-gram of two or more words, it also has those that share its context, and those that end in it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.jit import kernel
from mosesprep.kernels.sorting import sort_rows
from mosesprep.lm import START, UNKNOWN

FILL = UNKNOWN  # The text never holds it.


class Windows(NamedTuple):
    """Distinct windows in order, how often each occurs, and its words in common with the last."""

    words: Ints
    counts: Longs
    shared: Bytes


class Level(NamedTuple):
    """The distinct n-grams of one length."""

    rows: Longs
    """The first window that each begins."""
    counts: Longs
    """Kneser-Ney's counts."""
    suffixes: Longs
    """The n-gram without its first word, as a row of the level below, or as a word."""


@kernel
def windows_after(text: Ints, positions: Ints, order: int) -> Ints:
    """The windows of the words that follow these positions."""
    windows = np.full((len(positions), order), FILL, np.int32)
    for row in range(len(positions)):
        for column in range(order):
            windows[row, column] = word = text[positions[row] + 1 - column]
            if word == START:
                break
    return windows


def count_windows(windows: Ints) -> Windows:
    order, firsts = sort_rows(windows)
    starts = np.flatnonzero(firsts)
    words = windows.take(order.take(starts), axis=0)
    return Windows(words, np.diff(starts, append=len(order)), _shared_words(words))


def levels_of(windows: Windows) -> list[Level]:
    """The n-grams of each length from 2 on."""
    words, window_counts, shared = windows
    levels: list[Level] = []
    numbers = words[:, 0].astype(np.int64)  # For each window, its n-gram in the last level.
    for length in range(2, words.shape[1] + 1):
        is_new = (shared < length) & (words[:, length - 1] != FILL)
        rows = np.flatnonzero(is_new)
        suffixes, numbers = numbers.take(rows), np.cumsum(is_new) - 1
        if levels:
            # Count the different words that come before. Where none does, <s> stands first, and
            # the n-gram is a whole window, whose plain count stays.
            below = levels[-1].counts
            before = np.bincount(suffixes, minlength=len(below))
            np.copyto(below, before, where=before > 0)
        levels.append(Level(rows, window_counts.take(rows), suffixes))
    return levels


def contexts_of(windows: Windows, levels: list[Level]) -> Iterator[tuple[Longs, Longs]]:
    """For each level, number its n-grams' contexts; yield them, and a window for each context."""
    histories = np.ascontiguousarray(windows.words[:, 1:])
    order = sort_rows(histories).order.astype(np.int64)
    histories = histories.take(order, axis=0)
    shared, places = _shared_words(histories), np.empty_like(order)
    places[order] = np.arange(len(order))
    for length, level in enumerate(levels, 1):
        is_new = (shared < length) & (histories[:, length - 1] != FILL)
        yield np.cumsum(is_new).take(places.take(level.rows)) - 1, order[is_new]


def _shared_words(rows: Ints) -> Bytes:
    same, shared = np.arange(len(rows)) > 0, np.zeros(len(rows), np.uint8)
    for column in rows.T:
        same[1:] &= column[1:] == column[:-1]
        shared += same
    return shared
