"""A hash table for kernels: a record array, searched by linear probing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Ints
from mosesprep.kernels.byte_reading import Hashes, hash_words, mix
from mosesprep.kernels.jit import kernel

Slots = NDArray[np.void]

# A key of 0 marks a free slot, whose value is 0 too. Key and contents share a cache line.
_SLOT = np.dtype([("key", np.uint64), ("value", np.int32), ("score", np.float32)], align=True)


def new_slots(capacity: int) -> Slots:
    """An empty table for up to `capacity` keys. Its size is a power of two."""
    return np.zeros(1 << (capacity * 3 // 2 + 1).bit_length(), _SLOT)


@kernel
def find_slot(slots: Slots, key: np.uint64) -> int:
    """The slot that holds `key`, or the free one where it belongs."""
    last = len(slots) - 1
    at = np.int64(mix(key, np.uint64(0)) >> np.uint64(24)) & last
    while slots[at]["key"] != key and slots[at]["key"] != 0:
        at = (at + 1) & last
    return int(at)


def index_words(words: Sequence[str]) -> Slots:
    """A table from each word's hash to its position in `words`."""
    slots = new_slots(2 * len(words))
    _insert_all(slots, hash_words("\n".join([*words, ""]).encode())[0])
    return slots


@kernel
def _insert_all(slots: Slots, keys: Hashes) -> None:
    for position in range(len(keys)):
        slot = slots[find_slot(slots, keys[position])]
        slot["key"], slot["value"] = keys[position], position


@kernel
def look_up(slots: Slots, keys: Hashes, values: Ints) -> None:
    """Fill `values` with the value of each key, 0 where it is missing."""
    for position in range(len(keys)):
        values[position] = slots[find_slot(slots, keys[position])]["value"]
