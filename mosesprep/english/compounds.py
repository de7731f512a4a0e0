"""Hyphenated compounds whose parts can be translated one by one."""

import re

from mosesprep.text.tokens.number_words import find_number_words

_COMPOUND = re.compile(r"(?:[0-9]+(?:[.,][0-9]+)*|(?:[A-Z]\.){2,}|[^\W\d_]{2,})(?:-[^\W\d_]{2,})+")
_FRACTION = re.compile(r"(?:third|\w*(?<!mon)th|quarter)s?|half|hundred|thousand")
_PROGRAMS = frozenset(["apt", "dpkg", "git", "ssh", "pkg", "grub", "npm", "pip", "xdg", "systemd"])
"""They begin the names of commands and packages."""


def compound_parts(word: str) -> list[str]:
    """The parts of `US-led` or `25-year-old`; a name or a code, `al-Qaeda` or `F-16`, is one.

    So are `forty-one` and `apt-get`. In `smoke-free`, `free` alone would say the opposite, so it
    is `no smoke`.
    """
    if "-" not in word or not _COMPOUND.fullmatch(word):
        return [word]
    parts = word.split("-")
    if parts[-1] in ("less", "proof") or not any(len(x) > 2 and x.islower() for x in parts):
        return [word]
    if parts[0] in _PROGRAMS and not parts[-1].endswith(("ed", "like")):
        return [word]
    if parts[-1] == "free":
        return ["no", *parts[:-1]]
    joined = parts[:1]
    for part in parts[1:]:
        number = f"{joined[-1]}-{part}"
        joined[-1:] = [number] if is_number_word(number) else [joined[-1], part]
    return joined


def is_measure(word: str) -> bool:
    """Whether a word counts a unit, as `five-year` and `10-point` do. `two-thirds` is a number."""
    if "-" not in word or not _COMPOUND.fullmatch(word) or is_number_word(word):
        return False
    first, *_, last = word.lower().split("-")
    is_count = first[0].isdigit() or any(find_number_words([first], "en"))
    return is_count and not (_FRACTION.fullmatch(last) or any(find_number_words([last], "en")))


def is_number_word(word: str) -> bool:
    """Whether a word is one number with a hyphen, as `forty-one` is and `fifty-fifty` is not."""
    if "-" not in word:
        return False
    parts = word.lower().replace("-", " - ").split()
    return any(len(places) == len(parts) > 1 for places, _ in find_number_words(parts, "en"))
