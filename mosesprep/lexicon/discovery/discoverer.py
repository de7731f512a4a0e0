"""From lines to a ranked list of new words."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Longs, Mask
from mosesprep.lexicon.discovery.coordination import Coordination
from mosesprep.lexicon.discovery.corpus import Chunk, SyllableCorpus
from mosesprep.lexicon.discovery.dictionary import Dictionary
from mosesprep.lexicon.discovery.known import are_known, consult_lexicon
from mosesprep.lexicon.discovery.pairs import collect_pairs
from mosesprep.lexicon.discovery.peaks import MEASURES, measure_associations
from mosesprep.lexicon.discovery.ranking import Ranker, exclusive_odds, pair_features
from mosesprep.lexicon.keys import BITS, join_keys, split_keys, tally
from mosesprep.segment.lexicon import index_words
from mosesprep.segment.model import Model
from mosesprep.segment.patterns import (
    IN_REDUPLICATIVE,
    NO_PATTERN,
    SAME_ONSET,
    SAME_RHYME,
    SAME_SYLLABLE,
)
from mosesprep.segment.segmenter import Segmenter
from mosesprep.text.files.atomic import PathLike

Kind = Literal["compound", "reduplicative", "coordinate", "idiom"]

LEAST_COUNT = 2
LEAST_SCORE = 0.6
METHOD = "best-path"
"""It goes by the lexicon alone, so it joins no word that the lexicon lacks."""

_REDUPLICATIONS = {
    SAME_SYLLABLE: "same syllable",
    SAME_ONSET: "same onset",
    SAME_RHYME: "same rhyme",
}
_VARIABLES = re.compile("[a-z]( [a-z])+")
_MOST_USES_OF_REDUPLICANT = 8
"""Two syllables that are both in more compounds than this sound alike by chance: `cung cấp`."""
_LEAST_COHESION = 0.25
_LOWEST_SCORE, _HIGHEST_SCORE = 0.5, 0.8
_REDUPLICATION_BONUS = 0.15
"""The sounds of a long reduplicative are seldom chance."""

log = logging.getLogger(__name__)


class Proposal(NamedTuple):
    """`word` is in lower case, with spaces. `score` is from 0 to 1, and higher is surer."""

    word: str
    kind: Kind
    occurrences: int
    score: float
    evidence: tuple[str, ...]

    def line(self) -> str:
        """Return the line for a word list; `segment --words` reads up to its first tab."""
        evidence = "; ".join(self.evidence)
        return f"{self.word}\t{self.kind}\t{self.occurrences}\t{self.score:.3f}\t{evidence}"


def discover(
    lines: Iterable[str],
    *,
    dictionary: Dictionary | None = None,
    words: Iterable[str] | None = None,
    model: Model | PathLike | None = None,
    least_count: int = LEAST_COUNT,
    least_score: float = LEAST_SCORE,
) -> list[Proposal]:
    """Return the words of raw or tokenised lines that the segmenter lacks, the surest first.

    `model` and `words` are the segmenter's, and say what is known already.
    """
    if isinstance(lines, str):
        raise TypeError("lines must be a list of lines, not one string")
    words = None if words is None else list(words)
    corpus = SyllableCorpus(lines, Segmenter(METHOD, words=words, model=model))
    if not corpus.size:
        log.warning("the corpus has no Vietnamese syllables")
        return []
    search = _Search(corpus, dictionary, least_count)
    found: dict[str, Proposal] = {}
    for proposal in (*search.compounds(least_score), *search.reduplications(), *search.idioms()):
        if proposal.score >= least_score and not _VARIABLES.fullmatch(proposal.word):
            found.setdefault(proposal.word, proposal)
    old = are_known([corpus.segmenter.model.slots, index_words(words or ())], list(found))
    new = (proposal for proposal, is_old in zip(found.values(), old, strict=True) if not is_old)
    return sorted(new, key=lambda each: (-each.score, -each.occurrences, each.word))


class _Runs(NamedTuple):
    """Runs of syllables of one length."""

    length: int
    keys: Longs
    counts: Longs
    cohesion: Doubles
    """Its count over the geometric mean of the counts of its first pair and its last."""


class _Search:
    """Each public method yields the proposals of one kind, known words among them."""

    def __init__(
        self, corpus: SyllableCorpus, dictionary: Dictionary | None, least_count: int
    ) -> None:
        self.corpus, self.least_count = corpus, least_count
        self.associations, self.known = measure_associations(corpus), consult_lexicon(corpus)
        self.coordination = Coordination(corpus, self.associations, self.known, dictionary)

    def compounds(self, least_score: float) -> Iterator[Proposal]:
        """Yield words of two syllables."""
        corpus, associations, known = self.corpus, self.associations, self.known
        ranker = Ranker.load()
        pairs = collect_pairs(corpus, associations, ranker.thresholds, self.least_count)
        log_odds = ranker.network.log_odds(pair_features(pairs, associations, known, corpus.size))
        log_odds = np.maximum(log_odds, exclusive_odds(pairs, associations, known))
        rows = np.flatnonzero(_chance(log_odds + ranker.dictionary_bonus) >= least_score)
        related = np.array(
            [bool(each) for each in self.coordination.relations(pairs.keys[rows])], bool
        )
        scores = _chance(log_odds[rows] + ranker.dictionary_bonus * related)
        reasons = self.coordination.reasons(pairs.keys[rows])
        patterns, uses = pairs.patterns[rows], np.sum(known.compound_counts(), axis=0)
        meaningful = np.min([uses[part] for part in split_keys(pairs.keys[rows], 2)], axis=0)
        patterns[(patterns != SAME_SYLLABLE) & (meaningful > _MOST_USES_OF_REDUPLICANT)] = (
            NO_PATTERN
        )
        for row, score, why, pattern in zip(rows, scores.tolist(), reasons, patterns, strict=True):
            count, repetition = int(pairs.counts[row]), _REDUPLICATIONS.get(int(pattern))
            shares = zip(MEASURES, pairs.peaks[:, row] / count, strict=True)
            evidence = (
                *why,
                *filter(None, [repetition]),
                "peaks " + ", ".join(f"{name} {share:.0%}" for name, share in shares),
                f"information {pairs.strengths[-1, row]:.1f} bits",
                f"free {pairs.free[row] / count:.0%}",
            )
            kind: Kind = "coordinate" if why else "reduplicative" if repetition else "compound"
            yield Proposal(corpus.spell(int(pairs.keys[row]), 2), kind, count, score, evidence)

    def reduplications(self) -> Iterator[Proposal]:
        """Yield `sạch sành sanh` and `hớt ha hớt hải`, as the segmenter's patterns find them."""
        for runs in self._runs(lambda chunk: [chunk.patterns == IN_REDUPLICATIVE] * 2, 0):
            for row, syllables in enumerate(zip(*split_keys(runs.keys, runs.length), strict=True)):
                form = f"form {_reduplication_form(*syllables)}"
                yield self._long_word(runs, row, "reduplicative", form, _REDUPLICATION_BONUS)

    def idioms(self) -> Iterator[Proposal]:
        """Yield fixed runs that are made of two coordinate pairs, or weave two compounds."""
        for runs in self._runs(lambda chunk: [chunk.linked, chunk.in_word], _LEAST_COHESION):
            for *pairs, fitting in self._interleavings(split_keys(runs.keys, runs.length)):
                for row in np.flatnonzero(fitting).tolist():
                    made_of = " + ".join(self.corpus.spell(int(pair[row]), 2) for pair in pairs)
                    yield self._long_word(runs, row, "idiom", f"from {made_of}", 0)

    def _runs(self, gaps: Callable[[Chunk], list[Mask]], least_cohesion: float) -> Iterator[_Runs]:
        """Count runs of three syllables, then of four. `gaps` gives the masks for `_starts`."""
        for length in (3, 4):
            keys, counts = tally(
                chunk.runs(_starts(chunk, length, *gaps(chunk)), length)
                for chunk in self.corpus.chunks
            )
            keys, counts = keys[counts >= self.least_count], counts[counts >= self.least_count]
            syllables = split_keys(keys, length)
            first, last = (
                self.associations.pairs.of(join_keys(end))
                for end in (syllables[:2], syllables[-2:])
            )
            cohesion = counts / np.sqrt(first * last)
            fixed = cohesion >= least_cohesion
            yield _Runs(length, keys[fixed], counts[fixed], cohesion[fixed])

    def _long_word(self, runs: _Runs, row: int, kind: Kind, why: str, bonus: float) -> Proposal:
        """No lexicon lists enough of these to fit a score: it grows with cohesion and count."""
        count, cohesion = int(runs.counts[row]), float(runs.cohesion[row])
        score = _LOWEST_SCORE + (_HIGHEST_SCORE - _LOWEST_SCORE) * (cohesion * count / (count + 1))
        word = self.corpus.spell(int(runs.keys[row]), runs.length)
        return Proposal(word, kind, count, score + bonus, (why, f"cohesion {cohesion:.2f}"))

    def _interleavings(self, syllables: list[Longs]) -> Iterator[tuple[Longs, Longs, Mask]]:
        """Yield each way to make runs of two pairs: the pairs, and the runs that are made so."""
        equal = self.coordination.holds

        def pair(first: int, second: int) -> Longs:
            return syllables[first] << BITS | syllables[second]

        def listed(keys: Longs) -> Mask:
            return self.known.compounds.of(keys) > 0

        ab, bc, ac = pair(0, 1), pair(1, 2), pair(0, 2)
        if len(syllables) == 3:
            yield ab, bc, equal(ab) & equal(bc) & (equal(ac) | listed(ac))  # anh chị em
            yield ac, bc, listed(ac) & listed(bc) & equal(ab)  # thanh thiếu niên
            return
        bd, cd = pair(1, 3), pair(2, 3)
        odd, even = equal(ac), equal(bd)
        free = ~listed(ab) & ~listed(cd) & ~listed(bc)
        # ăn no mặc ấm
        yield ac, bd, (odd | listed(ac)) & (even | listed(bd)) & (odd | even | free)
        yield ac, bd, (syllables[0] == syllables[2]) & (even | listed(bd) & free)  # bữa no bữa đói
        yield ac, bd, (syllables[1] == syllables[3]) & (odd | listed(ac) & free)  # nay đây mai đây
        yield ab, cd, equal(ab) & equal(cd)  # cơm áo gạo tiền


def _starts(chunk: Chunk, length: int, inner: Mask, outer: Mask) -> Longs:
    """Find the runs without a capital that have `inner` gaps only, and no `outer` at an end."""
    fitting = ~outer & ~np.roll(outer, -length) & ~chunk.capital
    inner = inner & chunk.linked & ~chunk.capital
    for step in range(1, length):
        fitting &= np.roll(inner, -step)
    return np.flatnonzero(fitting)


def _reduplication_form(first: int, second: int, third: int, fourth: int = -1) -> str:
    if fourth < 0:
        return "three tones of one syllable"
    return "AABB" if first == second else "AxAB" if first == third else "A'B'AB"


def _chance(log_odds: Doubles) -> Doubles:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-50, 50))))
