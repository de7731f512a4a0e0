"""Words of three and four syllables: long reduplicatives, and idioms of coordinate compounds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Longs, Mask
from mosesprep.lexicon.discovery.coordination import Coordination
from mosesprep.lexicon.discovery.corpus import BITS, Chunk, SyllableCorpus, split_keys
from mosesprep.lexicon.discovery.known import LexiconFacts
from mosesprep.lexicon.discovery.peaks import Associations
from mosesprep.lexicon.discovery.proposals import Proposal
from mosesprep.lexicon.discovery.tally import tally
from mosesprep.segment.patterns import IN_REDUPLICATIVE

_LEAST_COHESION = 0.25
_LOWEST_SCORE, _HIGHEST_SCORE = 0.5, 0.8
_REDUPLICATION_BONUS = 0.15
"""The sounds of a long reduplicative are seldom chance."""


class _Runs(NamedTuple):
    """Runs of syllables of one length."""

    keys: Longs
    counts: Longs
    cohesion: Doubles
    """Its count over the geometric mean of the counts of its first pair and its last."""


def _starts(chunk: Chunk, length: int, inner: Mask, outer: Mask) -> Longs:
    """Find the runs without a capital that have `inner` gaps only, and no `outer` at an end."""
    fitting = ~outer & ~np.roll(outer, -length) & ~chunk.capital
    inner = inner & chunk.linked & ~chunk.capital
    for step in range(1, length):
        fitting &= np.roll(inner, -step)
    return np.flatnonzero(fitting)


def _count_runs(
    parts: Iterator[Longs], length: int, associations: Associations, least_count: int
) -> _Runs:
    keys, counts = tally(parts)
    keys, counts = keys[counts >= least_count], counts[counts >= least_count]
    a, b, *_ = syllables = split_keys(keys, length)
    ends = (
        associations.pairs.of(a << BITS | b),
        associations.pairs.of(syllables[-2] << BITS | syllables[-1]),
    )
    return _Runs(keys, counts, counts / np.sqrt(ends[0] * ends[1]))


def _score(runs: _Runs, row: int) -> float:
    """No lexicon lists enough of these to fit a score: it grows with cohesion and count."""
    strength = runs.cohesion[row] * runs.counts[row] / (runs.counts[row] + 1)
    return float(_LOWEST_SCORE + (_HIGHEST_SCORE - _LOWEST_SCORE) * strength)


def _reduplication_form(first: int, second: int, third: int, fourth: int = -1) -> str:
    if fourth < 0:
        return "three tones of one syllable"
    return "AABB" if first == second else "AxAB" if first == third else "A'B'AB"


def find_long_reduplications(
    corpus: SyllableCorpus, associations: Associations, least_count: int
) -> Iterator[Proposal]:
    """Yield `sạch sành sanh` and `hớt ha hớt hải`, as the segmenter's patterns find them."""
    for length in (3, 4):
        parts = (
            chunk.runs(_starts(chunk, length, repetition, repetition), length)
            for chunk in corpus.chunks
            for repetition in [chunk.patterns == IN_REDUPLICATIVE]
        )
        runs = _count_runs(parts, length, associations, least_count)
        for row, syllables in enumerate(zip(*split_keys(runs.keys, length), strict=True)):
            evidence = (
                f"form {_reduplication_form(*syllables)}",
                f"cohesion {runs.cohesion[row]:.2f}",
            )
            word = corpus.spell(int(runs.keys[row]), length)
            score = _score(runs, row) + _REDUPLICATION_BONUS
            yield Proposal(word, "reduplicative", int(runs.counts[row]), score, evidence)


def _interleavings(
    syllables: list[Longs], known: LexiconFacts, coordination: Coordination
) -> Iterator[tuple[Longs, Longs, Mask]]:
    """Yield each way to make runs of two pairs: the pairs, and the runs that are made so."""
    equal = coordination.holds

    def pair(first: int, second: int) -> Longs:
        return syllables[first] << BITS | syllables[second]

    def listed(keys: Longs) -> Mask:
        return known.compounds.of(keys) > 0

    ab, bc, ac = pair(0, 1), pair(1, 2), pair(0, 2)
    if len(syllables) == 3:
        yield ab, bc, equal(ab) & equal(bc) & (equal(ac) | listed(ac))  # anh chị em
        yield ac, bc, listed(ac) & listed(bc) & equal(ab)  # thanh thiếu niên
        return
    bd, cd = pair(1, 3), pair(2, 3)
    odd, even = equal(ac), equal(bd)
    free = ~listed(ab) & ~listed(cd) & ~listed(bc)
    yield ac, bd, (odd | listed(ac)) & (even | listed(bd)) & (odd | even | free)  # ăn no mặc ấm
    yield ac, bd, (syllables[0] == syllables[2]) & (even | listed(bd) & free)  # bữa no bữa đói
    yield ac, bd, (syllables[1] == syllables[3]) & (odd | listed(ac) & free)  # nay đây mai đây
    yield ab, cd, equal(ab) & equal(cd)  # cơm áo gạo tiền


def find_idioms(
    corpus: SyllableCorpus,
    associations: Associations,
    known: LexiconFacts,
    coordination: Coordination,
    least_count: int,
) -> Iterator[Proposal]:
    """Yield fixed runs that are made of two coordinate pairs, or weave two compounds together."""
    for length in (3, 4):
        parts = (
            chunk.runs(_starts(chunk, length, chunk.linked, chunk.in_word), length)
            for chunk in corpus.chunks
        )
        runs = _count_runs(parts, length, associations, least_count)
        fixed = runs.cohesion >= _LEAST_COHESION
        runs = _Runs(runs.keys[fixed], runs.counts[fixed], runs.cohesion[fixed])
        for *pairs, fitting in _interleavings(split_keys(runs.keys, length), known, coordination):
            for row in np.flatnonzero(fitting).tolist():
                made_of = " + ".join(corpus.spell(int(pair[row]), 2) for pair in pairs)
                evidence = (f"from {made_of}", f"cohesion {runs.cohesion[row]:.2f}")
                word = corpus.spell(int(runs.keys[row]), length)
                yield Proposal(word, "idiom", int(runs.counts[row]), _score(runs, row), evidence)
