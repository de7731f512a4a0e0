"""A set of words as a trie of syllable keys, laid out in one hash table.

A slot holds 39 bits of the hash of some syllables, a bit that says that some entry had to probe
past it, a bit that says that a longer word begins with them, and the word that they spell, or 0.
"""

import numpy as np

from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.kernels.jit import ZERO, item, lean_inline_kernel, lean_kernel
from mosesprep.vietnamese.scanner import LINE_END, scan

Slots = Longs

CONTINUES = 1 << 23
WORD_MASK = CONTINUES - 1
_VALUE_MASK = (1 << 24) - 1
_PASSED = 1 << 24
_HASH_MASK = -1 << 25
_MIXER = 0x2545F4914F6CDD1D


@lean_inline_kernel
def extend(prefix: int, key: int) -> int:
    """Return the hash of the syllables of `prefix` and one more. No syllables are 0."""
    mixed = (prefix + key + 1) * _MIXER
    return (mixed ^ mixed >> 32 & 0xFFFFFFFF) * _MIXER


@lean_inline_kernel
def look_up(slots: Slots, hashed: int) -> int:
    """Return the word's number, plus CONTINUES if it begins a longer one."""
    place = hashed >> 36
    while True:
        slot = item(slots, place & len(slots) - 1)
        match = (slot ^ hashed) & _HASH_MASK == 0
        if match | (slot & _PASSED == 0):
            return slot & _VALUE_MASK * match
        place += 1


@lean_kernel
def _insert_lines(keys: Longs, shapes: Bytes, slots: Slots) -> None:
    word, hashed = 0, ZERO
    for token in range(1, len(keys)):
        if shapes[token] == LINE_END:
            word, hashed = word + 1, ZERO
            continue
        hashed = extend(hashed, keys[token])
        place = hashed >> 36 & len(slots) - 1
        while slots[place] and (slots[place] ^ hashed) & _HASH_MASK:
            slots[place] |= _PASSED
            place = place + 1 & len(slots) - 1
        slots[place] |= hashed & _HASH_MASK
        if shapes[token + 1] != LINE_END:
            slots[place] |= CONTINUES
        elif not slots[place] & WORD_MASK:
            slots[place] |= word


def build_lexicon(words: bytes) -> Slots:
    """Index LF-ended lines of tokens; a word's number is its line's, and line 0 is left blank."""
    tokens = scan(words, tokenized=True)
    syllables = int(np.count_nonzero(tokens.shapes != LINE_END))
    slots = np.zeros(1 << (syllables * 9 // 8 + 1).bit_length(), np.int64)
    _insert_lines(tokens.keys, tokens.shapes, slots)
    return slots
