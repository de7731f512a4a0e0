"""Weighs the replacements of a passage's tokens, and picks the tokens to report."""

import re
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints
from mosesprep.lexicon.spelling.error_model import Slip, Source
from mosesprep.lexicon.spelling.features import (
    SPELLING_COLUMNS,
    VOWEL_GROUP,
    describe_spellings,
    gather_evidence,
)
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE
from mosesprep.lexicon.spelling.lm_scoring import REACH, Places, Trials, run_trials
from mosesprep.lexicon.spelling.model import Candidates, SpellingModel
from mosesprep.lexicon.spelling.passage import Passage
from mosesprep.lm.ngrams import START
from mosesprep.segment.model import Model
from mosesprep.vietnamese.scanner import LOWER
from mosesprep.vietnamese.syllables import is_syllable, split_tone

MOST_SUGGESTIONS = 5
_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_WESTERN = re.compile("[a-zéè]+")
_ROUNDS = 4
_CACHED_SPELLINGS = 1 << 14


class Verdict(NamedTuple):
    """A token that is likely wrong, and its replacements, the best first."""

    place: int
    confidence: float
    sources: list[Source]
    best_share: float
    """The chance of the first replacement, given that the token is wrong."""


class Judge:
    """Decides with a spelling model and the segmenter's lexicon."""

    def __init__(self, model: SpellingModel, lexicon: Model) -> None:
        self.model, self.lexicon = model, lexicon
        self._cache: dict[str, Ints] = {}

    def _sources(self, text: str) -> Ints:
        """Return rows of a replacement's two numbers and its slip."""
        sources = self._cache.get(text)
        if sources is None:
            if len(self._cache) > _CACHED_SPELLINGS:
                self._cache.clear()
            rows = [(*source, slip) for source, slip in self.model.slips.sources(text).items()]
            sources = self._cache[text] = np.array(rows, np.int32).reshape(-1, 3)
        return sources

    def try_unlisted(self, passage: Passage, texts: dict[int, str]) -> tuple[Trials, Floats]:
        """Try what may have been meant by the spellings of `unlisted_texts`."""
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts.values()))}
        sources = [self._sources(text) for text in distinct]
        firsts, seconds, slips = np.concatenate(sources).T.copy()
        bounds = np.cumsum([0, *map(len, sources)])
        candidates = Candidates(bounds, firsts, seconds, slips.astype(np.uint8))
        places, lists = np.array(list(texts)), np.array([distinct[each] for each in texts.values()])
        trials = run_trials(self.model.trie, passage.numbers, places, candidates, lists, real=False)
        spellings = describe_spellings(list(distinct), self.model)
        evidence = gather_evidence(passage, trials, self.model, self.lexicon)
        return trials, np.hstack([evidence, spellings[lists[places.searchsorted(trials.places)]]])

    def try_listed(self, passage: Passage, places: Places) -> tuple[Trials, Floats]:
        """Try the syllables that real ones are confused with."""
        numbers, model = passage.numbers, self.model
        lists = numbers[places].astype(np.int64)
        trials = run_trials(model.trie, numbers, places, model.confusions, lists, real=True)
        evidence = gather_evidence(passage, trials, model, self.lexicon)
        padded = np.zeros((len(evidence), evidence.shape[1] + SPELLING_COLUMNS), np.float32)
        padded[:, :-SPELLING_COLUMNS] = evidence
        return trials, padded

    def judge(self, passage: Passage, threshold: float) -> list[Verdict]:
        """Return the verdicts in text order, and put the corrections into `passage.numbers`.

        An error makes its neighbours look wrong, so the surest is corrected first and they are
        tried again.
        """
        places = listed_places(passage)
        verdicts = self._judge_unlisted(passage, threshold)
        self._correct(passage, verdicts)
        for _ in range(_ROUNDS):
            if not len(places):
                break
            doubts = self._weigh(*self.try_listed(passage, places), threshold)
            surest, waiting = _surest(doubts, passage)
            self._correct(passage, surest)
            verdicts += surest
            places = np.array(waiting, np.int64)
        return sorted(verdicts)

    def _judge_unlisted(self, passage: Passage, threshold: float) -> list[Verdict]:
        texts = unlisted_texts(passage)
        if not texts:
            return []
        weighed = {each.place: each for each in self._weigh(*self.try_unlisted(passage, texts), 0)}
        verdicts = []
        for place, text in texts.items():
            verdict = weighed.get(place, Verdict(place, 0, [], 0))
            lower = passage.tokens.shapes[place] == LOWER
            if lower and _cannot_be_right(text, self._sources(text)):
                verdict = verdict._replace(confidence=1.0)
            if verdict.confidence >= threshold:
                verdicts.append(verdict)
        return verdicts

    def _correct(self, passage: Passage, verdicts: list[Verdict]) -> None:
        for verdict in verdicts:
            if verdict.sources and not verdict.sources[0][1]:
                number = passage.numbers[verdict.place] = verdict.sources[0][0]
                passage.tokens.keys[verdict.place] = self.model.inventory.keys[number]

    def _weigh(self, trials: Trials, evidence: Floats, threshold: float) -> list[Verdict]:
        """The text as it stands has odds of 1 against those of its replacements."""
        if not len(evidence):
            return []
        odds = np.exp(self.model.network.log_odds(evidence).clip(-50, 50))
        starts = np.flatnonzero(np.diff(trials.places, prepend=-1))
        totals, ends = np.add.reduceat(odds, starts), np.append(starts[1:], len(odds))
        chances = totals / (totals + 1)
        verdicts = []
        for group in np.flatnonzero(chances >= threshold).tolist():
            start, end = starts[group], ends[group]
            rows = start + np.argsort(-odds[start:end], kind="stable")[:MOST_SUGGESTIONS]
            sources = zip(trials.firsts[rows].tolist(), trials.seconds[rows].tolist(), strict=True)
            place, share = int(trials.places[start]), float(odds[rows[0]] / totals[group])
            verdicts.append(Verdict(place, float(chances[group]), list(sources), share))
        return verdicts


