"""Numbers for phrases that sort as their table lines do, so that no text is ever sorted."""

import numpy as np

from mosesprep.kernels.arrays import Ints
from mosesprep.smt.training.corpus import Side
from mosesprep.smt.training.extraction import Spans


def rank_phrases(side: Side, spans: Spans) -> Ints:
    """Give equal phrases equal ranks, rising in the byte order of `phrase ||| `.

    The ranks are those of a walk through the trie of all the side's n-grams, in which a phrase
    stands where `|||` would among its continuations.
    """
    longest = int(spans.lengths.max())
    padded = np.concatenate([side.ids, np.zeros(longest, np.int32)])
    nodes = np.zeros(len(side.ids), np.int32)
    levels = []
    for depth in range(longest):
        steps = nodes.astype(np.int64) << 32 | padded[depth : depth + len(nodes)]
        keys, inverse = np.unique(steps, return_inverse=True)
        nodes = inverse.astype(np.int32)
        levels.append(((keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF) > side.separator, nodes))

    # Upwards: the size of each subtree, and how much of it comes before its own root.
    sizes, before_root = [np.ones(len(keys), np.int32)], [np.zeros(len(keys), np.int32)]
    for parents, after_parent, _ in levels[:0:-1]:
        before_root.insert(0, np.bincount(parents, sizes[0] * ~after_parent).astype(np.int32))
        sizes.insert(0, 1 + np.bincount(parents, sizes[0]).astype(np.int32))

    # Downwards: where each subtree starts.
    ranks = np.empty((longest, len(side.ids)), np.int32)
    starts = np.zeros(1, np.int64)
    for depth, (parents, after_parent, nodes) in enumerate(levels):
        passed = np.cumsum(sizes[depth]) - sizes[depth]
        first_siblings = np.flatnonzero(np.diff(parents, prepend=-1))
        starts = starts[parents] + passed - passed[first_siblings][parents] + after_parent
        ranks[depth] = (starts + before_root[depth])[nodes]
    return ranks[spans.lengths - 1, spans.starts]
