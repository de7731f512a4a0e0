"""Word links in Moses's form: for each sentence pair, a line of 0-based `source-target`."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.ragged import row_numbers
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.sampling import Sample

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

    def fitted(self, lines: Sequence[Sized]) -> "Links":
        """Match the length of another file, if only blank lines at the end of either differ."""
        shared = min(len(lines), len(self.offsets) - 1)
        if self.offsets[shared] < self.offsets[-1] or any(lines[shared:]):
            return self
        return self._replace(offsets=self.offsets.take(np.arange(len(lines) + 1), mode="clip"))


def _from_positions(sentences: Iterable[Iterable[int]]) -> Links:
    positions, offsets = array("i"), [0]
    for alternating in sentences:
        positions.extend(alternating)
        offsets.append(len(positions) // 2)
    flat = np.array(positions, np.int32)
    return Links(np.array(offsets, np.int64), flat[0::2].copy(), flat[1::2].copy())


def read_links(path: PathLike, encoding: str | None = None) -> Links:
    """Read a file of links."""
    return _from_positions(
        _positions(path, *entry) for entry in enumerate(read_lines(path, encoding))
    )


def read_corpus_links(
    path: PathLike,
    encoding: str | None,
    source_offsets: Longs,
    target_offsets: Longs,
    sample: Sample | None = None,
) -> Links:
    """Read and check the links of a corpus, or of a `sample` of it, with these token offsets."""
    numbers, total = sample or (range(len(source_offsets) - 1), len(source_offsets) - 1)
    wanted = set(numbers) if sample else numbers

    def chosen() -> Iterator[Iterator[int]]:
        count = 0
        for number, line in enumerate(read_lines(path, encoding)):
            if number in wanted:
                yield _positions(path, number, line)
            if number < total or line.strip():  # Blank lines at the end can shift nothing.
                count = number + 1
        _check_count(str(path), count, total)

    links = _from_positions(chosen())
    check_links(links, source_offsets, target_offsets, str(path), numbers)
    return links


def _positions(path: PathLike, index: int, line: str) -> Iterator[int]:
    if not _LINE.fullmatch(line):
        raise MosesprepError(
            f"{path}, line {index + 1}: expected links such as '0-0 1-2', not {line[:40]!r}"
        )
    return map(int, line.replace("-", " ").split())


def write_links(path: PathLike, links: Links) -> None:
    """Write a file that `read_links` and Moses read."""
    write_lines(path, (" ".join([f"{f}-{e}" for f, e in pairs]) for pairs in links.pairs()))


def _check_count(name: str, count: int, total: int) -> None:
    if count != total:
        raise MosesprepError(f"{name} has {count} lines, but the corpus has {total}")


def check_links(
    links: Links, source_offsets: Longs, target_offsets: Longs, name: str, lines: Sequence[int] = ()
) -> None:
    """Raise unless `links`, from these `lines` of `name`, fit sentences with these offsets."""
    _check_count(name, len(links.offsets) - 1, len(source_offsets) - 1)
    pair = row_numbers(links.offsets)
    source_lengths, target_lengths = np.diff(source_offsets)[pair], np.diff(target_offsets)[pair]
    outside = np.flatnonzero((links.source >= source_lengths) | (links.target >= target_lengths))
    if len(outside):
        first = outside[0]
        line = lines[pair[first]] if lines else pair[first]
        raise MosesprepError(
            f"{name}, line {line + 1}: link {links.source[first]}-{links.target[first]} "
            f"lies outside a pair of {source_lengths[first]} and {target_lengths[first]} tokens; "
            "links count from 0, source first, on the same tokens"
        )
