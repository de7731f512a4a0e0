"""Weighs the replacements of a text's tokens, and picks the tokens to report."""

import re
from functools import lru_cache
from operator import attrgetter

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats, Ints, Longs
from mosesprep.lexicon.spelling.detections import (
    SPOKEN_WORDS,
    Detection,
    detections_by_token,
    is_unfounded,
)
from mosesprep.lexicon.spelling.error_model import Candidates, ErrorType, bare_letters
from mosesprep.lexicon.spelling.features import (
    SPELLING_COLUMNS,
    VOWEL_GROUP,
    candidate_features,
    describe_spellings,
    reranking_features,
)
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE
from mosesprep.lexicon.spelling.lm_scoring import REACH, Places, ScoredCandidates, score_candidates
from mosesprep.lexicon.spelling.model import SpellingModel
from mosesprep.lexicon.spelling.scanned_text import ScannedText
from mosesprep.lm import START
from mosesprep.segment.model import Model
from mosesprep.text.streaming import Memo
from mosesprep.text.tokens.syllables import is_syllable, split_tone
from mosesprep.vietnamese.scanner import LOWER

_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_WESTERN = re.compile("[a-zéè]+")
_DRAWN_OUT = re.compile(r"(.)\1\1|^(h[aeiouy]){2,}h?$")  # A cry or a laugh: `quaaa`, `hihi`.
_ROUNDS = 4
_LEAST_LOG_ODDS = -3.5
"""A replacement to which the first network gives less is not scored again."""
_ERROR_TYPE = 2  # Its column in the rows of `_list_replacements`.


class CandidateRanker:
    """Ranks replacements with a spelling model and the segmenter's lexicon."""

    def __init__(self, model: SpellingModel, lexicon: Model) -> None:
        self.model, self.lexicon = model, lexicon
        self._replacements = Memo(self._list_replacements)

    def _list_replacements(self, text: str) -> Ints:
        """Return rows of a replacement's two numbers and its error type."""
        found = self.model.error_model.replacements(text)
        return np.array([(*pair, error) for pair, error in found.items()], np.int32).reshape(-1, 3)

    def try_unlisted(
        self, scanned: ScannedText, texts: dict[int, str]
    ) -> tuple[ScoredCandidates, Floats]:
        """Try what may have been meant by the spellings of `unlisted_texts`."""
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts.values()))}
        replacements = [self._replacements[text] for text in distinct]
        firsts, seconds, error_types = np.concatenate(replacements).T.copy()
        bounds = np.cumsum([0, *map(len, replacements)])
        candidates = Candidates(bounds, firsts, seconds, error_types.astype(np.uint8))
        places, lists = np.array(list(texts)), np.array([distinct[each] for each in texts.values()])
        scored = score_candidates(
            self.model.automaton, scanned.numbers, places, candidates, lists, real=False
        )
        spellings = describe_spellings(list(distinct), self.model)
        features = candidate_features(scanned, scored, self.model, self.lexicon)
        return scored, np.hstack([features, spellings[lists[places.searchsorted(scored.places)]]])

    def try_listed(self, scanned: ScannedText, places: Places) -> tuple[ScoredCandidates, Floats]:
        """Try the syllables that real ones are confused with."""
        numbers, model = scanned.numbers, self.model
        lists = numbers[places].astype(np.int64)
        scored = score_candidates(
            model.automaton, numbers, places, model.confusions, lists, real=True
        )
        features = candidate_features(scanned, scored, model, self.lexicon)
        padded = np.zeros((len(features), features.shape[1] + SPELLING_COLUMNS), np.float32)
        padded[:, :-SPELLING_COLUMNS] = features
        return scored, padded

    def promising(
        self, scanned: ScannedText, scored: ScoredCandidates, features: Floats, log_odds: Doubles
    ) -> tuple[Longs, Floats]:
        """Return the rows with high `log_odds` from the first network, and their wider features."""
        rows = np.flatnonzero(log_odds > _LEAST_LOG_ODDS)
        more = reranking_features(scanned, scored.select(rows), self.model, log_odds[rows])
        return rows, np.hstack([features[rows], more])

    def detect(self, scanned: ScannedText, threshold: float) -> list[Detection]:
        """Return the detections in text order, and put the corrections into `scanned.numbers`.

        An error makes its neighbours look wrong, so the surest is corrected first and they are
        tried again.
        """
        places = listed_places(scanned)
        detections = self._detect_unlisted(scanned, threshold)
        self._correct(scanned, detections)
        for _ in range(_ROUNDS):
            if not len(places):
                break
            suspects = self._weigh(scanned, *self.try_listed(scanned, places), threshold)
            surest, waiting = _surest(suspects, scanned)
            self._correct(scanned, surest)
            detections += surest
            places = np.array(waiting, np.int64)
        return sorted(detections)

    def _detect_unlisted(self, scanned: ScannedText, threshold: float) -> list[Detection]:
        texts = unlisted_texts(scanned)
        if not texts:
            return []
        scored, features = self.try_unlisted(scanned, texts)
        weighed = {each.place: each for each in self._weigh(scanned, scored, features, 0)}
        detections = []
        for place, text in texts.items():
            detection = weighed.get(place, Detection(place, 0, [], None))
            lower = scanned.tokens.shapes[place] == LOWER
            if lower and _cannot_be_right(text, self._replacements[text]):
                detection = detection._replace(confidence=1.0)
            if detection.confidence >= threshold:
                detections.append(detection)
        return detections

    def _correct(self, scanned: ScannedText, detections: list[Detection]) -> None:
        for detection in detections:
            if detection.replacements and not detection.replacements[0][1]:
                number = scanned.numbers[detection.place] = detection.replacements[0][0]
                scanned.tokens.keys[detection.place] = self.model.inventory.keys[number]

    def _weigh(
        self, scanned: ScannedText, scored: ScoredCandidates, features: Floats, threshold: float
    ) -> list[Detection]:
        if not len(features):
            return []
        log_odds = self.model.network.log_odds(features)
        if log_odds.max() > _LEAST_LOG_ODDS:
            rows, wider = self.promising(scanned, scored, features, log_odds)
            log_odds[rows] = self.model.reranker.log_odds(wider)
        found = detections_by_token(scored, features, np.exp(log_odds.clip(-50, 50)), threshold)
        return [each for each in found if not is_unfounded(each, scanned)]


