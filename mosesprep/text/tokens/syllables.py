"""The spelling of Vietnamese syllables: their parts, and the place of the tone mark."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

ToneStyle = Literal["old", "new"]
"""Where the mark goes in oa, oe and uy: old is `hòa thủy`, new is `hoà thuỷ`."""

TONES = ("", "\u0300", "\u0301", "\u0309", "\u0303", "\u0323")
"""Ngang, huyền, sắc, hỏi, ngã and nặng, as combining marks."""

_CONSONANTS = "b c ch d đ g gh gi h k kh l m n ng ngh nh p ph qu r s t th tr v x"
ONSETS = ("", *_CONSONANTS.split())

_FINALS = {
    "a": "- c ch i m n ng nh o p t u y",
    "ă": "c m n ng p t",
    "â": "c m n ng p t u y",
    "e": "- c m n ng o p t",
    "ê": "- ch m n ng nh p t u",
    "i": "- a c ch m n nh p t u",
    "iê": "c m n ng p t u",
    "o": "- c i m n ng p t",
    "oo": "c ng",
    "oa": "- c ch i m n ng nh o p t y",
    "oă": "c m n ng p t",
    "oe": "- n o t",
    "ô": "- c i m n ng p t",
    "ơ": "- i m n p t",
    "u": "- a c i m n ng p t",
    "uâ": "n ng t y",
    "uê": "- ch nh",
    "uô": "c i m n ng t",
    "uơ": "-",
    "uy": "- a ch n nh p t u",
    "uyê": "n t",
    "ư": "- a c i m n ng t u",
    "ươ": "c i m n ng p t u",
    "y": "- ch nh t",
    "yê": "m n ng t u",
}
RHYMES = tuple(
    vowels + final.strip("-") for vowels, finals in _FINALS.items() for final in finals.split()
)

_RHYMES = frozenset(RHYMES)
_PARTS = re.compile("(" + "|".join(sorted(ONSETS, key=len, reverse=True)) + ")(.*)", re.DOTALL)
TONE_MARK = re.compile(f"[{''.join(TONES)}]")
_VOWELS = re.compile("[aăâeêioôơuưy]+")
_WORD = re.compile(r"[^\W\d_]+")
_OLD_STYLE = re.compile(f"([ou])({TONE_MARK.pattern})([aey])$")
_ACCENT = re.compile("[\u0300-\u036f]")
_FINAL_Y = re.compile(f"y(?={_ACCENT.pattern}?$)")


class Syllable(NamedTuple):
    """The parts of a syllable in lower case; `tone` is one of `TONES`."""

    onset: str
    rhyme: str
    tone: str


def split_tone(text: str) -> tuple[str, str]:
    """Return the letters without tone marks, and those marks."""
    marked = unicodedata.normalize("NFD", text)
    letters = unicodedata.normalize("NFC", TONE_MARK.sub("", marked))
    return letters, "".join(TONE_MARK.findall(marked))


def unaccented(text: str) -> str:
    """Take all marks off lower-case text: `đà nẵng` is `da nang`."""
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFD", text)).replace("đ", "d")


def one_spelling(syllable: str) -> str:
    """Spell lower-case variants alike: `hòa` as `hoà`, and `kỹ` as `kĩ`."""
    if syllable.isascii() and not syllable.endswith("y"):
        return syllable
    letters = _OLD_STYLE.sub(r"\1\3\2", unicodedata.normalize("NFD", syllable))
    if (y := _FINAL_Y.search(letters)) and letters[: y.start()] in ONSETS:
        letters = _FINAL_Y.sub("i", letters)
    return unicodedata.normalize("NFC", letters)


def parse_syllable(text: str) -> Syllable | None:
    """Return the parts of a possible syllable, wherever its tone mark stands; else None."""
    letters, tone = split_tone(text.lower())
    parts = _PARTS.match(letters)
    if parts is None or len(tone) > 1:
        return None
    onset, rhyme = parts.groups()
    if onset == "gi" and (rhyme[:1] == "ê" or not _VOWELS.match(rhyme)):
        rhyme = "i" + rhyme  # gì, gìn and giếng write one i for two.
    if rhyme not in _RHYMES or not _fits(onset, rhyme):
        return None
    if rhyme.endswith(("c", "ch", "p", "t")) and tone not in (TONES[2], TONES[5]):
        return None
    return Syllable(onset, rhyme, tone)


def _fits(onset: str, rhyme: str) -> bool:
    front = rhyme[0] in "eêiy"
    if rhyme[0] == "y" and onset != "qu":
        return rhyme == "y" or (onset == "" and rhyme[1] == "ê")
    if onset in ("c", "g", "ng"):
        return not front
    if onset in ("gh", "ngh", "k"):
        return front or (onset == "k" and rhyme[0] == "a")  # Loans: ka li.
    return True


def is_syllable(text: str) -> bool:
    """Tell whether Vietnamese spelling allows this syllable; it need not be in use."""
    return parse_syllable(text) is not None


def _tone_position(syllable: Syllable, length: int, style: ToneStyle) -> int:
    rhyme = syllable.rhyme
    count = len(_VOWELS.findall(rhyme)[0])
    shaped = [index for index in range(count) if rhyme[index] in "ăâêôơư"]
    if shaped:
        index = shaped[-1]
    elif count < len(rhyme) or (style == "new" and rhyme in ("oa", "oe", "uy")):
        index = count - 1
    else:
        index = int(count == 3)
    return length - len(rhyme) + index


def spell(syllable: Syllable, style: ToneStyle = "old") -> str:
    """Write a syllable in lower case."""
    onset = "g" if syllable.onset == "gi" and syllable.rhyme[0] == "i" else syllable.onset
    return _mark(onset + syllable.rhyme, syllable, style)


def _mark(letters: str, syllable: Syllable, style: ToneStyle) -> str:
    after = _tone_position(syllable, len(letters), style) + 1
    return unicodedata.normalize("NFC", letters[:after] + syllable.tone + letters[after:])


@lru_cache(maxsize=1 << 16)
def _place_in_word(word: str, style: ToneStyle | None) -> str:
    syllable = None if word.isascii() else parse_syllable(word)
    if syllable is None:
        return word
    letters, _ = split_tone(word)
    if style is None and word == _mark(letters, syllable, "new"):
        return word
    return _mark(letters, syllable, style or "old")


def place_tone_marks(text: str, style: ToneStyle | None = None) -> str:
    """Move misplaced tone marks in NFC text (`tóan` to `toán`), and unify `style` if given.

    Without a style, `hòa` and `hoà` both stay. What is no Vietnamese syllable is left alone.
    """
    return _WORD.sub(lambda word: _place_in_word(word[0], style), text)
