"""Where a token of raw text ends: words, numbers and abbreviations.

Atoms come masked. Each rule gives the same answer on its own output, escaped or not.
"""

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.jit import lean_kernel
from mosesprep.text.tokens.abbreviations import SHORT_FORMS
from mosesprep.vietnamese.characters import (
    ALPHANUMERIC,
    BLANK,
    CAPITAL,
    CODE_MASK,
    DIGIT,
    LETTER,
    MARK_MASK,
    MARK_SHIFT,
    SMALL,
    pack,
    read_character,
    read_letters,
)

_SHORT_FORMS = [*sorted(SHORT_FORMS), "Th", "Tr", "tr", "Prof", "Jr", "Sr", "vs"]
_ABBREVIATIONS = np.array([pack(form) for form in [*_SHORT_FORMS, *"ABCDĐEFGHIJKLMNOPQRSTUVWXYZ"]])

LF, SPACE, APOSTROPHE, COMMA, HYPHEN, DOT, LOW_LINE = b"\n ',-._"
_MARKED = MARK_MASK << MARK_SHIFT


@lean_kernel
def _packed(data: Bytes, start: int, end: int) -> int:
    packed = 0
    for at in range(start, min(end, start + 7)):
        packed = packed << 8 | data[at]
    return packed


@lean_kernel
def _is_abbreviation(data: Bytes, start: int, end: int) -> bool:
    packed = _packed(data, start, end)
    for index in range(len(_ABBREVIATIONS)):  # noqa: SIM110
        if _ABBREVIATIONS[index] == packed:
            return True
    return False


@lean_kernel
def _holds_together(data: Bytes, left: int, last: int, mark: int, at: int) -> bool:
    """Tell whether `mark` is inside a token.

    `left` is the union of the characters since the previous mark, `last` the last of them, and
    `at` the position after the mark.
    """
    following, _ = read_character(data, at)
    if not following & ALPHANUMERIC or not following & CODE_MASK:
        return False
    if last & following & DIGIT:
        return mark in (DOT, COMMA, HYPHEN)
    _, _, right = read_letters(data, at)
    titled = following & CAPITAL != 0 and right & SMALL != 0
    if mark == HYPHEN:  # Not in Hà Nội-Hải Phòng.
        return not (titled and left & SMALL != 0 and (left | right) & _MARKED != 0)
    if mark == DOT:  # Not where the space after a sentence is missing.
        left_is_syllable = left & SMALL != 0 and left & _MARKED != 0
        return not (titled or left_is_syllable or (right & SMALL != 0 and right & _MARKED != 0))
    return mark == APOSTROPHE and last & following & LETTER != 0


@lean_kernel
def _ends_line(data: Bytes, at: int) -> bool:
    while data[at] != LF:
        character, at = read_character(data, at)
        if not character & BLANK:
            return False
    return True


@lean_kernel
def _word_end(data: Bytes, start: int) -> int:
    at = part = start
    left = last = 0
    while True:
        character, after = read_character(data, at)
        if character & ALPHANUMERIC:
            left |= character
            last = character
        elif character == LOW_LINE:
            following, _ = read_character(data, after)
            if last and following & ALPHANUMERIC:
                return at  # The scanner takes it for the gap between two parts.
            last = 0
        elif last and _holds_together(data, left, last, character, after):
            part, left = after, 0
        else:
            break
        at = after
    if character != DOT or data[after] == DOT:
        return at
    if part > start and data[part - 1] == DOT and at - part == 1 and last & LETTER:
        return after  # v.v. and U.S.
    return after if _is_abbreviation(data, part, at) and not _ends_line(data, after) else at


@lean_kernel
def token_end(data: Bytes, start: int) -> int:
    """Return the end of the token at `start`, or of its part before a single underscore."""
    character, at = read_character(data, start)
    if character & ALPHANUMERIC or character == LOW_LINE:
        return _word_end(data, start)
    following, after = read_character(data, at)
    # A run of dots or hyphens is one token, and a symbol keeps its combining marks.
    while (following == character and character in (DOT, HYPHEN)) or (
        following & LETTER and not following & CODE_MASK
    ):
        at = after
        following, after = read_character(data, at)
    return at


@lean_kernel
def given_token_end(data: Bytes, start: int) -> int:
    """As `token_end`, for text that is already tokens: only a space, a tab or markup ends one."""
    at, last = start, LOW_LINE
    while data[at] not in (SPACE, LF, 9) and data[at] < 0xF8:
        character, after = read_character(data, at)
        if character == LOW_LINE and last != LOW_LINE:
            following, _ = read_character(data, after)
            if following & ALPHANUMERIC:
                break
        at, last = after, character
    return at
