"""Trigram models over a fixed numbering: estimated, mixed, pruned, and packed for a file."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Doubles, Longs, Mask, run_starts, sorted_distinct
from mosesprep.lexicon.keys import BITS, find_keys, join_keys, split_keys, tally
from mosesprep.lexicon.spelling.inventory import FULL_STOP, Numbers
from mosesprep.lm import RESERVED_WORDS, START, UNKNOWN, Ngrams
from mosesprep.lm.automaton import Automaton, build_automaton
from mosesprep.lm.kneser_ney import estimate

Keys = Longs
"""N-grams, as `join_keys` gives them."""
Values = Doubles

_WORD = (1 << BITS) - 1
_STEPS_PER_DECADE = 6
_LEAST_MASS = 1e-4


class Level(NamedTuple):
    """The n-grams of one length, sorted by key, with base-10 logarithms."""

    keys: Keys
    log_probs: Values
    backoffs: Values


Trigrams = list[Level]
"""Unigrams of all words, bigrams and trigrams. Both halves of a trigram are listed as bigrams."""


def _suffixes(keys: Keys, length: int) -> Keys:
    return keys & (1 << BITS * length) - 1


def log_probs(model: Trigrams, keys: Keys) -> Values:
    """Score the last word of n-grams as long as the model's longest."""
    *shorter, longest = model
    if not shorter:
        return longest.log_probs[keys]
    rows = find_keys(longest.keys, keys)
    scores, unlisted = np.append(longest.log_probs, 0)[rows], keys[rows < 0]
    backoffs = np.append(shorter[-1].backoffs, 0)[find_keys(shorter[-1].keys, unlisted >> BITS)]
    scores[rows < 0] = backoffs + log_probs(shorter, _suffixes(unlisted, len(shorter)))
    return scores


def _normalized(levels: Sequence[tuple[Keys, Values]]) -> Trigrams:
    """Give each context the backoff with which its probabilities add up to one."""
    model: Trigrams = []
    for keys, scores in levels:
        if model:
            contexts, size = np.searchsorted(model[-1].keys, keys >> BITS), len(model[-1].keys)
            shorter = log_probs(model, _suffixes(keys, len(model)))
            left, below = (1 - np.bincount(contexts, 10**each, size) for each in (scores, shorter))
            model[-1].backoffs[:] = np.log10(left.clip(_LEAST_MASS) / below.clip(_LEAST_MASS))
        model.append(Level(keys, scores, np.zeros(len(keys))))
    return model


def as_sentences(numbers: Numbers) -> Numbers:
    """Put START after each full stop too, and drop repeated sentences: they repeat their errors."""
    marked = np.insert(numbers, np.flatnonzero(numbers == FULL_STOP) + 1, START)
    bounds = pairwise([*np.flatnonzero(marked == START).tolist(), len(marked)])
    distinct = dict.fromkeys(
        marked[start:end].tobytes() for start, end in bounds if end > start + 1
    )
    return np.frombuffer(b"".join(distinct), np.int32)


def estimate_trigrams(sentences: Numbers, size: int) -> Trigrams:
    """Estimate by Kneser-Ney from sentences that each begin with START, over `size` words."""
    names = np.array([str(number) for number in range(size)], object)
    bounds = pairwise([*np.flatnonzero(sentences == START).tolist(), len(sentences)])
    lists = estimate((" ".join(names[sentences[start + 1 : end]]) for start, end in bounds), 3)
    reserved = len(RESERVED_WORDS)
    numbers = np.array([*range(reserved), *map(int, lists.vocabulary[reserved:])])
    unigrams = lists.orders[0]
    scores, backoffs = np.full(size, unigrams.log_probs[UNKNOWN], float), np.zeros(size)
    scores[numbers], backoffs[numbers] = unigrams.log_probs, unigrams.backoffs
    scores[START] = -np.inf
    scores = (scores - np.log10((10**scores).sum())).clip(-20)
    model = [Level(np.arange(size), scores, backoffs)]
    for words, given, weights in lists.orders[1:]:
        keys = join_keys(list(numbers[words.T]))
        order = np.argsort(keys)
        model.append(Level(keys[order], given[order].astype(float), weights[order].astype(float)))
    return model


def is_listed(model: Trigrams, columns: Sequence[Numbers]) -> Mask:
    """Tell which n-grams the model has. A column holds one word of each."""
    return find_keys(model[len(columns) - 1].keys, join_keys(columns)) >= 0


