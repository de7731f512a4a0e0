"""One spelling for text that looks the same: NFC, nothing invisible, no look-alike letters."""

import re
import unicodedata
from functools import cache

PICTURES = "©®⁉™↔-↪⌚-⏺▪-➿⤴⤵⬅-⭕㊗㊙\U0001f000-\U0001faff"
"""The characters that emoji are made of, as the inside of a regular expression's set."""

# Latin letters, Vietnamese among them, and common punctuation; without the look-alikes of Đ.
_NOT_PLAIN = re.compile("[^\t\n -~¡-¬®-ÏÑ-ïñ-ſƠơƯưẠ-ỹ\u2010-\u2027\u2030-\u205e\u20a0-\u20bf]")
# Inside an emoji, zero-width joiners and tag characters are visible: they make one picture.
_REPLACEABLE = re.compile(
    f"{_NOT_PLAIN.pattern}(?:(?<=\U0001f3f4)[\U000e0030-\U000e007a]{{3,7}}\U000e007f)?"
    f"(?!(?<=[{PICTURES}\ufe0f]\u200d)[{PICTURES}])"
)
_CYRILLIC_TWINS = dict(zip("аеорсухіјѕАВЕКМНОРСТХІЈЅο", "aeopcyxijsABEKMHOPCTXIJSo", strict=True))
_TWIN = re.compile(f"[{''.join(_CYRILLIC_TWINS)}]")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
# Icelandic has ð inside words only, and Vietnamese has đ at their start only.
_INITIAL_ETH = re.compile(r"(?<![^\W\d_])(?<![\u0300-\u036f])ð")


def is_plain(text: str) -> bool:
    """Tell whether all of the characters are ones that `normalize` keeps wherever they stand."""
    return _NOT_PLAIN.search(text) is None


def normalize(text: str) -> str:
    """Normalise one line or many. Tabs, line feeds and the place of tone marks are kept."""
    if is_plain(text):
        return text
    return "\n".join(line if is_plain(line) else _normalize(line) for line in text.split("\n"))


def _normalize(line: str) -> str:
    line = _REPLACEABLE.sub(lambda match: _replacement(match[0]), line)
    if _TWIN.search(line):
        line = _WORD.sub(_latinize, line)
    return _INITIAL_ETH.sub("đ", unicodedata.normalize("NFC", line))


@cache
def _replacement(character: str) -> str:
    if len(character) > 1:
        return character
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf") or character == "\u034f":
        return ""
    if character in "ÐƉ":
        return "Đ"
    if "\uff01" <= character <= "\uff5e" or "\ufb00" <= character <= "\ufb06":
        return unicodedata.normalize("NFKC", character)  # Full-width ASCII, and ligatures.
    return character


def _latinize(match: re.Match[str]) -> str:
    """Mend a Latin word that has stray Cyrillic or Greek twins; leave real Russian alone."""
    word = match[0]
    others = [letter for letter in word if letter.isalpha() and letter not in _CYRILLIC_TWINS]
    if others and all(unicodedata.name(letter, "").startswith("LATIN") for letter in others):
        return "".join(_CYRILLIC_TWINS.get(letter, letter) for letter in word)
    return word
