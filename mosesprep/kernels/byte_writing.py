"""Kernels that write text into a byte array. Each takes a position and returns the next."""

import math

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.jit import inline_kernel, kernel

MAX_NUMBER_BYTES = 16
"""Room for what `put_number` writes, with up to 8 digits."""

_POWERS_OF_TEN = 10.0 ** np.arange(309)
_ZERO, _POINT, _MINUS, _PLUS, _EXPONENT = b"0.-+e"


@inline_kernel
def put_bytes(out: Bytes, at: int, text: Bytes, start: int, end: int) -> int:
    """Copy `text[start:end]`."""
    for index in range(start, end):
        out[at + index - start] = text[index]
    return at + end - start


@kernel
def put_number(out: Bytes, at: int, value: float, digits: int) -> int:
    """Write a finite number as C's `%.{digits}g` does. Below 1e-290 it counts as 0."""
    if abs(value) < 1e-290:
        out[at] = _ZERO
        return at + 1
    if value < 0:
        out[at] = _MINUS
        at, value = at + 1, -value
    exponent = math.floor(math.log10(value))
    shift = digits - 1 - exponent
    scaled = value * _POWERS_OF_TEN[shift] if shift >= 0 else value / _POWERS_OF_TEN[-shift]
    mantissa = int(np.rint(scaled))
    if mantissa >= _POWERS_OF_TEN[digits]:
        mantissa, exponent = mantissa // 10, exponent + 1

    scientific = exponent < -4 or exponent >= digits
    decimals = digits - 1 if scientific else digits - 1 - exponent
    while decimals > 0 and mantissa % 10 == 0:
        mantissa, decimals = mantissa // 10, decimals - 1
    point = at + (1 if scientific else max(exponent, 0) + 1)
    end = point + (decimals + 1 if decimals else 0)
    for place in range(end - 1, at - 1, -1):
        if place == point:
            out[place] = _POINT
        else:
            out[place] = _ZERO + mantissa % 10
            mantissa //= 10
    if not scientific:
        return end

    out[end], out[end + 1] = _EXPONENT, _MINUS if exponent < 0 else _PLUS
    exponent, end = abs(exponent), end + 2
    if exponent >= 100:
        out[end] = _ZERO + exponent // 100
        end += 1
    out[end], out[end + 1] = _ZERO + exponent // 10 % 10, _ZERO + exponent % 10
    return end + 2
