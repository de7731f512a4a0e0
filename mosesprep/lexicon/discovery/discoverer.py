"""From lines to a ranked list of new words."""

import logging
import re
from collections.abc import Iterable, Iterator

import numpy as np

from mosesprep.kernels.arrays import Doubles
from mosesprep.lexicon.discovery.coordination import Coordination
from mosesprep.lexicon.discovery.corpus import SyllableCorpus, split_keys
from mosesprep.lexicon.discovery.dictionary import Dictionary
from mosesprep.lexicon.discovery.idioms import find_idioms, find_long_reduplications
from mosesprep.lexicon.discovery.known import LexiconFacts, are_known, consult_lexicon
from mosesprep.lexicon.discovery.pairs import collect_pairs
from mosesprep.lexicon.discovery.peaks import MEASURES, Associations, measure_associations
from mosesprep.lexicon.discovery.proposals import Kind, Proposal
from mosesprep.lexicon.discovery.ranking import Ranker, exclusive_odds, pair_features
from mosesprep.segment.model import Model
from mosesprep.segment.patterns import NO_PATTERN, SAME_ONSET, SAME_RHYME, SAME_SYLLABLE
from mosesprep.segment.segmenter import Segmenter
from mosesprep.segment.user_words import index_words
from mosesprep.text.files.atomic import PathLike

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

log = logging.getLogger(__name__)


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
    associations, known = measure_associations(corpus), consult_lexicon(corpus)
    coordination = Coordination(corpus, associations, known, dictionary)
    found: dict[str, Proposal] = {}
    for proposal in (
        *_find_compounds(corpus, associations, known, coordination, least_count, least_score),
        *find_long_reduplications(corpus, associations, least_count),
        *find_idioms(corpus, associations, known, coordination, least_count),
    ):
        if proposal.score >= least_score and not _VARIABLES.fullmatch(proposal.word):
            found.setdefault(proposal.word, proposal)
    old = are_known([corpus.segmenter.model.slots, index_words(words or ())], list(found))
    new = (proposal for proposal, is_old in zip(found.values(), old, strict=True) if not is_old)
    return sorted(new, key=lambda each: (-each.score, -each.occurrences, each.word))


def _find_compounds(
    corpus: SyllableCorpus,
    associations: Associations,
    known: LexiconFacts,
    coordination: Coordination,
    least_count: int,
    least_score: float,
) -> Iterator[Proposal]:
    ranker = Ranker.load()
    pairs = collect_pairs(corpus, associations, ranker.thresholds, least_count)
    log_odds = ranker.network.log_odds(pair_features(pairs, associations, known, corpus.size))
    log_odds = np.maximum(log_odds, exclusive_odds(pairs, associations, known))
    rows = np.flatnonzero(_chance(log_odds + ranker.dictionary_bonus) >= least_score)
    related = np.array([bool(each) for each in coordination.relations(pairs.keys[rows])], bool)
    scores = _chance(log_odds[rows] + ranker.dictionary_bonus * related)
    reasons = coordination.reasons(pairs.keys[rows])
    patterns, uses = pairs.patterns[rows], np.sum(known.compound_counts(), axis=0)
    meaningful = np.min([uses[part] for part in split_keys(pairs.keys[rows], 2)], axis=0)
    patterns[(patterns != SAME_SYLLABLE) & (meaningful > _MOST_USES_OF_REDUPLICANT)] = NO_PATTERN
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


def _chance(log_odds: Doubles) -> Doubles:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-50, 50))))