def listed_places(scanned: ScannedText) -> Places:
    """Return the real syllables that may be questioned."""
    return np.flatnonzero(scanned.open & (scanned.numbers >= FIRST_SYLLABLE))


def unlisted_texts(scanned: ScannedText) -> dict[int, str]:
    """Return by token, in lower case, the unlisted spellings that may be questioned."""
    places = np.flatnonzero(scanned.open & scanned.unlisted).tolist()
    texts = {place: scanned.tokens.text(place).lower() for place in places}
    return {place: text for place, text in texts.items() if _may_be_mistyped(text)}


@lru_cache(maxsize=1 << 14)
def _may_be_mistyped(text: str) -> bool:
    spoken = text in SPOKEN_WORDS or _DRAWN_OUT.search(bare_letters(text))
    return _LETTERS.fullmatch(text) is not None and not spoken


def _cannot_be_right(text: str, replacements: Ints) -> bool:
    """Loans such as `pôlime` have Vietnamese letters too, but several vowels apart."""
    if ErrorType.PLACE in replacements[:, _ERROR_TYPE].tolist():
        return True
    one_syllable = len(VOWEL_GROUP.findall(text)) == 1
    vietnamese = not _WESTERN.fullmatch(text) or len(split_tone(text)[1]) > 1
    return one_syllable and vietnamese and not is_syllable(text)


def _surest(suspects: list[Detection], scanned: ScannedText) -> tuple[list[Detection], list[int]]:
    """Return the suspects with no surer one in reach, and the places of the others."""
    surest, waiting = [], []
    for index, suspect in enumerate(suspects):
        rivals = (
            other
            for other in suspects[max(index - REACH + 1, 0) : index + REACH]
            if abs(other.place - suspect.place) < REACH
            and scanned.numbers[(other.place + suspect.place) // 2] != START
        )
        if max(rivals, key=attrgetter("confidence")) is suspect:
            surest.append(suspect)
        else:
            waiting.append(suspect.place)
    return surest, waiting
