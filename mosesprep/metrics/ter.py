"""The edits of TER (Snover et al. 2006), searched with sacrebleu's limits and order of ties."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs, Mask, Sentences, Vocabulary
from mosesprep.kernels.jit import int64, kernel, lean_kernel

_MAX_SHIFT_LENGTH = 10
_MAX_SHIFT_DISTANCE = 50
_MAX_SHIFTS_TRIED = 1000
_BEAM = 25
_UNREACHED = 1 << 29


class _Band(NamedTuple):
    """The cells of an edit distance table that lie near its diagonal.

    Row `i` follows `i` words of the output. Its columns `first[i]` to `stop[i]` are computed, and
    column `j` is kept at `origin[i] + j`, with unreached cells wherever the next row looks past.
    """

    first: Longs
    stop: Longs
    origin: Longs


class _Alignment(NamedTuple):
    """A cheapest way to edit the output into the reference, without shifts."""

    places: Longs
    """For each reference word, how many output words are used up to and with it."""
    wrong_in_output: Mask
    wrong_in_reference: Mask


def ter_counts(output: Sequence[str], references: Sequence[Sequence[str]]) -> Longs:
    """For each line, the fewest edits to any reference and the references' mean length.

    Both are multiplied by the number of references, so that they stay whole.
    """
    words = Vocabulary()
    given, *wanted = (words.encode(map(str.split, text)) for text in (output, *references))
    edits = np.min([_edits_by_line(given, reference) for reference in wanted], axis=0)
    lengths = np.sum([np.diff(reference.offsets) for reference in wanted], axis=0)
    return np.column_stack([edits * len(wanted), lengths])


@kernel
def _edits_by_line(outputs: Sentences, references: Sentences) -> Longs:
    edits = np.empty(len(outputs.offsets) - 1, np.int64)
    for line in range(len(edits)):
        output = outputs.ids[outputs.offsets[line] : outputs.offsets[line + 1]]
        reference = references.ids[references.offsets[line] : references.offsets[line + 1]]
        if len(output) and len(reference):
            edits[line] = _edits(output.copy(), reference)
        else:
            edits[line] = len(output) + len(reference)
    return edits


@kernel
def _edits(output: Ints, reference: Ints) -> int:
    """Make the best shift for as long as one lowers the edit distance."""
    band = _band(len(output), len(reference))
    costs = np.full(band.origin[-1] + len(reference) + 1, _UNREACHED, np.int32)
    for column in range(len(reference) + 1):
        costs[column] = column
    shifts, tried = 0, 0
    while True:
        distance = _fill(costs, band, output, reference, 0)
        gain, shifted, tried = _best_shift(costs, band, output, reference, tried)
        if gain <= 0 or tried >= _MAX_SHIFTS_TRIED:
            return shifts + distance
        output = shifted
        shifts += 1


@kernel
def _band(rows: int, columns: int) -> _Band:
    slope = columns / rows
    beam = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    first = np.zeros(rows + 1, np.int64)
    stop, origin = first.copy(), first.copy()
    for row in range(1, rows + 1):
        diagonal = math.floor(row * slope)
        first[row], stop[row] = max(0, diagonal - beam), min(columns + 1, diagonal + beam)
        end_above = origin[row - 1] + (stop[row] if row > 1 else columns + 1)
        origin[row] = end_above + 1 - first[row]
    return _Band(first, stop, origin)


@lean_kernel
def _fill(costs: Ints, band: _Band, output: Ints, reference: Ints, known_row: int) -> int:
    """Compute the rows after `known_row`, and return the edit distance."""
    for row in range(known_row + 1, len(output) + 1):
        here, above, word = band.origin[row], band.origin[row - 1], output[row - 1]
        left = _UNREACHED
        if band.first[row] == 0:
            left = costs[here] = costs[above] + 1
        for column in range(max(1, band.first[row]), band.stop[row]):
            replaced = costs[above + column - 1] + (word != reference[column - 1])
            left = min(min(replaced, costs[above + column] + 1), left + 1)
            costs[here + column] = left
    return int(costs[-1])


@kernel
def _align(costs: Ints, band: _Band, output: Ints, reference: Ints) -> _Alignment:
    row, column = len(output), len(reference)
    places = np.zeros(column, np.int64)
    wrong_in_output, wrong_in_reference = np.ones(row, np.bool_), np.ones(column, np.bool_)
    while row and column:
        cost, above = costs[band.origin[row] + column], band.origin[row - 1] + column
        differ = output[row - 1] != reference[column - 1]
        places[column - 1] = row
        if cost == costs[above - 1] + differ:
            row, column = row - 1, column - 1
            wrong_in_output[row] = wrong_in_reference[column] = differ
        elif cost == costs[above] + 1:
            row -= 1
        else:
            column -= 1
    return _Alignment(places, wrong_in_output, wrong_in_reference)


@kernel
def _best_shift(
    costs: Ints, band: _Band, output: Ints, reference: Ints, tried: int
) -> tuple[int, Ints, int]:
    """Try moving each wrong phrase to where the reference has it. Return the best gain first."""
    places, wrong_in_output, wrong_in_reference = _align(costs, band, output, reference)
    trial_costs, trial, valid_row = costs.copy(), output.copy(), len(output)
    best, best_output = (0, 0, 0, 0), output
    for start in range(len(output)):
        nearest = max(0, start - _MAX_SHIFT_DISTANCE)
        for match in range(nearest, min(len(reference), start + _MAX_SHIFT_DISTANCE + 1)):
            longest = min(_MAX_SHIFT_LENGTH, len(output) - start, len(reference) - match)
            is_wrong = is_missed = False
            for length in range(1, longest + 1):
                if output[start + length - 1] != reference[match + length - 1]:
                    break
                is_wrong |= wrong_in_output[start + length - 1]
                is_missed |= wrong_in_reference[match + length - 1]
                if not (is_wrong and is_missed) or start < places[match] <= start + length:
                    continue
                previous = -1
                for neighbour in range(match - 1, match + length):
                    place = places[neighbour] if neighbour >= 0 else 0
                    if place == previous:
                        continue
                    previous = place
                    unchanged = _shift(output, start, length, place, trial)
                    distance = _fill(trial_costs, band, trial, reference, min(unchanged, valid_row))
                    valid_row = unchanged
                    tried += 1
                    rank = (int64(costs[-1]) - distance, length, -start, -place)
                    if rank > best:
                        best, best_output = rank, trial.copy()
                if tried >= _MAX_SHIFTS_TRIED:
                    return 0, output, tried
    return best[0], best_output, tried


@lean_kernel
def _shift(words: Ints, start: int, length: int, place: int, shifted: Ints) -> int:
    """Fill `shifted` with the phrase moved to `place`. Return how many first words stay."""
    new_start = place - length if place > start + length else min(place, len(words) - length)
    for index in range(len(words)):
        if new_start <= index < new_start + length:
            shifted[index] = words[start + index - new_start]
        else:
            other = index if index < new_start else index - length
            shifted[index] = words[other if other < start else other + length]
    return min(start, new_start)
