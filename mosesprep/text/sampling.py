"""A sample of a corpus that is too large to hold, read in one pass."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import count
from random import Random
from typing import NamedTuple, TypeVar

Row = TypeVar("Row")


class Sample(NamedTuple):
    """The lines `numbers`, ascending from 0, of `total` lines."""

    numbers: Sequence[int]
    total: int


def draw(rows: Iterable[Row], size: int, seed: int = 0) -> tuple[list[Row], Sample]:
    """Keep `size` of the rows, in their order. The choice is random, and fixed by the seed."""
    random, counter = Random(seed).random, count()
    lots = ((random(), next(counter), row) for row in rows)
    drawn = sorted(lot[1:] for lot in heapq.nsmallest(size, lots))
    return [row for _, row in drawn], Sample([number for number, _ in drawn], next(counter))
