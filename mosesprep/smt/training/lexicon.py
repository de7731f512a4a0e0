"""Word translation probabilities, counted from the links.

A word without a link counts as linked to NULL. Words count from 1 here, and 0 is NULL.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs, run_starts
from mosesprep.kernels.hash_table import Slots, find_slot, new_slots
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.smt.training.extraction import Block
from mosesprep.text.lines import lines_block

NULL = -1
"""For `word_pair`, beside the numbers of real words."""

UNITS = 10**7
"""Moses scores phrases with the values of its files, which have seven decimals."""

_ENTRY = np.dtype([("key", np.uint64), ("f_given_e", np.int32), ("e_given_f", np.int32)])
_LINES_AT_ONCE = 1 << 15


class LinkCounts(NamedTuple):
    """Distinct `word_pair` keys in order, and how often each is linked."""

    keys: Longs
    counts: Longs


@lean_inline_kernel
def word_pair(f: int, e: int) -> int:
    return (f + 1) << 32 | (e + 1)


def count_links(block: Block) -> LinkCounts:
    f, e = block.f.ids.astype(np.int64) + 1 << 32, block.e.ids.astype(np.int64) + 1
    f_counts, e_counts = np.diff(block.f_links), np.diff(block.e_links)
    linked = np.repeat(f, f_counts) | e.take(block.partners)
    keys = np.sort(np.concatenate([linked, f[f_counts == 0], e[e_counts == 0]]))
    firsts = np.flatnonzero(run_starts(keys))
    return LinkCounts(keys[firsts], np.diff(firsts, append=len(keys)))


class Lexicon:
    """Adds up the link counts of blocks, and then gives w(e|f) and w(f|e)."""

    def __init__(self) -> None:
        self._parts: list[LinkCounts] = []

    def add(self, counts: LinkCounts) -> None:
        self._parts.append(counts)
        # Merging only when the rest has outgrown the first keeps the time linear.
        if sum(len(part.keys) for part in self._parts) > 2 * len(self._parts[0].keys):
            self._merged()

    def slots(self) -> Slots:
        """A hash table from each `word_pair` to its two probabilities, in `UNITS`."""
        keys, f_given_e, e_given_f = self._probabilities()
        slots = new_slots(len(keys), _ENTRY)
        _fill(slots, keys, f_given_e, e_given_f)
        return slots

    def lines(self, f_words: list[str], e_words: list[str]) -> list[Iterator[bytes]]:
        """The text of `lex.f2e` and of `lex.e2f`: word, given word, probability."""
        keys, f_given_e, e_given_f = self._probabilities()
        names = ["NULL", *f_words, "NULL", *e_words]
        f, e = keys >> 32, (keys & 0xFFFFFFFF) + len(f_words) + 1

        def table(words: Longs, givens: Longs, units: Ints) -> Iterator[bytes]:
            order = np.argsort(givens, kind="stable")
            for rows in np.array_split(order, len(order) // _LINES_AT_ONCE + 1):
                columns = words[rows], givens[rows], units[rows] / UNITS
                entries = zip(*(column.tolist() for column in columns), strict=True)
                yield lines_block(f"{names[w]} {names[given]} {p:.7f}" for w, given, p in entries)

        return [table(e, f, e_given_f), table(f, e, f_given_e)]

    def _merged(self) -> LinkCounts:
        if len(self._parts) > 1:
            keys, counts = map(np.concatenate, zip(*self._parts, strict=True))
            order = np.argsort(keys, kind="stable")  # This merges the sorted parts.
            keys = keys[order]
            firsts = np.flatnonzero(run_starts(keys))
            self._parts = [LinkCounts(keys[firsts], np.add.reduceat(counts[order], firsts))]
        return self._parts[0]

    def _probabilities(self) -> tuple[Longs, Ints, Ints]:
        keys, counts = self._merged()
        f_given_e, e_given_f = (
            np.rint(counts / np.bincount(givens, counts)[givens] * UNITS).astype(np.int32)
            for givens in (keys & 0xFFFFFFFF, keys >> 32)
        )
        return keys, f_given_e, e_given_f


@lean_kernel
def _fill(slots: Slots, keys: Longs, f_given_e: Ints, e_given_f: Ints) -> None:
    for row in range(len(keys)):
        slot = slots[find_slot(slots, np.uint64(keys[row]))]
        slot["key"] = keys[row]
        slot["f_given_e"], slot["e_given_f"] = f_given_e[row], e_given_f[row]
