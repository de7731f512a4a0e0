"""The HMM of Vogel, Ney and Tillmann (1996), in both directions, and their agreement.

A state is a position of the other side, or the null word remembering one. The chance of staying on
a position depends on the two tokens that it would yield: this is their bond. Strong bonds hold the
syllables of a word together, and let one direction's link vouch for its neighbour in the other.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Ints
from mosesprep.kernels.jit import lean_kernel
from mosesprep.links.cells import SMOOTHING, Cells, Emissions

MAX_TOKENS = 320
"""The longest side of a pair. `windows.py` cuts longer ones."""
JUMPS = 2 * MAX_TOKENS + 3
STAY = MAX_TOKENS + 1
"""A jump of `d` positions stands at `STAY + d`."""

_BEAM = 5e-3
_LEAST_POSTERIOR = 1e-3
_BONDED_NEIGHBOURS = 3
_LANES = 8
"""A loop over states is rounded up to whole vectors of this many floats."""


class Direction(NamedTuple):
    """How one side is generated from the other.

    `bonds[t]` is the probability that token `t` has the partner of the token before it, and
    `jumps` weighs the distance between their partners otherwise.
    """

    emissions: Emissions
    bonds: Floats
    jumps: Floats


class Expected(NamedTuple):
    """The expected counts of one side.

    For each token: its links, its staying with the partner of the token before, and its likeliest
    partner with the mean of the two directions' belief in that link.
    """

    linked: Floats
    bonded: Floats
    partners: Ints
    confidences: Floats
    jumps: Doubles


class _Sentence(NamedTuple):
    """One side of a pair: its tokens, and the distance between their cells."""

    start: int
    size: int
    stride: int


class _Trellis(NamedTuple):
    """Room for one direction of one pair. Position 0 is before the other side's first token.

    Row `t + 1` follows token `t`, and lists the `sizes[t + 1]` positions that are within the beam.
    `posteriors` are laid out as the pair's cells are.
    """

    sizes: Ints
    positions: Ints
    emissions: Floats
    null_emissions: Floats
    forward: Floats
    backward: Floats
    arriving: Floats
    masses: Floats
    posteriors: Floats


def expect(cells: Cells, source: Direction, target: Direction) -> tuple[Expected, Expected]:
    """Turn the cells' counts into link probabilities."""
    expected = _nothing_expected(len(source.bonds)), _nothing_expected(len(target.bonds))
    source, target = (
        side._replace(jumps=np.pad(side.jumps, (0, _LANES))) for side in (source, target)
    )
    _expect(cells, (source, target), expected, (_new_trellis(), _new_trellis()))
    return expected


def _nothing_expected(tokens: int) -> Expected:
    linked, bonded, confidences = np.zeros((3, tokens), np.float32)
    return Expected(linked, bonded, np.zeros(tokens, np.int32), confidences, np.zeros(JUMPS))


def _new_trellis() -> _Trellis:
    size = MAX_TOKENS + 1 + _LANES
    return _Trellis(
        sizes=np.zeros(size, np.int32),
        positions=np.zeros((size, size), np.int32),
        emissions=np.zeros((size, size), np.float32),
        null_emissions=np.zeros(size, np.float32),
        forward=np.zeros((size, size), np.float32),
        backward=np.zeros((2, size), np.float32),
        arriving=np.zeros(size, np.float32),
        masses=np.zeros(size, np.float32),
        posteriors=np.zeros(size * size, np.float32),
    )


@lean_kernel
def _expect(
    cells: Cells,
    directions: tuple[Direction, Direction],
    expected: tuple[Expected, Expected],
    trellises: tuple[_Trellis, _Trellis],
) -> None:
    for pair in range(len(cells.source.offsets) - 1):
        top, bottom = cells.source.offsets[pair], cells.source.offsets[pair + 1]
        left, right = cells.target.offsets[pair], cells.target.offsets[pair + 1]
        source = _Sentence(top, bottom - top, right - left)
        target = _Sentence(left, right - left, np.int64(1))  # type: ignore[arg-type]
        values = cells.values[cells.rows[top] : cells.rows[bottom]]
        views = (source, target), (target, source)
        for own in range(2):
            scales = directions[1 - own].emissions.scales
            _forward(directions[own], scales, views[own], values, trellises[own])
            _backward(directions[own], views[own], trellises[own], expected[own])
        values[:] = 0
        for own in range(2):
            bonds = directions[own].bonds
            both = expected[own], expected[1 - own]
            _agree(bonds, views[own], (trellises[own], trellises[1 - own]), values, both)


