"""Paths through the lattice: by maximum matching, or the cheapest by counts, bigrams and tags.

Each writes its joins into `gaps`.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lm.automaton import Automaton, advance, unigram_state
from mosesprep.segment.gaps import OPEN, is_joined, joined_end, may_join
from mosesprep.segment.lattice import WINDOW, Lattice, tagged_as, word_at
from mosesprep.segment.traits import LINE_END_WORD
from mosesprep.vietnamese.scanner import JOINED

NO_TAG = 255


class Costs(NamedTuple):
    """Negative log probabilities as integers, so that a line's result ignores the lines before."""

    listed_only: bool
    words: Automaton
    """A bigram model whose scores are costs."""
    tags: Bytes
    """`tags[word]` are the tags that it may have, filled up with NO_TAG."""
    tag_costs: Ints
    transitions: Ints


@lean_kernel
def word_cost(costs: Costs, previous: int, word: int) -> int:
    """The cost of a word after another."""
    return int(advance(costs.words, unigram_state(previous), word)[0])


# Columns of a state: one word with one tag, and the best way to get there.
_START, _END, _WORD, _TAG, _TOTAL, _PREVIOUS, _SIBLING = range(7)


@lean_kernel
def _add_word(
    lattice: Lattice,
    costs: Costs,
    start: int,
    end: int,
    states: Longs,
    count: int,
    ending_at: Longs,
) -> int:
    """Add a state for each tag of a word, and return the new number of states."""
    word, tag_row = word_at(lattice, start, end), tagged_as(lattice, start, end)
    choices = 1
    while choices < costs.tags.shape[1] and costs.tags[tag_row, choices] != NO_TAG:
        choices += 1
    for choice in range(choices):
        state = states[count + choice]
        state[_START], state[_END], state[_WORD] = start, end, word
        state[_TAG], state[_TOTAL] = costs.tags[tag_row, choice], 1 << 62
        state[_SIBLING], ending_at[end] = ending_at[end], count + choice
    previous, previous_word, cost = ending_at[start], -1, 0
    while previous >= 0:
        before = states[previous]
        if before[_WORD] != previous_word:
            previous_word = before[_WORD]
            cost = word_cost(costs, before[_WORD], word)
        for choice in range(choices):
            state = states[count + choice]
            total = before[_TOTAL] + cost + costs.tag_costs[tag_row, choice]
            total += costs.transitions[before[_TAG], state[_TAG]]
            if total < state[_TOTAL]:
                state[_TOTAL], state[_PREVIOUS] = total, previous
        previous = before[_SIBLING]
    return count + choices


@lean_kernel
def _search(
    lattice: Lattice,
    costs: Costs,
    gaps: Bytes,
    states: Longs,
    ending_at: Longs,
    tags: Bytes,
) -> None:
    """`ending_at` heads a chain of sibling states for each position; state 0 is the root."""
    size, root, count = len(gaps), states[0], 1
    root[_WORD], root[_TAG] = LINE_END_WORD, costs.tags[LINE_END_WORD, 0]
    root[_TOTAL], root[_SIBLING], ending_at[1] = 0, -1, 0
    for start in range(1, size):
        if is_joined(gaps[start]):
            continue
        end = joined_end(gaps, start)
        count = _add_word(lattice, costs, start, end, states, count, ending_at)
        while end < size and may_join(gaps[end]) and joined_end(gaps, end) - start <= WINDOW:
            end = joined_end(gaps, end)
            listed = lattice.lengths[start] >> end - start - 1 & 1
            if lattice.words[start, end - start - 1] and (listed or not costs.listed_only):
                count = _add_word(lattice, costs, start, end, states, count, ending_at)
    best = ending_at[size]
    while best:
        state = states[best]
        tags[state[_END] - 1] = state[_TAG]
        for gap in range(state[_START] + 1, state[_END]):
            if gaps[gap] == OPEN:
                gaps[gap] = JOINED
        best = state[_PREVIOUS]


def join_cheapest(lattice: Lattice, costs: Costs, gaps: Bytes) -> tuple[Bytes, Longs]:
    """Write the joins into `gaps`.

    Return the tag of the word that ends at each token, and at each line end the cost so far.
    """
    size = len(gaps)
    most_words = size + np.count_nonzero(lattice.words)
    states = np.empty((most_words * costs.tags.shape[1], _SIBLING + 1), np.int64)
    tags, ending_at = np.full(size, NO_TAG, np.uint8), np.full(size + 1, -1, np.int64)
    _search(lattice, costs, gaps, states, ending_at, tags)
    return tags, states[ending_at[1:], _TOTAL]


@lean_kernel
def match_forward(lengths: Bytes, gaps: Bytes) -> None:
    """Take the longest listed word at each point, from left to right."""
    start = 1
    while start < len(gaps) - 1:
        end = start + 1
        for last in range(start + 1, start + WINDOW):
            if not may_join(gaps[last]):
                break
            if lengths[start] >> last - start & 1 and not is_joined(gaps[last + 1]):
                end = last + 1
        for token in range(start + 1, end):
            gaps[token] = JOINED
        start = joined_end(gaps, end - 1)


@lean_kernel
def match_backward(lengths: Bytes, gaps: Bytes) -> None:
    """Take the longest listed word at each point, from right to left."""
    last = len(gaps) - 1
    while last > 0:
        start = last
        for first in range(last - 1, last - WINDOW, -1):
            if not may_join(gaps[first + 1]):
                break
            if lengths[first] >> last - first & 1 and not is_joined(gaps[first]):
                start = first
        for token in range(start + 1, last + 1):
            gaps[token] = JOINED
        while is_joined(gaps[start]):
            start -= 1
        last = start - 1
