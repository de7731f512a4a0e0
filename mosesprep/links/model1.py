"""IBM model 1 with a preference for the diagonal, trained in both directions to agree.

The method is that of Liang, Taskar and Klein (2006). It starts the word linker's training, and it
is all that the book aligner needs.
"""

import numpy as np

from mosesprep.kernels.arrays import Floats
from mosesprep.kernels.jit import kernel
from mosesprep.links.cells import SMOOTHING, Cells, Emissions

_DIAGONAL_PULL = 4.0
_MEAN_CLOSENESS = 0.4


def expect(cells: Cells, source: Emissions, target: Emissions) -> tuple[Floats, Floats]:
    """Turn the cells' counts into link probabilities; return each token's expected links."""
    linked = np.zeros_like(source.scales), np.zeros_like(target.scales)
    _expect(cells, source, target, *linked)
    return linked


@kernel
def _expect(
    cells: Cells, source: Emissions, target: Emissions, source_linked: Floats, target_linked: Floats
) -> None:
    """A cell gets the geometric mean of its probabilities in the two directions."""
    for pair in range(len(cells.source.offsets) - 1):
        top, bottom = cells.source.offsets[pair], cells.source.offsets[pair + 1]
        left, right = cells.target.offsets[pair], cells.target.offsets[pair + 1]
        height, width = bottom - top, right - left
        scales, rarities = target.scales[left:right], target.rarities[left:right]
        column_sums, backward = np.empty(width, np.float32), np.empty(width, np.float32)
        rising, falling = np.empty(width, np.float32), np.empty(width, np.float32)
        for j in range(width):
            column_sums[j] = _MEAN_CLOSENESS * height * target.nulls[left + j]
            rising[j] = np.exp(np.float32(_DIAGONAL_PULL * (j + 0.5) / width))
            falling[j] = 1 / rising[j]
        row_sums = np.empty(height, np.float32)
        for i in range(height):
            row = cells.values[cells.rows[top + i] : cells.rows[top + i + 1]]
            scale, rarity = source.scales[top + i], source.rarities[top + i]
            up = np.exp(np.float32(_DIAGONAL_PULL * (i + 0.5) / height))
            down = np.float32(1) / up
            for j in range(width):
                closeness = min(rising[j] * down, falling[j] * up)
                forward = closeness * (row[j] * rarities[j] + SMOOTHING) * scale
                backward[j] = closeness * (row[j] * rarity + SMOOTHING) * scales[j]
                column_sums[j] += forward
                row[j] = forward * backward[j]
            total = np.float32(_MEAN_CLOSENESS * width * source.nulls[top + i])
            for j in range(width):
                total += backward[j]
            row_sums[i] = total
        linked = target_linked[left:right]
        for j in range(width):
            column_sums[j] = 1 / column_sums[j]
        for i in range(height):
            row = cells.values[cells.rows[top + i] : cells.rows[top + i + 1]]
            share, total = np.float32(1) / row_sums[i], np.float32(0)
            for j in range(width):
                row[j] = np.sqrt(row[j] * share * column_sums[j])
                linked[j] += row[j]
            for j in range(width):
                total += row[j]
            source_linked[top + i] = total
