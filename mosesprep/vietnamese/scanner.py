"""UTF-8 lines to token arrays and back. The tokeniser and the segmenter both stand on this."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.jit import item, lean_inline_kernel, lean_kernel, put
from mosesprep.text.escaping import UNDERSCORE
from mosesprep.vietnamese.atom_mask import mask_atoms
from mosesprep.vietnamese.characters import (
    ALPHANUMERIC,
    BLANK,
    CAPITAL,
    DIGIT,
    LETTER,
    MARK_BITS,
    MARK_MASK,
    MARK_SHIFT,
    MASK_REST,
    SMALL,
    SYMBOL_START,
    TAG_START,
    add_to_spelling,
    read_character,
    read_letters,
)
from mosesprep.vietnamese.token_rules import (
    APOSTROPHE,
    COMMA,
    DOT,
    HYPHEN,
    LF,
    LOW_LINE,
    SPACE,
    given_token_end,
    token_end,
)

# Shapes. NUMBER covers dates and times; CODE is any other mixture, addresses among them; INITIAL
# is a capital with a dot. LOWER and all after it are made of letters.
LINE_END, MARKUP, PUNCTUATION, NUMBER, CODE, INITIAL, LOWER, TITLE, UPPER = range(9)

# What stands before a token.
SPACED, TOUCHING, JOINED, LITERAL = range(4)

_ESCAPED_UNDERSCORE = np.frombuffer(UNDERSCORE.encode(), np.uint8)
_I, _Y = b"iy"
_QU = ord("q") << 7 | ord("u")
_PADDING = b"\n" * 8


class Tokens(NamedTuple):
    """The tokens of some lines. Line ends are tokens too, and one more stands first.

    A single underscore inside a token parts it in two, with a gap of JOINED (`_`) or LITERAL
    (`&#95;`). Keys are equal for spellings that differ only in case, Unicode form, the place of
    the tone mark, a final i or y, or escaping; their low bits are the marks.
    """

    data: Bytes
    starts: Ints
    ends: Ints
    keys: Longs
    shapes: Bytes
    gaps: Bytes

    def text(self, first: int, last: int | None = None) -> str:
        """Return the source text from token `first` to token `last`, inclusive."""
        end = self.ends[first if last is None else last]
        return self.data[self.starts[first] : end].tobytes().decode()


@lean_kernel
def _key(spelling: int, seen: int) -> int:
    """Spell `kỹ` as `kĩ` and `quý` as `quí`; in `tay` and `thúy` the y is another sound."""
    if spelling & 127 == _Y:
        onset = spelling >> 7
        if onset == _QU or (onset < 1 << 14 and onset & 127 not in (97, 101, 111, 117)):
            spelling ^= _Y ^ _I
    return spelling << MARK_BITS | seen >> MARK_SHIFT & MARK_MASK


@lean_kernel
def _letter_shape(first: int, spelling: int, seen: int) -> int:
    if not first & CAPITAL:
        return LOWER
    return TITLE if seen & SMALL or spelling < 128 else UPPER


@lean_kernel
def _describe(data: Bytes, start: int, end: int) -> tuple[int, int]:
    """Return the key and the shape of any token."""
    first, _ = read_character(data, start)
    at, spelling, seen, character, wordlike = start, 0, 0, 0, first & LETTER != 0
    while at < end:
        character, at = read_character(data, at)
        spelling = add_to_spelling(spelling, character)
        seen |= character
        wordlike &= character & LETTER != 0 or character in (HYPHEN, APOSTROPHE)
    if wordlike and character & LETTER:
        shape = _letter_shape(first, spelling, seen)
    elif first & CAPITAL and character == DOT and spelling < 1 << 14:
        shape = INITIAL
    elif seen & LETTER:
        shape = CODE
    else:
        shape = NUMBER if seen & DIGIT else PUNCTUATION
    return _key(spelling, seen), shape


@lean_inline_kernel
def _surely_ends(data: Bytes, end: int, seen: int, tokenized: bool) -> bool:
    """Tell whether the letters before `end` are a token without asking `token_end`."""
    if item(data, end) == LF or tokenized:
        return bool(item(data, end) == LF)
    if item(data, end) != DOT:
        return bool(item(data, end) == COMMA)
    syllable = seen & SMALL and seen >> MARK_SHIFT & MARK_MASK
    return bool(item(data, end + 1) == LF or (item(data, end + 1) == SPACE and syllable != 0))


@lean_kernel
def _scan(data: Bytes, size: int, tokenized: bool, tokens: Tokens) -> int:
    """Fill `tokens` from the first `size` bytes of its masked `data`, and return their number."""
    unmasked, starts, ends, keys, shapes, gaps = tokens
    at, count, gap, after_tag = 0, 0, TOUCHING, False
    while at < size:
        byte = item(data, at)
        if byte == SPACE or byte == 9:
            at, gap = at + 1, SPACED
            continue
        end, spelling, seen = read_letters(data, at)
        key = 0
        if end > at and (item(data, end) == SPACE or _surely_ends(data, end, seen, tokenized)):
            first = read_character(data, at)[0] if seen & CAPITAL else 0
            key, shape = _key(spelling, seen), _letter_shape(first, spelling, seen)
        elif byte == LF:
            end, shape, gap = at + 1, LINE_END, TOUCHING
        elif byte in (COMMA, DOT) and item(data, at + 1) in (SPACE, LF):
            end, key, shape = at + 1, byte << MARK_BITS, PUNCTUATION
        elif byte >= SYMBOL_START:
            end, shape = at + 1, PUNCTUATION if byte == SYMBOL_START else MARKUP
            while item(data, end) == MASK_REST:
                end += 1
            if byte == SYMBOL_START:
                key = _describe(unmasked, at, end)[0]
        elif not tokenized and read_character(data, at)[0] & BLANK:
            at, gap = read_character(data, at)[1], SPACED
            continue
        else:
            end = given_token_end(data, at) if tokenized else token_end(data, at)
            key, shape = _describe(unmasked, at, end)
        if count and item(shapes, count - 1) == LINE_END:
            gap = TOUCHING
        elif gap == TOUCHING and not (tokenized or after_tag or byte in (TAG_START, LF)):
            gap = SPACED
        put(starts, count, at)
        put(ends, count, end)
        put(keys, count, key)
        put(shapes, count, shape)
        put(gaps, count, gap)
        count += 1
        at, gap, after_tag = end, TOUCHING, byte == TAG_START
        if item(data, at) == SPACE:
            at, gap = at + 1, SPACED
        elif shape > PUNCTUATION or (tokenized and shape == PUNCTUATION):
            mark, after = read_character(data, at)
            if mark == LOW_LINE and read_character(data, after)[0] & ALPHANUMERIC:
                at, gap = after, JOINED if after == at + 1 else LITERAL
    return count


@lean_kernel
def _write(
    data: Bytes,
    starts: Ints,
    ends: Ints,
    shapes: Bytes,
    gaps: Bytes,
    protect: bool,
    output: Bytes,
) -> int:
    size = 0
    for token in range(1, len(starts)):
        gap = item(gaps, token)
        if gap == LITERAL:
            for byte in _ESCAPED_UNDERSCORE:
                put(output, size, byte)
                size += 1
        else:
            put(output, size, LOW_LINE if gap == JOINED else SPACE)
            size += gap != TOUCHING
        start, end = item(starts, token), item(ends, token)
        if protect and PUNCTUATION <= item(shapes, token) <= CODE:
            for at in range(start, end):
                if item(data, at) == LOW_LINE:
                    for byte in _ESCAPED_UNDERSCORE:
                        put(output, size, byte)
                        size += 1
                else:
                    put(output, size, item(data, at))
                    size += 1
            continue
        # Eight bytes whatever the length: one move, and no branch to mispredict.
        source, target = np.uint64(start), np.uint64(size)
        for offset in range(8):
            output[target + np.uint64(offset)] = data[source + np.uint64(offset)]
        for at in range(start + 8, end):
            put(output, size + at - start, item(data, at))
        size += end - start
    return size


def scan(block: bytes, tokenized: bool = False) -> Tokens:
    """Find the tokens of valid UTF-8 lines that each end in LF."""
    padded = b"".join((b"\n", block, _PADDING))
    size = len(block) + 1
    starts, ends = np.empty(size, np.int32), np.empty(size, np.int32)
    keys, shapes, gaps = (
        np.empty(size, np.int64),
        np.empty(size, np.uint8),
        np.empty(size, np.uint8),
    )
    data = np.frombuffer(padded, np.uint8)
    masked = np.frombuffer(mask_atoms(padded, tokenized), np.uint8)
    count = _scan(masked, size, tokenized, Tokens(data, starts, ends, keys, shapes, gaps))
    return Tokens(data, starts[:count], ends[:count], keys[:count], shapes[:count], gaps[:count])


def write(tokens: Tokens, gaps: Bytes, protect: bool = False) -> bytes:
    """Write the tokens with these gaps. `protect` escapes the underscores inside tokens."""
    output = np.empty(len(UNDERSCORE) * len(tokens.data) + len(gaps), np.uint8)
    size = _write(tokens.data, tokens.starts, tokens.ends, tokens.shapes, gaps, protect, output)
    return output[:size].tobytes()
