"""The counts that a shard of source phrases cannot see: c(e), and Good-Turing's counts of counts.

Boxes are dealt out by their target phrase for these, each as two 64-bit hashes.
"""

from dataclasses import dataclass

import numpy as np

from mosesprep.kernels.arrays import Doubles, Ints, Longs, run_starts
from mosesprep.kernels.byte_reading import EMPTY, Hashes, mix
from mosesprep.kernels.hash_table import Numbering
from mosesprep.kernels.jit import kernel
from mosesprep.kernels.sorting import Spans, group_by_shard
from mosesprep.smt.training.extraction import Boxes
from mosesprep.text.files.shards import PieceFiles

_LARGEST_DISCOUNTED = 8


@dataclass(frozen=True)
class TargetCounter:
    """Three steps: `deal` each block, `count` each shard, and `collect` for each block."""

    hashes: PieceFiles
    counts: PieceFiles
    blocks: int
    shards: int

    def deal(self, block: int, boxes: Boxes) -> None:
        targets, order, parts = self._group(boxes.e)
        pairs = _hash_spans(boxes.f, ~targets).take(order)
        targets = targets.take(order)
        self.hashes.save(block, ((targets[part], pairs[part]) for part in parts))

    def count(self, shard: int) -> Longs:
        """Return how many distinct pairs occur each number of times; the last stands for more."""
        targets, pairs = zip(*self.hashes.shard(self.blocks, shard), strict=True)
        ends = np.cumsum([len(piece) for piece in targets])
        keys = np.concatenate(pairs)
        keys.sort()
        pair_counts = np.diff(np.flatnonzero(run_starts(keys)), append=len(keys))
        numbers, _ = Numbering().number(np.concatenate(targets))
        counts = np.bincount(numbers).astype(np.int32).take(numbers)
        self.counts.save(shard, np.split(counts, ends[:-1]))
        beyond = _LARGEST_DISCOUNTED + 2
        return np.bincount(pair_counts.clip(max=beyond), minlength=beyond + 1)

    def collect(self, block: int, boxes: Boxes) -> Ints:
        """Return c(e) for each of the boxes that were dealt."""
        _, order, _ = self._group(boxes.e)
        counts = np.empty(len(order), np.int32)
        counts[order] = np.concatenate(self.counts.shard(self.shards, block))
        return counts

    def _group(self, targets: Spans) -> tuple[Hashes, Ints, list[slice]]:
        hashes = _hash_spans(targets, np.full(len(targets.starts), EMPTY))
        shards = ((hashes >> 32) * self.shards >> 32).astype(np.int32)
        return hashes, *group_by_shard(shards, self.shards)


def good_turing_discounts(counts_of_counts: Longs) -> Doubles:
    """Return the factor for each count; the last stands for all larger counts."""
    pairs_with = counts_of_counts + 0.1
    discounts = [0.01]
    for count in range(1, _LARGEST_DISCOUNTED + 1):
        estimate = (count + 1) / count * pairs_with[count + 1] / pairs_with[count]
        discounts.append(max(discounts[-1], min(1.0, estimate)))
    return np.array([*discounts, 1.0])


@kernel
def _hash_spans(spans: Spans, hashes: Hashes) -> Hashes:
    """Mix each span's words into its hash."""
    words, starts, lengths = spans
    for row in range(len(hashes)):
        key = hashes[row]
        for position in range(starts[row], starts[row] + lengths[row]):
            key = mix(key, np.uint64(words[position]))
        hashes[row] = key
    return hashes
