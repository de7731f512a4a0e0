"""Gives each pair whole marks of speech, though a quotation may run through several pairs.

English sets speech in quotation marks, and Vietnamese often after a dash. Each side keeps its way.
"""

import re

from mosesprep.text.language import ACCENTED_CAPITALS, CLOSING_QUOTES, OPENING_QUOTES, SINGLE_QUOTES

_BULLET = re.compile(r"^(?:[•◦▪▫‣●○■□·] ?|\* )")
_DASH = re.compile(r"[-–—―]+ |[–—―]|-(?=[^\W\da-z_])")
_PARTNERS = dict(
    zip(f"\"'{OPENING_QUOTES}{CLOSING_QUOTES}", f"\"'{CLOSING_QUOTES}{OPENING_QUOTES}", strict=True)
)
# Apostrophes are passed over: `don't`, `'em`, `'Tis` and `’85`.
_QUOTE = re.compile(
    rf"""["“”«»]|(?<!\w)(?:‘|'(?=[A-Z{ACCENTED_CAPITALS}]))(?!Tis\b|Twas\b)|(?<=\S)['’](?!\w)"""
)
_BEFORE_OPENING = frozenset(["", *" ([:—–-", *OPENING_QUOTES])
_AFTER_CLOSING = frozenset(["", *" )].,;:!?—–-", *CLOSING_QUOTES])


def mark_alike(english: str, vietnamese: str, paragraph: str = "") -> tuple[str, str]:
    """Open and close each side's quotations, and remove a bullet that only one side has.

    `paragraph` is the start of the Vietnamese one. If it has a dash, so has all its speech.
    """
    en, vi = english, vietnamese
    if bool(_BULLET.match(en)) != bool(_BULLET.match(vi)):
        en, vi = _BULLET.sub("", en) or en, _BULLET.sub("", vi) or vi
    en, vi = _balanced(en), _balanced(vi)
    if _QUOTE.match(en) and (dash := _DASH.match(paragraph)):
        vi = vi if _DASH.match(vi) or _QUOTE.match(vi) else dash[0] + vi
    return en, vi


def _balanced(text: str) -> str:
    """Put the missing partners at the two ends. In doubt, leave the text alone."""
    opened: list[str] = []
    before = ""
    for quote in _QUOTE.finditer(text):
        mark, place = quote[0], quote.start()
        previous = text[place - 1 : place]
        opens = _opens(mark, previous, text[place + 1 : place + 2])
        if opens is None:
            return text
        if opens:
            opened.append(mark)
        elif opened and (opened[-1] in SINGLE_QUOTES) == (mark in SINGLE_QUOTES):
            opened.pop()
        elif previous.isdigit() or (mark in SINGLE_QUOTES and previous not in ".,!?…—"):
            continue  # Inches, or `the boys’ turn`.
        elif opened or text[place - 2 : place - 1] == mark:  # A quoted mark, as in `'.'`.
            return text
        else:
            before = _PARTNERS[mark] + before
    start = dash.end() if before and (dash := _DASH.match(text)) else 0
    return text[:start] + before + text[start:] + "".join(map(_PARTNERS.__getitem__, opened[::-1]))


def _opens(mark: str, previous: str, following: str) -> bool | None:
    """Tell by a mark's shape and its neighbours; None if they disagree or say nothing."""
    starts, ends = previous in _BEFORE_OPENING, following in _AFTER_CLOSING
    if mark in OPENING_QUOTES:
        return None if ends and not starts else True
    if mark in CLOSING_QUOTES:
        return None if not ends and (starts or following.isalnum()) else False
    if starts and ends and previous and previous in "—–-":  # Speech that breaks off.
        return False
    return None if starts == ends else starts
