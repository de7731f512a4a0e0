"""Tries replacements in the syllable model, and keeps those that might be better than the text."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Floats, Longs
from mosesprep.kernels.jit import int64, lean_kernel
from mosesprep.lexicon.spelling.error_model import Slip
from mosesprep.lexicon.spelling.inventory import FULL_STOP, Numbers
from mosesprep.lexicon.spelling.model import Candidates
from mosesprep.lexicon.spelling.trie import Trie, advance
from mosesprep.lm.ngrams import START

Places = Longs

REACH = 3
"""A syllable changes its own probability and those of the next two tokens."""

# The least gain, in decades, at which a replacement of a real syllable is worth weighing.
_LEAST_GAINS = np.where(np.arange(len(Slip)) <= Slip.NO_MARKS, 0.0, 1.0)
_GOOD_FIT = -4.5
"""A real syllable that scores above this together with the next token is not questioned."""
_LAST_TOKEN_GAIN = 1.0
"""The search counts on no more than this from the last token in reach."""


class Trials(NamedTuple):
    """Replacements, by token. Scores are log probabilities of the tokens in reach."""

    places: Places
    firsts: Numbers
    seconds: Numbers
    slips: Bytes
    old_scores: Floats
    new_scores: Floats


@lean_kernel
def _score_text(
    trie: Trie, numbers: Numbers, tokens: Places, before: Places, scores: Floats
) -> None:
    """Fill in the score of some tokens, and the state before each.

    After a skip, both are right from the third token on. A line may end anywhere, at no cost.
    """
    state = int64(START)
    for token in tokens:
        before[token] = state
        if numbers[token] != START:
            scores[token], state = advance(trie, state, int64(numbers[token]))
        if numbers[token] == START or numbers[token] == FULL_STOP:
            state = START


@lean_kernel
def _try_all(
    trie: Trie,
    numbers: Numbers,
    before: Places,
    places: Places,
    lists: Places,
    old: Floats,
    candidates: Candidates,
    real: bool,
    kept: Longs,
    new: Floats,
) -> int:
    """Fill rows of `kept` with an index of `places` and a candidate; return how many there are."""
    bounds, firsts, seconds, slips = candidates
    count = 0
    for index in range(len(places)):
        token = places[index]
        if real and old[index, 1] and old[index, 0] + old[index, 1] > _GOOD_FIT:
            continue
        total = old[index, 0] + old[index, 1] + old[index, 2]
        last_at_best = min(old[index, 2] + _LAST_TOKEN_GAIN, 0)
        for row in range(bounds[lists[index]], bounds[lists[index] + 1]):
            needed = total + _LEAST_GAINS[slips[row]] if real else -np.inf
            if last_at_best < needed:
                continue
            own, state = advance(trie, before[token], int64(firsts[row]))
            if seconds[row]:
                more, state = advance(trie, state, int64(seconds[row]))
                own += more
            if own + last_at_best < needed:
                continue
            following = last = 0.0
            if old[index, 1]:
                following, state = advance(trie, state, int64(numbers[token + 1]))
            if own + following + last_at_best < needed:
                continue
            if old[index, 2]:
                last, state = advance(trie, state, int64(numbers[token + 2]))
            if own + following + last >= needed:
                kept[count, 0], kept[count, 1] = index, row
                new[count, 0], new[count, 1], new[count, 2] = own, following, last
                count += 1
    return count


def run_trials(
    trie: Trie,
    numbers: Numbers,
    places: Places,
    candidates: Candidates,
    lists: Places,
    real: bool,
) -> Trials:
    """Try list `lists[i]` of the candidates at token `places[i]`.

    All are kept, unless the tokens are `real` syllables.
    """
    before, scores = np.empty(len(numbers), np.int64), np.zeros(len(numbers) + 1, np.float32)
    wanted = np.zeros(len(numbers) + REACH, bool)
    for step in range(1 - REACH, REACH):
        wanted[places + step] = True
    _score_text(trie, numbers, np.flatnonzero(wanted[: len(numbers)]), before, scores)
    # A score of 0 says that the token is beyond the sentence, so no real one may be 0.
    old = np.minimum(scores[places[:, None] + np.arange(REACH)], -1e-3)
    old[numbers[places + 1] == START, 1:] = 0
    ended = (numbers[places + 1] == FULL_STOP) | (numbers.take(places + 2, mode="clip") == START)
    old[ended, 2] = 0
    most = int(np.diff(candidates.bounds)[lists].sum())
    kept, new = np.empty((most, 2), np.int64), np.empty((most, REACH), np.float32)
    count = _try_all(trie, numbers, before, places, lists, old, candidates, real, kept, new)
    indexes, rows = kept[:count].T
    _, firsts, seconds, slips = candidates
    return Trials(
        places[indexes], firsts[rows], seconds[rows], slips[rows], old[indexes], new[:count]
    )
