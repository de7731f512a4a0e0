"""Learns the context weights: a structured hinge loss, with AdaGrad steps and averaging."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.adagrad import adagrad_step
from mosesprep.kernels.arrays import Bytes, Doubles, Floats, Ints, Longs
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.segment.context import (
    MARGIN,
    NEVER,
    WEIGHT_COUNT,
    Weights,
    gap_features,
    join_by_scores,
    score_gaps,
    word_features,
)
from mosesprep.segment.counting import SegmentedCorpus
from mosesprep.segment.gaps import OPEN, joined_end, settle_gaps
from mosesprep.segment.lattice import WINDOW, Lattice
from mosesprep.segment.patterns import IN_NUMBER, IN_REDUPLICATIVE, find_patterns, join_patterns
from mosesprep.vietnamese.scanner import JOINED, LINE_END

_STEP = 0.06 * MARGIN
_DAMPING = 1.0
_GRAIN = 4
"""Weights are rounded to multiples of this, which halves the file."""

_adagrad_step = lean_inline_kernel(adagrad_step)


class _Learner(NamedTuple):
    rounded: Weights
    exact: Floats
    squares: Doubles
    late_changes: Doubles
    """Each change times the share of training that had passed: what averaging takes back."""


@lean_kernel
def _nudge(learner: _Learner, slot: int, sign: float, progress: float) -> None:
    change = _adagrad_step(learner.squares, slot, sign, _STEP)
    learner.exact[slot] += change
    learner.late_changes[slot] += change * progress
    learner.rounded[slot] = learner.exact[slot]


@lean_kernel
def _nudge_words(
    learner: _Learner,
    lattice: Lattice,
    path: Bytes,
    other: Bytes,
    first: int,
    last: int,
    sign: float,
    progress: float,
) -> None:
    """Change the weights of the words of `path` that `other` lacks."""
    start = first + 1
    while start < last:
        end = joined_end(path, start)
        if other[start] == JOINED or joined_end(other, start) != end:
            for slot in word_features(lattice, start, end):
                _nudge(learner, slot, sign, progress)
        start = end


@lean_kernel
def _learn_lines(
    learner: _Learner,
    lattice: Lattice,
    patterns: Bytes,
    settled: Bytes,
    gold: Bytes,
    lines: Longs,
    guess: Bytes,
    scores: Ints,
    totals: Longs,
) -> None:
    """Visit `lines`, whose rows are the line ends before and after a line."""
    for visit in range(len(lines)):
        first, last, progress = lines[visit, 0], lines[visit, 1], visit / len(lines)
        score_gaps(lattice, patterns, settled, learner.rounded, first, last, scores, totals)
        for gap in range(first + 1, last + 1):
            guess[gap] = settled[gap]
            if settled[gap] == OPEN:
                scores[gap] += -MARGIN if gold[gap] == JOINED else MARGIN
        join_by_scores(lattice, learner.rounded, scores, first, last, guess, totals)
        for gap in range(first + 1, last):
            if guess[gap] != gold[gap] and scores[gap] > NEVER // 2:
                for slot in gap_features(lattice, patterns[gap], gap):
                    _nudge(learner, slot, 1.0 if gold[gap] == JOINED else -1.0, progress)
        _nudge_words(learner, lattice, gold, guess, first, last, 1.0, progress)
        _nudge_words(learner, lattice, guess, gold, first, last, -1.0, progress)


def learn_weights(
    corpus: SegmentedCorpus, lattice: Lattice, order: Longs, start: Weights | None
) -> Weights:
    """Learn from the corpus's lines, numbered in `order`, beginning with the weights `start`."""
    settled = settle_gaps(corpus.tokens, lattice)
    patterns = find_patterns(lattice)
    join_patterns(patterns, IN_NUMBER, IN_REDUPLICATIVE, settled)
    # No path makes a word longer than the window, so such a word is given.
    lengths = np.diff(corpus.bounds)
    settled[(settled == OPEN) & corpus.joined & np.repeat(lengths > WINDOW, lengths)] = JOINED
    gold = np.where((settled == OPEN) & corpus.joined, np.uint8(JOINED), settled)
    line_ends = np.flatnonzero(corpus.tokens.shapes == LINE_END)
    lines = np.column_stack([line_ends[order], line_ends[order + 1]])
    rounded = np.zeros(WEIGHT_COUNT, np.int16) if start is None else start.copy()
    learner = _Learner(
        rounded,
        rounded.astype(np.float32),
        np.full(WEIGHT_COUNT, _DAMPING),
        np.zeros(WEIGHT_COUNT),
    )
    scores, totals = np.empty(len(gold), np.int32), np.empty(len(gold), np.int64)
    _learn_lines(learner, lattice, patterns, settled, gold, lines, settled.copy(), scores, totals)
    averaged = np.clip(learner.exact - learner.late_changes, -30000, 30000)
    weights: Weights = (np.rint(averaged / _GRAIN) * _GRAIN).astype(np.int16)
    return weights
