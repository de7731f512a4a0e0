"""The hash table of all kernels: a record array of any size, searched by linear probing.

A record has a 64-bit `key`, which is 0 in a free slot, and whatever other fields its user needs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.byte_reading import Hashes, hash_words, mix
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

Slots = NDArray[np.void]

SLOT = np.dtype([("key", np.uint64), ("value", np.int32)], align=True)


def new_slots(capacity: int, record: np.dtype[np.void] = SLOT) -> Slots:
    """An empty table for up to `capacity` keys."""
    return np.zeros(2 * capacity + 1, record)


@lean_inline_kernel
def home_slot(slots: Slots, key: Any) -> np.uint64:
    """Where the search for `key` begins."""
    half = np.uint64(32)
    return (mix(np.uint64(key), np.uint64(0)) >> half) * np.uint64(len(slots)) >> half


@lean_inline_kernel
def find_slot(slots: Slots, key: Any) -> int:
    """The slot that holds `key`, or the free one where it belongs. One must be free."""
    size, at = np.uint64(len(slots)), home_slot(slots, key)
    # One branch, not two: whether a key is present cannot be predicted.
    while min(np.uint64(slots[at]["key"]) ^ np.uint64(key), np.uint64(slots[at]["key"])):
        at = at + np.uint64(1) if at + np.uint64(1) < size else np.uint64(0)
    return np.int64(at)  # type: ignore[return-value]


@lean_kernel
def insert(slots: Slots, keys: Hashes, values: Ints) -> None:
    """Give each key its value; of equal keys, the last counts."""
    for position in range(len(keys)):
        slot = slots[find_slot(slots, keys[position])]
        slot["key"], slot["value"] = keys[position], values[position]


@lean_kernel
def look_up(slots: Slots, keys: Hashes, values: Ints) -> None:
    """Fill `values` with the value of each key, 0 where it is missing."""
    for position in range(len(keys)):
        values[position] = slots[find_slot(slots, keys[position])]["value"]


def index_words(words: Sequence[str]) -> Slots:
    """A table from each word's hash to its position in `words`."""
    slots = new_slots(2 * len(words))
    hashes, _ = hash_words("\n".join([*words, ""]).encode())
    insert(slots, hashes, np.arange(len(hashes), dtype=np.int32))
    return slots


class Numbering:
    """Numbers distinct keys from 0, in the order of their first use. It grows as needed."""

    def __init__(self) -> None:
        self.count = 0
        self._slots = new_slots(0)

    def number(self, keys: Hashes) -> tuple[Ints, Longs]:
        """Return each key's number, and the positions of the keys that got a new one."""
        if 3 * (self.count + len(keys)) > 2 * len(self._slots):
            used = self._slots[self._slots["key"] != 0]
            self._slots = new_slots(2 * self.count + len(keys))
            insert(self._slots, used["key"].copy(), used["value"].copy())
        numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
        added = _number(self._slots, keys, self.count, numbers, firsts)
        self.count += added
        return numbers, firsts[:added]


@lean_kernel
def _number(slots: Slots, keys: Hashes, count: int, numbers: Ints, firsts: Longs) -> int:
    added = 0
    for position in range(len(keys)):
        slot = slots[find_slot(slots, keys[position])]
        if slot["key"] == 0:
            slot["key"], slot["value"] = keys[position], count + added
            firsts[added] = position
            added += 1
        numbers[position] = slot["value"]
    return added
