"""The records and the memory of a search; `search.py` explains their terms."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Longs
from mosesprep.kernels.hash_table import Slots, new_slots
from mosesprep.smt.decoder.heap import Heap

NONE = -1

Records = NDArray[np.void]

# A span is `start` up to `stop`. `uncovered_score` is the estimate for the uncovered words, and
# `future_cost` adds the jumps that they will need.
_COVERAGE = [
    ("mask", np.int64),
    ("uncovered_score", np.float64),
    ("future_cost", np.float64),
    ("gap", np.int16),
    ("start", np.int16),
    ("stop", np.int16),
]
_EXTENSION = np.dtype(
    [
        *_COVERAGE,
        ("orientation", np.int16),
        ("score", np.float64),  # The node's, with the jump and its last phrase's orientation.
        ("node", np.int32),
        ("lm_state", np.int32),
        ("choice", np.int32),
        ("stop_choice", np.int32),
    ],
    align=True,
)
_NODE = np.dtype(
    [
        ("score", np.float64),  # Of its best arc.
        ("extension", np.int32),  # Where its coverage and last span stand, while its stack is open.
        ("option", np.int32),
        ("lm_state", np.int32),
        ("last_arc", np.int32),
    ],
    align=True,
)
_ARC = np.dtype(
    [
        ("score", np.float64),  # Of the best path that ends in this arc.
        ("source", np.int32),
        ("option", np.int32),
        ("earlier_arc", np.int32),  # Into the same node, or NONE.
        ("start", np.int16),
        ("stop", np.int16),
    ],
    align=True,
)


class SearchSettings(NamedTuple):
    """`beam` is how far below a stack's best a node may fall. `lm_weight` applies to log10."""

    distortion_limit: int
    pop_limit: int
    stack_size: int
    beam: float
    distortion_weight: float
    lm_weight: float


class Workspace(NamedTuple):
    """Memory for one search after another. Node 0 is the empty translation."""

    nodes: Records
    arcs: Records
    extensions: Records  # By stack, in a ring: a phrase reaches only a few stacks ahead.
    heaps: Heap  # Of each stack's extensions.
    heap_sizes: Longs
    node_heap: Heap
    recombined: Slots
    span_scores: Doubles  # By start and length; the last column reaches to the end.


def new_workspace(words: int, longest_phrase: int, settings: SearchSettings) -> Workspace:
    """Make room for sentences of up to `words` words."""
    jumps = min(settings.distortion_limit, words) + 1
    extensions = (longest_phrase + 1, longest_phrase * settings.stack_size * jumps)
    return Workspace(
        np.empty(words * settings.pop_limit + 1, _NODE),
        np.empty(words * settings.pop_limit, _ARC),
        np.empty(extensions, _EXTENSION),
        np.empty(extensions, np.int64),
        np.zeros(extensions[0], np.int64),
        np.empty(settings.pop_limit, np.int64),
        new_slots(2 * settings.pop_limit),
        np.empty((words + 1, jumps + 1)),
    )
