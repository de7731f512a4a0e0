"""Sorting runs of words, such as phrases and n-grams, and dealing rows out to shards."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs, Mask
from mosesprep.kernels.jit import item, kernel, lean_kernel, put

_LONGEST_INSERTION_SORT = 24


class Spans(NamedTuple):
    """Span `i` is `words[starts[i] : starts[i] + lengths[i]]`. Spans may overlap; none is empty."""

    words: Ints
    starts: Ints
    lengths: Bytes

    def take(self, rows: Ints | Longs) -> "Spans":
        return Spans(self.words, self.starts.take(rows), self.lengths.take(rows))


class Sorted(NamedTuple):
    """The rows in order, and for each place whether it starts a run of equal ones."""

    order: Ints
    firsts: Mask


def sort_spans(spans: Spans, end: int, within: Sorted | None = None) -> Sorted:
    """Sort stably by words, as if the word `end`, which no span holds, followed each span.

    With `within`, only its runs are sorted. A pass packs a span's next words and its row into one
    integer, since numpy sorts plain integers several times as fast as anything else.
    """
    count = len(spans.starts)
    keys = within.order.astype(np.int64) if within else np.arange(count)
    firsts = within.firsts.copy() if within else keys == 0
    row_bits = count.bit_length()
    word_bits = max(int(spans.words.max(initial=1)), end).bit_length()
    width = (63 - row_bits) // word_bits
    longest, packed = int(spans.lengths.max(initial=0)), np.empty_like(keys)
    for depth in range(0, longest, width):
        _pack(spans, end, (depth, min(depth + width, longest)), word_bits, packed)
        for start, stop in _sort_short_runs(keys, firsts, packed, row_bits).tolist():
            keys[start:stop].sort()
        _split_runs(keys, firsts, row_bits)
    return Sorted((keys & ((1 << row_bits) - 1)).astype(np.int32), firsts)


def sort_rows(rows: Ints) -> Sorted:
    """Sort the rows of a table by their words, from the first."""
    count, length = rows.shape
    starts = np.arange(0, count * length, length, dtype=np.int32)
    return sort_spans(Spans(rows.ravel(), starts, np.full(count, length, np.uint8)), 0)


@lean_kernel
def _pack(spans: Spans, end: int, columns: tuple[int, int], word_bits: int, packed: Longs) -> None:
    """Put each span's words of these columns into one integer."""
    words, starts, lengths = spans
    for row in range(len(packed)):
        start, last, key = item(starts, row), item(lengths, row) - 1, 0
        for column in range(*columns):
            # Reading a word in either case spares a branch that cannot be predicted.
            word = item(words, start + min(column, last))
            key = key << word_bits | word + (end - word) * (column > last)
        packed[row] = key


@kernel
def _sort_short_runs(keys: Longs, firsts: Mask, packed: Longs, row_bits: int) -> Longs:
    """Renew the keys from `packed`. Return the bounds of the long runs that are yet to sort."""
    for place in range(len(keys)):
        row = keys[place] & ((1 << row_bits) - 1)
        keys[place] = item(packed, row) << row_bits | row
    unsorted = np.empty((len(keys) // _LONGEST_INSERTION_SORT, 2), np.int64)
    count = start = stop = 0
    for place in range(1, len(keys)):
        start = max(start, place * firsts[place])
        if (keys[place] >= item(keys, place - 1)) | firsts[place] | (place < stop):
            continue
        stop = place + 1
        while stop < len(keys) and not item(firsts, stop):
            stop += 1
        if stop - start > _LONGEST_INSERTION_SORT:
            unsorted[count, 0], unsorted[count, 1], count = start, stop, count + 1
            continue
        for free in range(place, stop):
            key = item(keys, free)
            while free > start and item(keys, free - 1) > key:
                put(keys, free, item(keys, free - 1))
                free -= 1
            put(keys, free, key)
    return unsorted[:count]


@lean_kernel
def _split_runs(keys: Longs, firsts: Mask, row_bits: int) -> None:
    for place in range(1, len(keys)):
        firsts[place] |= keys[place] >> row_bits != item(keys, place - 1) >> row_bits


def group_by_shard(shards: Ints, count: int) -> tuple[Ints, list[slice]]:
    """Order rows stably by their shard's number; return the rows, and each shard's part of them."""
    order, bounds = np.empty(len(shards), np.int32), np.zeros(count + 2, np.int64)
    _counting_sort(shards, order, bounds)
    return order, [slice(*part) for part in pairwise(bounds[:-1].tolist())]


@lean_kernel
def _counting_sort(shards: Ints, order: Ints, bounds: Longs) -> None:
    for shard in shards:
        bounds[shard + 2] += 1
    for shard in range(2, len(bounds)):
        bounds[shard] += bounds[shard - 1]
    for row in range(len(shards)):
        order[bounds[shards[row] + 1]] = row
        bounds[shards[row] + 1] += 1
