"""Narrow the search for a learned rule, in a forest far larger than the processor's cache.

Matching a phrase waits for memory at each child, and a large corpus teaches more rules, each to be
matched in more phrases. The prefilter makes one test on many nodes at a time, so its waits overlap.
"""

import numpy as np

from mosesprep.kernels.arrays import Ints
from mosesprep.kernels.jit import kernel
from mosesprep.reorder.forest.building import Forest
from mosesprep.reorder.forest.candidates import (
    ABOVE,
    AFTER_NODE,
    ANCHOR,
    BEFORE_NODE,
    BEYOND,
    NODE,
    PHRASE,
    role_node,
)
from mosesprep.reorder.forest.matching import (
    ACTION,
    COLUMN,
    DEPTH,
    INDEX_ROW,
    NEGATED,
    ROLE,
    VALUES,
    VALUES_END,
    Program,
)
from mosesprep.reorder.forest.nodes import PARENT

_REACHED_FROM = {BEFORE_NODE: NODE, AFTER_NODE: NODE, BEYOND: ANCHOR, ABOVE: PHRASE}
_NODES_PER_PHRASE = 10
"""About as many nodes can be sifted in the time that it takes to match one phrase."""


def narrow(forest: Forest, program: Program) -> tuple[Forest, Program]:
    """For a program of one rule, return the same search with an index of few phrases to try."""
    # Only a test for one value can be sifted by, and all of a learned rule's are such.
    plain = program.tests[:, VALUES_END] - program.tests[:, VALUES] == 1
    plain &= program.tests[:, NEGATED] == 0
    if not plain.all() or (program.tests[:, INDEX_ROW] < 0).all():
        return forest, program
    phrases = _likely_phrases(forest, program)
    tests = program.tests.copy()
    tests[:, INDEX_ROW] = -1
    tests[0, [INDEX_ROW, DEPTH]] = 0
    starts = np.zeros((1, program.values[tests[0, VALUES]] + 2), np.int64)
    starts[0, -1] = len(phrases)
    return forest._replace(starts=starts, postings=phrases[None]), program._replace(tests=tests)


def _likely_phrases(forest: Forest, program: Program) -> Ints:
    """All phrases where the rule matches, and some others; a phrase may come twice."""
    nodes, _, starts, postings, *_ = forest
    action, values = int(program.rules[0, ACTION]), program.values.tolist()
    tests = [(test, values[test[VALUES]]) for test in program.tests.tolist()]

    def passing(role: int, candidates: Ints) -> Ints:
        for test, value in tests:
            if test[ROLE] == role or _REACHED_FROM.get(test[ROLE]) == role:
                tested = NODE if test[ROLE] == role else test[ROLE]
                candidates = _sift(nodes, candidates, tested, action, test[COLUMN], value)
        return candidates

    listed = [
        (postings[row, starts[row, value] : starts[row, value + 1]], test[ROLE], test[DEPTH])
        for test, value in tests
        if (row := test[INDEX_ROW]) >= 0
    ]
    phrases = np.empty(0, np.int32)
    sifted: set[int] = set()
    for candidates, role, depth in sorted(listed, key=lambda entry: len(entry[0])):
        if role in sifted or (sifted and len(candidates) > _NODES_PER_PHRASE * len(phrases)):
            continue
        above = passing(role, candidates)
        for _ in range(depth):
            above = nodes[above, PARENT]
        phrases = above[np.isin(above, phrases, kind="table")] if sifted else passing(PHRASE, above)
        sifted |= {role, PHRASE}
    return phrases


@kernel
def _sift(nodes: Ints, candidates: Ints, role: int, action: int, column: int, value: int) -> Ints:
    """The candidates for which the node in `role`, as seen from each, has `value` in `column`."""
    kept = np.empty_like(candidates)
    count = 0
    for node in candidates:
        kept[count] = node
        count += nodes[role_node(nodes, role, action, node, node, node), column] == value
    return kept[:count]
