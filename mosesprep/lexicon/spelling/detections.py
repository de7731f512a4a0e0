"""The tokens that are likely wrong, each with its best replacements and the evidence."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Doubles, Floats
from mosesprep.lexicon.spelling.error_model import Replacement
from mosesprep.lexicon.spelling.features import completes_word, makes_pairs
from mosesprep.lexicon.spelling.lm_scoring import ScoredCandidates
from mosesprep.lexicon.spelling.scanned_text import ScannedText
from mosesprep.text.tokens.syllables import is_syllable, place_tone_marks

MOST_SUGGESTIONS = 5
_LEAST_FOR_SYMBOL = 0.9

# Model-written lists of the spellings of speech, which are rare in the training text and close to
# commoner syllables. Such a word is reported only where its replacement would complete a word of
# the lexicon, and it is never fixed.
_INTERJECTIONS = """
    a á à ạ ái ây ầy chà chao chậc dà dào ê ể ế ha hầy he hè hê hế hì hí hi hic híc hở hờ hơ hớ hu
    hừ hứ hử hự hừm hửm hm hmm oa oái oé ô ồ ố ối ôi ơ ờ ớ ờm suỵt ui úi ủa ư ừ ứ ừa ừm ưm xí xì xùy
"""
_PARTICLES = " hen hén hem hỉ hông hổng nà nè nghen nha nhá nhé nhen nhể nhở "
_PRONOUNS = """
    ả bả bầm bu chả chàng dì dượng đệ ẻm gã huynh khanh lão má mầy mệ mi mợ muội nàng ngươi ổng tao
    thiếp tía tớ trẫm tui
"""
_DIALECT = """
    bịnh chơn dìa dzậy dzô đờn giăng giời kiếng mần nãy nầy nhơn nhớn nhứt nhựt ni nớ rứa sanh tánh
    bự hên hổm mạy sậm trển trỏng vầy xém zậy zô
"""
_SLANG = " bựa đéo đù đụ lồn xịn "
SPOKEN_WORDS = frozenset((_INTERJECTIONS + _PARTICLES + _PRONOUNS + _DIALECT + _SLANG).split())


class Evidence(NamedTuple):
    """What speaks for a replacement."""

    chance: float
    """By the networks alone, that the token is wrong and this was meant."""
    error_type: int
    log_prob: float
    """Of the replacement and the next two tokens, by the trigrams."""
    completes_word: bool
    joins_previous: bool
    joins_next: bool


class Detection(NamedTuple):
    """A token that is likely wrong, and its replacements, the best first."""

    place: int
    confidence: float
    replacements: list[Replacement]
    best: Evidence | None


def detections_by_token(
    scored: ScoredCandidates, features: Floats, odds: Doubles, least: float
) -> list[Detection]:
    """Return the tokens whose chance of being wrong is at least `least`.

    The text as it stands has odds of 1 against the `odds` of its replacements.
    """
    starts = np.flatnonzero(np.diff(scored.places, prepend=-1))
    totals, sizes = np.add.reduceat(odds, starts), np.diff(starts, append=len(odds))
    likely = totals / (totals + 1) >= least
    rows = np.flatnonzero(np.repeat(likely, sizes))
    rows = rows[np.lexsort((-odds[rows], scored.places[rows]))]
    totals, sizes = totals[likely], sizes[likely]
    starts = np.cumsum(sizes) - sizes
    best = rows[starts]
    replacements = list(
        zip(scored.firsts[rows].tolist(), scored.seconds[rows].tolist(), strict=True)
    )
    columns = scored.places[best], totals / (totals + 1), starts, sizes.clip(max=MOST_SUGGESTIONS)
    evidence = (
        odds[best] / (totals + 1),
        scored.error_types[best],
        scored.new_scores[best].sum(axis=1),
        completes_word(features[best]),
        *makes_pairs(features[best]),
    )
    return [
        Detection(place, chance, replacements[start : start + size], Evidence(*facts))
        for place, chance, start, size, *facts in zip(
            *(column.tolist() for column in columns + evidence), strict=True
        )
    ]


def is_unfounded(detection: Detection, scanned: ScannedText) -> bool:
    """Tell whether the token is of a kind that is usually meant, and no word speaks against it.

    These are words of speech, symbols such as `ls` and `đ`, and cries and names that stand alone.
    """
    if detection.best is not None and detection.best.completes_word:
        return False
    place = detection.place
    text, real = scanned.tokens.text(place), is_real(scanned, place)
    if text.lower() in SPOKEN_WORDS:
        return True
    beside = scanned.syllables_beside(place)
    if not real and is_symbol(text):
        return beside < 2 or detection.confidence < _LEAST_FOR_SYMBOL
    return not beside and (real or (text.isascii() and text.istitle()))


def is_real(scanned: ScannedText, place: int) -> bool:
    """Tell whether a token is a syllable that Vietnamese has or could have."""
    return not scanned.unlisted[place] or _is_well_formed(scanned.tokens.text(place))


@lru_cache(maxsize=1 << 14)
def _is_well_formed(text: str) -> bool:
    return is_syllable(text) and place_tone_marks(text) == text


def is_symbol(text: str) -> bool:
    """Tell whether the letters are too few to show what they stand for."""
    return len(text) < (3 if text.isascii() else 2)
