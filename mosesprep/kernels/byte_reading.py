"""Kernels that read words and numbers from UTF-8 bytes.

`text` is always whole lines, so a scan stops at an LF before it can leave the array. A word is
known by a 64-bit hash of its bytes, as in KenLM.
"""

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

Hashes = NDArray[np.uint64]

EMPTY = np.uint64(0xCBF29CE484222325)
"""The hash of an empty sequence, from which `mix` starts."""

TAB, LF, SPACE = b"\t\n "
_PLUS, _MINUS, _POINT, _DIGIT_0, _DIGIT_9, _LETTER_E = b"+-.09e"
_LOWER_CASE_BIT = 0x20
_MAX_EXPONENT = 300
# Parsed, since the last bit of numpy's powers depends on its version and the processor.
_POWERS_OF_TEN = np.array([float(f"1e{n}") for n in range(-_MAX_EXPONENT, _MAX_EXPONENT + 1)])


def as_bytes(block: bytes) -> Bytes:
    """View a block as an array, without copying."""
    return np.frombuffer(block, np.uint8)


@lean_inline_kernel
def mix(seed: np.uint64, value: np.uint64) -> np.uint64:
    """The hash of a sequence with hash `seed`, once `value` is added."""
    mixed = (seed ^ value) * np.uint64(0x9E3779B97F4A7C15)
    return mixed ^ (mixed >> np.uint64(29))


@lean_kernel
def ends_word(byte: int) -> bool:
    return byte <= SPACE and (byte == SPACE or byte == LF or byte == TAB)  # noqa: SIM109


@lean_kernel
def skip_blanks(text: Bytes, at: int) -> int:
    while text[at] == SPACE or text[at] == TAB:
        at += 1
    return at


@lean_kernel
def read_word(text: Bytes, at: int) -> tuple[np.uint64, int]:
    """Return the hash of the word at `at`, and where the next field or the LF stands."""
    key = EMPTY
    while not ends_word(text[at]):
        key = mix(key, np.uint64(text[at]))
        at += 1
    return key, skip_blanks(text, at)


@lean_inline_kernel
def decimal_value(digits: float, exponent: int) -> float:
    """The number `digits` times ten to the power of `exponent`."""
    scale: float = _POWERS_OF_TEN[min(max(exponent, -_MAX_EXPONENT), _MAX_EXPONENT) + _MAX_EXPONENT]
    return digits * scale


@lean_kernel
def read_number(text: Bytes, at: int) -> tuple[float, int]:
    """Like `read_word`, for a decimal number; NaN if the field is anything else."""
    sign = -1.0 if text[at] == _MINUS else 1.0
    at += text[at] == _MINUS or text[at] == _PLUS
    value, digits, point = 0.0, 0, -1
    while True:
        if _DIGIT_0 <= text[at] <= _DIGIT_9:
            value = value * 10 + (text[at] - _DIGIT_0)
            digits += 1
        elif text[at] == _POINT and point < 0:
            point = digits
        else:
            break
        at += 1
    exponent = 0
    if text[at] | _LOWER_CASE_BIT == _LETTER_E:
        direction = -1 if text[at + 1] == _MINUS else 1
        at += 1 + (text[at + 1] == _MINUS or text[at + 1] == _PLUS)
        while _DIGIT_0 <= text[at] <= _DIGIT_9:
            exponent = min(exponent * 10 + (text[at] - _DIGIT_0), 1000)
            at += 1
        exponent *= direction
    if point >= 0:
        exponent -= digits - point
    if digits == 0 or not ends_word(text[at]):
        return np.nan, at
    return sign * decimal_value(value, exponent), skip_blanks(text, at)


def hash_words(block: bytes) -> tuple[Hashes, Longs]:
    """Hash the words of whole lines: line `i` has `hashes[offsets[i] : offsets[i + 1]]`."""
    hashes = np.empty(len(block) // 2, np.uint64)
    offsets = np.zeros(block.count(b"\n") + 1, np.int64)
    _hash_words(as_bytes(block), hashes, offsets)
    return hashes[: offsets[-1]], offsets


@lean_kernel
def _hash_words(text: Bytes, hashes: Hashes, offsets: Longs) -> None:
    at = count = 0
    for line in range(1, len(offsets)):
        at = skip_blanks(text, at)
        while text[at] != LF:
            hashes[count], at = read_word(text, at)
            count += 1
        offsets[line] = count
        at += 1
