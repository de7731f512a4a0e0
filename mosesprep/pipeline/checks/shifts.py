"""Finding where one side of a corpus has slipped by some lines, from the lines' shapes alone."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mosesprep.kernels.arrays import Floats

MAX_OFFSET = 20
_LENGTH_OFFSET = 10  # Characters; keeps the ratio of two short lines from counting for much.
_DEVIATION = 0.18  # Of the log ratio of a true pair's lengths.
_HIGHEST_COST = 4.0
_MARK_COST = np.float32(2)
_TRUE_PAIRS_COST = 1.3  # The mean cost of a stretch of translations is below this.
_DIGIT = re.compile("[0-9]")
# Among unrelated lines, gains are a random walk. The toll keeps that from reaching the threshold.
_TOLL, _LEAST_GAIN = 0.3, 30.0


class Shift(NamedTuple):
    """From `start` to before `end`, source line `n` fits target line `n + offset`."""

    start: int
    end: int
    offset: int


def line_shape(line: str) -> int:
    """Return what a translation keeps of a line: its length, and two bits for `?` and digits."""
    return len(line) << 2 | ("?" in line) << 1 | (_DIGIT.search(line) is not None)


def find_shift(source_shapes: ArrayLike, target_shapes: ArrayLike) -> Shift | None:
    """Return the stretch whose shapes agree far better at another offset. Lines count from 0."""
    shapes = np.array([source_shapes, target_shapes], np.int32)
    lengths = np.log((shapes >> 2).astype(np.float32) + _LENGTH_OFFSET)
    source, target = (lengths - lengths.mean(axis=1, keepdims=True)) / _DEVIATION
    marks = (shapes & 3).astype(np.uint8)

    def costs(first: int, last: int, offset: int) -> Floats:
        here, there = slice(first, last), slice(first + offset, last + offset)
        by_length = np.minimum((source[here] - target[there]) ** 2 / 2, _HIGHEST_COST)
        total: Floats = by_length + _MARK_COST * (marks[0, here] != marks[1, there])
        return total

    in_place = costs(0, len(source), 0)
    best, best_gain = None, _LEAST_GAIN
    for distance in range(1, min(MAX_OFFSET + 1, len(source))):
        for offset in (distance, -distance):
            first, last = max(0, -offset), len(source) - max(0, offset)
            shifted = costs(first, last, offset)
            gains = np.append(0, in_place[first:last] - shifted - _TOLL).cumsum()
            since_low = gains - np.minimum.accumulate(gains)
            end = int(since_low.argmax())
            start = int(gains[: end + 1].argmin())
            if since_low[end] > best_gain and shifted[start:end].mean() < _TRUE_PAIRS_COST:
                best, best_gain = Shift(first + start, first + end, offset), since_low[end]
    return best
