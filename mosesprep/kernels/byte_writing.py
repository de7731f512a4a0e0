"""Kernels that write text into a byte array. Each takes a position and returns the next."""

import math

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.byte_reading import decimal_value
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

MAX_NUMBER_BYTES = 16
"""Room for what `put_number` and `put_decimals` write, with up to 8 digits or decimals."""

_LEAST_NUMBER = 1e-290
_LARGEST_FIXED = 999.0
_POWERS_OF_TEN = np.array([float(f"1e{n}") for n in range(309)])
_ZERO, _POINT, _MINUS, _PLUS, _EXPONENT = b"0.-+e"


@lean_inline_kernel
def put_bytes(out: Bytes, at: int, text: Bytes, start: int, end: int) -> int:
    """Copy `text[start:end]`."""
    for index in range(start, end):
        out[at + index - start] = text[index]
    return at + end - start


@lean_inline_kernel
def _put_digits(out: Bytes, at: int, mantissa: int, whole_digits: int, decimals: int) -> int:
    point = at + whole_digits
    end = point + (decimals + 1 if decimals else 0)
    for place in range(end - 1, at - 1, -1):
        if place == point:
            out[place] = _POINT
        else:
            out[place] = _ZERO + mantissa % 10
            mantissa //= 10
    return end


@lean_inline_kernel
def _significant_digits(value: float, digits: int) -> tuple[int, int, int]:
    """Round a positive number; return its digits, the decimals among them, and its exponent."""
    exponent = math.floor(math.log10(value))
    shift = digits - 1 - exponent
    scaled = value * _POWERS_OF_TEN[shift] if shift >= 0 else value / _POWERS_OF_TEN[-shift]
    mantissa = int(np.rint(scaled))
    if mantissa >= _POWERS_OF_TEN[digits]:
        mantissa, exponent = mantissa // 10, exponent + 1
    decimals = digits - 1 - (exponent if -4 <= exponent < digits else 0)
    while decimals > 0 and mantissa % 10 == 0:
        mantissa, decimals = mantissa // 10, decimals - 1
    return mantissa, decimals, exponent


@lean_kernel
def put_number(out: Bytes, at: int, value: float, digits: int) -> int:
    """Write a finite number as C's `%.{digits}g` does. Below 1e-290 it counts as 0."""
    if abs(value) < _LEAST_NUMBER:
        out[at] = _ZERO
        return at + 1
    if value < 0:
        out[at] = _MINUS
        at, value = at + 1, -value
    mantissa, decimals, exponent = _significant_digits(value, digits)
    if -4 <= exponent < digits:
        return _put_digits(out, at, mantissa, max(exponent, 0) + 1, decimals)
    end = _put_digits(out, at, mantissa, 1, decimals)
    out[end], out[end + 1] = _EXPONENT, _MINUS if exponent < 0 else _PLUS
    return _put_digits(out, end + 2, abs(exponent), 2 + (abs(exponent) >= 100), 0)


@lean_inline_kernel
def number_as_written(value: float, digits: int) -> float:
    """What `read_number` makes of what `put_number` writes."""
    if abs(value) < _LEAST_NUMBER:
        return 0.0
    mantissa, decimals, exponent = _significant_digits(abs(value), digits)
    power = (0 if -4 <= exponent < digits else exponent) - decimals
    return math.copysign(decimal_value(mantissa, power), value)


@lean_inline_kernel
def _units(value: float, decimals: int) -> int:
    return int(min(abs(np.float64(value)), _LARGEST_FIXED) * _POWERS_OF_TEN[decimals] + 0.5)


@lean_kernel
def put_decimals(out: Bytes, at: int, value: float, decimals: int) -> int:
    """Write a number with so many decimals, cut off at ±999, or as `0` if it rounds to that."""
    units = _units(value, decimals)
    if units == 0:
        out[at] = _ZERO
        return at + 1
    if value < 0:
        out[at] = _MINUS
        at += 1
    whole_digits = 1
    while units >= _POWERS_OF_TEN[decimals + whole_digits]:
        whole_digits += 1
    return _put_digits(out, at, units, whole_digits, decimals)


@lean_inline_kernel
def decimals_as_written(value: float, decimals: int) -> float:
    """What `read_number` makes of what `put_decimals` writes."""
    return math.copysign(decimal_value(_units(value, decimals), -decimals), value)
