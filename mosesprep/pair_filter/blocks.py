"""Judging a block of pairs: everything but finding repeats, which needs the whole corpus."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Doubles, Longs, Mask
from mosesprep.links.model import english_vietnamese_model
from mosesprep.pair_filter.changes import changed_numbers, changed_placeholders, lost_negations
from mosesprep.pair_filter.classifier import (
    PARTIAL,
    TRANSLATION,
    UNRELATED,
    chances_of_being_good,
    shipped_classifier,
)
from mosesprep.pair_filter.features import pair_features
from mosesprep.pair_filter.lexicon import Lexicon
from mosesprep.pair_filter.matching import PairReader
from mosesprep.pair_filter.roles import Role
from mosesprep.pair_filter.rules import find_faults
from mosesprep.pair_filter.verdicts import Reason
from mosesprep.pair_filter.words import Kind, Lines

MAX_CHARACTERS = 10_000
REASONS = (None, *Reason)
"""What the codes of a `Judged` block stand for."""

_LEAST_SURE_SCORES = 0.001, 0.02
"""An aligner has seen a pair's neighbours. They show better that the sides belong together than
that neither says more, so its sure pair is unrelated below the first, partial below the second."""
_CLEAR_LEAD = 2
_SHORT_WORDS = 7
_SYLLABLES_A_WORD = 1.3
_SURPLUS = -3, 8
"""By how many syllables a whole translation of a short line may miss the usual length."""


class Judged(NamedTuple):
    """For each pair: an index into `REASONS`, its score, and a hash that its repeats share."""

    codes: Bytes
    sure_codes: Bytes
    """The same, if an aligner is sure of the pair."""
    scores: Doubles
    keys: Longs


def judge_block(pairs: Sequence[Sequence[str]]) -> Judged:
    """Judge one or more English-Vietnamese pairs."""
    reader = _shipped_reader()
    too_long = [max(map(len, pair)) > MAX_CHARACTERS for pair in pairs]
    if any(too_long):
        pairs = [("", "") if long else pair for pair, long in zip(pairs, too_long, strict=True)]
    english, vietnamese = reader.read(pairs)
    faults = {Reason.TOO_LONG: np.array(too_long), **find_faults(pairs, english, vietnamese)}
    prose = ~np.any(list(faults.values()), axis=0)
    features = pair_features(english, vietnamese, reader.lexicon)
    logits = shipped_classifier().activations(features).logits.astype(float)
    # What looks like a part of a translation, and is too short for that, is a whole one.
    whole = _too_short_to_be_partial(english.lines, vietnamese.lines)
    whole &= logits[PARTIAL] > logits[UNRELATED] + _CLEAR_LEAD
    logits[TRANSLATION, whole] = np.logaddexp(logits[TRANSLATION, whole], logits[PARTIAL, whole])
    logits[PARTIAL, whole] = -np.inf
    bad = np.logaddexp(logits[UNRELATED], logits[PARTIAL]) - logits[TRANSLATION]
    scores = np.zeros(len(pairs))
    scores[prose] = chances_of_being_good(bad[prose])
    unrelated = logits[UNRELATED] >= logits[PARTIAL]
    changes = {
        Reason.NUMBER: changed_numbers(pairs, english, vietnamese),
        Reason.PLACEHOLDER: changed_placeholders(pairs, english.lines, vietnamese.lines),
        Reason.NEGATION: lost_negations(english, vietnamese),
    }

    def codes(least_unrelated: float, least_partial: float) -> Bytes:
        doubts = {
            Reason.UNRELATED: unrelated & (scores < least_unrelated),
            Reason.PARTIAL: ~unrelated & (scores < least_partial),
        }
        found = faults | doubts | changes
        return np.select(list(found.values()), list(map(REASONS.index, found)), 0).astype(np.uint8)

    keys = _wording(english.lines) * 31 + _wording(vietnamese.lines)
    return Judged(codes(0.5, 0.5), codes(*_LEAST_SURE_SCORES), scores, keys | 1)


@cache
def _shipped_reader() -> PairReader:
    return PairReader(Lexicon(english_vietnamese_model()))


def _too_short_to_be_partial(english: Lines, vietnamese: Lines) -> Mask:
    """A few particles double a short line, and a number in words is a line by itself."""
    en, vi = (side.sums(side.tokens["kind"] <= Kind.ATOM) for side in (english, vietnamese))
    spelled = english.sums(english.tokens["role"] >= Role.NUMERAL)
    en = en - spelled * vietnamese.any(vietnamese.tokens["kind"] == Kind.NUMBER)
    surplus = vi - _SYLLABLES_A_WORD * en
    within: Mask = (en <= _SHORT_WORDS) & (surplus > _SURPLUS[0]) & (surplus < _SURPLUS[1])
    within &= _inner_stops(english) == _inner_stops(vietnamese)
    return within


def _inner_stops(lines: Lines) -> Longs:
    stops = lines.tokens["kind"] == Kind.STOP
    return lines.sums(np.append(stops[:-1] & lines.tokens["capital"][1:], False))


def _wording(lines: Lines) -> Longs:
    """Hash each line's words, values and symbols in order, without case, punctuation or spaces."""
    roles = lines.tokens["role"]
    word = (roles != Role.PUNCTUATION) & (roles != Role.QUESTION)
    passed = np.cumsum(word)
    ranks: Longs = passed - (passed - word)[lines.offsets[:-1]][lines.rows]
    keys = (ranks << 32 | lines.tokens["spelling"]) * word * 0x2545F4914F6CDD1D
    return lines.sums((keys ^ keys >> 29) * 0x5851F42D4C957F2D)
