"""A number in words keeps its value: if the decoder's words make another, digits replace them."""

import re
from collections.abc import Sequence

from mosesprep.text.language import other_language
from mosesprep.text.tokens.amounts import SCALES
from mosesprep.text.tokens.number_words import HYPHENS, ORDINALS, find_number_words, implied_values
from mosesprep.values.filling import Word, replace_translation
from mosesprep.values.names import scale_name

_SMALLEST_NAMED_SCALE = 10**6
_PART = re.compile("@-@|-|[^-_ ]+")


def keep_number_words(
    words: list[Word], source: Sequence[str], plain: Sequence[str], language: str
) -> None:
    """Rewrite `words`, the translation of the masks `source`, once `plain`."""
    parts = _PART.findall(" ".join(plain))
    numbers = [
        ([part for part in parts[places.start : places.stop] if part not in HYPHENS], value)
        for places, value in find_number_words(parts, language)
        # Alone, `one` is often a pronoun, and `năm` or `ba` a noun.
        if (len(places) > 1 or (language == "en" and value > 1))
        and parts[max(0, places.start - 1) : places.start + 1] not in (["half", "a"], ["of", "a"])
    ]
    if not numbers:
        return
    target = other_language(language)
    written = _PART.findall(" ".join(word.text for word in words).lower())
    has_rank = any(spelling[-1] in ORDINALS for spelling, _ in numbers)
    kept = {
        value
        for places, value in find_number_words(written, target)
        if has_rank or len(places) == 1 or written[places.start - 1] != "thứ"
    }
    kept |= implied_values(written, target) | {int(x) for x in written if _is_small_integer(x)}
    if kept.issuperset(value for _, value in numbers):
        return
    free = [
        (x, i) for i, mask in enumerate(source) for x in _PART.findall(mask) if x not in HYPHENS
    ]
    for spelling, value in numbers:
        pieces = _take(free, spelling)
        if pieces and value not in kept:
            _write(words, source, pieces, spelling, _in_digits(value, spelling[-1], target))


def _is_small_integer(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 4


def _take(free: list[tuple[str, int]], spelling: list[str]) -> list[int]:
    """Remove a number's parts from `free`, and return their pieces. Rules may have parted them."""
    texts = [part for part, _ in free]
    size = len(spelling)
    start = next((at for at in range(len(texts)) if texts[at : at + size] == spelling), 0)
    places: list[int] = []
    for part in spelling:
        choices = (at for at, text in enumerate(texts) if text == part and at not in places)
        near = places[-1] + 1 if places else start
        if (place := min(choices, key=lambda at: abs(at - near), default=None)) is not None:
            places.append(place)
    return sorted({free.pop(place)[1] for place in sorted(places, reverse=True)})


def _in_digits(value: int, last_word: str, target: str) -> list[str]:
    scale = SCALES.get(last_word, 1)
    name = ""
    if scale >= _SMALLEST_NAMED_SCALE:
        english = next(word for word, size in SCALES.items() if size == scale)
        value, name = value // scale, scale_name(english, target) or ""
    digits = f"{value:,}".replace(",", "." if target == "vi" else ",")
    return [*["thứ"] * (last_word in ORDINALS), digits, *name.split()]


def _write(
    words: list[Word], source: Sequence[str], pieces: list[int], spelling: list[str], new: list[str]
) -> None:
    """Of a compound, such as `ten-day`, only the number changes, and only if it was copied."""
    rest = _PART.findall(" ".join(source[index] for index in pieces))
    if {*rest} <= {*spelling, *HYPHENS}:
        replace_translation(words, pieces, [Word(text, pieces) for text in new])
    for word in words:
        if word.text in (source[index] for index in pieces):
            word.text = word.text.replace("-".join(spelling), "-".join(new), 1)
