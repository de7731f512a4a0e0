"""Numbered headings in either language: `Chapter 2`, `CHAPTER TWO`, `Chương II`, `Phần thứ hai`."""

import re
from typing import NamedTuple

from mosesprep.text.tokens.number_words import CARDINALS, ORDINALS, VIETNAMESE_DIGITS

_VALUES = {
    **CARDINALS,
    **ORDINALS,
    **VIETNAMESE_DIGITS,
    **{"nhất": 1, "nhì": 2, "mười": 10, "mươi": 0},
}
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_ROMAN = "(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_WORD = "|".join(sorted(_VALUES, key=len, reverse=True))
_HEADING = re.compile(
    r"(?:chapter|part|book|volume|section|act|chương|phần|quyển|tập|hồi|mục) (?:thứ |the )?"
    rf"(\d{{1,4}}|{_ROMAN}|(?:{_WORD})(?:[ -](?:{_WORD})){{0,2}})(?!\w)"
    r"(?=$|[.: ])"
    rf"|((?-i:{_ROMAN.upper()}))\.?$",
    re.IGNORECASE,
)
_MOST_CHARACTERS = 120


class Heading(NamedTuple):
    """A heading's number, and the offset at which its title starts."""

    number: int
    end: int


def find_heading(line: str) -> Heading | None:
    """Read the number of a line that is a heading. `Part two was dull.` is none."""
    match = _HEADING.match(line) if len(line) <= _MOST_CHARACTERS else None
    if match is None or line[match.end() : match.end() + 2].strip().islower():
        return None
    return Heading(_value((match[1] or match[2]).lower()), match.end())


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    total = 0
    if set(number) <= _ROMAN_VALUES.keys():
        digits = [_ROMAN_VALUES[letter] for letter in number]
        for digit, following in zip(digits, [*digits[1:], 0], strict=True):
            total += -digit if digit < following else digit
        return total
    for word in re.split("[ -]", number):
        total = total * 10 if word == "mươi" else total + _VALUES.get(word, 0)
    return total
