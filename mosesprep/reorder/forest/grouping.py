"""Reshape trees so that each protected span is one node, whatever the parser made of it."""

from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.reorder.analysis.words import ALPHANUMERIC
from mosesprep.reorder.forest.nodes import (
    END,
    FLAGS,
    HEAD_WORD,
    LABEL,
    LAST_CHILD,
    LEFT,
    NEXT,
    PARENT,
    PINNED,
    RIGHT,
    SEALED,
    START,
    attach,
    detach,
    move,
)
from mosesprep.reorder.sentence import SEGMENT, UNIT, WALL


@lean_kernel
def _cuts_sealed_node(nodes: Ints, top: int, leaf: int, side: int) -> bool:
    """Whether the edge on that side of `leaf` lies inside a sealed node below `top`."""
    node = leaf
    while node != top:
        if nodes[node, FLAGS] & SEALED and nodes[node, START + side] != nodes[leaf, START + side]:
            return True
        node = nodes[node, PARENT]
    return False


@lean_kernel
def _cut(nodes: Ints, top: int, leaf: int, side: int) -> int:
    """Make the edge on that side of `leaf` an edge of a child of `top`, and return the child.

    Phrases that straddle the edge give their parts on the leaf's side of it to `top`.
    """
    edge = nodes[leaf, START + side]
    outermost = cursor = leaf
    while nodes[cursor, PARENT] != top:
        cursor = nodes[cursor, PARENT]
        if nodes[cursor, START + side] == edge:
            outermost = cursor
    part = outermost
    straddler = nodes[part, PARENT]
    while straddler != top:
        while part:
            following = nodes[part, NEXT - side]
            if nodes[part, HEAD_WORD] == nodes[straddler, HEAD_WORD]:
                nodes[part, LABEL] = nodes[straddler, LABEL]
            move(nodes, part, cursor, RIGHT - side)
            cursor, part = part, following
        nodes[straddler, END - side] = edge
        part = nodes[straddler, NEXT - side]
        straddler = nodes[straddler, PARENT]
    return outermost


@lean_kernel
def _adopt(nodes: Ints, group: int, first: int, last: int, traits: Ints) -> None:
    """Put `group` in the place of the siblings `first` to `last`, as their parent.

    It takes the label and head word of the phrase's head, or else of the largest child.
    """
    parent = nodes[first, PARENT]
    attach(nodes, group, parent, first, LEFT)
    nodes[group, START], nodes[group, END] = nodes[first, START], nodes[last, END]
    best_weight = 0
    while nodes[group, LAST_CHILD] != last:
        child = nodes[group, NEXT]
        detach(nodes, child)
        attach(nodes, child, group, nodes[group, LAST_CHILD], RIGHT)
        nodes[group, FLAGS] |= nodes[child, FLAGS] & PINNED
        head = nodes[child, HEAD_WORD]
        weight = nodes[child, END] - nodes[child, START] if traits[head] & ALPHANUMERIC else 0
        if head == nodes[parent, HEAD_WORD]:
            weight = len(traits)
        if weight >= best_weight:
            best_weight = weight
            nodes[group, HEAD_WORD], nodes[group, LABEL] = head, nodes[child, LABEL]


@lean_kernel
def _pin(nodes: Ints, node: int) -> None:
    """Pin `node` and its ancestors inside the sealed node that holds it."""
    while node and not nodes[node, FLAGS] & PINNED:
        nodes[node, FLAGS] |= PINNED
        node = nodes[node, PARENT]
        if nodes[node, FLAGS] & SEALED:
            return


@lean_kernel
def protect(nodes: Ints, used: int, spans: Longs, traits: Ints) -> int:
    """Apply rows of (kind, start, end) in turn, and return the number of nodes now in use.

    A span that crosses an earlier one gets no node of its own.
    """
    for row in range(len(spans)):
        kind, start, end = spans[row, 0], spans[row, 1], spans[row, 2]
        first, last = start + 1, end
        if kind == WALL:
            _pin(nodes, first)
            continue
        top = first
        while nodes[top, END] < end:
            top = nodes[top, PARENT]
        group = top
        if nodes[top, START] != start or nodes[top, END] != end:
            group = 0
            if not (
                _cuts_sealed_node(nodes, top, first, LEFT)
                or _cuts_sealed_node(nodes, top, last, RIGHT)
            ):
                group, used = used, used + 1
                first_child = _cut(nodes, top, first, LEFT)
                _adopt(nodes, group, first_child, _cut(nodes, top, last, RIGHT), traits)
        if group:
            nodes[group, FLAGS] |= SEALED
        if kind == SEGMENT:
            _pin(nodes, group)
        elif kind == UNIT and first < last:
            for leaf in range(first, last + 1):
                _pin(nodes, leaf)
    return used
