"""Carrying word links over to a reordered, segmented or desegmented copy of their corpus."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise

from mosesprep.errors import MosesprepError
from mosesprep.links.links import Links
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import read_lines, split_tokens

Places = dict[int, Iterable[int]]
"""For each position in a sentence, its positions in the changed sentence."""


def _moved(order: list[str]) -> Places:
    return {int(old): [new] for new, old in enumerate(order)}


def _split(words: list[str]) -> Places:
    starts = accumulate((word.count("_") + 1 for word in words), initial=0)
    return {word: range(start, end) for word, (start, end) in enumerate(pairwise(starts))}


def _joined(words: list[str]) -> Places:
    return {place: [word] for word, places in _split(words).items() for place in places}


CHANGES: dict[str, Callable[[list[str]], Places]] = {
    "order": _moved,
    "join": _joined,
    "split": _split,
}
"""`order` reads what `reorder --order` wrote; `join` and `split` read the segmented text."""


def map_links(links: Links, change: str, path: PathLike, *, target: bool = False) -> Links:
    """Move the source ends of `links`, or the target ends, by the change that `path` records.

    The links of a deleted word are dropped.
    """
    lines = [line.strip(" \t") for line in read_lines(path)]
    links = links.fitted(lines)
    if len(lines) != len(links.offsets) - 1:
        raise MosesprepError(
            f"{path} has {len(lines)} lines, but the links have {len(links.offsets) - 1}"
        )

    def mapped() -> Iterator[list[tuple[int, int]]]:
        for number, (line, pairs) in enumerate(zip(lines, links.pairs(), strict=True), 1):
            try:
                places = CHANGES[change](split_tokens(line))
            except ValueError:
                raise MosesprepError(f"{path}, line {number}: expected positions") from None
            if target:
                yield sorted({(f, new) for f, e in pairs for new in places.get(e, ())})
            else:
                yield sorted({(new, e) for f, e in pairs for new in places.get(f, ())})

    return Links.from_pairs(mapped())


def lay_over(trusted: Links, others: Links) -> Links:
    """Add to `trusted` each of `others` that has an end which `trusted` leaves unlinked."""
    if len(trusted.offsets) != len(others.offsets):
        raise MosesprepError("the two files of links have unequal numbers of lines")

    def merged(sure: list[tuple[int, int]], rest: list[tuple[int, int]]) -> list[tuple[int, int]]:
        sources, targets = {f for f, _ in sure}, {e for _, e in sure}
        return sorted([*sure, *((f, e) for f, e in rest if f not in sources or e not in targets)])

    return Links.from_pairs(map(merged, trusted.pairs(), others.pairs()))
