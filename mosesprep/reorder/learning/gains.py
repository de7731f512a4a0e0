"""What the word links say of a move: how much it would gain, or lose.

Every move swaps two neighbouring blocks of words. Each pair of links with one end in each block
then starts or stops crossing, so the gain is a rectangle's sum in a table of preferences between
the sentence's words. `lay_out` keeps that table as prefix sums.
"""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.reorder.forest.nodes import END, FIRST_CHILD, HEAD_WORD, START, next_visit, root_of

MAX_WORDS = 120
"""Longer sentences teach nothing: their links are poor, and their cost is quadratic."""


class Evidence(NamedTuple):
    """The links of a corpus. Word positions count through the whole corpus.

    With the default costs, a gain is the number of crossings removed.
    """

    offsets: Longs
    """Of the sentences' words."""
    sentence_of: Ints
    """For each English word."""
    link_starts: Longs
    """English word `w` has the links `link_starts[w]:link_starts[w + 1]`."""
    targets: Ints
    """For each link, its Vietnamese word. A spare position lies before each sentence."""
    weights: Ints = np.ones(1, np.int32)
    """What a crossing costs, by the sum of the distances between the links' ends."""
    shift_cost: int = 0
    """What a move costs for each word that it shifts, so that unlinked words are left alone."""


class Layout(NamedTuple):
    """One sentence in its present order."""

    words: Ints
    sums: Ints
    """For i <= j, the summed gains of reversing each two places p < q with p < i and q < j."""

    @classmethod
    def empty(cls) -> "Layout":
        """Make room for the longest sentence."""
        return cls(np.zeros(MAX_WORDS, np.int32), np.zeros((MAX_WORDS + 1,) * 2, np.int32))


@lean_kernel
def lay_out(nodes: Ints, evidence: Evidence, sentence: int, layout: Layout) -> None:
    """Fill `layout`, and set each node's START and END to its places in the present order."""
    words, sums = layout
    link_starts, targets, weights = evidence.link_starts, evidence.targets, evidence.weights
    length = 0
    node, leaving = root_of(nodes, evidence.offsets[sentence] + 1), False
    while node:
        nodes[node, START + leaving] = length
        if not (leaving or nodes[node, FIRST_CHILD]):
            words[length] = node - 1
            length += 1
        node, leaving = next_visit(nodes, node, leaving)
    for left in range(length):
        word, row_sum = words[left], 0
        sums[left + 1, left + 1] = sums[left, left + 1]
        for right in range(left + 1, length):
            other = words[right]
            for link in range(link_starts[word], link_starts[word + 1]):
                for other_link in range(link_starts[other], link_starts[other + 1]):
                    shift = targets[link] - targets[other_link]
                    distance = min(abs(shift) + abs(word - other), len(weights) - 1)
                    row_sum += ((shift > 0) - (shift < 0)) * weights[distance]
            sums[left + 1, right + 1] = sums[left, right + 1] + row_sum


@lean_inline_kernel
def swapped_blocks(nodes: Ints, action: int, node: int, anchor: int) -> tuple[int, int, int]:
    """A move swaps the places `first:middle` with `middle:end`; return those three."""
    if action & 1:
        return nodes[node, START], nodes[node, END], nodes[anchor, END]
    return nodes[anchor, START], nodes[node, START], nodes[node, END]


@lean_inline_kernel
def move_gain(nodes: Ints, sums: Ints, shift_cost: int, action: int, node: int, anchor: int) -> int:
    """The weight of the crossings that a move removes, less those it makes and its own cost."""
    first, middle, end = swapped_blocks(nodes, action, node, anchor)
    gain: int = sums[middle, end] - sums[first, end] - sums[middle, middle] + sums[first, middle]
    return gain - shift_cost * (end - first)


@lean_kernel
def match_gains(
    nodes: Ints, evidence: Evidence, action: int, matches: Ints, layout: Layout, gains: Longs
) -> None:
    """Fill in the gain at each of a rule's matches."""
    laid_out = -1
    for row in range(len(matches)):
        node, anchor = matches[row, 1], matches[row, 2]
        sentence = evidence.sentence_of[nodes[node, HEAD_WORD]]
        if sentence != laid_out:
            lay_out(nodes, evidence, sentence, layout)
            laid_out = sentence
        gains[row] = move_gain(nodes, layout.sums, evidence.shift_cost, action, node, anchor)
