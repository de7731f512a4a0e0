"""Numbers in digits: their placeholders, and how each language writes them."""

import re
from collections.abc import Sequence

from mosesprep.text.atoms import SIGNS
from mosesprep.values.names import is_amount_word

DIGITS = r"[0-9]++(?:[.,][0-9]++)*+"
ORDINAL, DECADE = "@ordinal@", "@decade@"

_CLASSES = {
    "@one@": "1",
    "@day@": "0?[1-9]|[12][0-9]|3[01]",
    "@year@": "(?:1[6-9]|20)[0-9]{2}",
    "@num@": rf"[{SIGNS}]?{DIGITS}",
    ORDINAL: rf"{DIGITS}(?:st|nd|rd|th)",
    DECADE: "[12][0-9]{2}0s",
}
"""Numbers of a class stand beside the same words: `ngày @day@`, `năm @year@`, `@one@ car`."""
QUANTITIES = frozenset(_CLASSES)

_CLASS = re.compile("|".join(f"(?P<{mask.strip('@')}>{form})" for mask, form in _CLASSES.items()))
_DIGITS = re.compile(DIGITS)
_WELL_FORMED = {
    "en": re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"),
    # Vietnamese text often has the English `20,000`, and hardly ever such a fraction.
    "vi": re.compile(
        r"(?![1-9][0-9]{0,2},[0-9]00$)(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]+)(?:,[0-9]+)?"
    ),
}
_SWAP_SEPARATORS = str.maketrans(".,", ",.")
_NUMBERING = re.compile(r"[0-9]+\.[0-9]{1,2}")
_NUMBERED = re.compile(
    r"(?i:(?:version|release|(?:sub)?section|chapter|figure|table|step|item|clause|article|rule"
    r"|paragraph|equation|exercise|example|listing|appendix|theorem)s?|v\.?|fig\.?|eq\.?|§)"
)
_CLOCK = re.compile(r"(?i:[ap]\.?m\.?|gmt|utc|bst)")


def number_mask(text: str) -> str | None:
    """Return the placeholder of a single number, if the text is one."""
    match = _CLASS.fullmatch(text)
    return match and f"@{match.lastgroup}@"


def number_key(text: str) -> str:
    """Return what the spellings of a number share, in either language: `1000` for `1,000th`."""
    digits = (re.sub("[.,]", "", run).lstrip("0") for run in _DIGITS.findall(text))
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


def find_labels(words: Sequence[str]) -> set[str]:
    """Return what looks like a fraction and is none: `Python 3.11`, `section 2.3`, `10.30 am`.

    The first word of `words` must not have a capital merely for being the first.
    """
    labels = set()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if _NUMBERING.fullmatch(word):
            named = before != before.lower() and before[-1].isalnum()
            counts = is_amount_word(before) or is_amount_word(after)
            if _CLOCK.fullmatch(after) or _NUMBERED.fullmatch(before) or (named and not counts):
                labels.add(word)
    return labels
