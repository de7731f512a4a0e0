"""Numbers in digits: their placeholders, and how each language writes them."""

import re
from collections.abc import Sequence

from mosesprep.text.tokens.amounts import DIGITS, SIGNS
from mosesprep.values.names import is_currency, is_measure, sign_mask

NUMBER, YEAR, ORDINAL, DECADE = "@num@", "@year@", "@ordinal@", "@decade@"

_CLASSES = {
    "@one@": "1",
    "@day@": "0?[1-9]|[12][0-9]|3[01]",
    YEAR: "(?:1[6-9]|20)[0-9]{2}",
    NUMBER: rf"[{SIGNS}]?{DIGITS}",
    ORDINAL: rf"{DIGITS}(?:st|nd|rd|th)",
    DECADE: "[12][0-9]{2}0s",
}
"""Numbers of a class stand beside the same words: `ngày @day@`, `năm @year@`, `@one@ car`."""
QUANTITIES = frozenset(_CLASSES)

_CLASS = re.compile("|".join(f"(?P<{mask.strip('@')}>{form})" for mask, form in _CLASSES.items()))
_DIGITS = re.compile(DIGITS)
_SPACE_IN_NUMBER = re.compile("(?<=[0-9]) (?=[0-9])")
_WELL_FORMED = {
    "en": re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"),
    # Vietnamese text often has the English `20,000`, and hardly ever such a fraction.
    "vi": re.compile(
        r"(?![1-9][0-9]{0,2},[0-9]00$)(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]+)(?:,[0-9]+)?"
    ),
}
_SWAP_SEPARATORS = str.maketrans(".,", ",.")
_WITH_SEPARATOR = re.compile("[0-9][.,][0-9]")
_LOOKS_LIKE_THOUSANDS = re.compile(r"(?<![0-9.,])[0-9]{1,3}(?:[. ,][0-9]{3})++(?![0-9])")
_OCTET = "(?:25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})"
_HOST_ADDRESS = re.compile(rf"{_OCTET}(?:\.{_OCTET}){{3}}")
_BETWEEN_NUMBERS = frozenset(
    ["to", "and", "or", ",", "-", "–", "@-@", "x", "×", "đến", "và", "hoặc"]
)
_LONGEST_LIST = 8
_BEFORE_QUANTITY = re.compile(
    "about|approximately|roughly|nearly|almost|than|by|magnitude|average|rate|measuring"
)
_BEFORE_LIST = re.compile("điều|khoản|mục|chương|bài|câu|trang|hình|lớp|ngày|tháng|thứ|quận")


def number_mask(text: str) -> str | None:
    """Return the placeholder of a single number, if the text is one."""
    match = _CLASS.fullmatch(text)
    return match and f"@{match.lastgroup}@"


def number_key(text: str) -> str:
    """Return what the spellings of a number share, in either language: `1000` for `1,000th`."""
    digits = (
        re.sub("[.,]", "", run).lstrip("0")
        for run in _DIGITS.findall(_SPACE_IN_NUMBER.sub("", text))
    )
    return "-" * text.startswith(("-", "−")) + " ".join(digits)


def convert_separators(text: str, source: str) -> str:
    """Write the numbers of a `source`-language text as the other language does.

    What is no number by the source's conventions, such as `1.2.3`, stays as it is.
    """

    def convert(run: re.Match[str]) -> str:
        well_formed = _WELL_FORMED[source].fullmatch(run[0])
        return run[0].translate(_SWAP_SEPARATORS) if well_formed else run[0]

    return _DIGITS.sub(convert, text)


def with_ending(text: str, mask: str) -> str:
    """Give a number the ending that the placeholder `mask` stands for, in place of its own."""
    number = text.rstrip("stndrh")
    if mask == ORDINAL and number[-1].isdigit():
        teen = number[-2:-1] == "1"
        return number + ("th" if teen else {"1": "st", "2": "nd", "3": "rd"}.get(number[-1], "th"))
    return number + "s" * (mask == DECADE and number.endswith("0"))


def find_quantities(pieces: Sequence[str], language: str) -> set[str]:
    """Return the numbers with separators that surely count or measure something.

    Any other may be a section, a version, a time or an address, and must stay as it is. The first
    of the sentence's `pieces` must not have a capital merely for being the first.
    """
    verdicts = {
        (
            text,
            _has_measure(pieces, index)
            or _is_sure(text, pieces[max(index - 2, 0) : index], language),
        )
        for index, text in enumerate(pieces)
        if _WITH_SEPARATOR.search(text)
    }
    return {text for text, _ in verdicts if (text, False) not in verdicts}


def _has_measure(pieces: Sequence[str], index: int) -> bool:
    """Tell whether a number has a currency or a unit, which may follow a list: `1.5 or 2.5 kg`."""
    if index and is_currency(sign_mask(pieces[index - 1])) and not pieces[index - 1].islower():
        return True
    for piece in pieces[index + 1 : index + _LONGEST_LIST]:
        if piece not in _BETWEEN_NUMBERS and not piece[0].isdigit():
            return piece in ("s", "h") or is_measure(piece.lstrip("-").partition("-")[0])
    return False


def _is_sure(text: str, previous: Sequence[str], language: str) -> bool:
    """Judge a number that has no unit by its shape and by the words before it."""
    earlier, before = ["", "", *previous][-2:]
    before = earlier.lower() if before == "of" else before  # A magnitude of 5.9.
    if language == "vi":  # Labels have full stops there too, so only a list looks like a fraction.
        return not (_BEFORE_LIST.fullmatch(before.lower()) or _HOST_ADDRESS.fullmatch(text))
    if "," in text or not text[0].isdigit() or _BEFORE_QUANTITY.fullmatch(before.lower()):
        return True
    return before == before.lower() and _LOOKS_LIKE_THOUSANDS.search(text) is not None
