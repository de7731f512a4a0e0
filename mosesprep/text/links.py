"""Word links in Moses's form: for each sentence pair, a line of 0-based `source-target`."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from mosesprep.arrays import Ints, Longs
from mosesprep.errors import MosesprepError
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.ragged import row_numbers

_LINE = re.compile(r"[ \t]*+(?:[0-9]{1,9}-[0-9]{1,9}(?:[ \t]++|$))*+")


class Links(NamedTuple):
    """The links of pair `i` stand at `offsets[i] : offsets[i + 1]` of `source` and `target`."""

    offsets: Longs
    source: Ints
    target: Ints

    @classmethod
    def from_pairs(cls, sentences: Iterable[Iterable[tuple[int, int]]]) -> "Links":
        """Build from each sentence's (source, target) positions."""
        return _from_positions(map(chain.from_iterable, sentences))

    def pairs(self) -> Iterator[list[tuple[int, int]]]:
        """Undo `from_pairs`."""
        for start, stop in pairwise(self.offsets.tolist()):
            source, target = self.source[start:stop].tolist(), self.target[start:stop].tolist()
            yield list(zip(source, target, strict=True))


def _from_positions(sentences: Iterable[Iterable[int]]) -> Links:
    positions, offsets = array("i"), [0]
    for alternating in sentences:
        positions.extend(alternating)
        offsets.append(len(positions) // 2)
    flat = np.array(positions, np.int32)
    return Links(np.array(offsets, np.int64), flat[0::2].copy(), flat[1::2].copy())


def read_links(path: PathLike, encoding: str | None = None) -> Links:
    """Read a file of links. `check_links` then compares it with its corpus."""

    def positions(number: int, line: str) -> Iterator[int]:
        if not _LINE.fullmatch(line):
            raise MosesprepError(
                f"{path}, line {number}: expected links such as '0-0 1-2', not {line[:40]!r}"
            )
        return map(int, line.replace("-", " ").split())

    return _from_positions(positions(*entry) for entry in enumerate(read_lines(path, encoding), 1))


def write_links(path: PathLike, links: Links) -> None:
    """Write a file that `read_links` and Moses read."""
    write_lines(path, (" ".join([f"{f}-{e}" for f, e in pairs]) for pairs in links.pairs()))


def check_links(links: Links, source_offsets: Longs, target_offsets: Longs, name: str) -> None:
    """Raise unless `links`, from the file `name`, fit sentences with these token offsets."""
    if len(links.offsets) != len(source_offsets):
        raise MosesprepError(
            f"{name} has {len(links.offsets) - 1} lines, "
            f"but the corpus has {len(source_offsets) - 1}"
        )
    pair = row_numbers(links.offsets)
    source_lengths, target_lengths = np.diff(source_offsets)[pair], np.diff(target_offsets)[pair]
    outside = np.flatnonzero((links.source >= source_lengths) | (links.target >= target_lengths))
    if len(outside):
        first = outside[0]
        raise MosesprepError(
            f"{name}, line {pair[first] + 1}: link {links.source[first]}-{links.target[first]} "
            f"lies outside a pair of {source_lengths[first]} and {target_lengths[first]} tokens; "
            "links count from 0, source first, on the same tokens"
        )
