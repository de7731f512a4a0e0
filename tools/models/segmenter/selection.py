"""Chooses the sentences that are worth the slow teachers' time, from the fastest one's labels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Longs, Mask
from mosesprep.segment.counting import read_corpus
from mosesprep.vietnamese.scanner import LINE_END, LOWER
from tools.models.segmenter.teacher import mix

WORD_EXAMPLES, NAME_EXAMPLES, COLLOCATION_EXAMPLES, OVERLAP_EXAMPLES = 6, 2, 2, 1
LEAST_COUNT = 4
"""Of a name, a collocation or an overlap; any other word counts from its first occurrence."""
LEAST_INFORMATION = 4.0
"""A collocation's pointwise mutual information, in nats."""


def _ranks_and_counts(keys: Longs, where: Mask) -> tuple[NDArray[Any], NDArray[Any]]:
    """Tell for each place `where`: how many earlier ones have its key, and how many in all."""
    places = np.flatnonzero(where)
    places = places[np.argsort(keys[places], kind="stable")]
    _, firsts, sizes = np.unique(keys[places], return_index=True, return_counts=True)
    ranks, counts = np.full(len(keys), len(keys), np.int32), np.zeros(len(keys), np.int32)
    ranks[places] = np.arange(len(places)) - np.repeat(firsts, sizes)
    counts[places] = np.repeat(sizes, sizes)
    return ranks, counts


def informative_lines(segmented: list[str]) -> Mask:
    """Mark the lines with one of the first examples of a word, name, collocation or overlap."""
    tokens, joined, _ = read_corpus(segmented)
    keys, lower = tokens.keys, tokens.shapes == LOWER
    pairs = mix(np.roll(keys, 1), keys)
    wanted = _ranks_and_counts(pairs, joined & lower)[0] < WORD_EXAMPLES

    ranks, counts = _ranks_and_counts(pairs, joined & ~lower)
    wanted |= (ranks < NAME_EXAMPLES) & (counts >= LEAST_COUNT)

    totals = _ranks_and_counts(keys, lower)[1].astype(np.float32)
    ranks, counts = _ranks_and_counts(pairs, lower & np.roll(lower, 1))
    bound = counts > np.exp(LEAST_INFORMATION) / len(keys) * totals * np.roll(totals, 1)
    wanted |= (ranks < COLLOCATION_EXAMPLES) & (counts >= LEAST_COUNT) & bound

    is_word = np.isin(pairs, np.unique(pairs[joined & lower])) & lower
    ranks, counts = _ranks_and_counts(mix(np.roll(pairs, 1), keys), is_word & np.roll(is_word, 1))
    wanted |= (ranks < OVERLAP_EXAMPLES) & (counts >= LEAST_COUNT)

    lines = np.cumsum(tokens.shapes == LINE_END) - 1
    return np.bincount(lines[wanted], minlength=len(segmented)) > 0
