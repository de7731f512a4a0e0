"""Which suggestions are sure enough to be applied unseen.

The networks' chances hold for text like their training text. Dialect, names and commands lie
outside it, so a fix also needs evidence that does not depend on the genre: a spelling that
Vietnamese cannot have, or a word of the lexicon that only the replacement completes.
"""

import re
from functools import lru_cache

from mosesprep.lexicon.spelling.detections import SPOKEN_WORDS, Detection, Evidence, is_symbol
from mosesprep.lexicon.spelling.error_model import ErrorType, bare_letters
from mosesprep.lexicon.spelling.findings import Kind
from mosesprep.lexicon.spelling.inventory import FOREIGN
from mosesprep.lexicon.spelling.scanned_text import ScannedText
from mosesprep.text.tokens.syllables import TONES, is_syllable, split_tone
from mosesprep.vietnamese.scanner import LOWER

# The least chances of the first suggestion.
_SURE = 0.99
_SURE_IF_MARK_OR_SOUND = 0.95
_SURE_IF_REAL = 0.999  # A real syllable is one wrong key from very many others.
# The least log probabilities of a corrected phrase. Verse and Sino-Vietnamese stay below them.
_ORDINARY, _ORDINARY_IF_SPLIT = -7.5, -12
_NATIVE_VOWEL = re.compile("ư|i[êế]|u[ôố]")
_BROKEN_OFF = re.compile(r"[-–—…~]|\.\.")


def is_safe(detection: Detection, kind: Kind, scanned: ScannedText, after: str) -> bool:
    """Tell whether to apply the first replacement. The characters `after` follow the token."""
    place, best = detection.place, detection.best
    if best is None or best.chance < _SURE_IF_MARK_OR_SOUND:
        return False
    text = scanned.tokens.text(place)
    if _may_be_meant(text) or _BROKEN_OFF.match(after):
        return False
    if kind == "context":
        rule = _is_safe_for_syllable
    else:
        rule = _is_safe_for_unmarked if text.isascii() else _is_safe_for_marked
    return rule(text, best, scanned, place) and not _is_fragment(text, scanned, place)


def _is_safe_for_syllable(text: str, best: Evidence, scanned: ScannedText, place: int) -> bool:
    """A name says nothing about the syllable beside it, and a capital may be that of a name."""
    return (
        best.chance >= _SURE_IF_REAL
        and best.error_type != ErrorType.TONE  # Rare words often differ from common ones by tone.
        and best.completes_word
        and not _takes_neighbour(best, scanned, place)
        and best.log_prob >= _ORDINARY
        and text.islower()
        and scanned.lattice.cases[place - 1 : place + 2].max() <= LOWER
    )


def _takes_neighbour(best: Evidence, scanned: ScannedText, place: int) -> bool:
    """Tell whether the replacement joins a neighbour that makes a word on its other side."""
    pairs = scanned.lattice.words[:, 1]
    return bool(
        (best.joins_previous and pairs[place - 2]) or (best.joins_next and pairs[place + 1])
    )


def _is_safe_for_unmarked(text: str, best: Evidence, scanned: ScannedText, place: int) -> bool:
    in_english = any(
        scanned.numbers[each] == FOREIGN and scanned.tokens.shapes[each] == LOWER
        for each in (place - 1, place + 1)
    )
    evident = best.completes_word or best.error_type == ErrorType.TELEX
    return evident and not in_english and best.chance >= _SURE


def _is_safe_for_marked(text: str, best: Evidence, scanned: ScannedText, place: int) -> bool:
    if best.error_type == ErrorType.NO_SPACE:
        ordinary = best.log_prob >= _ORDINARY_IF_SPLIT
        return best.chance >= _SURE and ordinary and not _could_be_loan(text)
    alone = not scanned.syllables_beside(place)  # As cries do.
    if best.error_type <= ErrorType.RHYME:
        return best.error_type == ErrorType.PLACE or not alone
    # What has a stray letter often has a second error, which no replacement undoes.
    plain_slip = text.islower() and best.error_type < ErrorType.EXTRA and not alone
    return (plain_slip or best.completes_word) and best.chance >= _SURE


def _is_fragment(text: str, scanned: ScannedText, place: int) -> bool:
    """Tell whether a stray space may have cut the token off a syllable, as in text from PDF."""
    before, after = (scanned.tokens.text(each) for each in (place - 1, place + 1))
    return (before.isalpha() and is_syllable(before + text)) or (
        after.isalpha() and is_syllable(text + after)
    )


def _could_be_loan(text: str) -> bool:
    """Loans such as `xalông` join their syllables, and seldom have a tone mark but the acute."""
    return set(split_tone(text)[1]) <= {TONES[2]} and _NATIVE_VOWEL.search(text) is None


@lru_cache(maxsize=1 << 14)
def _may_be_meant(text: str) -> bool:
    """Tell whether the token looks like a symbol, an abbreviation or imitated speech."""
    bare = bare_letters(text.lower())
    return (
        is_symbol(text)
        or (text[1:] != text[1:].lower() and not text.isupper())
        or text.lower() in SPOKEN_WORDS
        or bare[-1:] == bare[-2:-1]
    )
