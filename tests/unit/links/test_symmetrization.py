from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mosesprep.kernels.arrays import Sentences
from mosesprep.links.symmetrization import DirectedLinks


def combined(of_source, of_target, heuristic):
    sides = (
        Sentences(np.array(side, np.int32), np.array([0, len(side)]))
        for side in (of_source, of_target)
    )
    return next(DirectedLinks(*sides).combine(heuristic).pairs())


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [
        ("intersect", [(0, 0)]),
        ("grow-diag", [(0, 0), (0, 1)]),
        ("grow-diag-final-and", [(0, 0), (0, 1), (1, 3)]),
        ("grow-diag-final", [(0, 0), (0, 1), (0, 5), (1, 3)]),
        ("union", [(0, 0), (0, 1), (0, 5), (1, 3)]),
    ],
)
def test_directions_are_combined(heuristic, expected):
    assert combined([0, 3], [0, 0, -1, -1, -1, 0], heuristic) == expected


PARTNERS = st.lists(st.integers(-1, 5), min_size=6, max_size=6)


@settings(deadline=None, derandomize=True)
@given(PARTNERS, PARTNERS)
def test_each_heuristic_lies_between_intersection_and_union(of_source, of_target):
    one = {(i, j) for i, j in enumerate(of_source) if j >= 0}
    other = {(i, j) for j, i in enumerate(of_target) if i >= 0}
    found = {
        name: set(combined(of_source, of_target, name))
        for name in ("intersect", "grow-diag", "grow-diag-final-and", "union")
    }
    assert (found["intersect"], found["union"]) == (one & other, one | other)
    assert all(fewer <= more for fewer, more in pairwise(found.values()))
    sources, targets = ({link[end] for link in found["grow-diag-final-and"]} for end in (0, 1))
    assert all(i in sources or j in targets for i, j in one | other)
