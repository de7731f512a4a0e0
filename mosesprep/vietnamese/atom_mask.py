"""Hides atoms from the scanner's own rules, so that one definition serves both languages."""

from collections.abc import Iterable
from functools import cache, lru_cache
from string import ascii_letters, digits

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.jit import item, lean_kernel
from mosesprep.text.escaping import unescape_all
from mosesprep.text.tokens.atoms import STANDING_ALONE, Kind, split_tags, word_atoms
from mosesprep.text.tokens.codes import is_code
from mosesprep.text.tokens.markup import split_markup
from mosesprep.vietnamese.characters import MASK_REST, PLACEHOLDER_START, SYMBOL_START, TAG_START

_SPACE = ord(" ")
_NOWHERE, _ANYWHERE, _BEFORE_WORD = range(3)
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
        start, end = _next_cued_word(data, end, _cues(tokenized))
        if start == end:
            return b"".join([*parts, block[done:]]) if parts else block
        mask = _mask_common_word if end - start <= _LONGEST_KEPT_WORD else _mask_word
        parts += [block[done:start], mask(block[start:end], tokenized)]
        done = end


@cache
def _cues(tokenized: bool) -> Bytes:
    """For each pair of bytes, where it makes a word worth a search for atoms, which is slow."""
    cues = np.zeros((256, 256), np.uint8)

    def add(firsts: Iterable[int], seconds: Iterable[int], where: int = _ANYWHERE) -> None:
        cues[np.ix_(list(firsts), list(seconds))] = where

    visible = range(_SPACE + 1, SYMBOL_START)
    add(b"@", visible)
    if not tokenized:
        symbols, words = b"#$&*+/<=>@\\^`{|}~", (ascii_letters + digits).encode()
        add(symbols + b"%:;", visible)
        add(visible, symbols + b"([")
        add(b"!?.)]", words)
        add(b"-.", words, _BEFORE_WORD)
        add(b".", ascii_letters.encode())
        add({*visible} - {*digits.encode()}, b"%")
        add(digits.encode(), b"'")
        add(b"-T", b"-_")
        # All of UTF-8 but Latin letters, accents, and the dashes and quotation marks of prose.
        add({*range(0xC2, 0xF5)} - {*b"\xc3\xc4\xc5\xc6\xcc"}, range(0x80, 0xC0))
        add(b"\xc3", b"\x97\xb7")
        add(b"\xe1", b"\xba\xbb", _NOWHERE)
        add(b"\xe2", b"\x80", _NOWHERE)
        add(b"\x80", {*range(0x80, 0xC0)} - {mark.encode()[2] for mark in "–—‘’“”…"})
    return cues.ravel()


@lean_kernel
def _ends_word(data: Bytes, at: int) -> bool:
    """Tell whether a letter or a digit stands before `at`, as in `e-mail` and `2.5`."""
    byte = data[at - 1]
    if byte >= 0x80:
        is_mark = at >= 3 and data[at - 3] == 0xE2  # A quotation mark or a dash.
        return bool(byte < SYMBOL_START and not is_mark)
    return bool(48 <= byte <= 57 or 97 <= byte | 32 <= 122)


@lean_kernel
def _next_cued_word(data: Bytes, first: int, cues: Bytes) -> tuple[int, int]:
    """Return the span of the next word with a cue, between spaces or masks; else an empty one."""
    for at in range(first, len(data) - 1):
        where = item(cues, item(data, at) << 8 | item(data, at + 1))
        if where and (where == _ANYWHERE or not _ends_word(data, at)):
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
    if not is_code(unescape_all(atom).replace("_", "-")):
        return atom.encode()  # The scanner judges the underscores between words.
    size = len(atom.encode())
    return b"x0".ljust(size - 1, b"0").ljust(size, b"x")


def _cover(text: str, start: int) -> bytes:
    return bytes([start]).ljust(len(text.encode()), bytes([MASK_REST]))
