"""Interpolated modified Kneser-Ney estimation, with the results of `lmplz --discount_fallback`.

The method is Chen and Goodman's (1998), as Heafield et al. (2013) apply it.
"""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mosesprep.arrays import Doubles, Floats, Ints, Longs
from mosesprep.errors import MosesprepError
from mosesprep.lm.ngrams import END, RESERVED_WORDS, START, NgramLists, Ngrams
from mosesprep.text.lines import split_tokens
from mosesprep.text.vocabulary import Vocabulary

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
    vocabulary = Vocabulary(RESERVED_WORDS)
    # KenLM reads CR and NUL as spaces, and would not load a word that holds one.
    ids, offsets = vocabulary.encode(
        split_tokens(line.replace("\r", " ").replace("\0", " ")) for line in lines
    )
    reserved = np.flatnonzero(ids < len(RESERVED_WORDS))
    if len(reserved) == len(ids):
        raise MosesprepError("the text for the language model has no words")
    if len(reserved):
        log.warning("skipped <s>, </s> or <unk> in the text, %d in all", len(reserved))
        ids, offsets = np.delete(ids, reserved), offsets - np.searchsorted(reserved, offsets)
    marks = np.tile([START, END], len(offsets) - 1)
    return list(vocabulary), np.insert(ids, np.repeat(offsets, 2)[1:-1], marks)


def _count(text: Ints, vocabulary_size: int, order: int) -> list[_Level]:
    """Count n-grams of every length; each level is sorted by context, then by word."""
    root = np.zeros(vocabulary_size, np.int32)
    unigrams = np.arange(vocabulary_size, dtype=np.int32)[:, None]
    levels = [_Level(unigrams, np.bincount(text, minlength=vocabulary_size), root, root)]
    starts = np.arange(len(text))
    row_at = text.copy()  # For each of `starts`, the row of the n-gram that begins there.
    for length in range(1, order):
        starts = starts[text[starts + (length - 1)] != END]
        keys = row_at[starts].astype(np.int64) * vocabulary_size + text[starts + length]
        keys, rows, counts = np.unique(keys, return_inverse=True, return_counts=True)
        contexts, last_words = (part.astype(np.int32) for part in divmod(keys, vocabulary_size))
        suffixes = np.empty(len(keys), np.int32)
        suffixes[rows] = row_at[starts + 1]
        row_at[starts] = rows
        words = np.column_stack([levels[-1].words[contexts], last_words])
        levels.append(_Level(words, counts, contexts, suffixes))
    return levels


def _adjust_counts(
    levels: list[_Level],
) -> Iterable[tuple[Longs, Doubles]]:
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
