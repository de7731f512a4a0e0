"""Prepared tokens as the engines read them: in lower case, with placeholders for values."""

import re
from collections.abc import Container, Iterator
from itertools import filterfalse
from typing import NamedTuple

from mosesprep.text.escaping import UNDERSCORE, escape, unescape_all
from mosesprep.text.language import ACCENTED_SMALL
from mosesprep.text.lines import split_tokens
from mosesprep.text.streaming import Memo
from mosesprep.text.tokens.amounts import CURRENCY, DIGITS, SHORT_SCALES, SIGNS, UNITS
from mosesprep.text.tokens.atoms import Kind, atom_pattern, is_atom, kind_of
from mosesprep.text.tokens.codes import is_code
from mosesprep.text.tokens.torn import find_torn, may_be_torn
from mosesprep.values.names import is_calendar_number, is_country_code, is_measure, sign_mask
from mosesprep.values.numbers import NUMBER, ORDINAL, QUANTITIES, YEAR, number_mask

HIDDEN = ""
"""The mask of tags and emoji, which the engines never see."""
CODE, UNIT, RANGE = "@code@", "@unit@", "@range@"
SIGN = "@sign@"

_ATOM_MASKS = {
    Kind.TAG: HIDDEN,
    Kind.EMOTICON: HIDDEN,
    Kind.EMOJI: HIDDEN,
    Kind.EMAIL: "@url@",
    Kind.URL: "@url@",
    Kind.PLACEHOLDER: "@var@",
    Kind.FORMAT: "@var@",
    Kind.DATE: "@date@",
    Kind.TIME: "@time@",
}
NUMERIC = QUANTITIES | {RANGE, _ATOM_MASKS[Kind.DATE], _ATOM_MASKS[Kind.TIME]}
PLACEHOLDERS = frozenset({*_ATOM_MASKS.values(), *NUMERIC, CODE, UNIT} - {HIDDEN})

_SIGN = re.compile(rf"[{SIGNS}]?(?:{CURRENCY})|[A-Z.]{{1,4}}\$|[a-z]{{1,2}}\$")
_SPLIT_MARK = re.compile("@[-/,.]@")
_HYPHENATED = re.compile("[A-Za-z]++(?:-[A-Za-z]++)++")
_DIGIT = re.compile("[0-9]")
_SERIES = re.compile(rf"{DIGITS}(?:[-–/:]{DIGITS})*+")
_NUMBER = re.compile(rf"([{SIGNS}~≈≤≥]?)({CURRENCY})?({_SERIES.pattern})(.*)")
_WORD_AFTER_NUMBER = re.compile(
    rf"(?:-[a-z]{{2,}}+)++|-?[a-z]*+[{ACCENTED_SMALL}][^\W\d_]*|[ap]\.?m\.?|[AP]M|\+"
)
# A range of spreadsheet cells, or a host's address and port, that another tokeniser has parted.
_COLON_CODE = re.compile(r"[A-Z]{1,2}[0-9]+:[A-Z]{1,2}[0-9]+|[0-9]+(?:\.[0-9]+){3}:[0-9]+")
_SCALED = re.compile(rf"({DIGITS})({'|'.join(SHORT_SCALES)})", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})++(?:[.,][0-9]++)?")
_GROUPS = re.compile(rf"\+?[0-9]++(?:[ -][0-9]++)++(?:/[0-9]++)?|{_THOUSANDS.pattern}")
_ORDINAL_ENDINGS = frozenset(["st", "nd", "rd", "th"])
_JOINERS = frozenset([":", "/", "@/@", "-", "–", "@-@"])
_LONGEST_TAG = 100
_LONGEST_SERIES = 100


class Masked(NamedTuple):
    """A sentence as pieces: mostly tokens, but `5km` is two pieces and `12 : 30` is one."""

    texts: list[str]
    masks: list[str]
    origins: list[int]
    """The token in which each piece starts."""
    hidden: list[tuple[int, str]]
    """The tags and emoji, each after the number of pieces that stand before it."""


_Pieces = tuple[tuple[str, str], ...]


def _pieces(token: str) -> _Pieces:
    """The texts and masks of a token's pieces; none for a plain word."""
    return () if token.isalpha() or _HYPHENATED.fullmatch(token) else _take_apart(token)


_PIECES = Memo(_pieces)