def count(model: Trigrams, sentences: Numbers) -> list[Keys]:
    """Return how often each of the model's bigrams and trigrams stands in the sentences."""
    return [
        tally([join_keys([sentences[at : len(sentences) + at + 1 - n] for at in range(n)])]).of(
            level.keys
        )
        for n, level in enumerate(model[1:], 2)
    ]


def mix(first: Trigrams, second: Trigrams, share: float) -> Trigrams:
    """Interpolate two models into one, with `share` for the second."""
    levels = []
    for length in (1, 2, 3):
        keys = sorted_distinct(np.concatenate([first[length - 1].keys, second[length - 1].keys]))
        one, other = (10 ** log_probs(model[:length], keys) for model in (first, second))
        levels.append((keys, np.log10((1 - share) * one + share * other)))
    return _normalized(levels)


def prune(model: Trigrams, kept: Sequence[Mask]) -> Trigrams:
    """Keep the chosen bigrams and trigrams, and the bigrams that those trigrams need."""
    bigrams, trigrams = kept[0].copy(), model[2].keys[kept[1]]
    for half in (trigrams >> BITS, _suffixes(trigrams, 2)):
        bigrams[np.searchsorted(model[1].keys, half)] = True
    masks = (np.ones(len(model[0].keys), bool), bigrams, kept[1])
    return _normalized([(a.keys[b], a.log_probs[b]) for a, b in zip(model, masks, strict=True)])


def as_automaton(model: Trigrams) -> Automaton:
    """Return the form that kernels score text with."""
    orders = []
    for length, (keys, scores, backoffs) in enumerate(model, 1):
        words = np.stack(split_keys(keys, length), axis=1, dtype=np.int32)
        orders.append(Ngrams(words, scores.astype(np.float32), backoffs.astype(np.float32)))
    return build_automaton(orders)


def _planes(values: NDArray[Any]) -> Bytes:
    """Low bytes, then high bytes: apart, they compress better."""
    return np.array([values & 255, values >> 8], np.uint8)


def _from_planes(planes: Bytes) -> Keys:
    return np.asarray(planes[1].astype(np.int64) << 8 | planes[0])


def _steps(logarithms: Values) -> NDArray[np.int8]:
    return np.asarray(np.rint(logarithms * _STEPS_PER_DECADE).clip(-127, 127), np.int8)


def pack(model: Trigrams, name: str) -> dict[str, NDArray[Any]]:
    """Return small arrays. An n-gram is the gap from the one before it, in rows of its suffix."""
    arrays: dict[str, NDArray[Any]] = {}
    for length, (keys, scores, backoffs) in enumerate(model, 1):
        arrays[f"{name}_scores_{length}"] = _steps(scores)
        arrays[f"{name}_backoffs_{length}"] = _steps(backoffs)
        if length > 1:
            shorter, suffixes = model[length - 2].keys, _suffixes(keys, length - 1)
            contexts = np.searchsorted(shorter, keys >> BITS)
            ranks = np.searchsorted(shorter, suffixes) - np.searchsorted(shorter, suffixes & ~_WORD)
            first_child = run_starts(contexts)
            gaps = np.where(first_child, ranks, np.diff(ranks, prepend=0))
            arrays[f"{name}_gaps_{length}"] = _planes(gaps)
            arrays[f"{name}_sizes_{length}"] = _planes(np.bincount(contexts, None, len(shorter)))
    return arrays


def unpack(arrays: Mapping[str, NDArray[Any]], name: str) -> Trigrams:
    """Undo `pack`. Arrays that do not fit together raise KeyError, IndexError or ValueError."""
    model: Trigrams = []
    first_rows = np.zeros(_WORD + 1, np.int64)  # By the word before the last.
    for length in (1, 2, 3):
        scores, backoffs = (
            arrays[f"{name}_{part}_{length}"] / _STEPS_PER_DECADE for part in ("scores", "backoffs")
        )
        keys = np.arange(len(scores))
        if model:
            sizes, gaps = (_from_planes(arrays[f"{name}_{n}_{length}"]) for n in ("sizes", "gaps"))
            shorter, starts, sums = model[-1].keys, np.cumsum(sizes) - sizes, np.cumsum(gaps)
            offsets = first_rows[shorter & _WORD] - np.append(0, sums)[starts]
            words = shorter[sums + np.repeat(offsets, sizes)] & _WORD
            keys, first_rows = np.repeat(shorter << BITS, sizes) | words, starts
        if not keys.shape == scores.shape == backoffs.shape:
            raise ValueError("the n-grams and their scores differ in number")
        model.append(Level(keys, scores, backoffs))
    return model
