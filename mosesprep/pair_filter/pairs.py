"""Filtering a stream of pairs, on any number of workers."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

import numpy as np

from mosesprep.kernels.hash_table import Numbering
from mosesprep.pair_filter.blocks import REASONS, judge_block
from mosesprep.pair_filter.verdicts import Reason, Verdict
from mosesprep.text.parallel import ordered_map
from mosesprep.text.streaming import batches

BLOCK_PAIRS = 2000
"""A block shares one estimate of its noise, so the workers must not decide its size."""
_BLOCK_CHARACTERS = 1_000_000


def filter_pairs(
    pairs: Iterable[Sequence[str]],
    *,
    keep: Iterable[Sequence[str]] = (),
    keep_repeats: bool = False,
    sure: Iterable[bool] = (),
    workers: int = 1,
    scheduler: str | None = None,
) -> Iterator[Verdict]:
    """Yield a verdict on each (English, Vietnamese) pair, in order, reading only a little ahead.

    The text may be raw, tokenised or segmented. A pair that equals one in `keep`, as a repeat
    would, has no fault but that of being repeated. `sure` tells for each pair whether an aligner
    is sure of it; a free translation then stays. `scheduler` is the address of a Dask cluster.
    """
    waiting: deque[list[Sequence[str]]] = deque()

    def blocks() -> Iterator[list[Sequence[str]]]:
        for block in _blocks(pairs):
            waiting.append(block)
            yield block

    trusted = {key for block in _blocks(keep) for key in judge_block(block).keys.tolist()}
    seen = Numbering()
    sure = chain(sure, repeat(False))
    for codes, sure_codes, scores, keys in ordered_map(judge_block, blocks(), workers, scheduler):
        codes = np.where(np.fromiter(sure, np.bool_, len(codes)), sure_codes, codes)
        if trusted:
            codes[[key in trusted for key in keys.tolist()]] = 0
        if not keep_repeats:
            kept = np.flatnonzero(codes == 0)
            _, firsts = seen.number(keys[kept].view(np.uint64))
            codes[np.delete(kept, firsts)] = REASONS.index(Reason.REPEAT)
        english, vietnamese = zip(*waiting.popleft(), strict=True)
        reasons = map(REASONS.__getitem__, codes.tolist())
        yield from map(
            Verdict._make, zip(english, vietnamese, reasons, scores.tolist(), strict=True)
        )


def _blocks(pairs: Iterable[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    pairs = iter(pairs)
    while block := next(batches(islice(pairs, BLOCK_PAIRS), _characters, _BLOCK_CHARACTERS), None):
        yield block


def _characters(pair: Sequence[str]) -> int:
    return len(pair[0]) + len(pair[1])
