"""Word links in Moses's form: for each sentence pair, a line of 0-based `source-target`."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes, Ints, Longs, offsets_of, row_numbers
from mosesprep.text.files.atomic import PathLike, atomic_write
from mosesprep.text.lines import read_lines
from mosesprep.text.streaming import Sample

BATCH_LINES = 20_000
_LINES = re.compile(r"(?:[ \t\n]++|[0-9]{1,9}+-[0-9]{1,9}+[ \t\n])*+")


class Heuristic(NamedTuple):
    """A way to combine the links of two directions.

    `final` is how many ends of a link must be free for it to be added last; 3 adds none.
    """

    grow: bool
    final: int


HEURISTICS = {
    "grow-diag-final-and": Heuristic(grow=True, final=2),
    "grow-diag-final": Heuristic(grow=True, final=1),
    "grow-diag": Heuristic(grow=True, final=3),
    "intersect": Heuristic(grow=False, final=3),
    "union": Heuristic(grow=False, final=0),
}
USUAL_HEURISTIC = "grow-diag-final-and"


class Links(NamedTuple):
    """The links of pair `i` stand at `offsets[i] : offsets[i + 1]` of `source` and `target`."""

    offsets: Longs
    source: Ints
    target: Ints

    @classmethod
    def from_pairs(cls, sentences: Iterable[Iterable[tuple[int, int]]]) -> "Links":
        """Build from each sentence's (source, target) positions."""
        positions, offsets = array("i"), [0]
        for pairs in sentences:
            positions.extend(chain.from_iterable(pairs))
            offsets.append(len(positions) // 2)
        flat = np.array(positions, np.int32)
        return cls(np.array(offsets, np.int64), flat[0::2].copy(), flat[1::2].copy())

    def pairs(self) -> Iterator[list[tuple[int, int]]]:
        """Undo `from_pairs`."""
        for start, stop in pairwise(self.offsets.tolist()):
            source, target = self.source[start:stop].tolist(), self.target[start:stop].tolist()
            yield list(zip(source, target, strict=True))

    def swapped(self) -> "Links":
        """Exchange source and target."""
        return Links(self.offsets, self.target, self.source)

    def fitted(self, lines: Sequence[Sized]) -> "Links":
        """Match the length of another file, if only blank lines at the end of either differ."""
        shared = min(len(lines), len(self.offsets) - 1)
        if self.offsets[shared] < self.offsets[-1] or any(lines[shared:]):
            return self
        return self._replace(offsets=self.offsets.take(np.arange(len(lines) + 1), mode="clip"))


def parse_links(lines: Sequence[str], name: str, numbers: Sequence[int]) -> Links:
    """Read lines of links. They stand at `numbers`, counted from 0, in the file `name`."""
    text = "\n".join([*lines, ""])
    if not _LINES.fullmatch(text):
        index = next(i for i, line in enumerate(lines) if not _LINES.fullmatch(f"{line}\n"))
        raise MosesprepError(
            f"{name}, line {numbers[index] + 1}: expected links such as '0-0 1-2', "
            f"not {lines[index][:40]!r}"
        )
    offsets = offsets_of(np.array([line.count("-") for line in lines], np.int64))
    flat = np.fromstring(text.replace("-", " "), np.int32, 2 * offsets[-1], sep=" ")
    return Links(offsets, flat[0::2].copy(), flat[1::2].copy())


def format_links(links: Links) -> bytes:
    """Return the lines of a file of links."""
    sizes = np.diff(links.offsets)
    ends = np.full(len(links.source), ord(" "), np.uint8)
    ends[links.offsets[1:][sizes > 0] - 1] = ord("\n")
    # A row for each link, in which 0 stands for no character.
    dashes = np.full_like(ends, ord("-"))
    table = np.column_stack((*_digits(links.source), dashes, *_digits(links.target), ends))
    text = np.insert(table.ravel(), links.offsets[:-1][sizes == 0] * table.shape[1], ord("\n"))
    return text.tobytes().replace(b"\0", b"")


def _digits(values: Ints) -> Iterator[Bytes]:
    for power in reversed(range(len(str(values.max(initial=0))))):
        leading = values // 10**power
        yield ((leading % 10 + ord("0")) * ((leading > 0) | (power == 0))).astype(np.uint8)


def _parse_numbered(lines: Iterator[tuple[int, str]], name: str) -> Links:
    parts = [Links.from_pairs([])]
    while batch := list(islice(lines, BATCH_LINES)):
        numbers, texts = zip(*batch, strict=True)
        parts.append(parse_links(texts, name, numbers))
    offsets, source, target = zip(*parts, strict=True)
    sizes = np.concatenate([np.diff(part) for part in offsets])
    return Links(offsets_of(sizes), np.concatenate(source), np.concatenate(target))


def read_links(path: PathLike, encoding: str | None = None) -> Links:
    """Read a file of links."""
    return _parse_numbered(enumerate(read_lines(path, encoding)), str(path))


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

    def chosen() -> Iterator[tuple[int, str]]:
        count = 0
        for number, line in enumerate(read_lines(path, encoding)):
            if number in wanted:
                yield number, line
            if number < total or line.strip():  # Blank lines at the end can shift nothing.
                count = number + 1
        _check_count(str(path), count, total)

    links = _parse_numbered(chosen(), str(path))
    check_links(links, source_offsets, target_offsets, str(path), numbers)
    return links


def write_links(path: PathLike, links: Links) -> None:
    """Write a file that `read_links` and Moses read."""
    with atomic_write(path) as stream:
        stream.write(format_links(links))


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