def listed_places(passage: Passage) -> Places:
    """Return the real syllables that may be questioned."""
    return np.flatnonzero(passage.open & (passage.numbers >= FIRST_SYLLABLE))


def unlisted_texts(passage: Passage) -> dict[int, str]:
    """Return by token, in lower case, the unlisted spellings that may be questioned."""
    places = np.flatnonzero(passage.open & passage.unlisted).tolist()
    texts = {place: passage.tokens.text(place).lower() for place in places}
    return {place: text for place, text in texts.items() if _LETTERS.fullmatch(text)}


def _cannot_be_right(text: str, sources: Ints) -> bool:
    """Loans such as `pôlime` have Vietnamese letters too, but several vowels apart."""
    if Slip.PLACE in sources[:, 2].tolist():
        return True
    one_syllable = len(VOWEL_GROUP.findall(text)) == 1
    vietnamese = not _WESTERN.fullmatch(text) or len(split_tone(text)[1]) > 1
    return one_syllable and vietnamese and not is_syllable(text)


def _surest(doubts: list[Verdict], passage: Passage) -> tuple[list[Verdict], list[int]]:
    """Return the doubts with no surer one in reach, and the places of the others."""
    surest, waiting = [], []
    for index, doubt in enumerate(doubts):
        rivals = (
            other
            for other in doubts[max(index - REACH + 1, 0) : index + REACH]
            if abs(other.place - doubt.place) < REACH
            and passage.numbers[(other.place + doubt.place) // 2] != START
        )
        if max(rivals, key=attrgetter("confidence")) is doubt:
            surest.append(doubt)
        else:
            waiting.append(doubt.place)
    return surest, waiting