@lean_kernel
def _forward(
    direction: Direction,
    other_scales: Floats,
    sentences: tuple[_Sentence, _Sentence],
    counts: Floats,
    trellis: _Trellis,
) -> None:
    own, other = sentences
    sizes, positions, forward = trellis.sizes, trellis.positions, trellis.forward
    arriving, masses = trellis.arriving, trellis.masses
    scales, one = other_scales[other.start :], np.float32(1)
    padded = (other.size + _LANES) // _LANES * _LANES
    beam = np.float32(min(_BEAM, 0.5 / padded))  # The best state always stays.
    sizes[0], positions[0, 0], forward[0, 0] = 1, 0, 1
    for t in range(own.size):
        bond, null = direction.bonds[own.start + t], direction.emissions.nulls[own.start + t]
        for position in range(padded):
            arriving[position] = masses[position] = 0
        for k in range(sizes[t]):
            origin, mass = positions[t, k], forward[t, k]
            leaving, jumps = mass * (one - bond), direction.jumps[STAY - origin :]
            for position in range(padded):
                arriving[position] += leaving * jumps[position]
        for k in range(sizes[t]):
            arriving[positions[t, k]] += forward[t, k] * bond
            masses[positions[t, k]] = forward[t, k] * null

        rarity, emissions = direction.emissions.rarities[own.start + t], trellis.emissions[t + 1]
        total, emissions[0] = masses[0], 0
        for state in range(other.size):
            count = counts[np.uint64(t * own.stride + state * other.stride)]
            emissions[state + 1] = (count * rarity + SMOOTHING) * scales[state]
            masses[state + 1] += arriving[state + 1] * emissions[state + 1]
            total += masses[state + 1]

        scale, least, kept = one / total, beam * total, np.uint64(0)
        row = positions[t + 1]
        for position in range(other.size + 1):
            row[kept] = position
            kept += np.uint64(masses[position] >= least)
        sizes[t + 1], trellis.null_emissions[t + 1] = kept, null * scale
        for k in range(sizes[t + 1]):
            forward[t + 1, k], emissions[k] = masses[row[k]] * scale, emissions[row[k]] * scale


@lean_kernel
def _backward(
    direction: Direction,
    sentences: tuple[_Sentence, _Sentence],
    trellis: _Trellis,
    expected: Expected,
) -> None:
    """Fill the posteriors, and count jumps and bonds."""
    own, other = sentences
    sizes, positions, forward = trellis.sizes, trellis.positions, trellis.forward
    jumps, zero = direction.jumps, np.float32(0)
    trellis.posteriors[: own.size * other.size] = 0
    later, total = trellis.backward[own.size & 1], zero
    for k in range(sizes[own.size]):
        later[k] = jumps[STAY + other.size + 1 - positions[own.size, k]]
        total += later[k] * forward[own.size, k]
    for k in range(sizes[own.size]):
        later[k] /= total
    for t in range(own.size - 1, -1, -1):
        earlier, later = trellis.backward[t & 1], trellis.backward[(t + 1) & 1]
        bond, bonded = direction.bonds[own.start + t], zero
        earlier[: sizes[t]] = 0
        for k in range(sizes[t + 1]):
            if later[k] * forward[t + 1, k] < _LEAST_POSTERIOR:
                continue
            position, ahead = positions[t + 1, k], trellis.emissions[t + 1, k] * later[k]
            leaving, posterior = ahead * (np.float32(1) - bond), zero
            for before in range(sizes[t]):
                jump = np.uint64(STAY + position - positions[t, before])
                if jump == STAY:
                    weight = ahead * bond
                    earlier[before] += trellis.null_emissions[t + 1] * later[k]
                    bonded += weight * forward[t, before]
                else:
                    weight = leaving * jumps[jump]
                earlier[before] += weight
                expected.jumps[jump] += weight * forward[t, before]
                posterior += weight * forward[t, before]
            if position:
                trellis.posteriors[t * own.stride + (position - 1) * other.stride] = posterior
        expected.bonded[own.start + t] = bonded


@lean_kernel
def _agree(
    bonds: Floats,
    sentences: tuple[_Sentence, _Sentence],
    trellises: tuple[_Trellis, _Trellis],
    values: Floats,
    expected: tuple[Expected, Expected],
) -> None:
    """Weigh each link of one direction by the other's belief in it, or in a bonded neighbour.

    A cell keeps the greater of the two directions' results.
    """
    own, other = sentences
    posteriors, opposite = trellises[0].posteriors, trellises[1].posteriors
    for t in range(own.size):
        token = own.start + t
        for k in range(trellises[0].sizes[t + 1]):
            state = trellises[0].positions[t + 1, k] - 1
            cell = t * own.stride + state * other.stride
            if state < 0 or posteriors[cell] < _LEAST_POSTERIOR:
                continue
            support = opposite[cell]
            for step in (-1, 1):
                strength, near = np.float32(1), t + step
                while 0 <= near < own.size and abs(near - t) <= _BONDED_NEIGHBOURS:
                    beside = cell + (near - t) * own.stride
                    strength *= bonds[own.start + max(near, near - step)] * posteriors[beside]
                    if strength < _LEAST_POSTERIOR:
                        break
                    support, near = support + strength * opposite[beside], near + step
            support = min(support, np.float32(1))
            confidence = (posteriors[cell] + support) / 2
            if confidence > expected[0].confidences[token]:
                expected[0].confidences[token], expected[0].partners[token] = confidence, state
            gain = posteriors[cell] * support - values[cell]
            if gain > 0:
                values[cell] += gain
                expected[0].linked[token] += gain
                expected[1].linked[other.start + state] += gain
