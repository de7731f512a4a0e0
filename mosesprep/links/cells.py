"""A number for each two terms of each sentence pair, and the counts that those add up to.

Expectation maximisation alternates between two meanings of one array. `pool_counts` turns each
cell's link probability into the count of its two terms in all other cells, and a model turns those
counts into new link probabilities. So no translation table is built, and nothing is hashed.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from mosesprep.kernels.arrays import Floats, Ints, Longs, Sentences, offsets_of, row_numbers
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.links.counts import LinkCounts


class _RowsByTerm(NamedTuple):
    """The rows of source term `s` stand at `offsets[s] : offsets[s + 1]` of the other arrays."""

    offsets: Longs
    starts: Longs
    first_targets: Longs
    widths: Longs


class Cells(NamedTuple):
    """Each pair is a matrix in `values`, with a row for each source token.

    The row of token `t` is `values[rows[t] : rows[t + 1]]`, and its first cell belongs to the
    target token `first_targets[t]`.
    """

    source: Sentences
    target: Sentences
    values: Floats
    rows: Longs
    first_targets: Longs
    by_term: _RowsByTerm


class Emissions(NamedTuple):
    """One side's tokens in the form that turns counts into probabilities.

    Token `a` yields a token `b` of the other side, with which it has the count `c`, at
    `(c * rarities[b] + SMOOTHING) * scales[a]` times the rate of chance. The null word yields it
    at `nulls[b]` times that rate.
    """

    scales: Floats
    rarities: Floats
    nulls: Floats


class WeightedLinks(NamedTuple):
    """Link `k` joins the tokens `source[k]` and `target[k]`, counted through the whole text."""

    source: Longs
    target: Longs
    weights: Floats

    @classmethod
    def none(cls) -> "WeightedLinks":
        """Return no links."""
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32))


SMOOTHING = np.float32(1)
"""Each term has this many links more, spread over the other side's terms by their frequency."""
_ROWS_AHEAD = 6
_TERMS_PER_ROW = 256
"""Clearing the counts of this many terms takes about as long as clearing those of one row."""


def empty_cells(source: Sentences, target: Sentences) -> Cells:
    """Lay out the pairs, with nothing linked."""
    pairs = row_numbers(source.offsets)
    widths, first_targets = np.diff(target.offsets)[pairs], target.offsets[pairs]
    rows = offsets_of(widths)
    # A stable sort of 16-bit keys is a radix sort, five times as fast.
    keys = source.ids.astype(np.min_scalar_type(source.ids.max(initial=0)))
    order = np.argsort(keys, kind="stable")
    term_offsets = offsets_of(np.bincount(source.ids))
    by_term = _RowsByTerm(term_offsets, rows[order], first_targets[order], widths[order])
    return Cells(source, target, np.zeros(rows[-1], np.float32), rows, first_targets, by_term)


def pool_counts(cells: Cells, prior: LinkCounts, own_share: float) -> None:
    """Give each cell its two terms' count in `prior` and all cells, with a share of its own.

    `prior` must have a row for each source term.
    """
    size = max(cells.target.ids.max(initial=0), prior.targets.max(initial=0)) + 1
    _pool_counts(cells, prior, np.float32(1 - own_share), np.zeros(size, np.float32))


def _type_prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Ask for `array[index]` to be cached. The index need not be valid."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(value) for value in (0, 3, 1)]  # Read, keep, data.
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *flags])

    return types.void(array, types.int64), generate


_prefetch: Any = intrinsic(_type_prefetch)


@lean_inline_kernel
def _row(cells: Cells, rank: int) -> tuple[Floats, Ints]:
    """Return a row's values and their target terms.

    The rows of a term lie far apart, so without prefetching most of the time is spent waiting.
    """
    _, starts, first_targets, widths = cells.by_term
    ahead = min(rank + _ROWS_AHEAD, len(starts) - 1)
    for place in range(0, 64, 16):
        _prefetch(cells.values, starts[ahead] + place)
        _prefetch(cells.target.ids, first_targets[ahead] + place)
    start, first, width = starts[rank], first_targets[rank], widths[rank]
    return cells.values[start : start + width], cells.target.ids[first : first + width]


@lean_kernel
def _pool_counts(cells: Cells, prior: LinkCounts, left_out: np.float32, counts: Floats) -> None:
    offsets = cells.by_term.offsets
    for term in range(len(offsets) - 1):
        ranks = range(offsets[term], offsets[term + 1])
        if not len(ranks):
            continue
        for entry in range(prior.offsets[term], prior.offsets[term + 1]):
            counts[prior.targets[entry]] = prior.counts[entry]
        for rank in ranks:
            values, targets = _row(cells, rank)
            for j in range(len(values)):
                counts[np.uint32(targets[j])] += values[j]
        for rank in ranks:
            values, targets = _row(cells, rank)
            for j in range(len(values)):
                values[j] = counts[np.uint32(targets[j])] - left_out * values[j]
        if len(ranks) > len(counts) // _TERMS_PER_ROW:
            counts[:] = 0
            continue
        for entry in range(prior.offsets[term], prior.offsets[term + 1]):
            counts[prior.targets[entry]] = 0
        for rank in ranks:
            targets = _row(cells, rank)[1]
            for j in range(len(targets)):
                counts[np.uint32(targets[j])] = 0


def likely_links(cells: Cells, least: float) -> WeightedLinks:
    """List the cells whose value is at least `least`."""
    found = np.flatnonzero(cells.values >= np.float32(least))
    source = np.repeat(np.arange(len(cells.rows) - 1), np.diff(np.searchsorted(found, cells.rows)))
    target = found - (cells.rows[:-1] - cells.first_targets)[source]
    return WeightedLinks(source, target, cells.values[found])
