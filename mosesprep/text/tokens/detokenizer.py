"""Tokens back to text, in English or Vietnamese: which neighbours each mark touches."""

import re
from collections.abc import Callable

from mosesprep.text.escaping import unescape
from mosesprep.text.language import APOSTROPHES, CLOSING_QUOTES, PUNCTUATION
from mosesprep.text.tokens.amounts import CURRENCY, CURRENCY_SIGNS, DOLLAR_COUNTRIES, SIGNS
from mosesprep.text.tokens.atoms import Kind, is_atom, split_tags, straighten
from mosesprep.text.tokens.codes import is_code
from mosesprep.text.tokens.markup import map_around_markup
from mosesprep.text.tokens.quotes import BOTH, LEFT, NEITHER, PAIRED_MARKS, RIGHT, paired_sides
from mosesprep.text.tokens.torn import may_be_torn, mend_atoms

_SIDES = {
    **dict.fromkeys([*",;!?)]}”»›‰®™²³′″", "''", "n't", "n’t", "N'T", "N’T"], LEFT),
    **dict.fromkeys([*"{“‘„«‹¿¡", "``"], RIGHT),
    **dict.fromkeys("/\\⁄", BOTH),
}
_SPLIT_MARKS = {"@-@": "-", "@/@": "/", "@,@": ",", "@.@": "."}
_CLOSING = re.compile(rf"[{PUNCTUATION}%)\]}}{CLOSING_QUOTES}]+")
_CURRENCY = re.compile(f"[{SIGNS}]?(?:{CURRENCY})")
_SHORT_NUMBER = re.compile(r"[0-9]{1,2}(?![0-9]|[.,][0-9])")
_BREAK_TAGS = frozenset(["br", "hr"])


def join_tokens(text: str, language: str) -> str:
    """Unescape one line or many, rejoin what was torn, and close up punctuation."""
    english = language == "en"
    text = unescape(text)
    torn = may_be_torn(text)
    lines = []
    for line in text.split("\n"):
        if torn and may_be_torn(line):
            line = mend_atoms(line)
        if "<" in line:
            lines.append(map_around_markup(lambda part: _join_tagged(part, english), line))
        else:
            lines.append(_join(line.split(), english))
    return "\n".join(lines)


def _join_tagged(text: str, english: bool) -> str:
    """Join the words as if the tags were not there; then put each tag against its words."""
    tokens: list[str] = []
    tags: dict[int, list[str]] = {}
    parts = split_tags(text)
    closed = {_tag_name(tag) for tag in parts[1::2] if tag[1] == "/"}
    for index, part in enumerate(parts):
        if index % 2 == 0:
            tokens += part.split()
        elif _tag_name(part) in closed or _tag_name(part) in _BREAK_TAGS:
            tags.setdefault(len(tokens), []).append(part)
        else:
            tokens.append(part)
    gaps = _gaps(tokens, english)
    for place, between in tags.items():
        space = "" if any(_tag_name(tag) not in closed for tag in between) else gaps[place]
        first_opening = next((n for n, tag in enumerate(between) if tag[1] != "/"), len(between))
        gaps[place] = "".join([*between[:first_opening], space, *between[first_opening:]])
    return _interleave(gaps, tokens)


def _tag_name(tag: str) -> str:
    return tag.split()[0].strip("</>").lower()


def _join(tokens: list[str], english: bool) -> str:
    return _interleave(_gaps(tokens, english), tokens)


def _interleave(gaps: list[str], tokens: list[str]) -> str:
    parts = gaps + tokens
    parts[::2], parts[1::2] = gaps, tokens
    return "".join(parts)


def _gaps(tokens: list[str], english: bool) -> list[str]:
    """What stands before each token, and after the last. Split marks in `tokens` are undone."""
    gaps = [" "] * (len(tokens) + 1)
    gaps[0] = gaps[-1] = ""
    padded = ["", *tokens, "", ""]
    paired = []
    for index in [index for index, token in enumerate(tokens) if not token.isalpha()]:
        token = tokens[index]
        if token in _SIDES:
            side = _SIDES[token]
        elif token in PAIRED_MARKS:
            paired.append(index)
            continue
        elif token.isdecimal():
            continue
        elif token in _SPLIT_MARKS:
            tokens[index], side = _SPLIT_MARKS[token], BOTH
        else:
            previous, _, following, then = padded[index : index + 4]
            side = _RULES.get(token, _other_side)(previous, token, following, then, english)
        if side & LEFT:
            gaps[index] = ""
        if side & RIGHT:
            gaps[index + 1] = ""
    for index, side in paired_sides(tokens, paired, english) if paired else ():
        if side & LEFT:
            gaps[index] = ""
        if side & RIGHT:
            gaps[index + 1] = ""
    return gaps


