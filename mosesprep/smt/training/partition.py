"""Dealing boxes out to shards of about equal size, each a range of the sorted source phrases.

A range is bounded by *openings*: a phrase's first two words as one number. The second word of a
one-word phrase is the separator.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Ints, Longs, offsets_of
from mosesprep.kernels.jit import kernel
from mosesprep.kernels.sorting import Spans, group_by_shard
from mosesprep.smt.config import MAX_PHRASE_LENGTH

_SAMPLES_PER_SHARD = 64


class Occurrences(NamedTuple):
    """Boxes with all that their scores depend on. See `describe_boxes`."""

    f: Spans
    e: Spans
    links: Longs
    orientations: Bytes
    e_counts: Ints


def sample_openings(phrases: Spans, separator: int, shard_size: int) -> Longs:
    """Return the openings of every so many phrases."""
    step = _sampling_step(shard_size)
    words, starts, lengths = phrases.take(np.arange(0, len(phrases.starts), step))
    seconds = np.where(lengths > 1, words.take(starts + 1, mode="clip"), separator)
    return _openings(words[starts], seconds)


def choose_bounds(samples: Sequence[Longs], shard_size: int) -> Longs:
    """Return the first opening of each shard but the first."""
    step = shard_size // _sampling_step(shard_size)
    return np.unique(np.sort(np.concatenate(samples))[step::step])


def _openings(firsts: Ints, seconds: Ints | int) -> Longs:
    return firsts.astype(np.int64) << 32 | seconds


def _sampling_step(shard_size: int) -> int:
    return max(1, shard_size // _SAMPLES_PER_SHARD)


def split(boxes: Occurrences, bounds: Longs, separator: int) -> Iterator[Occurrences]:
    """Yield each shard's boxes, with only the words that they cover."""
    words, starts, lengths = boxes.f
    alone, followed = (
        np.searchsorted(bounds, _openings(words, seconds), "right").astype(np.int32)
        for seconds in (separator, np.roll(words, -1))
    )
    shards = np.where(lengths > 1, followed.take(starts), alone.take(starts))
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
