"""A dense layer, rows times a matrix plus a bias, at the speed of the processor's vector unit.

BLAS would round a row differently in batches of different sizes, and would start threads. Here
the products are of 16-bit integers, which x86 multiplies twice as fast as floats. Their sums are
exact, so a sentence's tree never depends on its neighbours.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats, Ints
from mosesprep.kernels.jit import kernel, lean_kernel

# A tile's sums take 12 of AVX2's 16 registers.
_TILE_ROWS, _PANEL = 6, 16

# An input is at most _INPUT_LIMIT, and a column's weights add up to about _COLUMN_LIMIT at most,
# so no sum leaves 32 bits.
_INPUT_LIMIT, _COLUMN_LIMIT, _WEIGHT_LIMIT = map(np.float32, (8000, 250_000, 32_000))
_TINY = np.float32(1e-20)


class Dense(NamedTuple):
    """A layer's weights, as `pack` lays them out."""

    panels: NDArray[np.int16]
    """Panels of columns, by pairs of inputs, by a panel's columns, by the two inputs."""
    scales: Floats
    """For each column, what one step of its integers is worth."""
    bias: Floats


@kernel
def pack(matrix: Floats, bias: Floats) -> Dense:
    """Prepare a matrix of outputs by inputs. The number of inputs is even."""
    columns, depth = matrix.shape
    panels = np.zeros(((columns + _PANEL - 1) // _PANEL, depth // 2, _PANEL, 2), np.int16)
    scales = np.empty(columns, np.float32)
    for column in range(columns):
        total = largest = _TINY
        for index in range(depth):
            total += abs(matrix[column, index])
            largest = max(largest, abs(matrix[column, index]))
        factor = min(_COLUMN_LIMIT / total, _WEIGHT_LIMIT / largest)
        scales[column] = 1 / factor
        panel, place = divmod(column, _PANEL)
        for index in range(depth):
            panels[panel, index >> 1, place, index & 1] = np.rint(matrix[column, index] * factor)
    return Dense(panels, scales, bias)


@kernel
def apply_dense(inputs: Floats, layer: Dense) -> Floats:
    """Return a row of outputs for each row of `inputs`, which is C-contiguous."""
    integers, row_scales = _quantize(inputs)
    sums = np.empty((len(inputs), len(layer.panels) * _PANEL), np.int32)
    _multiply(integers, layer.panels, sums)
    scales, bias = layer.scales, layer.bias
    results = np.empty((len(inputs), len(scales)), np.float32)
    for row in range(len(inputs)):
        row_scale = row_scales[row]
        for column in range(len(scales)):
            product = np.float32(sums[row, column]) * row_scale * scales[column]
            results[row, column] = product + bias[column]
    return results


@kernel
def _quantize(inputs: Floats) -> tuple[NDArray[np.int16], Floats]:
    integers, scales = np.empty(inputs.shape, np.int16), np.empty(len(inputs), np.float32)
    # Without their signs, floats order as their bits do; only a maximum of integers vectorises.
    bits = inputs.view(np.int32)
    for row in range(len(inputs)):
        largest = np.int32(0)
        for index in range(inputs.shape[1]):
            largest = max(largest, np.int32(bits[row, index] & 0x7FFFFFFF))
        scales[row] = (np.int32(largest).view(np.float32) + _TINY) / _INPUT_LIMIT
        factor = np.float32(1) / scales[row]
        for index in range(inputs.shape[1]):
            integers[row, index] = np.int32(np.rint(inputs[row, index] * factor))
    return integers, scales


@lean_kernel
def _multiply(inputs: NDArray[np.int16], panels: NDArray[np.int16], sums: Ints) -> None:
    rows, pairs, width = len(inputs), panels.shape[1], sums.shape[1]
    whole = rows - rows % _TILE_ROWS
    for panel in range(len(panels)):
        weights = panels.ctypes.data + panel * panels.strides[0]
        row = 0
        while row < rows:
            source = inputs.ctypes.data + row * inputs.strides[0]
            target = sums.ctypes.data + row * sums.strides[0] + panel * _PANEL * sums.itemsize
            if row < whole:
                _fill_tile(source, weights, target, pairs, width)
                row += _TILE_ROWS
            else:
                _fill_row(source, weights, target, pairs, width)
                row += 1


def _tile(rows: int) -> Any:
    """Make the step that fills `rows` rows of one panel, holding all their sums in registers.

    It is LLVM's portable vector code, as numba's own loops keep such sums in memory.
    """
    integer = ir.IntType(32)  # Also a pair of 16-bit integers.
    vector = ir.VectorType(integer, _PANEL)
    halves, products = (ir.VectorType(ir.IntType(bits), 2 * _PANEL) for bits in (16, 32))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        *addresses, pairs, width = arguments
        inputs, weights, sums = (builder.inttoptr(at, integer.as_pointer()) for at in addresses)
        number = pairs.type

        def place(start: Any, row: Any, row_length: Any, kind: Any) -> Any:
            return builder.bitcast(
                builder.gep(start, [builder.mul(row, row_length)]), kind.as_pointer()
            )

        def pick(source: Any, lanes: Any) -> Any:
            return builder.shuffle_vector(source, source, vector(list(lanes)))

        def widen(packed: Any) -> Any:
            return builder.sext(builder.bitcast(packed, halves), products)

        entry, loop, done = builder.block, *map(builder.append_basic_block, ("loop", "done"))
        builder.branch(loop)
        builder.position_at_end(loop)
        pair, totals = builder.phi(number), [builder.phi(vector) for _ in range(rows)]
        weight = widen(builder.load(place(weights, pair, number(_PANEL), vector), align=4))
        results = []
        for row, total in enumerate(totals):
            value = builder.load(place(builder.gep(inputs, [pair]), number(row), pairs, integer))
            spread = pick(builder.insert_element(vector(None), value, integer(0)), [0] * _PANEL)
            product = builder.mul(widen(spread), weight)
            even, odd = (pick(product, range(first, 2 * _PANEL, 2)) for first in (0, 1))
            results.append(builder.add(total, builder.add(even, odd)))
            total.add_incoming(vector(None), entry)
            total.add_incoming(results[-1], loop)
        following = builder.add(pair, number(1))
        pair.add_incoming(number(0), entry)
        pair.add_incoming(following, loop)
        builder.cbranch(builder.icmp_signed("<", following, pairs), loop, done)
        builder.position_at_end(done)
        for row, result in enumerate(results):
            builder.store(result, place(sums, number(row), width, vector), align=4)

    def tile(_: Any, inputs: Any, weights: Any, sums: Any, pairs: Any, width: Any) -> Any:
        return types.void(*[types.intp] * 5), generate

    return intrinsic(tile)


_fill_tile = _tile(_TILE_ROWS)
_fill_row = _tile(1)
