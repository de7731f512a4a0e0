"""A sample of a corpus that is too large to learn from whole, read in one pass."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from mosesprep.arrays import Longs
from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, split_tokens
from mosesprep.text.links import Links

Row = TypeVar("Row")

_LINK = re.compile("([0-9]{1,9})-([0-9]{1,9})")


class Sample(NamedTuple):
    """The lines `numbers`, ascending from 0, of `total` lines."""

    numbers: Sequence[int]
    total: int


def draw(rows: Iterable[Row], size: int) -> tuple[list[Row], Sample]:
    """Keep `size` of the rows, in their order. The choice is random, and the same every time."""
    random, counter = Random(0).random, count()
    lots = ((random(), next(counter), row) for row in rows)
    drawn = sorted(lot[1:] for lot in heapq.nsmallest(size, lots))
    return [row for _, row in drawn], Sample([number for number, _ in drawn], next(counter))


def read_sampled_links(
    path: PathLike, encoding: str | None, sample: Sample, offsets: tuple[Longs, Longs]
) -> Links:
    """Read the sample's lines of links, and check them by its two sides' token offsets."""
    lengths = dict(zip(sample.numbers, np.diff(offsets).T.tolist(), strict=True))

    def sampled() -> Iterator[list[tuple[int, int]]]:
        number = -1
        for number, line in enumerate(read_lines(path, encoding)):
            if number in lengths:
                yield [link(field, number) for field in split_tokens(line)]
        if number + 1 != sample.total:
            raise MosesprepError(
                f"{path} has {number + 1} lines, but the corpus has {sample.total}"
            )

    def link(field: str, number: int) -> tuple[int, int]:
        source_length, target_length = lengths[number]
        ends = _LINK.fullmatch(field)
        if ends and int(ends[1]) < source_length and int(ends[2]) < target_length:
            return int(ends[1]), int(ends[2])
        raise MosesprepError(
            f"{path}, line {number + 1}: {field[:40]!r} is no link in a pair of {source_length} "
            f"and {target_length} tokens; links count from 0, source first, on the same tokens"
        )

    return Links.from_pairs(sampled())
