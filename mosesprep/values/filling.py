"""Putting a source's values in place of the decoder's placeholders: each once, and no other."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from mosesprep.text.language import other_language
from mosesprep.text.tokens.amounts import UNITS
from mosesprep.values.masking import NUMERIC, PLACEHOLDERS, RANGE, SIGN, UNIT, Masked, is_sign
from mosesprep.values.names import (
    currency_code,
    find_names,
    is_amount_word,
    is_calendar_number,
    is_currency,
    scale_name,
)
from mosesprep.values.numbers import QUANTITIES, convert_separators, with_ending

_NUMERAL = re.compile(r"[-+]?[0-9]")
_HYPHENATED = re.compile(r"-[^\W\d_]")


@dataclass(eq=False)
class Word:
    """A token of the translation, with the source pieces that it is linked to."""

    text: str
    sources: list[int] = field(default_factory=list)
    value: int | None = None
    """The source piece whose value it holds."""


def fill_values(
    words: list[Word], source: Masked, language: str, quantities: Container[str]
) -> None:
    """Rewrite `words`, the translation of a `source` in `language`. Only `quantities` convert.

    A model from `mask_pair` gives each value one linked placeholder. Any other model may lose a
    value, which is then inserted, or add one, which is dropped.
    """
    values = [index for index, mask in enumerate(source.masks) if mask in PLACEHOLDERS]
    signs = [index for index, text in enumerate(source.texts) if is_sign(text)]
    slots = _assign(words, source, values, signs)
    surplus = {*_surplus_numbers(words, source), *_surplus_currencies(words, source)}
    words[:] = [w for place, w in enumerate(words) if w.value is not None or place not in surplus]
    _keep_named_currencies(words, source)
    for index in values:
        if index not in slots:
            slots[index] = Word(source.masks[index], [index], index)
            words.insert(place_after(words, index), slots[index])
    for index, word in slots.items():
        text, mask = source.texts[index], source.masks[index]
        if (mask in QUANTITIES or mask == RANGE) and text in quantities:
            text = convert_separators(text, language)
        if mask in QUANTITIES and word.text != mask:
            text = with_ending(text, word.text)
        word.text, word.sources = text, [index]
    _keep_scales(words, slots, source, other_language(language))
    _keep_units(words, slots, source)
    for index in signs:
        if index in slots:
            _keep_with_number(words, slots, index, source)
    _keep_rates(words, source)
    _close_up(words, source)


def _assign(
    words: list[Word], source: Masked, values: list[int], signs: list[int]
) -> dict[int, Word]:
    """Find the word for each value: by its link, or else the next one that is spelt the same."""
    slots: dict[int, Word] = {}

    def same(word: Word, index: int) -> bool:
        text = source.texts[index]
        return word.text in (source.masks[index], text.lower(), SIGN if is_sign(text) else "")

    def numeric(word: Word, index: int) -> bool:
        is_number = word.text in NUMERIC or _NUMERAL.match(word.text) is not None
        return is_number and source.masks[index] in NUMERIC

    waiting = dict.fromkeys([*values, *signs])
    for fits, linked in ((same, True), (numeric, True), (same, False), (numeric, False)):
        for word in words if waiting else ():
            if word.value is None and (linked or fits is same or word.text in PLACEHOLDERS):
                choices = word.sources if linked else waiting
                word.value = next((i for i in choices if i in waiting and fits(word, i)), None)
                if word.value is not None:
                    slots[word.value] = word
                    if not linked:  # Or it would pass for a translation of its links alone.
                        word.sources = [*word.sources, word.value]
                    del waiting[word.value]
    return slots


def _surplus_numbers(words: list[Word], source: Masked) -> Iterator[int]:
    """Yield the places of placeholders and numbers that no word stands for, as `five` may."""
    for place, (before, word) in enumerate(pairwise([Word(""), *words])):
        if word.text in PLACEHOLDERS or (
            _NUMERAL.match(word.text)
            and all(source.masks[index] in PLACEHOLDERS for index in word.sources)
            and not is_calendar_number([before.text], word.text)
        ):
            yield place


def _surplus_currencies(words: list[Word], source: Masked) -> Iterator[int]:
    """Yield the places of currencies that came with a bare number, or repeat a copied sign."""
    copied = {word.value for word in words if word.value is not None}
    named = [places.start for places, name in find_names(source.masks) if is_currency(name)]
    if not copied.issuperset(named):
        return
    for places, meaning in find_names([word.text for word in words]):
        masks = [source.masks[index] for place in places for index in words[place].sources]
        from_number = all(mask in NUMERIC or is_amount_word(mask) for mask in masks)
        doubtless = masks or named  # Unlinked, `bảng` may be a table.
        if is_currency(meaning) and ((from_number and doubtless) or is_sign(words[places[0]].text)):
            yield from places


def _keep_named_currencies(words: list[Word], source: Masked) -> None:
    """Write its code for a currency that came out as another word, as `đồng` can."""
    for places, meaning in find_names(source.masks):
        code = currency_code(source.masks, places, meaning)
        if not code or is_sign(source.texts[places.start]):
            continue
        if all(found != meaning for _, found in find_names([word.text for word in words])):
            own = {*places}
            words[:] = [w for w in words if not (w.sources and own.issuperset(w.sources))]
            words.insert(place_after(words, places.start), Word(code, [*places], places.start))


def _keep_scales(words: list[Word], slots: dict[int, Word], source: Masked, target: str) -> None:
    """Put `million` behind its number, whatever the decoder made of it."""
    for places, meaning in find_names(source.masks):
        number, name = slots.get(places.start - 1), scale_name(meaning, target)
        if number and name and source.texts[places.start - 1][-1].isdigit():  # Also `USD50`.
            found = [
                words[span.start : span.stop]
                for span, other in find_names([word.text for word in words])
                if other == meaning
                and (words[span.start].text == meaning) == (target == "en")
                and words[span.start - 1].value in (None, number.value)
            ]
            made = [Word(syllable, [*places]) for syllable in name.split()]
            linked = (run for run in found if any(i in places for w in run for i in w.sources))
            _put_behind(words, number, next(linked, found[0] if found else made), places)


def _keep_units(words: list[Word], slots: dict[int, Word], source: Masked) -> None:
    """Copy a unit's symbol behind its number, and so any untranslated ending, as in `32-bit`."""
    for before, number in list(slots.items()):
        index = before + 1
        if index == len(source.texts) or source.masks[before] not in NUMERIC:
            continue
        text, mask = source.texts[index], source.masks[index]
        is_unit = mask == UNIT or (text in UNITS and mask == text.lower() and not is_sign(text))
        is_ending = source.origins[index] == source.origins[before] and not is_sign(text)
        copies = [w for w in words if w.text == mask and w.value is None and index in w.sources]
        if is_unit or (is_ending and (copies or text == "+")):
            unit = slots.get(index) or next(iter(copies), None) or Word(text, [index])
            unit.text, unit.value = text, index
            _put_behind(words, number, [unit], [index])


