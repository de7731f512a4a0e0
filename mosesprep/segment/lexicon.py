"""A set of words as a trie of syllable keys, laid out in a hash table.

A key is the hash of some syllables. Its value is the word that they spell, or 0, with a bit that
says that a longer word begins with them.
"""

import numpy as np

from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.kernels.hash_table import Slots as Slots
from mosesprep.kernels.hash_table import find_slot, new_slots
from mosesprep.kernels.jit import ZERO, int64, lean_inline_kernel, lean_kernel
from mosesprep.vietnamese.scanner import LINE_END, scan

CONTINUES = 1 << 23
WORD_MASK = CONTINUES - 1
_MIXER = 0x2545F4914F6CDD1D
_SLOT = np.dtype([("key", np.int64), ("value", np.int32)])


@lean_inline_kernel
def extend(prefix: int, key: int) -> int:
    """Return the hash of the syllables of `prefix` and one more. No syllables are 0."""
    mixed = (prefix + key + 1) * _MIXER
    return (mixed ^ mixed >> 32 & 0xFFFFFFFF) * _MIXER


@lean_inline_kernel
def look_up(slots: Slots, hashed: int) -> int:
    """Return the word's number, plus CONTINUES if it begins a longer one."""
    return int64(slots[np.uint64(find_slot(slots, hashed))]["value"])


@lean_kernel
def _insert_lines(keys: Longs, shapes: Bytes, slots: Slots) -> None:
    word, hashed = 0, ZERO
    for token in range(1, len(keys)):
        if shapes[token] == LINE_END:
            word, hashed = word + 1, ZERO
            continue
        hashed = extend(hashed, keys[token])
        slot = slots[find_slot(slots, hashed)]
        slot["key"] = hashed
        if shapes[token + 1] != LINE_END:
            slot["value"] |= CONTINUES
        elif not slot["value"] & WORD_MASK:
            slot["value"] |= word


def build_lexicon(words: bytes) -> Slots:
    """Index LF-ended lines of tokens; a word's number is its line's, and line 0 is left blank."""
    tokens = scan(words, tokenized=True)
    slots = new_slots(int(np.count_nonzero(tokens.shapes != LINE_END)), _SLOT)
    _insert_lines(tokens.keys, tokens.shapes, slots)
    return slots
