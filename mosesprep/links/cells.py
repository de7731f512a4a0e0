"""A number for each two terms of each sentence pair, and the counts that those add up to.

Expectation maximisation alternates between two meanings of one array. `pool_counts` turns each
cell's link probability into the count of its two terms in all other cells, and a model turns those
counts into new link probabilities. So no translation table is built, and nothing is hashed.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs
from mosesprep.kernels.jit import item, kernel
from mosesprep.kernels.ragged import offsets_of, row_numbers
from mosesprep.kernels.vocabulary import Sentences
from mosesprep.links.counts import LinkCounts


class Cells(NamedTuple):
    """Each pair is a matrix in `values`, with a row for each source token.

    The row of token `t` is `values[rows[t] : rows[t + 1]]`, and its first cell belongs to the
    target token `first_targets[t]`. `by_term` brings the tokens of each source term together.
    """

    source: Sentences
    target: Sentences
    values: Floats
    rows: Longs
    first_targets: Longs
    by_term: Longs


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
_TERMS_PER_ROW = 256
"""Clearing the counts of this many terms takes about as long as clearing those of one row."""


def empty_cells(source: Sentences, target: Sentences) -> Cells:
    """Lay out the pairs, with nothing linked."""
    pairs = row_numbers(source.offsets)
    rows = offsets_of(np.diff(target.offsets)[pairs])
    # A stable sort of 16-bit keys is a radix sort, five times as fast.
    keys = source.ids.astype(np.min_scalar_type(source.ids.max(initial=0)))
    by_term = np.argsort(keys, kind="stable")
    values = np.zeros(rows[-1], np.float32)
    return Cells(source, target, values, rows, target.offsets[pairs], by_term)


def pool_counts(cells: Cells, prior: LinkCounts, own_share: float) -> None:
    """Give each cell its two terms' count in `prior` and all cells, with a share of its own."""
    size = max(cells.target.ids.max(initial=0), prior.targets.max(initial=0)) + 1
    _pool_counts(cells, prior, np.float32(1 - own_share), np.zeros(size, np.float32))


@kernel
def _pool_counts(cells: Cells, prior: LinkCounts, left_out: np.float32, counts: Floats) -> None:
    values, rows, by_term, targets = cells.values, cells.rows, cells.by_term, cells.target.ids
    start = 0
    while start < len(by_term):
        term, end = cells.source.ids[by_term[start]], start
        known = (0, 0)
        if term < len(prior.totals):
            known = prior.offsets[term], prior.offsets[term + 1]
        for entry in range(*known):
            counts[prior.targets[entry]] = prior.counts[entry]
        while end < len(by_term) and cells.source.ids[by_term[end]] == term:
            token, end = by_term[end], end + 1
            shift = cells.first_targets[token] - rows[token]
            for cell in range(rows[token], rows[token + 1]):
                counts[np.uint64(item(targets, cell + shift))] += values[np.uint64(cell)]
        for token in by_term[start:end]:
            shift = cells.first_targets[token] - rows[token]
            for cell in range(rows[token], rows[token + 1]):
                count = counts[np.uint64(item(targets, cell + shift))]
                values[np.uint64(cell)] = count - left_out * values[np.uint64(cell)]
        if end - start < len(counts) // _TERMS_PER_ROW:
            for token in by_term[start:end]:
                first = cells.first_targets[token]
                for place in range(first, first + rows[token + 1] - rows[token]):
                    counts[np.uint64(item(targets, place))] = 0
            for entry in range(*known):
                counts[prior.targets[entry]] = 0
        else:
            counts[:] = 0
        start = end


def likely_links(cells: Cells, least: float) -> WeightedLinks:
    """List the cells whose value is at least `least`."""
    found = np.flatnonzero(cells.values >= np.float32(least))
    source = np.repeat(np.arange(len(cells.rows) - 1), np.diff(np.searchsorted(found, cells.rows)))
    target = found - (cells.rows[:-1] - cells.first_targets)[source]
    return WeightedLinks(source, target, cells.values[found])
