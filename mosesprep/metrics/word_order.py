"""How near a word order is to that of its translation, by the word links between the two."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs, offsets_of, row_numbers, run_starts
from mosesprep.links.links import Links
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines

log = logging.getLogger(__name__)

_POSITIONS = re.compile(r"\s*+(?:(?:-1|[0-9]{1,9}+)(?:\s++|$))*+")


@dataclass(frozen=True)
class OrderScore:
    """The scores of one order of a corpus."""

    crossings: int
    """Pairs of links that cross."""
    crossings_removed: float
    """Their share that is gone since the original order; negative if there are more."""
    kendall_tau: float
    """Between the linked words' order and their translations', from -1 to 1; a sentence mean."""
    fuzzy: float
    """The fuzzy reordering score, from 0 to 1: how few jumps a reader of the translation needs."""


def read_orders(path: PathLike, encoding: str | None = None) -> list[list[int]]:
    """Read a line of source positions for each sentence, as `reorder --order` writes them."""
    orders = []
    for number, line in enumerate(read_lines(path, encoding), 1):
        order = list(map(int, line.split())) if _POSITIONS.fullmatch(line) else None
        if order is None or len({*order} - {-1}) < len(order) - order.count(-1):
            raise MosesprepError(
                f"{path}, line {number}: expected distinct positions such as '0 2 1', "
                f"not {line[:40]!r}"
            )
        orders.append(order)
    return orders


def count_crossings(links: Links) -> Longs:
    """For each sentence pair, how many pairs of its links cross."""
    return _inversions(
        row_numbers(links.offsets), links.source, links.target, len(links.offsets) - 1
    )


def score_order(links: Links, orders: Sequence[Sequence[int]] | None = None) -> OrderScore:
    """Score `orders`, which list each sentence's source positions; None is the original order.

    `links` refer to the original order. Inserted words (-1) are skipped, and the links of
    deleted words are left out both before and after.
    """
    links = links if orders is None else links.fitted(orders)
    count = len(links.offsets) - 1
    sentences, source, target = row_numbers(links.offsets), links.source, links.target
    places = source if orders is None else _places(links, orders)
    kept = places >= 0
    if not kept.all():
        log.warning("left out %d links whose words the order lacks", len(kept) - kept.sum())
    sentences, source, target, places = sentences[kept], source[kept], target[kept], places[kept]
    before = int(_inversions(sentences, source, target, count).sum())
    after = before if orders is None else int(_inversions(sentences, places, target, count).sum())

    # For the two other scores, a word stands at its first link.
    by_place = _sorting(sentences, places, target)
    sentences, places, target = sentences[by_place], places[by_place], target[by_place]
    is_first = run_starts(sentences, places)
    sentences, places, target = sentences[is_first], places[is_first], target[is_first]
    words = np.bincount(sentences, minlength=count)
    discordant = _inversions(sentences, places, target, count)
    concordant = _inversions(sentences, places, -target, count)
    ranked = concordant + discordant > 0
    tau = (concordant - discordant)[ranked] / (concordant + discordant)[ranked]

    by_target = _sorting(sentences, target, places)
    ranks = np.empty(len(target), np.int64)
    ranks[by_target] = np.arange(len(target))
    jumps = (sentences[1:] == sentences[:-1]) & (np.diff(ranks) != 1)
    jump_counts = np.bincount(sentences[1:][jumps], minlength=count)
    fuzzy = 1 - jump_counts[words > 1] / (words[words > 1] - 1)
    return OrderScore(
        after,
        (before - after) / max(before, 1),
        float(tau.mean()) if len(tau) else 1.0,
        float(fuzzy.mean()) if len(fuzzy) else 1.0,
    )


def _places(links: Links, orders: Sequence[Sequence[int]]) -> Ints:
    """For each link, the place of its source word in the new order, or -1."""
    if len(orders) != len(links.offsets) - 1:
        raise MosesprepError(
            f"there are {len(orders)} lines of order but {len(links.offsets) - 1} lines of links"
        )
    offsets = offsets_of(np.fromiter(map(len, orders), np.int64, len(orders)))
    lines = row_numbers(offsets)
    positions = np.fromiter(chain.from_iterable(orders), np.int64, offsets[-1])
    # The last key is above all, so that every search ends inside the array.
    keys = np.append((lines << 32) + positions, len(orders) << 32)
    by_key = np.argsort(keys, kind="stable")
    sentences = row_numbers(links.offsets)
    wanted = (sentences << 32) + links.source
    rows = by_key[keys[by_key].searchsorted(wanted)]
    return np.where(keys[rows] == wanted, rows - offsets[sentences], -1).astype(np.int32)


def _sorting(sentences: Longs, first: Ints, second: Ints) -> Longs:
    """Sort each sentence's rows by two columns."""
    # Faster than `lexsort`, since a stable sort merges the runs that are in order already.
    order = np.argsort(sentences << 32 | second - second.min(initial=0), kind="stable")
    return order[np.argsort((sentences << 32 | first)[order], kind="stable")]


def _inversions(sentences: Longs, first: Ints, second: Ints, count: int) -> Longs:
    """For each sentence, the pairs of rows that `first` and `second` put in opposite orders.

    Two values of `second` are told apart by their highest differing bit. So for each bit, among
    rows that agree on the higher ones, count the ones that come before zeros.
    """
    inversions = np.zeros(count, np.int64)
    if not len(sentences):
        return inversions
    order = _sorting(sentences, first, second)
    sentences, values = sentences[order], second[order] - second.min()
    for bit in reversed(range(int(values.max()).bit_length())):
        is_one = (values >> bit) & 1
        ones_before = np.cumsum(is_one) - is_one
        starts = run_starts(sentences, values >> (bit + 1))
        ones_before -= np.maximum.accumulate(np.where(starts, ones_before, 0))
        inversions += np.bincount(sentences, ones_before * (1 - is_one), count).astype(np.int64)
        order = np.argsort(2 * np.cumsum(starts) + is_one, kind="stable")
        values = values[order]
    return inversions
