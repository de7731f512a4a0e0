"""Some lines as the checker sees them, and which of their tokens it may question."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Longs, Mask
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN, Inventory, Numbers
from mosesprep.lm import UNKNOWN
from mosesprep.segment.lattice import Lattice
from mosesprep.segment.lexicon import CONTINUES, WORD_MASK, Slots, extend, look_up
from mosesprep.segment.model import Model
from mosesprep.vietnamese.characters import FOREIGN_MARK, MARK_MASK, TONE_MASK
from mosesprep.vietnamese.scanner import (
    INITIAL,
    JOINED,
    LINE_END,
    LOWER,
    PUNCTUATION,
    TITLE,
    UPPER,
    Tokens,
    scan,
)

_PHRASE_REACH = 2
_IN_CODE = np.isin(np.arange(256), list(b"#$%*+=@\\^`{|}~"))
"""Bytes that make the letters beside them part of a formula or a program."""


class ScannedText(NamedTuple):
    """Arrays by token."""

    tokens: Tokens
    lattice: Lattice
    numbers: Numbers
    """Unlisted spellings are FOREIGN, until the checker puts their corrections here."""
    unlisted: Mask
    open: Mask
    """Neither a name, nor an acronym, nor part of a foreign phrase."""

    def syllables_beside(self, place: int) -> int:
        """Return how many of a token's two neighbours are syllables."""
        return sum(int(self.numbers[each]) >= FIRST_SYLLABLE for each in (place - 1, place + 1))


def _near(mask: Mask, inside_line: Mask) -> Mask:
    """Tell which tokens have another with `mask` close by, in their own line."""
    found = np.zeros_like(mask)
    for direction in (1, -1):
        seen = mask
        for _ in range(_PHRASE_REACH):
            seen = np.roll(seen, direction) & inside_line
            found |= seen
    return found


def scan_text(
    block: bytes, inventory: Inventory, lexicon: Model, own_words: Slots | None = None
) -> ScannedText:
    """Scan normalised lines that each end in LF. Nothing inside `own_words` is open."""
    tokens = scan(block)
    lattice, numbers = lexicon.lattice(tokens), inventory.number(tokens)
    unlisted = numbers == UNKNOWN
    numbers[unlisted] = FOREIGN
    shapes, marks = tokens.shapes, tokens.keys & MARK_MASK
    inside_line, upper = shapes != LINE_END, shapes == UPPER

    # The text begins and ends with a line end, so nothing of note rolls around.
    capital = (shapes > LOWER) | (shapes == INITIAL)
    opening = np.roll(~inside_line, 1) | np.roll(shapes == PUNCTUATION, 1) & (
        lattice.cases == LOWER
    )
    lone_capital = (shapes == TITLE) & opening & ~np.roll(capital, -1)
    shouted = upper & (marks & TONE_MASK != 0) & (np.roll(upper, 1) | np.roll(upper, -1))

    foreign = (numbers == FOREIGN) & (shapes >= LOWER) & (marks == 0)
    vietnamese = (numbers >= FIRST_SYLLABLE) & (marks != 0)
    in_phrase = _near(foreign, inside_line) & ~_near(vietnamese, inside_line)
    glued = tokens.gaps >= JOINED
    in_code = _IN_CODE[tokens.data[tokens.starts - 1]] | _IN_CODE[tokens.data[tokens.ends]]
    in_identifier = unlisted & (glued | np.roll(glued, -1)) | in_code
    quoted = (marks == 0) & (in_phrase | in_identifier) | (marks >= FOREIGN_MARK)

    # Some tokenisers tear decomposed text apart. The mark is reported, not the pieces.
    stray_mark = (shapes == LOWER) & (tokens.keys == marks)
    torn = np.roll(stray_mark, 1) | np.roll(stray_mark, -1)

    is_open = ((shapes == LOWER) | lone_capital | shouted) & ~quoted & ~torn
    if own_words is not None:
        _close_words(tokens.keys, own_words, is_open)
    return ScannedText(tokens, lattice, numbers, unlisted, is_open)


@lean_kernel
def _close_words(keys: Longs, slots: Slots, is_open: Mask) -> None:
    for start in range(len(keys)):
        hashed = 0
        for end in range(start, len(keys)):
            hashed = extend(hashed, keys[end])
            found = look_up(slots, hashed)
            if found & WORD_MASK:
                for token in range(start, end + 1):
                    is_open[token] = False
            if not found & CONTINUES:
                break
