"""The table that holds a batch of trees while rules rewrite them, and its basic surgery.

A node is a row of one int32 array. Row 0 stands for "no node", word `w` of the batch is row
`w + 1`, and the phrases follow. Columns come in left/right pairs, so `PREVIOUS + side` and
`FIRST_CHILD + side` look leftwards when `side` is 0 and rightwards when it is 1.
"""

from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.reorder.rules import ATTRIBUTES

LEFT, RIGHT = 0, 1

PARENT = 0
PREVIOUS, NEXT = 1, 2
FIRST_CHILD, LAST_CHILD = 3, 4
FLAGS = 5
# One column for each of ATTRIBUTES. No rule changes them.
LABEL = 6
COLUMN_OF = {attribute: column for column, attribute in enumerate(ATTRIBUTES, LABEL)}
TAG, WORD, CLASS, FIRST, LAST, FIRST_TAG, LAST_TAG, LAST_CLASS, SIZE, SIDE, MOOD, CLAUSE = range(
    LABEL + 1, COLUMN_OF["clause"] + 1
)
# The words that the node covered as parsed, and the one that heads it.
START, END, HEAD_WORD = (LABEL + len(ATTRIBUTES) + step for step in range(3))
# The numbers, from 1, of the words that rules have put beside the node, or in its place.
INSERTED_BEFORE, INSERTED_AFTER, MARKER, REPLACEMENT = range(HEAD_WORD + 1, HEAD_WORD + 5)
# For a word that has a lemma, an index into PARTS_OF_SPEECH.
PART_OF_SPEECH = REPLACEMENT + 1
# For a contraction that is written in full, an index into FULL_FORMS.
EXPANSION = PART_OF_SPEECH + 1
COLUMNS = EXPANSION + 1

MOST_LEAVES = 4
"""A node writes at most a word, its marker, and an inserted word on each side."""

SEALED = 1
"""Flag: no word enters or leaves the node."""
PINNED = 2
"""Flag: the node stays where it is, and nothing passes over it."""
# Flags for the edits that a word has had, and for those that it is open to, in Action's order.
DELETED, LEMMATIZED, SPLIT, MARKED, REPLACED = (4 << edit for edit in range(5))
CAN_DELETE, CAN_LEMMATIZE, CAN_SPLIT, CAN_MARK, CAN_REPLACE = (128 << edit for edit in range(5))


@lean_inline_kernel
def detach(nodes: Ints, node: int) -> None:
    """Take `node` out of its parent's children."""
    parent, previous, following = nodes[node, PARENT], nodes[node, PREVIOUS], nodes[node, NEXT]
    if previous:
        nodes[previous, NEXT] = following
    else:
        nodes[parent, FIRST_CHILD] = following
    if following:
        nodes[following, PREVIOUS] = previous
    else:
        nodes[parent, LAST_CHILD] = previous


@lean_inline_kernel
def attach(nodes: Ints, node: int, parent: int, sibling: int, side: int) -> None:
    """Put `node` on that side of `sibling`, which is 0 if `parent` has no child yet."""
    beyond = nodes[sibling, PREVIOUS + side]
    nodes[node, PARENT] = parent
    nodes[node, PREVIOUS + side] = beyond
    nodes[node, NEXT - side] = sibling
    if sibling:
        nodes[sibling, PREVIOUS + side] = node
    else:
        nodes[parent, LAST_CHILD - side] = node
    if beyond:
        nodes[beyond, NEXT - side] = node
    else:
        nodes[parent, FIRST_CHILD + side] = node


@lean_kernel
def move(nodes: Ints, node: int, anchor: int, side: int) -> None:
    """Make `node` the neighbour of `anchor` on that side."""
    detach(nodes, node)
    attach(nodes, node, nodes[anchor, PARENT], anchor, side)


@lean_inline_kernel
def root_of(nodes: Ints, node: int) -> int:
    """The top of the tree that holds `node`."""
    while nodes[node, PARENT]:
        node = nodes[node, PARENT]
    return node


@lean_inline_kernel
def next_visit(nodes: Ints, node: int, leaving: bool) -> tuple[int, bool]:
    """Step a walk that enters and then leaves each node, in word order; 0 ends it."""
    if not leaving:
        child = nodes[node, FIRST_CHILD]
        return (child, False) if child else (node, True)
    sibling = nodes[node, NEXT]
    return sibling if sibling else nodes[node, PARENT], sibling == 0


@lean_kernel
def read_leaves(nodes: Ints, offsets: Longs, leaves: Ints, ends: Longs) -> None:
    """Fill in the batch's words in their present order, and the offsets of its sentences.

    A word is its position in its sentence, and inserted word or marker number `n` is `-n`.
    """
    count = 0
    for sentence in range(len(offsets) - 1):
        first = offsets[sentence] + 1
        node = root_of(nodes, first) if first <= offsets[sentence + 1] else 0
        leaving = False
        while node:
            inserted = nodes[node, INSERTED_BEFORE + leaving]
            if inserted:
                leaves[count] = -inserted
                count += 1
            if not (leaving or nodes[node, FIRST_CHILD] or nodes[node, FLAGS] & DELETED):
                if nodes[node, MARKER]:
                    leaves[count] = -nodes[node, MARKER]
                    count += 1
                leaves[count] = node - first
                count += 1
            node, leaving = next_visit(nodes, node, leaving)
        ends[sentence + 1] = count
