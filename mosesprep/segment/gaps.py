"""Which gaps between tokens are settled before any method has its say.

The segmenter makes only such joins as it would accept in its input. That, and scores which
ignore the given joins, is why segmenting twice changes nothing.
"""

import numpy as np

from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.kernels.jit import item, lean_inline_kernel, lean_kernel, put
from mosesprep.segment.lattice import Lattice, is_vietnamese
from mosesprep.segment.lexicon import CONTINUES, WORD_MASK, Slots, extend, look_up
from mosesprep.vietnamese.characters import MARK_BITS
from mosesprep.vietnamese.scanner import (
    INITIAL,
    JOINED,
    LITERAL,
    SPACED,
    TITLE,
    TOUCHING,
    Tokens,
)

OPEN = 4
"""A space that a method may turn into JOINED; every other kind of gap is final."""


@lean_inline_kernel
def is_joined(gap: int) -> bool:
    """Tell whether a gap is inside a written token."""
    return gap | 1 == LITERAL


@lean_inline_kernel
def may_join(gap: int) -> bool:
    """Tell whether a word may reach across a gap."""
    return (gap == OPEN) | (gap == JOINED)


@lean_inline_kernel
def joined_end(gaps: Bytes, start: int) -> int:
    """Return the first token after `start` that is not joined to it already."""
    end = start + 1
    while end < len(gaps) and is_joined(item(gaps, end)):
        end += 1
    return end


@lean_inline_kernel
def _can_be_joined(keys: Longs, shapes: Bytes, traits: Longs, token: int) -> bool:
    """Two syllables can, and so can two parts of a name, though not `X_Y` or `Q._Tân`."""
    left, right = item(shapes, token - 1), item(shapes, token)
    vietnamese = is_vietnamese(right, item(keys, token), item(traits, token))
    if vietnamese & is_vietnamese(left, item(keys, token - 1), item(traits, token - 1)):
        return True
    if left == INITIAL:
        return bool(right == INITIAL or (right == TITLE and not vietnamese))
    letters = (item(keys, token - 1) | item(keys, token)) >> MARK_BITS < 128
    return bool(left == TITLE and right in (TITLE, INITIAL) and not letters)


@lean_kernel
def _settle(keys: Longs, shapes: Bytes, traits: Longs, given: Bytes, gaps: Bytes) -> None:
    put(gaps, 0, TOUCHING)
    token = 1
    while token < len(given):
        if not is_joined(item(given, token)):
            joinable = _can_be_joined(keys, shapes, traits, token)
            put(
                gaps,
                token,
                OPEN if joinable & (item(given, token) == SPACED) else item(given, token),
            )
            token += 1
            continue
        end, literal = joined_end(given, token), False
        for part in range(token, end):
            literal |= item(given, part) == LITERAL or not _can_be_joined(
                keys, shapes, traits, part
            )
        for part in range(token, end):
            put(gaps, part, LITERAL if literal else JOINED)
        if literal:
            put(gaps, token - 1, item(given, token - 1))
            put(gaps, end, item(given, end))
        token = end + literal


def settle_gaps(tokens: Tokens, lattice: Lattice) -> Bytes:
    """Mark the spaces that may become joins as OPEN, and each underscore as JOINED or LITERAL."""
    gaps = np.empty(len(tokens.gaps), np.uint8)
    _settle(tokens.keys, tokens.shapes, lattice.traits, tokens.gaps, gaps)
    return gaps


@lean_kernel
def impose_words(keys: Longs, given: Bytes, slots: Slots, gaps: Bytes) -> None:
    """Make a word of each match in `slots`, leftmost and longest first, that splits no token."""
    start = 1
    while start < len(keys) - 1:
        end = start + 1
        token, hashed = start, 0
        while not is_joined(given[start]):
            hashed = extend(hashed, keys[token])
            found = look_up(slots, hashed)
            token += 1
            if found & WORD_MASK and not is_joined(given[token]):
                end = token
            if not found & CONTINUES or given[token] not in (SPACED, JOINED):
                break
        if end > start + 1:
            for token in range(start + 1, end):
                gaps[token] = JOINED
            gaps[start], gaps[end] = given[start], given[end]
        start = end
