"""A dense layer, rows times a matrix plus a bias, at the speed of the processor's vector unit.

BLAS would round a row differently in batches of different sizes, and would start threads. Here
each output is summed in one fixed order, so a sentence's tree never depends on its neighbours.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats
from mosesprep.kernels.jit import kernel

_TILE_ROWS = 6
_CACHE_LINE = 64
# A tile's sums must fit the registers: 32 of 16 numbers with AVX-512, else at least 16 of 8.
# numba keys its cache by this same description of the processor.
_PANEL = 64 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 16


def pack(matrix: NDArray[Any]) -> Floats:
    """Lay out a matrix of inputs by outputs, whose last row is the bias, for `apply_dense`.

    The result is panels by rows by columns of a panel; zeros fill up the last panel.
    """
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % _PANEL)))
    panels = padded.reshape(len(matrix), -1, _PANEL).transpose(1, 0, 2)
    spare = np.empty(panels.size + _CACHE_LINE, np.float32)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    aligned = spare[start : start + panels.size].reshape(panels.shape)
    aligned[:] = panels
    return aligned


def _tile(rows: int) -> Any:
    """Make the step that fills `rows` rows of one panel, holding all their sums in registers.

    It is LLVM's portable vector code, as numba's own loops keep such sums in memory.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        inputs, weights, results = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        first_row, panel = arguments[3:]
        number = first_row.type
        vector = ir.VectorType(ir.FloatType(), _PANEL)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{_PANEL}f32"
        )
        lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), _PANEL), None)

        def address(array: Any, *index: Any) -> Any:
            shape = cgutils.unpack_tuple(builder, array.shape)
            return cgutils.get_item_pointer2(context, builder, array.data, shape, None, "C", index)

        def load_weights(row: Any) -> Any:
            place = address(weights, panel, row, number(0))
            return builder.load(builder.bitcast(place, vector.as_pointer()), align=4)

        depth = builder.sub(builder.extract_value(weights.shape, 1), number(1))
        tile_rows = [builder.add(first_row, number(row)) for row in range(rows)]
        sums = [cgutils.alloca_once_value(builder, load_weights(depth)) for _ in tile_rows]
        with cgutils.for_range(builder, depth) as loop:
            weight = load_weights(loop.index)
            for row, total in zip(tile_rows, sums, strict=True):
                value = builder.load(address(inputs, row, loop.index))
                single = builder.insert_element(vector(None), value, ir.IntType(32)(0))
                spread = builder.shuffle_vector(single, single, lane_zero)
                added = builder.call(multiply_add, [spread, weight, builder.load(total)])
                builder.store(added, total)
        for row, total in zip(tile_rows, sums, strict=True):
            place = address(results, row, builder.mul(panel, number(_PANEL)))
            builder.store(builder.load(total), builder.bitcast(place, vector.as_pointer()), align=4)

    def tile(_: Any, inputs: Any, weights: Any, results: Any, first_row: Any, panel: Any) -> Any:
        return types.void(inputs, weights, results, types.intp, types.intp), generate

    return intrinsic(tile)


_fill_tile = _tile(_TILE_ROWS)
_fill_row = _tile(1)


@kernel
def apply_dense(inputs: Floats, weights: Floats, results: Floats, rows: int) -> None:
    """Fill the first `rows` rows of `results`, which is as wide as all panels of `weights`.

    All three arrays are C-contiguous.
    """
    whole = rows - rows % _TILE_ROWS
    for panel in range(len(weights)):
        for row in range(0, whole, _TILE_ROWS):
            _fill_tile(inputs, weights, results, row, panel)
        for row in range(whole, rows):
            _fill_row(inputs, weights, results, row, panel)


@kernel
def zero_weights(inputs: int, outputs: int) -> Floats:
    """Return a matrix of zeros, laid out as by `pack`."""
    return np.zeros(((outputs + _PANEL - 1) // _PANEL, inputs + 1, _PANEL), np.float32)