def has_values(line: str) -> bool:
    """Tell whether `mask_line` may do more than write the line in lower case."""
    others = filterfalse(str.isalpha, line.split(" "))
    return any(map(_PIECES.__getitem__, others)) or "\t" in line or may_be_torn(line)


def mask_text(text: str, language: str) -> str:
    """Return what the engines read for one prepared line or many."""
    return "\n".join(
        " ".join(mask_line(line, language).masks) if has_values(line) else line.lower()
        for line in text.split("\n")
    )


def mask_line(line: str, language: str) -> Masked:
    """Take a prepared line apart. Its tokens may be reordered or segmented."""
    tokens, lower = split_tokens(line), split_tokens(line.lower())
    masked = Masked([], [], [], [])
    done = 0

    def add_words(stop: int) -> None:
        if done < stop:
            _add(masked, tokens[done], lower[done], done)
            masked.texts.extend(tokens[done + 1 : stop])
            masked.masks.extend(lower[done + 1 : stop])
            masked.origins.extend(range(done + 1, stop))

    for index, stop, pieces in _values(tokens):
        add_words(index)
        done = stop
        for text, mask in pieces:
            if language == "vi" and is_calendar_number(masked.masks[-2:], text):
                mask = text
            _add(masked, text, mask, index)
    add_words(len(tokens))
    return masked


def mask_for_literal_model(line: str, language: str, frequent: Container[str]) -> str:
    """Mask a line for a model that was trained on the values themselves.

    It copies placeholders as unknown words. Only its `frequent` numbers are left to it, since
    they bring useful neighbours, while a rare one brings the rest of the sentence that it had.
    """
    texts, masks, _, _ = mask_line(line, language)
    return " ".join(
        SIGN if is_sign(text) else text if mask in QUANTITIES and text in frequent else mask
        for text, mask in zip(texts, masks, strict=True)
    )


def is_sign(text: str) -> bool:
    """Tell whether a piece is a currency sign, such as `€` or `US$`."""
    return _SIGN.fullmatch(text) is not None


def is_copied(token: str) -> bool:
    """Tell whether all of a token is one value."""
    return len(_PIECES[token]) == 1


def _values(tokens: list[str]) -> Iterator[tuple[int, int, _Pieces]]:
    """Yield the start, stop and pieces of each run of tokens that is no plain word."""
    # Users' own tokens are left as they came, for their links, so what was torn is joined here.
    torn = {run.start: run for run in find_torn(tokens)}
    stop = 0
    places = [place for place, token in enumerate(tokens) if not token.isalpha() and _PIECES[token]]
    for start in sorted({*places, *torn}):
        if start < stop:
            continue
        if stop := _tag_end(tokens, start):
            yield start, stop, ((" ".join(tokens[start:stop]), HIDDEN),)
        elif start in torn and (
            mended := _PIECES[escape(torn[start].word).replace("_", UNDERSCORE)]
        ):
            yield start, (stop := torn[start].end), mended
        elif pieces := _PIECES[tokens[start]]:
            yield start, start + 1, pieces


def _add(masked: Masked, text: str, mask: str, origin: int) -> None:
    """Append a piece, or join it to those before it."""
    texts, masks, origins, hidden = masked
    if mask == HIDDEN:
        hidden.append((len(texts), text))
        return
    # Nothing is joined across a tag.
    reach = len(texts) - (hidden[-1][0] if hidden else 0)
    before = masks[-1] if masks else ""
    joined = 0
    if text == "$" and reach and is_country_code(texts[-1]) and texts[-1] != "A":
        joined, text = 1, texts[-1] + text
        mask = sign_mask(text)
    elif before in _JOINERS and reach > 1 and (series := _series(texts[-2], before, text)):
        joined, text, mask = 2, series, _series_mask(series)
    elif before in PLACEHOLDERS and reach and _are_groups(texts[-1], text, (before, mask)):
        joined, text = 1, f"{texts[-1]} {text}"
        mask = NUMBER if _THOUSANDS.fullmatch(text) else CODE
    elif mask == CODE and texts and is_sign(texts[-1]) and (amount := _SCALED.fullmatch(text)):
        _add(masked, amount[1], number_mask(amount[1]) or NUMBER, origin)
        text, mask = amount[2], SHORT_SCALES[amount[2].lower()]
    elif before in QUANTITIES:
        if reach and mask in _ORDINAL_ENDINGS and number_mask(texts[-1] + text) == ORDINAL:
            joined, text, mask = 1, texts[-1] + text, ORDINAL
        elif mask in SHORT_SCALES and (mask == "bn" or (len(texts) > 1 and is_sign(texts[-2]))):
            mask = SHORT_SCALES[mask]
        elif text != text.lower() and mask not in PLACEHOLDERS and _is_unit(text):
            mask = UNIT
    if joined:
        origin = origins[-joined]
        del texts[-joined:], masks[-joined:], origins[-joined:]
    texts.append(text)
    masks.append(mask)
    origins.append(origin)


