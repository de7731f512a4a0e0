"""The passes that turn a stored text into sorted n-grams, a task for each block or shard.

N-grams are dealt out by their last word but one. A shard then holds all that their probabilities
depend on, except the unigrams. A second round, by first word, sorts them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product, zip_longest
from typing import NamedTuple, TypeVar

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs, run_starts
from mosesprep.kernels.sorting import group_by_shard, sort_rows
from mosesprep.lm import END, START, Ngrams
from mosesprep.lm.training.corpus import store_text
from mosesprep.lm.training.windows import (
    FILL,
    Level,
    Windows,
    contexts_of,
    count_windows,
    levels_of,
    windows_after,
)
from mosesprep.text.files.shards import MOST_SHARDS, Job, PieceFiles, Stage

Result = TypeVar("Result")

_SPLITTING = Stage("collecting n-grams", 0.08, 0.12)
_COUNTING = Stage("counting n-grams", 0.12, 0.25)
_SMOOTHING = Stage("smoothing", 0.25, 0.55)
_SORTING = Stage("writing n-grams", 0.55, 0.92)

_BYTES_PER_ORDER = 60  # Of memory, for each window, if none is repeated.
_BEST_SHARD_SIZE = 500_000  # Larger shards are slower, as they leave the processor's cache.
_MOST_BLOCK_TOKENS = 4_000_000


FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
LARGEST_TALLIED = 5


class _Tallies(NamedTuple):
    """What a shard adds to the statistics of the whole text."""

    counts_of_counts: Longs
    """A row for each length from 2 on."""
    last_words: Longs
    predecessors: Longs
    """For each of `last_words`, the number of different words before it."""
    correction: Longs | None


class Estimation:
    """Reads a text when it is made. Then call `count`, and then `ngrams`."""

    def __init__(self, job: Job, lines: Iterable[str], order: int) -> None:
        self._job = job
        rows_at_once = partial(job.resources.rows_at_once, _BYTES_PER_ORDER * order)
        text = store_text(job, lines, rows_at_once(_MOST_BLOCK_TOKENS))
        self.vocabulary, self.tokens = text.vocabulary, int(text.counts.sum())
        self.words = self.tokens - 2 * int(text.counts[END])
        """The tokens without <s> and </s>."""
        size = rows_at_once(max(_BEST_SHARD_SIZE, self.tokens // MOST_SHARDS))
        self._text, self._shards = text, _Shards.of(job, text.counts, size, order)

    def count(self) -> list[int]:
        """Return the number of n-grams of each length."""
        job, text, shards = self._job, self._text, self._shards
        counts = text.counts.copy() if shards.order == 1 else np.zeros_like(text.counts)
        tallies = np.zeros((shards.order - 1, LARGEST_TALLIED + 1), np.int64)
        correction = np.zeros_like(tallies)
        if shards.order > 1:
            list(job.run(_SPLITTING, partial(shards.split, text.files), range(text.blocks)))
            for found in job.run(_COUNTING, partial(shards.count, text.blocks), shards.numbers):
                tallies += found.counts_of_counts
                counts[found.last_words] += found.predecessors
                correction = correction if found.correction is None else found.correction
        text.files.remove()
        shards.windows.remove()
        counts[START] = 0
        # lmplz tallies the last n-gram of its sort order by its plain count. That moves the
        # discounts of a small corpus, so it is done here too.
        unigram_discounts = discounts_for(tally(np.append(counts[:-1], text.counts[-1])))
        # Below the unigrams lies a uniform choice among all words but <s>.
        uniform = 1 / (len(counts) - 1)
        self._unigrams, _ = interpolate(counts, np.zeros_like(counts), unigram_discounts, uniform)
        self._unigrams[START] = 1
        self._discounts = [discounts_for(row) for row in tallies + correction]
        return [len(counts), *tallies.sum(axis=1).tolist()]

    def ngrams(self, finish: Callable[[Ngrams], Result]) -> Iterator[Result]:
        """Yield the n-grams in parts, by length and then by words. Workers `finish` each part."""
        job, shards = self._job, self._shards
        backoffs = np.zeros(len(self._unigrams), np.float32)
        if shards.order > 1:
            smooth = partial(shards.smooth, self._unigrams, self._discounts)
            for words, weights in job.run(_SMOOTHING, smooth, shards.numbers):
                backoffs[words] = weights
            shards.counted.remove()
        words = np.arange(len(backoffs), dtype=np.int32)[:, None]
        yield finish(Ngrams(words, log10(self._unigrams), backoffs))
        if parts := list(product(range(2, shards.order + 1), shards.numbers)):
            yield from job.run(_SORTING, lambda part: finish(shards.sort(*part)), parts)
        shards.scored.remove()


@dataclass(frozen=True)
class _Shards:
    """Ranges of words that are about equally frequent, and the tasks on them."""

    order: int
    of_word: Ints
    windows: PieceFiles
    counted: PieceFiles
    scored: PieceFiles

    @classmethod
    def of(cls, job: Job, counts: Longs, size: int, order: int) -> "_Shards":
        of_word = np.cumsum(run_starts((np.cumsum(counts) - counts) // size), dtype=np.int32) - 1
        return cls(order, of_word, *map(job.files, ("windows", "counted", "scored")))

    @property
    def numbers(self) -> range:
        return range(self.of_word[-1] + 1)

    def split(self, text_files: PieceFiles, block: int) -> None:
        """Deal a block's windows out by their second word."""
        text = text_files.load(block)
        positions = np.flatnonzero(text != END).astype(np.int32)
        rows, parts = self._group(text.take(positions))
        windows = windows_after(text, positions.take(rows), self.order)
        self.windows.save(block, (windows[part] for part in parts))

    def count(self, blocks: int, shard: int) -> _Tallies:
        windows = count_windows(np.concatenate(self.windows.shard(blocks, shard)))
        self.counted.save(shard, [windows])
        levels = levels_of(windows)
        last_words = levels[0].suffixes
        firsts = np.flatnonzero(run_starts(last_words))
        has_newest_word = len(self.of_word) - 1 in last_words[-1:]
        return _Tallies(
            np.array([tally(level.counts) for level in levels]),
            last_words[firsts],
            np.diff(firsts, append=len(last_words)),
            _lmplz_correction(windows, levels) if has_newest_word else None,
        )

    def smooth(
        self, unigrams: Doubles, discounts: list[Doubles], shard: int
    ) -> tuple[Ints, Floats]:
        """Deal out n-grams and contexts by their first word; return the one-word contexts."""
        windows: Windows = self.counted.load(shard)
        levels, probs = levels_of(windows), unigrams
        ngrams, contexts = [], []
        steps = zip(levels, contexts_of(windows, levels), discounts, strict=True)
        for length, (level, (numbers, rows), discount) in enumerate(steps, 2):
            probs, backoffs = interpolate(level.counts, numbers, discount, probs[level.suffixes])
            ngrams.append(self._deal(windows.words[:, :length], level.rows, log10(probs)))
            contexts.append(self._deal(windows.words[:, 1:length], rows, log10(backoffs)))
        words, weights = contexts[0][shard]
        # The longest n-grams are no contexts.
        lengths = zip(ngrams, [*contexts[1:], []], strict=True)
        self.scored.save(shard, (piece for both in lengths for piece in zip_longest(*both)))
        return words[:, 0], weights

    def sort(self, length: int, shard: int) -> Ngrams:
        count = len(self.numbers)
        ngrams, contexts = zip(*self.scored.shard(count, (length - 2) * count + shard), strict=True)
        words, log_probs = _sorted(ngrams)
        backoffs = np.zeros_like(log_probs)
        if length < self.order:
            # The contexts are, in their order, all the n-grams that a word follows.
            backoffs[words[:, -1] != END] = _sorted(contexts)[1]
        return Ngrams(words, log_probs, backoffs)

    def _group(self, words: Ints) -> tuple[Ints, list[slice]]:
        return group_by_shard(self.of_word.take(words), len(self.numbers))

    def _deal(self, backwards: Ints, rows: Longs, scores: Floats) -> list[tuple[Ints, Floats]]:
        """Deal out these rows of some columns of the windows, in the order of the text."""
        order, parts = self._group(backwards[rows, -1])
        words, scores = backwards.take(rows.take(order), axis=0)[:, ::-1].copy(), scores.take(order)
        return [(words[part], scores[part]) for part in parts]


