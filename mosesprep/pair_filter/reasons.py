"""Why a pair is dropped, and the lines of a `.dropped` file."""

import re
from collections import Counter
from enum import StrEnum

from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, single_spaced

_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Reason(StrEnum):
    """A pair gets the first of these that applies. The values are written to files."""

    TOO_LONG = "too long"
    CONTENTS = "contents line"
    NO_WORDS = "no words"
    CODE = "code"
    UNTRANSLATED = "untranslated"
    SWAPPED = "swapped languages"
    WRONG_LANGUAGE = "wrong language"
    UNRELATED = "no translation"
    PARTIAL = "partial translation"
    NUMBER = "changed number"
    PLACEHOLDER = "changed placeholder"
    NEGATION = "lost negation"
    REPEAT = "repeat"


def dropped_line(number: int, reason: str, english: str, vietnamese: str) -> str:
    """Put these between tabs."""
    return f"{number}\t{reason}\t{text_cell(english)}\t{text_cell(vietnamese)}"


def text_cell(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula, or for a quoted field."""
    text = single_spaced(_UNPRINTABLE.sub(" ", text))
    if text.startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def count_reasons(dropped: PathLike) -> Counter[str]:
    """Count the pairs of a `.dropped` file by their reason."""
    return Counter(line.split("\t", 2)[1] for line in read_lines(dropped))
