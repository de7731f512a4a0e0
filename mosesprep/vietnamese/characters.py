"""Characters as the scanner sees them: a class, a bare letter and its marks, in one integer.

Bits 0 to 15 hold the lower-case letter without marks, so `Ấ` and `a` + two combining accents
add up to the same thing.
"""

import unicodedata

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.jit import item, lean_inline_kernel, lean_kernel
from mosesprep.text.escaping import ESCAPE, UNDERSCORE, unescape
from mosesprep.text.tokens.syllables import TONES

CODE_MASK = 0xFFFF
MARK_SHIFT, MARK_BITS = 16, 10
GRAVE, ACUTE, HOOK, TILDE, DOT_BELOW, CIRCUMFLEX, BREVE, HORN, STROKE, FOREIGN_MARK = (
    1 << bit for bit in range(MARK_BITS)
)
TONE_MASK = GRAVE | ACUTE | HOOK | TILDE | DOT_BELOW
MARK_MASK = (1 << MARK_BITS) - 1
LETTER, CAPITAL, SMALL, DIGIT, BLANK = (1 << bit for bit in range(26, 31))
ALPHANUMERIC = LETTER | DIGIT

# Bytes that UTF-8 never uses, with which markup and emoji are masked before scanning.
SYMBOL_START, TAG_START, PLACEHOLDER_START, MASK_REST = range(0xFC, 0x100)

_MARKS = {mark: 1 << bit for bit, mark in enumerate([*TONES[1:], *"\u0302\u0306\u031b"])}
_QUOTES = {"“": '"', "”": '"', "‘": "'", "’": "'"}
_TABLE_END = 0x3040


def _describe(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] == "M":
        marks = unicodedata.normalize("NFD", character)
        return LETTER | _MARKS.get(marks, FOREIGN_MARK) << MARK_SHIFT
    if category[0] != "L":
        kind = DIGIT if category == "Nd" else BLANK if character.isspace() else 0
        return kind | ord(_QUOTES.get(character, character))
    kind = LETTER | (CAPITAL if category == "Lu" else SMALL if category == "Ll" else 0)
    if character in "đĐÐ":
        return kind | STROKE << MARK_SHIFT | ord("d")
    bare, *accents = list(unicodedata.normalize("NFD", character.lower()))
    for accent in accents:
        kind |= _MARKS.get(accent, FOREIGN_MARK) << MARK_SHIFT
    return kind | (0 if bare.isascii() else FOREIGN_MARK << MARK_SHIFT) | ord(bare) & CODE_MASK


def pack(text: str) -> int:
    """Return up to seven bytes as the number that a kernel gets by shifting them in."""
    return int.from_bytes(text.encode())


_TABLE = np.array([_describe(chr(point)) for point in range(_TABLE_END)], np.int64)
_ESCAPES = np.array(
    [
        (pack(code), ord("_" if code == UNDERSCORE else unescape(code)))
        for code in ESCAPE.pattern.split("|")
    ]
)
_LONGEST_ESCAPE = 6
# The bits of a character's first byte that belong to its code point.
_PAYLOAD = np.repeat(np.array([0x7F, 0x1F, 0x0F, 0x07], np.uint8), [0x80, 0x60, 0x10, 0x10])


@lean_kernel
def _read_escape(data: Bytes, at: int) -> tuple[int, int]:
    packed = 0
    for end in range(at, at + _LONGEST_ESCAPE):
        packed = packed << 8 | data[end]
        if data[end] == 59:  # ;
            for row in range(len(_ESCAPES)):
                if _ESCAPES[row, 0] == packed:
                    return _ESCAPES[row, 1], end + 1
    return 38, at + 1


@lean_kernel
def _describe_distant(point: int) -> int:
    """Past the table: variation selectors, then symbols and emoji, then East Asian letters."""
    if 0xFE00 <= point < 0xFE10 or 0x1F3FB <= point <= 0x1F3FF:
        return LETTER | FOREIGN_MARK << MARK_SHIFT
    code = point & 0x7FFF | 0x8000
    if 0xE000 <= point < 0xF900 or 0xFE10 <= point < 0x10000 or 0x1F000 <= point < 0x20000:
        return code
    return LETTER | FOREIGN_MARK << MARK_SHIFT | code


@lean_inline_kernel
def _decode(data: Bytes, at: int) -> tuple[int, int]:
    """Decode up to three bytes without a branch: their lengths are too mixed to predict."""
    index = np.uint64(at)
    lead = np.int64(data[index])
    second, third = data[index + np.uint64(1)] & 63, data[index + np.uint64(2)] & 63
    long, longer = np.int64(lead >= 0x80), np.int64(lead >= 0xE0)
    point = ((lead & _PAYLOAD[lead]) << 12 | second << 6 | third) >> 12 - 6 * (long + longer)
    return point, at + 1 + long + longer  # type: ignore[return-value]


@lean_kernel
def _read_any(data: Bytes, at: int) -> tuple[int, int]:
    if data[at] >= SYMBOL_START:
        return 0, at + 1
    point, after = _read_escape(data, at) if data[at] == 38 else _decode(data, at)
    if data[at] >= 0xF0:
        point, after = point << 6 | data[after] & 63, after + 1
    return (_TABLE[point] if point < _TABLE_END else _describe_distant(point)), after


@lean_inline_kernel
def read_character(data: Bytes, at: int) -> tuple[int, int]:
    """Return the character at `at` and the position after it. An escape reads as what it means.

    `data` is UTF-8 with six spare bytes at its end. A mask reads as 0.
    """
    byte = item(data, at)
    if byte < 0x80 and byte != 38:  # &
        return item(_TABLE, byte), at + 1
    return _read_any(data, at)


@lean_inline_kernel
def add_to_spelling(spelling: int, character: int) -> int:
    """Shift a bare letter into a 53-bit spelling: exact up to seven ASCII letters, then a hash."""
    code = character & CODE_MASK
    shifted = (spelling << 7 | spelling >> 46) & (1 << 53) - 1 ^ code
    return shifted if code else spelling


@lean_inline_kernel
def read_letters(data: Bytes, at: int) -> tuple[int, int, int]:
    """Return the end of the alphabetic letters at `at`, their spelling, and their bits united."""
    spelling, seen = 0, 0
    while 64 < item(data, at) < 0xE3:  # Most words end at a space, which needs no decoding.
        lead = item(data, at)
        point, after = (lead, at + 1) if lead < 0x80 else _decode(data, at)
        character = item(_TABLE, point)
        if not character & LETTER:
            break
        spelling = add_to_spelling(spelling, character)
        seen |= character
        at = after
    return at, spelling, seen
