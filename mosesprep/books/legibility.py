"""Notices text that bad OCR or a PDF's faulty fonts have garbled."""

import logging
import re
from functools import lru_cache

from mosesprep.errors import MosesprepError
from mosesprep.text.language import DOUBLE_QUOTES, ONLY_VIETNAMESE, PUNCTUATION, SINGLE_QUOTES
from mosesprep.text.tokens.syllables import is_syllable

log = logging.getLogger(__name__)

_PASSAGES, _PASSAGE_CHARACTERS = 40, 600
_LEAST_WORDS = 20
_LEAST_GARBLED_WORDS = 4
# As shares of the words:
_GARBLED_PASSAGE, _GARBLED_BOOK, _SYNTAX_IN_CODE = 0.06, 0.25, 0.1
_ONE_PASSAGE_SHARE = 0.15
"""One garbled passage is reported only if it is so much of the book."""
# As shares of the characters:
_MOST_FIRST_CODES, _LATIN_TEXT, _FEWEST_VOWELS = 0.35, 0.7, 0.24
_AROUND_WORD = f"{PUNCTUATION}{SINGLE_QUOTES}{DOUBLE_QUOTES}()[]*_-–—"
_NOT_A_CHARACTER = re.compile("[\ufffd\ue000-\uf8ff]")
_VIETNAMESE_ONLY = re.compile(f"[{ONLY_VIETNAMESE}]")
# In a short word: a sign or a digit among letters, a capital after a small letter, or no vowel.
_MISREAD = re.compile(
    r"^[^\W\d_]+(?:[~|{}<>^@#$%&\\][)>]?[^\W\d_]*|\d[a-z]+)$|^[^\W\d_]\\[a-z]$"
    r"|^[a-z]{1,3}[A-Z][a-z]{0,2}$|^[bcdghj-np-tvx]{3,}$"
)
_SYNTAX = re.compile(r"[=/_`]|\w[(.]\w|\\[a-z]{3}")
_LONGEST_SYLLABLE = 7
_LEAST_CHARACTERS = 200
_LATIN = re.compile("[A-Za-z]")
_FIRST_CODES = "!\"#$%&'()*+"
"""What the first glyphs of a font come out as, if it does not say which letters they are."""


def check_legible(paragraphs: list[str], name: str) -> None:
    """Raise if most of a text is garbled, and warn if parts are."""
    text = " ".join(paragraphs)
    step = max(_PASSAGE_CHARACTERS, len(text) // _PASSAGES)
    passages = [text[start : start + _PASSAGE_CHARACTERS] for start in range(0, len(text), step)]
    findings = [found for found in map(_garbled_words, passages) if found]
    shares = [share for share, _ in findings]
    garbled = [words for share, words in findings if share >= _GARBLED_PASSAGE]
    if not garbled or len(garbled) < min(2, _ONE_PASSAGE_SHARE * len(findings)):
        return
    examples = ", ".join(map(repr, list(dict.fromkeys(garbled[len(garbled) // 2]))[:3]))
    cause = "as by bad OCR or a PDF's faulty fonts"
    if sum(shares) >= _GARBLED_BOOK * len(shares):
        raise MosesprepError(
            f"{name}: the text is garbled, {cause} ({examples}); "
            "find another copy, or run OCR on it again with its language set"
        )
    percent = f"{sum(shares) / len(shares):.1%}"
    log.warning("%s: about %s of the words are garbled, %s (%s)", name, percent, cause, examples)


def _garbled_words(passage: str) -> tuple[float, list[str]] | None:
    """Return the share of a passage's words that are garbled, and these. Code is not judged."""
    words = passage.split()
    if _is_scrambled("".join(words)):
        return 1, [word[:20] for word in words]
    if len(words) < _LEAST_WORDS or len(_SYNTAX.findall(passage)) > _SYNTAX_IN_CODE * len(words):
        return None
    garbled = [word.strip(_AROUND_WORD) for word in words if _is_garbled(word)]
    # A name or a term may look garbled, but is the same each time.
    return (len(garbled) / len(words) if len(set(garbled)) >= _LEAST_GARBLED_WORDS else 0), garbled


def _is_scrambled(text: str) -> bool:
    """Where each letter stands for another sign, vowels are few: `the` may be `WKH` or `!"#`."""
    if len(text) < _LEAST_CHARACTERS:
        return False
    codes = [text.count(code) for code in _FIRST_CODES]
    if sum(codes) - max(codes) > _MOST_FIRST_CODES * len(text):
        return True
    letters = len(_LATIN.findall(text))
    vowels = (
        sum(map(text.lower().count, "aeiouy")) + len(text) - len(text.encode("ascii", "ignore"))
    )
    return letters > _LATIN_TEXT * len(text) and vowels < _FEWEST_VOWELS * letters


@lru_cache(1 << 14)
def _is_garbled(token: str) -> bool:
    word = token.strip(_AROUND_WORD)
    if _NOT_A_CHARACTER.search(word):
        return len(word) > 1  # By itself, it is a formula's sign or a bullet.
    if len(word) > _LONGEST_SYLLABLE:
        return False
    if word.isalpha() and word.islower() and _VIETNAMESE_ONLY.search(word):
        return not is_syllable(word)
    return bool(_MISREAD.search(word))
