"""Scores replacements in the syllable model, and keeps those that might be better than the text."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Floats, Longs
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lexicon.spelling.error_model import Candidates, ErrorType
from mosesprep.lexicon.spelling.inventory import FULL_STOP, Numbers
from mosesprep.lm import START
from mosesprep.lm.automaton import Automaton, advance

Places = Longs

REACH = 3
"""A syllable changes its own probability and those of the next two tokens."""
_OWN, _NEXT, _LAST = range(REACH)

# The least gain, in decades, at which a replacement of a real syllable is worth weighing.
_LEAST_GAINS = np.where(np.arange(len(ErrorType)) <= ErrorType.NO_MARKS, 0.0, 1.0)
_GOOD_FIT = -4.5
"""A real syllable that scores above this together with the next token is not questioned."""
_LAST_TOKEN_GAIN = 1.0
"""The search counts on no more than this from the last token in reach."""


class ScoredCandidates(NamedTuple):
    """Replacements, by token. Scores are log probabilities of the tokens in reach."""

    places: Places
    firsts: Numbers
    seconds: Numbers
    error_types: Bytes
    old_scores: Floats
    new_scores: Floats

    def select(self, rows: Longs) -> "ScoredCandidates":
        return ScoredCandidates._make(column[rows] for column in self)


class _Queries(NamedTuple):
    """The tokens to replace, each with its list of candidates, and the text as it stands."""

    places: Places
    lists: Places
    states: Longs  # Before the token.
    old_scores: Floats


class _Kept(NamedTuple):
    """For each promising replacement: its query, its row of the candidates, and its scores."""

    queries: Longs
    rows: Longs
    scores: Floats


@lean_kernel
def _score_text(
    lm: Automaton, numbers: Numbers, tokens: Places, before: Longs, scores: Floats
) -> None:
    """Fill in the score of some tokens, and the state before each.

    After a skip, both are right from the third token on. A line may end anywhere, at no cost.
    """
    state = lm.start
    for token in tokens:
        before[token] = state
        if numbers[token] != START:
            scores[token], state = advance(lm, state, numbers[token])
        if numbers[token] == START or numbers[token] == FULL_STOP:
            state = lm.start


@lean_kernel
def _score_all(
    lm: Automaton,
    numbers: Numbers,
    queries: _Queries,
    candidates: Candidates,
    real: bool,
    kept: _Kept,
) -> int:
    """Fill rows of `kept`; return how many there are."""
    places, lists, before, old = queries
    bounds, firsts, seconds, error_types = candidates
    count = 0
    for query in range(len(places)):
        token = places[query]
        if real and old[query, _NEXT] and old[query, _OWN] + old[query, _NEXT] > _GOOD_FIT:
            continue
        total = old[query, _OWN] + old[query, _NEXT] + old[query, _LAST]
        last_at_best = min(old[query, _LAST] + _LAST_TOKEN_GAIN, 0)
        for row in range(bounds[lists[query]], bounds[lists[query] + 1]):
            needed = total + _LEAST_GAINS[error_types[row]] if real else -np.inf
            if last_at_best < needed:
                continue
            own, state = advance(lm, before[query], firsts[row])
            if seconds[row]:
                more, state = advance(lm, state, seconds[row])
                own += more
            if own + last_at_best < needed:
                continue
            following = last = 0.0
            if old[query, _NEXT]:
                following, state = advance(lm, state, numbers[token + _NEXT])
            if own + following + last_at_best < needed:
                continue
            if old[query, _LAST]:
                last, state = advance(lm, state, numbers[token + _LAST])
            if own + following + last >= needed:
                kept.queries[count], kept.rows[count], new = query, row, kept.scores
                new[count, _OWN], new[count, _NEXT], new[count, _LAST] = own, following, last
                count += 1
    return count


def score_candidates(
    lm: Automaton,
    numbers: Numbers,
    places: Places,
    candidates: Candidates,
    lists: Places,
    real: bool,
) -> ScoredCandidates:
    """Try list `lists[i]` of the candidates at token `places[i]`.

    All are kept, unless the tokens are `real` syllables.
    """
    before, scores = np.empty(len(numbers), np.int64), np.zeros(len(numbers) + 1, np.float32)
    wanted = np.zeros(len(numbers) + REACH, bool)
    for step in range(1 - REACH, REACH):
        wanted[places + step] = True
    _score_text(lm, numbers, np.flatnonzero(wanted[: len(numbers)]), before, scores)
    # A score of 0 says that the token is beyond the sentence, so no real one may be 0.
    old = np.minimum(scores[places[:, None] + np.arange(REACH)], -1e-3)
    following, last = numbers[places + _NEXT], numbers.take(places + _LAST, mode="clip")
    old[following == START, _NEXT:] = 0
    old[(following == FULL_STOP) | (last == START), _LAST] = 0
    most = int(np.diff(candidates.bounds)[lists].sum())
    kept = _Kept(
        np.empty(most, np.int64), np.empty(most, np.int64), np.empty((most, REACH), np.float32)
    )
    asked = _Queries(places, lists, before[places], old)
    count = _score_all(lm, numbers, asked, candidates, real, kept)
    queries, rows, new = kept.queries[:count], kept.rows[:count], kept.scores[:count]
    _, firsts, seconds, error_types = candidates
    return ScoredCandidates(
        places[queries], firsts[rows], seconds[rows], error_types[rows], old[queries], new
    )
