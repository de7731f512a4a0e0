"""Dealing boxes out to shards of about equal size, each a range of the sorted source phrases."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Ints, Longs, offsets_of
from mosesprep.kernels.jit import kernel, lean_kernel
from mosesprep.kernels.sorting import Spans, group_by_shard, sort_rows
from mosesprep.smt.config import MAX_PHRASE_LENGTH

_SAMPLES_PER_SHARD = 64


class Occurrences(NamedTuple):
    """Boxes with all that their scores depend on. See `describe_boxes`."""

    f: Spans
    e: Spans
    links: Longs
    orientations: Bytes
    e_counts: Ints


def sample_phrases(phrases: Spans, separator: int, shard_size: int) -> Ints:
    """Return every so many phrases, as rows that are filled up with the separator."""
    step = _sampling_step(shard_size)
    words, starts, lengths = phrases.take(np.arange(0, len(phrases.starts), step))
    columns = np.arange(MAX_PHRASE_LENGTH)
    rows = words.take(starts[:, None] + columns, mode="clip")
    return np.where(columns < lengths[:, None], rows, separator).astype(np.int32)


def choose_bounds(samples: Sequence[Ints], shard_size: int) -> Ints:
    """Return the first phrase of each shard but the first."""
    rows, step = np.concatenate(samples), shard_size // _sampling_step(shard_size)
    return np.unique(rows[sort_rows(rows).order[step::step]], axis=0)


def _sampling_step(shard_size: int) -> int:
    return max(1, shard_size // _SAMPLES_PER_SHARD)


def split(boxes: Occurrences, bounds: Ints, separator: int) -> Iterator[Occurrences]:
    """Yield each shard's boxes, with only the words that they cover."""
    # For each word, the bounds that begin with a lower one. That settles most phrases.
    earlier = np.searchsorted(bounds[:, 0], np.arange(int(boxes.f.words.max(initial=0)) + 2))
    shards = np.empty(len(boxes.links), np.int32)
    _find_shards(boxes.f, bounds, earlier, separator, shards)
    order, parts = group_by_shard(shards, len(bounds) + 1)
    f, e = boxes.f.take(order), boxes.e.take(order)
    columns: list[NDArray[Any]] = [column.take(order) for column in boxes[2:]]
    for part in parts:
        yield Occurrences(_cut(f, part), _cut(e, part), *(column[part] for column in columns))


def _cut(spans: Spans, part: slice) -> Spans:
    lengths = spans.lengths[part]
    return Spans(*_copy_covered(spans.words, spans.starts[part], lengths), lengths)


def join(pieces: Sequence[Occurrences]) -> Occurrences:
    f, e, *columns = zip(*pieces, strict=True)
    return Occurrences(_join_spans(f), _join_spans(e), *map(np.concatenate, columns))


def _join_spans(pieces: Sequence[Spans]) -> Spans:
    words, starts, lengths = map(np.concatenate, zip(*pieces, strict=True))
    shifts = offsets_of(np.array([len(piece.words) for piece in pieces]))[:-1].astype(np.int32)
    return Spans(words, starts + shifts.repeat([len(piece.starts) for piece in pieces]), lengths)


@lean_kernel
def _find_shards(phrases: Spans, bounds: Ints, earlier: Longs, separator: int, out: Ints) -> None:
    """For each phrase, the number of bounds that do not come after it."""
    words, starts, lengths = phrases
    for row in range(len(out)):
        low, high = earlier[words[starts[row]]], earlier[words[starts[row]] + 1]
        while low < high:
            middle, difference = (low + high) // 2, 0
            for column in range(1, MAX_PHRASE_LENGTH):
                word = words[starts[row] + column] if column < lengths[row] else separator
                difference = word - bounds[middle, column]
                if difference:
                    break
            low, high = (low, middle) if difference < 0 else (middle + 1, high)
        out[row] = low


@kernel
def _copy_covered(words: Ints, starts: Ints, lengths: Bytes) -> tuple[Ints, Ints]:
    """Copy the spans' words, and return them with new starts. Neighbours share their words."""
    copied, new_starts = np.empty(MAX_PHRASE_LENGTH * len(starts), np.int32), np.empty_like(starts)
    size = first = stop = 0  # The copy ends with `words[first:stop]`.
    for row in range(len(starts)):
        if not first <= starts[row] <= stop:
            first = stop = starts[row]
        while stop < starts[row] + lengths[row]:
            copied[size] = words[stop]
            size, stop = size + 1, stop + 1
        new_starts[row] = size - (stop - starts[row])
    return copied[:size], new_starts
