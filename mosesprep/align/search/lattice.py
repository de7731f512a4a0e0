"""Paths of beads through a band: how probable each bead is, and the best path.

`scores[node, shape]` is the log weight of the bead of that shape which ends at that node. Every
method of alignment is one way to fill this array.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.align.output.beads import Bead
from mosesprep.align.search.band import Band
from mosesprep.kernels.arrays import Doubles, Floats, Longs, Mask
from mosesprep.kernels.jit import inline_kernel, lean_kernel

SHAPES = np.array([
    (1, 0), (0, 1), (1, 1), (1, 2), (2, 1), (2, 2),
    (1, 3), (3, 1), (2, 3), (3, 2), (3, 3), (1, 4), (4, 1),
])  # fmt: skip
"""English and Vietnamese sentences in a bead. The first two are the omissions."""
MAX_SPAN = 4
IMPOSSIBLE = -1e30

_GAP_OPENING = -12.0
_NO_GAPS = -1e4
_GAP_STEP = -0.05
_LEAST_PAIR_PROBABILITY = 0.3
"""A pair less probable than this is left unmatched."""


class Path(NamedTuple):
    """Bead `k` runs from node `nodes[k]` to `nodes[k + 1]`."""

    nodes: Longs
    confidences: Floats

    @classmethod
    def joined(cls, paths: Sequence["Path"]) -> "Path":
        """Return the beads of one path after those of another."""
        steps = np.vstack([[0, 0], *(np.diff(path.nodes, axis=0) for path in paths)])
        return cls(steps.cumsum(axis=0), np.concatenate([path.confidences for path in paths]))

    def between(self, start: int, end: int) -> "Path":
        """Return the beads from `start` up to `end`."""
        return Path(self.nodes[start : end + 1], self.confidences[start:end])

    def beads(self, vietnamese: Sequence[int] | None = None) -> list[Bead]:
        """Return the beads, with confidences rounded as they are written.

        `vietnamese` numbers that side's sentences, if the path passes them in another order.
        """
        en_bounds, vi_bounds = self.nodes.T.tolist()
        en, vi = tuple(range(en_bounds[-1])), tuple(vietnamese or range(vi_bounds[-1]))
        sides = _cut(en, en_bounds), _cut(vi, vi_bounds)
        return list(map(Bead, *sides, self.confidences.astype(float).round(2).tolist()))

    def is_pair(self) -> Mask:
        """Tell for each bead whether it has both sides."""
        return np.asarray(np.diff(self.nodes, axis=0).all(axis=1))

    def expected_pairs(self) -> float:
        """Return how many of its pairs are expected to be right."""
        return float(self.confidences[self.is_pair()].sum(dtype=float))

    def pairs(self, least_confidence: float) -> Longs:
        """Return rows of English start and end, Vietnamese start and end, without omissions."""
        starts, ends = self.nodes[:-1], self.nodes[1:]
        kept = self.is_pair() & (self.confidences >= least_confidence)
        return np.column_stack((starts[:, 0], ends[:, 0], starts[:, 1], ends[:, 1]))[kept]


def _cut(numbers: tuple[int, ...], bounds: list[int]) -> list[tuple[int, ...]]:
    return [numbers[start:end] for start, end in pairwise(bounds)]


def likeliest_path(band: Band, scores: Floats) -> tuple[Path, Doubles]:
    """Return the path with the most pairs expected right, and each shape's expected count."""
    counts = posteriors(band, scores)
    # Omissions gain nothing, and a pair gains its probability less `_LEAST_PAIR_PROBABILITY`.
    is_pair = SHAPES.all(axis=1).astype(float)
    nodes, shapes = _best_path(band, scores, is_pair, _LEAST_PAIR_PROBABILITY)
    return _rate_path(band, scores, nodes, shapes), counts


def highest_path(band: Band, scores: Floats) -> Path:
    """Return the one path with the highest score, as the classic methods do."""
    nodes, shapes = _best_path(band, scores, np.ones(len(SHAPES)), 0.0)
    posteriors(band, scores, _NO_GAPS)
    return _rate_path(band, scores, nodes, shapes)


def _rate_path(band: Band, probabilities: Floats, nodes: Longs, shapes: Longs) -> Path:
    """Give each bead its probability. An omission's is that of its sentence being left anywhere."""
    confidences = probabilities[band.nodes(*nodes[1:].T), shapes]
    for side in 0, 1:
        visited = np.flatnonzero(probabilities[:, side])
        boundaries = band.boundaries(visited)[side]
        omitted = np.bincount(boundaries, probabilities[visited, side], nodes[-1, side] + 1)
        confidences[shapes == side] = omitted[nodes[1:, side][shapes == side]]
    return Path(nodes, np.minimum(confidences, 1))


def posteriors(band: Band, scores: Floats, gap_opening: float = _GAP_OPENING) -> Doubles:
    """Replace each score by its bead's probability over all paths; return each shape's count.

    Besides single omissions, a path may take gaps, which are dear to open and nearly free to
    continue. Their sentences are among the probabilities of omission, but not among the counts.
    """
    forward = np.full((len(scores), 3), IMPOSSIBLE)
    _forward(band, _row_starts(), scores, gap_opening, forward)
    counts, flow = np.zeros(len(SHAPES)), np.zeros(forward.shape, np.float32)
    _backward(band, _row_starts(), scores, (forward, flow), counts)
    return counts