def _sorted(pieces: Iterable[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    words, scores = map(np.concatenate, zip(*pieces, strict=True))
    order = sort_rows(words).order
    return words.take(order, axis=0), scores.take(order)


def _lmplz_correction(windows: Windows, levels: list[Level]) -> Longs:
    """How the tallies change if the n-grams of the last window count by their plain counts."""
    changes = np.zeros((len(levels), LARGEST_TALLIED + 1), np.int64)
    for change, level, first_word in zip(changes, levels, windows.words[-1, 1:], strict=True):
        if first_word != FILL:
            plain = windows.counts[level.rows[-1] :].sum(keepdims=True)
            change += tally(plain) - tally(level.counts[-1:])
    return changes


def tally(counts: Longs) -> Longs:
    """How often each count occurs; the last stands for all larger ones."""
    return np.bincount(counts.clip(max=LARGEST_TALLIED), minlength=LARGEST_TALLIED + 1)


def discounts_for(counts_of_counts: Longs) -> Doubles:
    """The discounts of counts 0, 1, 2 and 3+.

    They are Chen and Goodman's equation 26, or fixed values where the text is too small for it.
    """
    n = counts_of_counts
    if n[1:4].all():
        count = np.arange(1, 4)
        discounts = count - (count + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:5] / n[1:4]
        if (discounts >= 0).all():
            return np.append(0.0, discounts)
    return np.array(FALLBACK_DISCOUNTS)


def interpolate(
    counts: Longs, contexts: Longs, discounts: Doubles, lower: Doubles | float
) -> tuple[Doubles, Doubles]:
    """Return the n-grams' probabilities, and their contexts' back-off weights.

    `lower` holds each n-gram's probability without its first word.
    """
    taken = discounts.take(counts, mode="clip")
    totals = np.bincount(contexts, counts)
    backoffs = np.bincount(contexts, taken) / totals
    return (counts - taken) / totals.take(contexts) + backoffs.take(contexts) * lower, backoffs


def log10(values: Doubles) -> Floats:
    return np.asarray(np.log10(values.clip(1e-99, 1)), np.float32)