# Each rule gets the token before a mark, the mark, and the two tokens after it.


def _full_stop(previous: str, _mark: str, _following: str, _then: str, _english: bool) -> int:
    # Two full stops in a row must not become an ellipsis.
    return NEITHER if previous[-1:] == "." and not previous.strip(".") else LEFT


def _ellipsis(previous: str, _mark: str, _following: str, _then: str, _english: bool) -> int:
    return RIGHT if previous in ("", "“", "‘") else NEITHER if previous == "." else LEFT


def _colon(previous: str, _mark: str, following: str, _then: str, english: bool) -> int:
    ratio = english and _SHORT_NUMBER.fullmatch(previous) and _SHORT_NUMBER.match(following)
    return BOTH if ratio else LEFT


def _bracket(previous: str, _mark: str, following: str, then: str, _english: bool) -> int:
    if previous == "]" and is_code(following):  # A link in Markdown.
        return BOTH
    suffix = following == ")" or (following in ("s", "es") and then == ")")
    return BOTH if (suffix and previous[-1:].isalnum()) or previous in ("f", "g") else RIGHT


def _square_bracket(previous: str, _mark: str, following: str, then: str, _english: bool) -> int:
    is_note = (following.isdigit() and then == "]") or (previous == "." and following.islower())
    return BOTH if is_note and previous[-1:] in (".", ",", "]") else RIGHT


def _plus(previous: str, _mark: str, following: str, _then: str, _english: bool) -> int:
    return LEFT if "+" in (previous, following) or following in ("", ".", ",", ")") else NEITHER


def _percent(previous: str, _mark: str, _following: str, _then: str, _english: bool) -> int:
    return LEFT if previous[-1:].isdigit() or previous[:1] in ("{", "%", "@") else NEITHER


def _em_dash(previous: str, _mark: str, _following: str, _then: str, english: bool) -> int:
    return BOTH if english else NEITHER


def _en_dash(previous: str, _mark: str, following: str, _then: str, _english: bool) -> int:
    is_range = previous[-1:].isdigit() and following[:1].isdigit()
    return BOTH if is_range or (previous.istitle() and following.istitle()) else NEITHER


def _ampersand(previous: str, _mark: str, following: str, _then: str, english: bool) -> int:
    letters = previous + following
    return BOTH if english and len(letters) <= 3 and letters.isupper() else NEITHER


def _prefix(_previous: str, _mark: str, following: str, _then: str, _english: bool) -> int:
    return RIGHT if following[:1].isalnum() else NEITHER


def _degree(_previous: str, _mark: str, following: str, _then: str, _english: bool) -> int:
    return BOTH if following.rstrip(".") in ("C", "F", "N", "E", "S", "W") else LEFT


def _other_side(previous: str, token: str, following: str, _then: str, english: bool) -> int:
    first = token[0]
    if first in APOSTROPHES and token[1:2].isalpha() and straighten(f"x{token}")[1] == "'":
        return LEFT if previous[-1:].isalnum() or token[1:] == "s" else NEITHER
    if token[-1] in CURRENCY_SIGNS and _CURRENCY.fullmatch(token):
        side = RIGHT if following[:1].isdigit() or following[:1] in (".", "@", "{") else NEITHER
        return side | (LEFT if token == "$" and previous in DOLLAR_COUNTRIES else NEITHER)
    if first == "-" and english and len(token) > 1:
        # Moses cuts at the punctuation beside a hyphen, not at the hyphen: `(a)-based`.
        after_mark = previous and not previous[-1].isalnum()
        return LEFT if after_mark and not token[1].isdigit() else NEITHER
    if first.isalnum():
        return RIGHT if english and token.endswith("--") and not following.isalnum() else NEITHER
    return LEFT if _CLOSING.fullmatch(token) and not is_atom(token, Kind.EMOTICON) else NEITHER


_RULES: dict[str, Callable[[str, str, str, str, bool], int]] = {
    ".": _full_stop,
    "...": _ellipsis,
    "…": _ellipsis,
    ":": _colon,
    "(": _bracket,
    "[": _square_bracket,
    "+": _plus,
    "%": _percent,
    "—": _em_dash,
    "–": _en_dash,
    "&": _ampersand,
    "#": _prefix,
    "@": _prefix,
    "°": _degree,
}
