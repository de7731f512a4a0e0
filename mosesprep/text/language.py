"""The two languages: their names, letters and marks, and telling one from the other."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from mosesprep.errors import MosesprepError
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.syllables import is_syllable

LANGUAGE_NAMES = {"en": "English", "vi": "Vietnamese"}
LANGUAGES = tuple(LANGUAGE_NAMES)

# Letters and marks are listed one by one, so they serve `in`, `strip` and a pattern's set alike.
_OWN_LETTERS = "ăđĩũơư" + "".join(map(chr, range(ord("ạ"), ord("ỹ") + 1, 2)))
ACCENTED_SMALL = "àáâãèéêìíòóôõùúý" + _OWN_LETTERS
"""The small letters of Vietnamese that ASCII lacks."""
ACCENTED_CAPITALS = ACCENTED_SMALL.upper()
ACCENTED = ACCENTED_SMALL + ACCENTED_CAPITALS
ONLY_VIETNAMESE = _OWN_LETTERS + _OWN_LETTERS.upper()
"""Those that Western names and loans lack, and Windows-1252 too."""

APOSTROPHES = "'’ʼ‘′´`"
"""What people type for the mark in `don't`."""
SINGLE_QUOTES, DOUBLE_QUOTES = "'‘’‚‛‹›", '"“”„‟«»'
OPENING_QUOTES, CLOSING_QUOTES = "“‘«", "”’»"
"""Partners stand at the same place."""
SENTENCE_ENDS = ".!?…"
PUNCTUATION = f"{SENTENCE_ENDS},;:"
"""The marks that end a sentence or a part of one."""

_CODES = {
    **dict.fromkeys(["eng", "english", "tiếng anh", "tieng anh", "anh"], "en"),
    **dict.fromkeys(["vie", "vn", "vietnamese", "tiếng việt", "tieng viet", "việt"], "vi"),
}
_WITH_REGION = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|latn|\d{3}))+")
_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
# Vietnamese spelling allows these too, but they are far more common in English.
_ENGLISH_SYLLABLE = re.compile("the|[ai]n?|[hmb]e|my|[ngtsd]o|on|am|can", re.IGNORECASE)
_ENGLISH_WORDS = re.compile(
    r"\b(?:the|of|and|is|was|were|are|that|with|you|she|it|we|they|this|not|have|had|for|i|his)\b"
)
_SAMPLE_SENTENCES = 400
_FEWEST_ENGLISH_WORDS = 8
_EVIDENT_LEAD = 0.4
"""For each word. Vietnamese prose has about 1.2, and English -0.7."""
_LEAST_COMMON_SHARE = 0.05
"""Of `_ENGLISH_WORDS`. They tell English from a third language, which has its lead too."""


def other_language(language: str) -> str:
    """Return `vi` for `en`, and `en` for `vi`."""
    return "vi" if language == "en" else "en"


def language_code(name: str) -> str:
    """Return `en` for `English`, `eng` or `en-US`, and so on; other names in lower case."""
    name = unicodedata.normalize("NFC", " ".join(name.lower().split()))
    if tag := _WITH_REGION.fullmatch(name):
        name = tag[1]
    return _CODES.get(name, name)


@lru_cache
def assumed_languages(source: str, target: str) -> tuple[str, str]:
    """Return the codes of a file's two languages. Unnamed ones are English and Vietnamese."""
    source, target = language_code(source), language_code(target)
    source = source or other_language(target)
    return source, target or ("en" if source == "vi" else "vi")


def vietnamese_lead(text: str) -> float:
    """Let the words vote, with about 1 each: above 0 is Vietnamese, and below 0 is English."""
    return sum(map(_vote, _WORD.findall(normalize(text))))


@lru_cache(maxsize=1 << 16)
def _vote(word: str) -> float:
    """A word with a capital may be a name, which either language can hold."""
    weight = 1 if word.islower() else 0.2
    if not word.isascii():
        return 1.5 * weight if is_syllable(word) else -weight if "’" in word else 0
    if _ENGLISH_SYLLABLE.fullmatch(word):
        return -weight / 2
    return weight / 2 if is_syllable(word) else -weight


def evident_language(sentences: Sequence[str]) -> str | None:
    """Return `en` or `vi` if the text leaves no doubt."""
    step = len(sentences) // _SAMPLE_SENTENCES + 1
    text = " ".join(sentence[:1000] for sentence in sentences[::step]).lower()
    words = len(text.split())
    lead, bar = vietnamese_lead(text), _EVIDENT_LEAD * words
    if len(_ENGLISH_WORDS.findall(text)) <= _LEAST_COMMON_SHARE * words:
        return "vi" if lead > bar and not text.isascii() else None
    return "en" if lead < -bar and words >= _FEWEST_ENGLISH_WORDS else None


def check_sides(
    names: Sequence[object], languages: Sequence[str], sides: Sequence[Sequence[str]]
) -> None:
    """Raise if one of the named `sides` is plainly not in its language."""
    found = list(map(evident_language, sides))
    for name, language, evident in zip(names, languages, found, strict=True):
        if evident and evident != language:
            hint = ""
            if found.count(evident) > 1:
                hint = f"; both sides are {LANGUAGE_NAMES[evident]}"
            elif len(found) > 1:
                hint = "; are the two sides swapped?"
            raise MosesprepError(
                f"{name} is {LANGUAGE_NAMES[evident]}, not {LANGUAGE_NAMES[language]}{hint}"
            )
