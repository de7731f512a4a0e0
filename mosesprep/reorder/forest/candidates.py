"""Where an action can be taken in a phrase: the one definition that applying and learning share.

A candidate is a node and, for a move, the anchor that it lands beside. A phrase's candidates
are ordered by node, from the left, and then by anchor, from the nearest.
"""

from mosesprep.kernels.arrays import Ints
from mosesprep.kernels.jit import lean_inline_kernel
from mosesprep.reorder.forest.nodes import (
    CAN_DELETE,
    DELETED,
    FIRST_CHILD,
    FLAGS,
    INSERTED_BEFORE,
    LAST_CHILD,
    MARKER,
    NEXT,
    PARENT,
    PINNED,
    PREVIOUS,
    REPLACEMENT,
    SEALED,
    move,
)
from mosesprep.reorder.rules import ROLES, Action

# An action's verb is its number halved, and its side is the remainder.
MOVE, RAISE, LOWER, INSERT, DELETE, LEMMATIZE, SPLIT, MARK, REPLACE = range(len(Action) // 2)
NODE, ANCHOR, PHRASE, ABOVE, VIA, BEFORE_NODE, AFTER_NODE, BEYOND = range(len(ROLES))

# How many siblings a node can pass in one step. Limits keep the time linear in a line's length.
REACH = 12
CROSS_LEVEL_REACH = 3


@lean_inline_kernel
def _is_open(nodes: Ints, phrase: int) -> bool:
    return bool(nodes[phrase, FIRST_CHILD] and not nodes[phrase, FLAGS] & (SEALED | PINNED))


@lean_inline_kernel
def next_node(nodes: Ints, phrase: int, verb: int, node: int) -> int:
    """The child of `phrase` after `node`, or its grandchild for RAISE. 0 starts and ends."""
    if verb != RAISE or nodes[node, NEXT]:
        return int(nodes[node, NEXT] if node else nodes[phrase, FIRST_CHILD])
    via = nodes[nodes[node, PARENT], NEXT] if node else nodes[phrase, FIRST_CHILD]
    while via and not (_is_open(nodes, via) and nodes[via, FIRST_CHILD] != nodes[via, LAST_CHILD]):
        via = nodes[via, NEXT]
    return int(nodes[via, FIRST_CHILD])


@lean_inline_kernel
def _can_edit(nodes: Ints, node: int, verb: int, side: int) -> bool:
    flags = nodes[node, FLAGS]
    if verb == INSERT:
        return not (flags & DELETED or nodes[node, INSERTED_BEFORE + side])
    is_done = flags & (DELETED << (verb - DELETE)) != 0
    if side:
        return bool(is_done)
    return bool(flags & (CAN_DELETE << (verb - DELETE)) and not (is_done or flags & DELETED))


@lean_inline_kernel
def list_anchors(nodes: Ints, node: int, action: int, anchors: Ints) -> int:
    """Fill `anchors`, of length REACH, and return their number. An edit has the one anchor 0."""
    verb, side = action >> 1, action & 1
    count = 0
    if nodes[node, FLAGS] & (PINNED | DELETED * (verb < INSERT)):
        return count
    if verb >= INSERT:
        anchors[0] = 0
        return 1 if _can_edit(nodes, node, verb, side) else 0
    sibling = nodes[node, PARENT if verb == RAISE else PREVIOUS + side]
    for _ in range(REACH if verb == MOVE else CROSS_LEVEL_REACH):
        if not sibling or nodes[sibling, FLAGS] & PINNED:
            break
        if verb != LOWER:
            anchors[count] = sibling
            count += 1
        elif _is_open(nodes, sibling):
            child = nodes[sibling, LAST_CHILD - side]
            while child and count < REACH:
                anchors[count] = child
                count += 1
                child = nodes[child, PREVIOUS + side]
        sibling = nodes[sibling, PREVIOUS + side]
    return count


@lean_inline_kernel
def role_node(nodes: Ints, role: int, action: int, phrase: int, node: int, anchor: int) -> int:
    """The node that plays `role` in a candidate; 0 if there is none."""
    if role == NODE:
        found = node
    elif role == ANCHOR:
        found = anchor
    elif role == PHRASE:
        found = phrase
    elif role == ABOVE:
        found = nodes[phrase, PARENT]
    elif role == VIA:
        found = nodes[node if action >> 1 == RAISE else anchor, PARENT]
    elif role == BEYOND:
        found = nodes[anchor, PREVIOUS + (action & 1)]
    else:
        found = nodes[node, PREVIOUS + role - BEFORE_NODE]
    return found


@lean_inline_kernel
def take_action(nodes: Ints, action: int, word: int, node: int, anchor: int) -> None:
    """Move, insert or edit. `word` is the number of the rule's word, or 0."""
    verb, side = action >> 1, action & 1
    if verb >= DELETE:
        nodes[node, FLAGS] ^= DELETED << (verb - DELETE)
        if verb >= MARK:
            nodes[node, MARKER if verb == MARK else REPLACEMENT] = word
    elif verb == INSERT:
        nodes[node, INSERTED_BEFORE + side] = word
    else:
        move(nodes, node, anchor, side)