def _best_path(band: Band, scores: Floats, weights: Doubles, penalty: float) -> tuple[Longs, Longs]:
    """Return the nodes and shapes of the path of greatest `weights[shape] * (score - penalty)`."""
    best = np.full(len(scores), -np.inf), np.zeros(len(scores), np.int8)
    steps = np.empty(len(band.low) + band.high[-1], np.int64)
    count = _viterbi(band, _row_starts(), scores, (weights, penalty), best, steps)
    shapes = steps[:count][::-1]
    return np.vstack(([0, 0], np.cumsum(SHAPES[shapes], axis=0))), shapes


@inline_kernel
def add_scores(
    band: Band, shapes: range, score: Callable[..., float], data: tuple[Any, ...], scores: Floats
) -> None:
    """Add `score(data, i, j, a, b)` to each bead of these shapes: `a`-`b`, ending at `(i, j)`.

    Call it from a kernel, since numba cannot cache a call from Python that passes a function.
    """
    low, high, offsets = band
    for i in range(len(low)):
        for j in range(low[i], high[i]):
            for shape in shapes:
                a, b = SHAPES[shape, 0], SHAPES[shape, 1]
                if a <= i and b <= j:
                    scores[offsets[i] + j - low[i], shape] += score(data, i, j, a, b)


def _row_starts() -> Longs:
    """Return room for `_enter_row`. Kernels that make their own arrays compile slowly."""
    return np.zeros((len(SHAPES), 3), np.int64)


@lean_kernel
def _enter_row(band: Band, i: int, starts: Longs) -> None:
    """A bead that ends at `(i, j)` starts at node `starts[shape, 0] + j`.

    That is inside the band if `starts[shape, 1] <= j < starts[shape, 2]`.
    """
    low, high, offsets = band
    for shape in range(len(SHAPES)):
        row, width = i - SHAPES[shape, 0], SHAPES[shape, 1]
        starts[shape, 1] = starts[shape, 2] = 0
        if row >= 0:
            starts[shape, 0] = offsets[row] - low[row] - width
            starts[shape, 1], starts[shape, 2] = low[row] + width, high[row] + width


@lean_kernel
def _log_add(first: float, second: float) -> float:
    larger, difference = max(first, second), abs(first - second)
    return larger if difference > 16 else larger + np.log(1 + np.exp(-difference))


@lean_kernel
def _forward(
    band: Band, starts: Longs, scores: Floats, gap_opening: float, forward: Doubles
) -> None:
    """Sum the paths to each node: those in an English gap, in a Vietnamese gap, and all."""
    low, high, offsets = band
    forward[0, 2] = 0
    for i in range(len(low)):
        _enter_row(band, i, starts)
        for j in range(low[i], high[i]):
            node = offsets[i] + j - low[i]
            total = forward[node, 2]
            for shape in range(len(SHAPES)):
                start = starts[shape, 0] + j
                if starts[shape, 1] <= j < starts[shape, 2]:
                    total = _log_add(total, forward[start, 2] + scores[node, shape])
                    if shape < 2:
                        gap = _log_add(forward[start, shape], forward[start, 2] + gap_opening)
                        forward[node, shape] = gap + _GAP_STEP
                        total = _log_add(total, gap + _GAP_STEP)
            forward[node, 2] = total


@lean_kernel
def _backward(
    band: Band, starts: Longs, scores: Floats, sums: tuple[Doubles, Floats], counts: Doubles
) -> None:
    """Pass the probability of each node back to the beads that end there, by their shares."""
    (low, high, offsets), (forward, flow) = band, sums
    flow[-1, 2] = 1
    for i in range(len(low) - 1, -1, -1):
        _enter_row(band, i, starts)
        for j in range(high[i] - 1, low[i] - 1, -1):
            node = offsets[i] + j - low[i]
            visited = flow[node, 0] + flow[node, 1] + flow[node, 2] > 1e-9
            for shape in range(len(SHAPES)):
                start = starts[shape, 0] + j
                share = 0.0
                if visited and starts[shape, 1] <= j < starts[shape, 2]:
                    weight = forward[start, 2] + scores[node, shape] - forward[node, 2]
                    share = flow[node, 2] * np.exp(weight)
                    flow[start, 2] += share
                    counts[shape] += share
                    if shape < 2:
                        gap = flow[node, 2] * np.exp(forward[node, shape] - forward[node, 2])
                        gap += flow[node, shape]
                        longer = gap * np.exp(
                            forward[start, shape] + _GAP_STEP - forward[node, shape]
                        )
                        flow[start, shape] += longer
                        flow[start, 2] += max(gap - longer, 0.0)
                        share += gap
                scores[node, shape] = share


@lean_kernel
def _viterbi(
    band: Band,
    starts: Longs,
    scores: Floats,
    gain: tuple[Doubles, float],
    best_paths: tuple[Doubles, NDArray[np.int8]],
    steps: Longs,
) -> int:
    """Write the best path's shapes to `steps`, last first, and return how many."""
    (low, high, offsets), (weights, penalty), (best, choices) = band, gain, best_paths
    best[0] = 0
    for i in range(len(low)):
        _enter_row(band, i, starts)
        for j in range(low[i], high[i]):
            node = offsets[i] + j - low[i]
            for shape in range(len(SHAPES)):
                start = starts[shape, 0] + j
                if starts[shape, 1] <= j < starts[shape, 2]:
                    total = best[start] + weights[shape] * (scores[node, shape] - penalty)
                    if total > best[node]:
                        best[node], choices[node] = total, shape
    i, j, count = len(low) - 1, high[-1] - 1, 0
    while i > 0 or j > 0:
        steps[count] = shape = choices[offsets[i] + j - low[i]]
        i, j, count = i - SHAPES[shape, 0], j - SHAPES[shape, 1], count + 1
    return count
