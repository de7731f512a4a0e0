"""Whole numbers that are written in words, in English and Vietnamese."""

from collections.abc import Iterator, Sequence

from mosesprep.text.tokens.amounts import SCALES

_ENGLISH_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen
fourteen fifteen sixteen seventeen eighteen nineteen"""
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = {word: value for value, word in enumerate(_ENGLISH_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_ENGLISH_TENS.split(), 2)
}
_ENGLISH_RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: rank for rank, word in enumerate(_ENGLISH_RANKS.split(), 1)} | {"thirtieth": 30}
_IMPLIED = {
    "en": {
        **ORDINALS,
        **dict.fromkeys(["both", "twice", "twin", "double", "pair"], 2),
        "dozen": 12,
    },
    "vi": dict.fromkeys(["đôi", "cặp", "nhì"], 2) | {"tư": 4, "chục": 10, "tá": 12, "rưỡi": 30},
}
_VIETNAMESE_SMALL = "một hai ba bốn năm sáu bảy tám chín"
_DIGITS = {word: value for value, word in enumerate(_VIETNAMESE_SMALL.split(), 1)} | {"bẩy": 7}
VIETNAMESE_DIGITS = _DIGITS | {"mốt": 1, "tư": 4, "lăm": 5, "nhăm": 5}
"""With the forms that they take after a ten."""
_FIRST_WORDS = {"en": frozenset([*CARDINALS, "a"]), "vi": frozenset([*_DIGITS, "mười"])}
_HUNDRED = {"en": "hundred", "vi": "trăm"}
_JOINERS = {"en": ("and",), "vi": ("linh", "lẻ")}
HYPHENS = ("-", "@-@")
_MOST_WORDS = 40

_Read = tuple[int, int]
"""A value, and the place after its words."""


def find_number_words(words: Sequence[str], language: str) -> Iterator[tuple[range, int]]:
    """Yield the places and the value of each number among lower-case words without hyphens.

    A hyphen may stand between them as a word of its own.
    """
    done = 0
    for start in [place for place, word in enumerate(words) if word in _FIRST_WORDS[language]]:
        if start >= done:
            value, length = _number([*words[start : start + _MOST_WORDS], *[""] * 4], language)
            if length:
                done = start + length
                yield range(start, done), value


def implied_values(words: Sequence[str], language: str) -> set[int]:
    """Return the values of words that may stand for a number, such as `twice` and `sixth`."""
    return {_IMPLIED[language][word] for word in words if word in _IMPLIED[language]}


def _number(words: list[str], language: str) -> _Read:
    """Groups of up to three digits, each but the last with a smaller scale than the one before."""
    total, end, place, limit = 0, 0, 0, max(SCALES.values()) + 1
    while (group := _group(words, place, language))[1] > place:
        value, place = group
        scale = SCALES.get(words[place], 1)
        if scale >= limit:  # As in `one million and two million`.
            break
        if total and scale == 1 and words[end:place] in (["năm"], ["một"]):  # A year; an article.
            break
        total, limit = total + value * scale, scale
        end = place = place + (scale > 1)
        if scale == 1:
            break
        place += 2 * (words[place : place + 2] == ["không", "trăm"])
        place += words[place] in _JOINERS[language]
    return total, end


def _group(words: list[str], start: int, language: str) -> _Read:
    below_hundred = _english if language == "en" else _vietnamese
    value, place = below_hundred(words, start)
    if words[start] == "a" and not start and (words[1] == "hundred" or words[1] in SCALES):
        value, place = 1, 1
    if place == start or words[place] != _HUNDRED[language]:
        return value, place
    place += 1
    joined = place + (words[place] in _JOINERS[language])
    rest, end = below_hundred(words, joined)
    if end == joined or words[end] == _HUNDRED[language]:
        return 100 * value, place
    if language == "vi" and joined == place and rest < 10:  # `hai trăm năm` is 200 years.
        return 100 * value, place
    return 100 * value + rest, end


def _english(words: list[str], start: int) -> _Read:
    if (value := CARDINALS.get(words[start])) is None:
        return 0, start
    last = start + 1 + (words[start + 1] in HYPHENS)
    units = CARDINALS.get(words[last]) or (last > start + 1 and ORDINALS.get(words[last], 0))
    return (value + units, last + 1) if value >= 20 and 0 < units < 10 else (value, start + 1)


def _vietnamese(words: list[str], start: int) -> _Read:
    first, second = words[start : start + 2]
    if first == "mười":
        tens, place = 10, start + 1
    elif first in _DIGITS and second in ("mươi", "chục"):
        tens, place = 10 * _DIGITS[first], start + 2
    else:
        return (_DIGITS[first], start + 1) if first in _DIGITS else (0, start)
    if words[place] in VIETNAMESE_DIGITS and words[place] != "năm":  # `mười năm` is ten years.
        return tens + VIETNAMESE_DIGITS[words[place]], place + 1
    return tens, place
