"""Eisner's algorithm: the projective tree with one root whose arcs score highest."""

import numpy as np

from mosesprep.kernels.arrays import Ints
from mosesprep.kernels.jit import kernel, lean_inline_kernel

_IMPOSSIBLE = -(1 << 30)


@kernel
def best_tree(arcs: Ints, heads: Ints) -> None:
    """Fill `heads` from `arcs[dependent, head]`, whose diagonal scores each word as the root.

    No sum of scores may pass 2**30.
    """
    count = len(heads)
    # complete[h, e]: the best score of h with its descendants on one side, as far as e.
    # linked[h, d]: that of an arc from h to d with all that lies between them.
    complete = np.zeros((count, count), np.int32)
    complete_by_end = np.zeros((count, count), np.int32)  # Transposed, so that loops read rows.
    linked = np.zeros((count, count), np.int32)
    for right in range(1, count):
        for left in range(right - 1, -1, -1):
            between = _best_sum(complete, left, complete, right, left, right, 1)
            linked[left, right] = between + arcs[right, left]
            linked[right, left] = between + arcs[left, right]
            score = _best_sum(linked, left, complete_by_end, right, left + 1, right + 1, 0)
            complete[left, right] = complete_by_end[right, left] = score
            score = _best_sum(linked, right, complete_by_end, left, left, right, 0)
            complete[right, left] = complete_by_end[left, right] = score

    root, best = 0, _IMPOSSIBLE
    for word in range(count):
        score = arcs[word, word] + complete[word, 0] + complete[word, count - 1]
        if score > best:
            root, best = word, score
    heads[root] = -1
    _follow_spans(complete, linked, arcs, root, heads)


@lean_inline_kernel
def _best_sum(
    first: Ints, row: int, second: Ints, other_row: int, start: int, end: int, shift: int
) -> np.int32:
    best = np.int32(_IMPOSSIBLE)
    # Unsigned indices spare the test for negative ones, which would keep the loop from vectorising.
    for split in range(np.uint64(start), np.uint64(end)):
        total = first[row, split] + second[other_row, np.uint64(split) + np.uint64(shift)]
        best = max(best, np.int32(total))
    return best


@kernel
def _follow_spans(complete: Ints, linked: Ints, arcs: Ints, root: int, heads: Ints) -> None:
    """Read the arcs out of the tables, by finding the splits that gave each best score."""
    waiting = np.empty((len(heads) + 2, 2), np.int64)  # Complete spans, as head and end.
    waiting[0, 0], waiting[0, 1] = root, 0
    waiting[1, 0], waiting[1, 1] = root, len(heads) - 1
    size = 2
    while size:
        size -= 1
        head, end = waiting[size, 0], waiting[size, 1]
        if head == end:
            continue
        step = 1 if end > head else -1
        word = head + step
        while linked[head, word] + complete[word, end] != complete[head, end]:
            word += step
        heads[word] = head
        between, split = linked[head, word] - arcs[word, head], head
        while complete[head, split] + complete[word, split + step] != between:
            split += step
        for span_head, span_end in ((word, end), (head, split), (word, split + step)):
            if span_head != span_end:
                waiting[size, 0], waiting[size, 1] = span_head, span_end
                size += 1
