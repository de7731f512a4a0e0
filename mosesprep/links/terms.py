"""From text to the terms of the bilingual lexicon: English stems and Vietnamese syllables.

The word linker, the book aligner and the pair filter all read by these functions. The linker is
given tokens, and must keep their numbers, so it only parts them; the others cut any text.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mosesprep.kernels.arrays import Longs
from mosesprep.segment import desegment
from mosesprep.text.escaping import unescape
from mosesprep.text.language import APOSTROPHES, DOUBLE_QUOTES, SINGLE_QUOTES
from mosesprep.text.tokens.syllables import one_spelling, parse_syllable, unaccented

_PREFIX_LETTERS = 5
_DIGIT_GROUP = re.compile(r"(?<=\d)[.,](?=\d)")
_GAP = re.compile(r" |(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")
# A full-width script has no spaces, so two of its characters count as a word.
_WORD_OR_MARK = re.compile(
    r"[\u2e80-\ud7ff]{1,2}|n't\b|'(?:s|t|m|d|ll|re|ve)\b|[Tt]o-(?:day|morrow|night)"
    r"|[^\W\d_]+|(?:(?<![^(\[=$])-)?\d+(?:[.,]\d+)*|[^\s_-]"
)
_QUOTES = str.maketrans(dict.fromkeys(SINGLE_QUOTES, "'") | dict.fromkeys(DOUBLE_QUOTES, '"'))
_PLAIN_MARKS = _QUOTES | str.maketrans(
    dict.fromkeys(APOSTROPHES.replace("`", ""), "'") | {"…": "...", "·": ".", "–": " ", "—": " "}
)
_CACHED_WORDS = 1 << 18

_SUFFIX = re.compile(r"(?<=..)(?:ie[sd]|y)$|(?<=...)(?:ing|ed|es|e|(?<![su])s)$")
_DOUBLED = "bdglmnprt"

# Dictionaries list a verb under its base form, and stories tell it in the past.
_IRREGULAR = """
arise arose arisen|awake awoke|bear bore borne|beat beaten|become became|begin began begun|
bend bent|bind bound|bite bitten|bleed bled|blow blew blown|break broke broken|bring brought|
build built|burn burnt|buy bought|catch caught|child children|choose chose chosen|cling clung|
come came|creep crept|deal dealt|die dying died dies|dig dug|draw drew drawn|dream dreamt|
drink drank drunk|drive drove driven|eat ate eaten|fall fell fallen|feed fed|feel felt|
fight fought|find found|flee fled|fling flung|fly flew flown|foot feet|forbid forbade forbidden|
forget forgot forgotten|forgive forgave forgiven|freeze froze frozen|get got gotten|
give gave given|go went gone goes going|grow grew grown|hang hung|hear heard|hide hid hidden|
hold held|keep kept|kneel knelt|knife knives|know knew known|lay laid|lead led|leap leapt|
learn learnt|lend lent|lie lying lied lies lain|lose lost|make made|man men|mean meant|meet met|
mouse mice|pay paid|ride rode ridden|ring rang rung|rise risen|run ran|say said|see saw seen|
seek sought|sell sold|send sent|shake shook shaken|shine shone|shoot shot|show shown|
sing sang sung|sink sank sunk|sit sat|sleep slept|slide slid|speak spoke spoken|spend spent|
spring sprang|stand stood|steal stole stolen|stick stuck|strike struck|swear swore sworn|
sweep swept|swim swam|swing swung|take took taken|teach taught|tear tore torn|tell told|
think thought|throw threw thrown|tooth teeth|understand understood|use used using|
wake woke woken|wear wore worn|weep wept|wife wives|win won|woman women|write wrote written"""
_BASE_FORMS = {
    form: forms[0] for forms in map(str.split, _IRREGULAR.split("|")) for form in forms[1:]
}
# Stemming would make them `her`, `not`, `on` and so on.
_UNSTEMMED = {"here", "note", "news", "thing", "evening", "fore", "care", "hate", "them", "theme"}


def cut_words(text: str) -> list[str]:
    """Cut normalised text into words, numbers and marks, be it raw, tokenised or segmented."""
    if not text.isascii():
        text = text.translate(_PLAIN_MARKS)
    return _WORD_OR_MARK.findall(text.replace("n't", " n't"))


def plain_spelling(word: str) -> str:
    """Spell one of `cut_words` in lower case, and a number by its digits alone."""
    word = word.lower().replace("-", "")
    return (_DIGIT_GROUP.sub("", word).lstrip("0") or "0") if word[-1].isdecimal() else word


@lru_cache(_CACHED_WORDS)
def token_parts(word: str) -> tuple[str, ...]:
    """Spell a token in lower case, and part it if it is segmented or hyphenated."""
    word = word.lower()
    if word.isalpha() and unicodedata.is_normalized("NFC", word):
        return (word,)
    parts = unescape(desegment(word) if "_" in word else word).translate(_QUOTES)
    return tuple(_GAP.split(_DIGIT_GROUP.sub("", unicodedata.normalize("NFC", parts))))


@lru_cache(_CACHED_WORDS)
def english_term(spelling: str) -> str:
    """Pool the forms of an English word."""
    return _stem(spelling)[:_PREFIX_LETTERS] if spelling.isalpha() else spelling


@lru_cache(_CACHED_WORDS)
def any_term(spelling: str) -> str:
    """Pool the spellings of a Vietnamese syllable; of any other word, keep the beginning."""
    if not spelling.isalpha():
        return spelling
    short_ascii = spelling.isascii() and len(spelling) <= _PREFIX_LETTERS
    if short_ascii or (not spelling.isascii() and parse_syllable(spelling)):
        return one_spelling(spelling)
    return spelling[:_PREFIX_LETTERS]


def _stem(word: str) -> str:
    """Strip the inflection of a lower-case English word. The result need not be a word."""
    if word in _UNSTEMMED or not word.isascii():
        return word
    word = _BASE_FORMS.get(word, word)
    if word.endswith("ly") and len(word) > 6:
        word = word[:-2]
    if word.endswith(("s", "d", "e", "g", "y")) and (suffix := _SUFFIX.search(word)):
        word = word[: suffix.start()] + "i" * (suffix[0] in ("y", "ies", "ied"))
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1] in _DOUBLED else word


_unaccented = lru_cache(_CACHED_WORDS)(unaccented)


def spelled_alike(source: Sequence[str], target: Sequence[str]) -> Longs:
    """For each target spelling, find the source's that equals it, accents aside, or else -1."""
    number = {_unaccented(spelling): index for index, spelling in enumerate(source)}
    return np.array([number.get(_unaccented(spelling), -1) for spelling in target], np.int64)
