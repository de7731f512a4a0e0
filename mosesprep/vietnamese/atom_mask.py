"""Hides atoms from the scanner's own rules, so that one definition serves both languages."""

import re
from functools import cache, lru_cache

import numpy as np

from mosesprep.kernels.arrays import Bytes, Mask
from mosesprep.kernels.jit import item, lean_kernel
from mosesprep.text.atoms import CUE, SIGNS, STANDING_ALONE, Kind, split_tags, word_atoms
from mosesprep.text.markup import split_markup
from mosesprep.vietnamese.characters import MASK_REST, PLACEHOLDER_START, SYMBOL_START, TAG_START

_SPACE = ord(" ")
_IN_NUMBER = re.compile(f"[{SIGNS}°²³](?![$£€¥])")
_LONGEST_KEPT_WORD = 100


def mask_atoms(block: bytes, tokenized: bool) -> bytes:
    """Overwrite the atoms of LF-ended lines, keeping all positions.

    What stands alone becomes bytes that UTF-8 never uses, and the rest letters and digits. In
    `tokenized` text only tags and placeholders need a mask.
    """
    if b"<" in block or (b"&" in block and b"&lt;" in block):
        lines = block.split(b"\n")
        block = b"\n".join(
            [_mask_tags(line) if b"<" in line or b"&lt;" in line else line for line in lines]
        )
    if tokenized and b"@" not in block:
        return block
    data = np.frombuffer(block, np.uint8)
    parts: list[bytes] = []
    done = end = 0
    while True:
        start, end = _next_cued_word(data, end, _cues())
        if start == end:
            return b"".join([*parts, block[done:]]) if parts else block
        word = block[start:end]
        if not tokenized or b"@" in word:
            mask = _mask_common_word if len(word) <= _LONGEST_KEPT_WORD else _mask_word
            parts += [block[done:start], mask(word, tokenized)]
            done = end


@cache
def _cues() -> Mask:
    """For each pair of bytes, whether it is a cue."""
    pairs = np.arange(1 << 16, dtype=">u2").tobytes()
    found = np.zeros(1 << 16, np.bool_)
    found[[int.from_bytes(cue) for cue in re.findall(b"(?=(%s))" % CUE, pairs)]] = True
    return found


@lean_kernel
def _next_cued_word(data: Bytes, first: int, cues: Mask) -> tuple[int, int]:
    """Return the span of the next word with a cue, between spaces or masks; else an empty one."""
    for at in range(first, len(data) - 1):
        if item(cues, item(data, at) << 8 | item(data, at + 1)):
            start, end = at, at + 1
            while start > first and _SPACE < data[start - 1] < SYMBOL_START:
                start -= 1
            while _SPACE < data[end] < SYMBOL_START:
                end += 1
            return start, end
    return 0, 0


def _mask_tags(line: bytes) -> bytes:
    masked = []
    for index, part in enumerate(split_markup(line.decode())):
        if index % 2:
            masked.append(_cover(part, TAG_START))
        else:
            for place, piece in enumerate(split_tags(part)):
                masked.append(_cover(piece, PLACEHOLDER_START) if place % 2 else piece.encode())
    return b"".join(masked)


def _mask_word(encoded: bytes, tokenized: bool) -> bytes:
    word = encoded.decode()
    parts = []
    done = 0
    for kind, start, end in word_atoms(word):
        if kind == Kind.PLACEHOLDER or not tokenized:
            parts += [word[done:start].encode(), _mask(word[start:end], kind)]
            done = end
    return b"".join([*parts, word[done:].encode()])


_mask_common_word = lru_cache(maxsize=1 << 14)(_mask_word)


def _mask(atom: str, kind: Kind) -> bytes:
    if kind in STANDING_ALONE:
        return _cover(atom, PLACEHOLDER_START if kind == Kind.PLACEHOLDER else SYMBOL_START)
    if kind == Kind.NUMBER:
        return _IN_NUMBER.sub(lambda mark: "0" * len(mark[0].encode()), atom).encode()
    if kind in (Kind.URL, Kind.EMAIL, Kind.FORMAT):
        size = len(atom.encode())
        return b"x0".ljust(size - 1, b"0").ljust(size, b"x")
    return atom.encode()  # The scanner keeps dates and times whole, and judges underscores.


def _cover(text: str, start: int) -> bytes:
    return bytes([start]).ljust(len(text.encode()), bytes([MASK_REST]))
