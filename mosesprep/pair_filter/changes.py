"""Finds the pairs in which a number, a placeholder or a negation has changed.

Checksums clear nearly all pairs at once. Only the others are read for the many right ways to
rewrite a value.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Mask
from mosesprep.pair_filter.matching import LITERAL, Matched
from mosesprep.pair_filter.roles import NUMERALS, Role
from mosesprep.pair_filter.words import Kind, Lines
from mosesprep.text.escaping import unescape_all
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.amounts import CURRENCY_NAMES, MONTHS, SCALES, SHORT_SCALES
from mosesprep.text.tokens.number_words import find_number_words, implied_values

_DIGITS = re.compile(r"\d+")
_JOINT = re.compile(r"[ .,:'’h]{1,3}| giờ ")
"""What may stand inside one value: `10 000`, `17h30`, `17 giờ 30`."""
_MOST_GROUPS = 5
_SCALE = re.compile(
    rf"\b(?:hundred|trăm|vạn|{'|'.join(SCALES)})|\d ?(?:{'|'.join(SHORT_SCALES)}|tr)\b"
)
_AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m\b|\b(?:o ?['’]clock|afternoon|evening|night)")
_IMPERIAL = re.compile(
    r"\d[ -]*(?:square |sq |cubic )?(?:miles?|mph|knots|yards?|f(?:oo|ee)?t|inch(?:es)?|acres?"
    r"|pounds?|lbs?|ounces?|oz|gallons?|° ?f|(?:degrees )?f(?:ahrenheit)?)\b"
)
_METRIC = re.compile(
    r"\d ?(?:[kcm]?m[²³23]?|mét|cây số|ki|ha|h[eé]c|k?g|gam|cân|m?l|lít|° ?c|độ)\b"
)
_CURRENCIES = {row[0]: "|".join(map(re.escape, row)) for row in CURRENCY_NAMES}
_MONEY = re.compile("|".join(_CURRENCIES[sign] for sign in "$£€"))
_DONG = re.compile(rf"\d ?\w{{0,5}} ?(?:{_CURRENCIES['₫']})(?!\w)")
_CONVERSIONS = (
    (_IMPERIAL, _METRIC),
    (_MONEY, _DONG),
    (re.compile(r"00 ?['’]?s\b"), re.compile(r"thế k[ỷỉ]")),
)
_NUMBER_NAMES = NUMERALS | MONTHS
_WORD = re.compile(r"[a-z]+|-")
# An address has `%` too, and TeX has braces after a command.
_PLACEHOLDER = re.compile(
    r"://\S*|(?<!\d)%(?:%|(?:\d+\$)?(\(\w+\))?[-+#]?[\d*]{0,3}(?:\.[\d*]+)?(?:ll?|z)?([sdiuxfgc@]))"
    r"|(?<![\w^{}\\])(\{\{?\w+)[}:]|(?<!\d)(%\d)(?![\d$.])"
)
_TAKEN = 0.15
"""With a link this strong, a word has other work to do: `mới` for `new`."""
_MOST_AUXILIARIES = 2


def changed_numbers(pairs: Sequence[Sequence[str]], english: Matched, vietnamese: Matched) -> Mask:
    """Each side has a number that the other lacks. One side alone may have spelled it out."""
    en, vi = (
        side.lines.any((side.lines.tokens["kind"] == Kind.NUMBER) & (side.matches["alike"] == 0))
        for side in (english, vietnamese)
    )
    found = en & vi
    for index in np.flatnonzero(found).tolist():
        found[index] = _numbers_differ(*(_plain(side).lower() for side in pairs[index]))
    en_amounts, vi_amounts = _amounts(english.lines), _amounts(vietnamese.lines)
    lone = {amount[:2] for amount in en_amounts - vi_amounts}
    found[[row for row, digits, _ in vi_amounts - en_amounts if (row, digits) in lone]] = True
    return found


def changed_placeholders(pairs: Sequence[Sequence[str]], english: Lines, vietnamese: Lines) -> Mask:
    """The sides have other placeholders, their order and their widths aside."""
    found: Mask = _atom_sums(english) != _atom_sums(vietnamese)
    for index in np.flatnonzero(found).tolist():
        found[index] = _placeholders(pairs[index][0]) != _placeholders(pairs[index][1])
    return found


def lost_negations(negated: Matched, other: Matched) -> Mask:
    """One side denies a word that the other translates literally, with nothing negative in it.

    A negation is often rightly rendered without a negator: `not easy` as `khó`. Questions are
    passed over, since `không` ends them, and so is `never happier than`.
    """
    lines, matches = negated
    roles, other_roles = lines.tokens["role"], other.lines.tokens["role"]
    negators = np.flatnonzero((roles == Role.NEGATOR) & (matches["alike"] == 0))
    denied = negators + 1
    for _ in range(_MOST_AUXILIARIES):
        denied += roles[denied] == Role.AUXILIARY
    words, links = lines.tokens[denied], matches[denied]
    literal = (words["kind"] <= Kind.NUMBER) & (words["role"] == Role.NONE) & ~words["capital"]
    literal &= (links["strength"] >= LITERAL) & (links["alike"] == 0)
    found = np.zeros(len(lines.offsets) - 1, np.bool_)
    found[lines.rows[negators[literal]]] = True
    excuses = (other_roles == Role.NEGATIVE) & (other.matches["strength"] < _TAKEN)
    excuses |= (other_roles == Role.NEGATOR) | (other_roles == Role.QUESTION)
    return (
        found
        & ~other.lines.any(excuses)
        & ~lines.any((roles == Role.QUESTION) | (roles == Role.THAN))
    )


def _plain(line: str) -> str:
    return normalize(unescape_all(line)).replace("_", " ")


def _amounts(lines: Lines) -> set[tuple[int, int, int]]:
    """Return the line, the digits and the scale of each `5 million` or `5 tỷ`."""
    places = np.flatnonzero(lines.tokens["role"] >= Role.MILLION)
    places = places[lines.tokens["kind"][places - 1] == Kind.NUMBER]
    columns = lines.rows[places], lines.tokens["likeness"][places - 1], lines.tokens["role"][places]
    return set(zip(*(column.tolist() for column in columns), strict=True))


def _numbers_differ(english: str, vietnamese: str) -> bool:
    if any(en.search(english) and vi.search(vietnamese) for en, vi in _CONVERSIONS):
        return False
    scaled = bool(_SCALE.search(english) or _SCALE.search(vietnamese))
    en, vi = (_readings(side, scaled) for side in (english, vietnamese))
    if _AFTERNOON.search(english):
        for readings in en:
            readings |= {str(int(hour) + 12) for hour in readings if len(hour) in (1, 2)}
    en_all, vi_all = _spelled(english, scaled).union(*en), set[str]().union(*vi)
    return any(map(vi_all.isdisjoint, en)) and any(map(en_all.isdisjoint, vi))


def _readings(line: str, scaled: bool) -> list[set[str]]:
    """For each run of digits, the values that it may be, or be a part of."""
    runs = list(_DIGITS.finditer(line))
    readings: list[set[str]] = [set() for _ in runs]
    for first, run in enumerate(runs):
        digits = ""
        for last in range(first, min(first + _MOST_GROUPS, len(runs))):
            if last > first and not _JOINT.fullmatch(
                line, runs[last - 1].end(), runs[last].start()
            ):
                break
            digits += runs[last][0]
            # Zeros at the end may be a word on the other side, or decimals: `12.50`, `8.00`.
            bare = scaled or (last > first and len(runs[last][0]) < 3)
            for covered in readings[first : last + 1]:
                covered |= {digits.lstrip("0"), digits.strip("0") if bare else digits}
        if len(run[0]) == 4 and run[0].startswith(("19", "20")):  # `2007-08`, `thập niên 90`.
            readings[first].add(run[0][2:].lstrip("0"))
    return readings


def _spelled(english: str, scaled: bool) -> set[str]:
    """Return the values of number words and of months."""
    words = _WORD.findall(english)
    values = {value for _, value in find_number_words(words, "en")} | implied_values(words, "en")
    values.update(_NUMBER_NAMES[word] for word in words if word in _NUMBER_NAMES)
    return {text for v in map(str, values) for text in (v, v.rstrip("0" if scaled else ""))}


def _atom_sums(lines: Lines) -> NDArray[np.generic]:
    places = np.flatnonzero(lines.tokens["kind"] == Kind.ATOM)
    return np.bincount(lines.rows[places], lines.tokens["spelling"][places], len(lines.offsets) - 1)


def _placeholders(line: str) -> Counter[str]:
    """`%i` and `%u` count as `%d`."""
    found = ("".join(parts) for parts in _PLACEHOLDER.findall(unescape_all(line)))
    return Counter("d" if name in ("i", "u") else name for name in found if name)