def _keep_rates(words: list[Word], source: Masked) -> None:
    """Where the slash of `$5/day` was copied, put it and its word behind the whole amount."""
    for slash in [word for word in words if word.text == "/" and len(word.sources) == 1]:
        index = slash.sources[0]
        numbers = [i for i in range(max(index - 3, 0), index) if source.masks[i] in NUMERIC]
        if numbers and all(map(is_amount_word, source.texts[numbers[-1] + 1 : index])):
            amount = {*range(numbers[-1], index)}
            # Rules may have moved the sign behind the rate.
            places = (i for i in (numbers[-1] - 1, index + 2) if 0 <= i < len(source.texts))
            amount.update([i for i in places if is_sign(source.texts[i])][:1])
            own = [slash, *(word for word in words if word.sources == [index + 1])]
            before = [w for w in words if w not in own and not amount.isdisjoint(w.sources)]
            _put_behind(words, before[-1], own, ())


def _put_behind(words: list[Word], number: Word, own: list[Word], pieces: Container[int]) -> None:
    """Make `own` the one translation of the source's `pieces`, and put it behind `number`."""
    words[:] = [
        word
        for word in words
        if word not in own
        and (
            word.value is not None or not word.sources or any(i not in pieces for i in word.sources)
        )
    ]
    place = words.index(number) + 1
    words[place:place] = own


def replace_translation(words: list[Word], pieces: Sequence[int], new: list[Word]) -> None:
    """Put `new` for the words that translate only these source pieces."""
    own = [
        place
        for place, word in enumerate(words)
        if word.value is None and word.sources and all(index in pieces for index in word.sources)
    ]
    start = own[0] if own else place_after(words, pieces[0])
    between = range(start, own[-1] if own else start)
    gone = {*own, *(place for place in between if not words[place].sources)}
    words[:] = [word for place, word in enumerate(words) if place not in gone]
    words[start:start] = new


def place_after(words: list[Word], index: int) -> int:
    """Return the place after the translation of the nearest source piece before `index`."""
    earlier = [(i, place + 1) for place, w in enumerate(words) for i in w.sources if i < index]
    return max(earlier, default=(0, 0))[1]


def _keep_with_number(words: list[Word], slots: dict[int, Word], sign: int, source: Masked) -> None:
    """A decoder may move a sign that it copies away from its amount."""
    beside = [i for i in (sign + 1, sign - 1, sign - 2, sign + 2) if i in slots]
    amounts = [i for i in beside if source.masks[i] in NUMERIC]
    if amounts:
        at, number = words.index(slots[sign]), words.index(slots[amounts[0]])
        follows = at > number and all(is_amount_word(w.text) for w in words[number + 1 : at])
        if at != number - 1 and not follows:
            del words[at]
            words.insert(number - (at < number), slots[sign])


def _close_up(words: list[Word], source: Masked) -> None:
    """Join again what was one token, as `5km` was, and `25 -year-old`."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else Word("")
        if last.value is not None:
            index = last.value + 1
            same_token = source.origins[index : index + 1] == [source.origins[last.value]]
            if same_token and (word.value == index or word.text == source.texts[index].lower()):
                text = word.text if word.value == index else source.texts[index]
                joined[-1] = Word(last.text + text, [*last.sources, index], index)
                continue
            if _HYPHENATED.match(word.text):
                last.text += word.text
                continue
        joined.append(word)
    words[:] = joined