def _series(left: str, joiner: str, right: str) -> str:
    """Join numbers that must keep their order, which a tokeniser has parted: `9 / 11`."""
    if joiner == ":" and _COLON_CODE.fullmatch(f"{left}:{right}"):
        return f"{left}:{right}"
    if len(left) > _LONGEST_SERIES or not (_SERIES.fullmatch(left) and _SERIES.fullmatch(right)):
        return ""
    if joiner == ":" and (len(right) > 2 or len(left.rpartition(":")[2]) > 2):
        return ""
    return left + (" - " if joiner == "-" else joiner.strip("@")) + right


def _are_groups(left: str, right: str, masks: tuple[str, str]) -> bool:
    """Tell whether numbers side by side are one: `1 000` or `0912 345`, but not `5 2031`."""
    if len(left) > _LONGEST_SERIES or not _GROUPS.fullmatch(f"{left} {right}"):
        return False
    return YEAR not in masks or CODE in masks or masks[0] == masks[1] or left[0] in "0+"


def _series_mask(text: str) -> str:
    if _COLON_CODE.fullmatch(text):
        return CODE
    atom = atom_pattern(Kind.DATE, Kind.TIME).fullmatch(text)
    return _ATOM_MASKS[Kind(atom.lastgroup or "")] if atom else RANGE


def _is_unit(text: str) -> bool:
    """Those of the atoms, and rarer ones such as `mSv`."""
    mixed_case = len(text) <= 4 and text.isalpha() and text[0].islower() and not text.islower()
    return mixed_case or text in UNITS


def _tag_end(tokens: list[str], start: int) -> int:
    """A tag with attributes is several tokens. Return the index after them, or 0."""
    if tokens[start].startswith("&lt;"):
        for stop, token in enumerate(tokens[start : start + _LONGEST_TAG], start + 1):
            if token.endswith("&gt;") and is_atom(
                unescape_all(" ".join(tokens[start:stop])), Kind.TAG
            ):
                return stop
    return 0


def _take_apart(token: str) -> _Pieces:
    if "_" in token.strip("_"):  # The segmenter's joins, as in `tháng_3`.
        parts = [part for part in token.split("_") if part]
        if not any(map(_PIECES.__getitem__, parts)):
            return ()
        return tuple(piece for part in parts for piece in _PIECES[part] or [(part, part.lower())])
    if mask := number_mask(token):
        return ((token, mask),)
    text = unescape_all(token)
    if _SPLIT_MARK.fullmatch(text):
        return ()
    kind = kind_of(text)
    if kind in _ATOM_MASKS:
        return ((token, _ATOM_MASKS[kind]),)
    if is_sign(text):
        return ((token, sign_mask(token)),)
    if _DIGIT.search(text):
        return _number_pieces(token) or ((token, CODE),)
    # A corpus that came segmented has its joins escaped, and they make no word a code.
    if kind and (text.isascii() or is_code(text.replace("_", "-"))):
        return ((token, UNIT if text in UNITS else CODE),)
    return ((token, token.lower()),) if text.startswith("<") else ()  # It may open a tag.


def _number_pieces(token: str) -> _Pieces:
    """Part a number from the currency before it and the unit or word after it."""
    match = _NUMBER.fullmatch(token)
    if match is None:
        return ()
    sign, currency, digits, suffix = match.groups()
    parted = (
        not suffix
        or is_sign(suffix)
        or _is_unit(suffix)
        or is_measure(suffix)
        or _WORD_AFTER_NUMBER.fullmatch(suffix)
        or (currency and suffix.lower() in SHORT_SCALES)
    )
    if not parted:
        return ()
    pieces = [(sign + digits, number_mask(sign + digits) or _series_mask(digits))]
    if currency:
        pieces.insert(0, (currency, sign_mask(currency)))
    if suffix:
        pieces.append((suffix, UNIT if is_code(suffix) and suffix in UNITS else suffix.lower()))
    return tuple(pieces)
