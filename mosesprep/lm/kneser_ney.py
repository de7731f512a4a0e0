"""Interpolated modified Kneser-Ney estimation, with the results of `lmplz --discount_fallback`.

The method is Chen and Goodman's (1998), as Heafield et al. (2013) apply it.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs
from mosesprep.kernels.ragged import run_starts
from mosesprep.kernels.vocabulary import Vocabulary
from mosesprep.lm.ngrams import END, RESERVED_WORDS, START, NgramLists, Ngrams
from mosesprep.text.lines import split_tokens

DEFAULT_ORDER = 5
MAX_ORDER = 20
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)

log = logging.getLogger(__name__)


@dataclass
class _Level:
    """The distinct n-grams of one length."""

    words: Ints
    counts: Longs
    contexts: Ints  # The n-gram without its last word, as a row of the level below.
    suffixes: Ints  # The same, without its first word.


def estimate(lines: Iterable[str], order: int = DEFAULT_ORDER) -> NgramLists:
    """Estimate a model from tokenised sentences. `<s>`, `</s>` and `<unk>` are skipped."""
    if not 1 <= order <= MAX_ORDER:
        raise MosesprepError(f"the order of a language model must be from 1 to {MAX_ORDER}")
    vocabulary, text = _encode(lines)
    levels = _count(text, len(vocabulary), order)
    # Below the unigrams lies a uniform choice among all words but <s>.
    probs = np.array([1 / (len(vocabulary) - 1)])
    orders: list[Ngrams] = []
    for level, (counts, discounts) in zip(levels, _adjust_counts(levels), strict=True):
        taken = discounts[np.minimum(counts, 3)]
        totals = np.bincount(level.contexts, counts, len(probs))
        freed = np.bincount(level.contexts, taken, len(probs))
        backoffs = np.divide(freed, totals, out=np.ones(len(probs)), where=totals > 0)
        lower = backoffs[level.contexts] * probs[level.suffixes]
        probs = (counts - taken) / totals[level.contexts] + lower
        if orders:
            orders[-1].backoffs[:] = _log10(backoffs)
        else:
            probs[START] = 1
        orders.append(Ngrams(level.words, _log10(probs), np.zeros(len(probs), np.float32)))
    return NgramLists(vocabulary, orders)


def _log10(values: Doubles) -> Floats:
    return np.asarray(np.log10(values.clip(1e-99, 1)), np.float32)


def _encode(lines: Iterable[str]) -> tuple[list[str], Ints]:
    """Return the words by first use, and all sentences in a row, each between <s> and </s>."""
    vocabulary = Vocabulary(["\n", *RESERVED_WORDS])
    tokens = chain.from_iterable(_token_batches(iter(lines)))
    ids = np.fromiter(map(vocabulary.__getitem__, tokens), np.int32) - 1  # A line's end is -1.
    if ids.max(initial=0) < len(RESERVED_WORDS):
        raise MosesprepError("the text for the language model has no words")
    reserved = (ids >= 0) & (ids < len(RESERVED_WORDS))
    if reserved.any():
        log.warning("skipped <s>, </s> or <unk> in the text, %d in all", reserved.sum())
        ids = ids[~reserved]
    ends = np.flatnonzero(ids < 0)
    ids[ends] = END
    return list(vocabulary)[1:], np.insert(ids, np.append(0, ends[:-1] + 1), START)


def _token_batches(lines: Iterator[str]) -> Iterator[Iterable[str]]:
    """The tokens of many lines at a time, with an LF as the last token of each line."""
    while batch := [line.replace("\n", " ") for line in islice(lines, 256)]:
        # KenLM reads CR and NUL as spaces, and would not load a word that holds one.
        yield split_tokens((" \n ".join(batch) + " \n").replace("\r", " ").replace("\0", " "))


def _count(text: Ints, vocabulary_size: int, order: int) -> list[_Level]:
    """Count n-grams of every length; each level is sorted by its words, from the first."""
    root = np.zeros(vocabulary_size, np.int32)
    unigrams = np.arange(vocabulary_size, dtype=np.int32)[:, None]
    counts = np.bincount(text, minlength=vocabulary_size)
    levels = [_Level(unigrams, counts, root, root)]
    # Each occurrence of the last level's n-grams, sorted: its row there, and where it starts.
    rows, starts = _sort_stably(text)
    for _ in range(1, order):
        below = levels[-1]
        # Nothing comes before <s>, and the occurrences that begin with it stand first.
        opening = below.counts[below.words[:, 0] == START].sum()
        rows, starts = rows[opening:], starts[opening:] - 1
        first_words, places = _sort_stably(text.take(starts))
        rows, starts = rows.take(places), starts.take(places)
        is_new = run_starts(first_words, rows)
        distinct = np.flatnonzero(is_new)
        first_words, suffixes = first_words.take(distinct), rows.take(distinct)
        rows = np.cumsum(is_new, dtype=np.int32) - 1
        # The contexts are, in their order, all the n-grams below that a word follows.
        unfinished = np.flatnonzero((below.counts > 0) & (below.words[:, -1] != END))
        is_new = run_starts(first_words, below.contexts.take(suffixes))
        contexts = unfinished.astype(np.int32).take(np.cumsum(is_new) - 1)
        words = np.column_stack([first_words, below.words.take(suffixes, axis=0)])
        levels.append(_Level(words, np.diff(distinct, append=len(rows)), contexts, suffixes))
    return levels


def _sort_stably(words: Ints) -> tuple[Ints, Longs]:
    """Return the words sorted, and the place that each had; far faster than a stable `argsort`."""
    keys = np.left_shift(words, 32, dtype=np.int64)
    keys |= np.arange(len(words))
    keys.sort()
    return (keys >> 32).astype(np.int32), keys & 0xFFFFFFFF


def _adjust_counts(levels: list[_Level]) -> Iterator[tuple[Longs, Doubles]]:
    """Yield each level's Kneser-Ney counts, and its discounts for counts of 0, 1, 2 and 3+."""
    last = len(levels[0].counts) - 1
    for level, above in zip(levels, [*levels[1:], None], strict=True):
        counts = level.counts.copy()
        if above is not None:
            # Count the different words that come before; nothing comes before <s>.
            inner = level.words[:, 0] != START
            counts[inner] = np.bincount(above.suffixes, minlength=len(counts))[inner]
        if level is levels[0]:
            counts[START] = 0
        observed = counts.clip(max=5)
        if above is not None and last >= 0:
            # lmplz tallies the last n-gram of its sort order by its plain count. That moves the
            # discounts of a small corpus, so it is done here too.
            observed[last] = min(level.counts[last], 5)
            last = int(np.flatnonzero(above.suffixes == last).max(initial=-1))
        yield counts, _discounts(np.bincount(observed, minlength=6))


def _discounts(counts_of_counts: Longs) -> Doubles:
    """Chen and Goodman's equation 26, or fixed values where the text is too small for it."""
    n = counts_of_counts
    if n[1:4].all():
        count = np.arange(1, 4)
        discounts = count - (count + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:5] / n[1:4]
        if (discounts >= 0).all():
            return np.append(0.0, discounts)
    return np.array(FALLBACK_DISCOUNTS)
