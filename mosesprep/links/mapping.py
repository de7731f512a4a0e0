"""Carrying word links over to a reordered, segmented or desegmented copy of their corpus."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import (
    Ints,
    Longs,
    Mask,
    Vocabulary,
    offsets_of,
    ranges,
    row_numbers,
    sorted_distinct,
)
from mosesprep.links.links import BATCH_LINES, Links, format_links, parse_links
from mosesprep.segment import desegment
from mosesprep.text.files.atomic import PathLike, atomic_write
from mosesprep.text.lines import split_tokens
from mosesprep.text.pairs import read_parallel

_ORDER = re.compile(r"(?:[ \t]*+-?[0-9]{1,9}+(?![^ \t]))*+[ \t]*+")


class Change(NamedTuple):
    """One of `CHANGES`, and the file that records it."""

    kind: str
    path: PathLike


def _positions(offsets: Longs) -> Ints:
    """The place of each value in its row."""
    return (np.arange(offsets[-1]) - offsets[row_numbers(offsets)]).astype(np.int32)


def _moved(orders: Sequence[str]) -> Links:
    numbers = Vocabulary()
    ids, offsets = numbers.encode(map(split_tokens, orders))
    old = np.array(list(map(int, numbers)), np.int32)[ids]
    return Links(offsets, old, _positions(offsets))


def _split(segmented: Sequence[str]) -> Links:
    words = Vocabulary()
    ids, offsets = words.encode(map(split_tokens, segmented))
    sizes = np.array([desegment(word).count(" ") + 1 for word in words], np.int64)[ids]
    syllable_offsets = offsets_of(sizes)[offsets]
    old = np.repeat(_positions(offsets), sizes)
    return Links(syllable_offsets, old, _positions(syllable_offsets))


CHANGES: dict[str, Callable[[Sequence[str]], Links]] = {
    "order": _moved,
    "join": lambda segmented: _split(segmented).swapped(),
    "split": _split,
}
"""Each links old positions to new ones. `order` reads what `reorder --order` wrote; `join` and
`split` read the segmented text."""


def map_link_file(
    links: PathLike,
    output: PathLike,
    source: Change | None = None,
    target: Change | None = None,
    over: PathLike | None = None,
    inserted: PathLike | None = None,
) -> None:
    """Write `links` as moved by the changes of each side and laid `over` others, as a stream.

    The words that the source's order marks as inserted take their links from `inserted`.
    """
    if inserted and not (source and source.kind == "order"):
        raise MosesprepError("only the source's order tells which words were inserted")
    changes = [change.path for change in (source, target) if change]
    paths = [links, *changes, *filter(None, [inserted, over])]
    rows, done = read_parallel(*paths), 0
    with atomic_write(output, inputs=paths) as stream:
        while batch := list(islice(rows, BATCH_LINES)):
            files, numbers = zip(*batch, strict=True), range(done, done + len(batch))
            mapped = parse_links(next(files), str(links), numbers)
            if source:
                mapped = _follow(mapped, source, record := next(files), done)
            if target:
                mapped = _follow(mapped.swapped(), target, next(files), done).swapped()
            if inserted:
                others = parse_links(next(files), str(inserted), numbers)
                new_words = _moved(record).swapped()
                is_new = np.isin(_sources(others), _sources(new_words)[new_words.target < 0])
                mapped = _with_some(mapped, others, is_new)
            if over:
                mapped = lay_over(mapped, parse_links(next(files), str(over), numbers))
            stream.write(format_links(_sorted(mapped) if len(paths) > 1 else mapped))
            done += len(batch)


def lay_over(trusted: Links, others: Links) -> Links:
    """Add to `trusted` each of `others` that has an end which `trusted` leaves unlinked."""
    if len(trusted.offsets) != len(others.offsets):
        raise MosesprepError("the two files of links have unequal numbers of lines")
    kept = _unlinked(others, trusted) | _unlinked(others.swapped(), trusted.swapped())
    return _with_some(trusted, others, kept)


def _with_some(links: Links, others: Links, kept: Mask) -> Links:
    sources = np.append(_sources(links), _sources(others)[kept])
    return _from_keys(sources, np.append(links.target, others.target[kept]), len(others.offsets))


def _follow(links: Links, change: Change, lines: Sequence[str], lines_before: int) -> Links:
    """Move the source ends. The result is in no order, and may repeat a link."""
    if change.kind == "order":
        for number, line in enumerate(lines, lines_before + 1):
            if not _ORDER.fullmatch(line):
                raise MosesprepError(f"{change.path}, line {number}: expected positions")
    places = CHANGES[change.kind](lines)
    order = np.argsort(_sources(places), kind="stable")
    known, wanted = _sources(places)[order], _sources(links)
    found, offsets = ranges(known.searchsorted(wanted), known.searchsorted(wanted, "right"))
    target = np.repeat(links.target, np.diff(offsets))
    return Links(offsets[links.offsets], places.target[order[found]], target)


def _unlinked(links: Links, trusted: Links) -> Mask:
    """Tell which links start at a position that no trusted link starts at."""
    known, wanted = np.append(np.sort(_sources(trusted)), -1), _sources(links)
    free: Mask = known[known[:-1].searchsorted(wanted)] != wanted
    return free


def _sources(links: Links) -> Longs:
    """A key for the pair and the source position of each link."""
    return (row_numbers(links.offsets) << 32) + links.source


def _sorted(links: Links) -> Links:
    return _from_keys(_sources(links), links.target, len(links.offsets))


def _from_keys(sources: Longs, target: Ints, offset_count: int) -> Links:
    """Sort links, and drop the repeated ones."""
    distinct = sorted_distinct(sources)
    keys = sorted_distinct(distinct.searchsorted(sources) << 32 | target)
    sources = distinct[keys >> 32]
    offsets = np.searchsorted(sources >> 32, np.arange(offset_count))
    return Links(offsets, sources.astype(np.int32), keys.astype(np.int32))
