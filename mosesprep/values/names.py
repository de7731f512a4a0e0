"""Finding the signs and words that belong to a number: currencies, scales, months and weekdays."""

from collections.abc import Iterator, Sequence
from itertools import chain

from mosesprep.text.tokens.amounts import CURRENCY_NAMES, MONTHS, SCALE_NAMES, SCALES, UNITS
from mosesprep.text.tokens.number_words import ORDINALS

_WEEKDAYS = "monday tuesday wednesday thursday friday saturday"

_ROWS = [
    *CURRENCY_NAMES,
    *SCALE_NAMES,
    *([f"tháng {n}", f"tháng {n:02}", month, f"{month[:3]}."] for month, n in MONTHS.items()),
    *(
        [f"thứ {n}", *names]
        for n, names in enumerate(zip(_WEEKDAYS.split(), [*ORDINALS][1:], strict=False), 2)
    ),
]
_MEANINGS = {name: row[0] for row in _ROWS for name in row}
_FIRST_SYLLABLES = frozenset(name.split()[0] for name in _MEANINGS)
_FIRST_TOKENS = _FIRST_SYLLABLES | {
    "_".join(name.split()[:length]) for name in _MEANINGS for length in (2, 3, 4)
}
_LONGEST_NAME = max(len(name.split()) for name in _MEANINGS)
_CURRENCY_NAMES = frozenset(chain(*CURRENCY_NAMES))
_ISO_CODES = "USD AUD CAD NZD HKD SGD TWD BRL EUR GBP JPY VND KRW INR CNY"
_CODES = {_MEANINGS[code.lower()]: code for code in _ISO_CODES.split()}
_ALSO_OTHER_WORDS = frozenset(["pound", "pounds", "bảng"])
_AFTER_DONG = frozenset(["bào", "chí", "đội", "hồ", "minh", "nghiệp", "xu"])
_PER = frozenset(["mỗi", "một", "@one@", "hàng", "hằng", "/"])
_AMOUNT_WORDS = frozenset([*_CURRENCY_NAMES, *SCALES, "percent", "per", "times", "bn"])
_MEASURES = """fold point metre meter kilometre kilometer centimetre centimeter millimetre
millimeter mile foot feet inch inches acre hectare litre liter gallon gram kilogram kilo tonne ton
ounce second minute hour day week month year degree ºc ºf magnitude volt watt byte kilobyte
megabyte gigabyte pt percentage square cubic star phần lần điểm mét dặm lít tấn giây phút giờ độ"""
_MEASURE_WORDS = frozenset(word + plural for word in _MEASURES.split() for plural in ("", "s"))
_SCALE_ROWS = {row[0]: row for row in SCALE_NAMES}


def find_names(masks: Sequence[str]) -> Iterator[tuple[range, str]]:
    """Yield the places and the meaning of each name among lower-case tokens."""
    done = 0
    for start in [index for index, mask in enumerate(masks) if mask in _FIRST_TOKENS]:
        if start < done:
            continue
        for stop in range(min(start + _LONGEST_NAME, len(masks)), start, -1):
            if meaning := _MEANINGS.get(" ".join(masks[start:stop]).replace("_", " ")):
                yield range(start, stop), meaning
                done = stop
                break


def is_currency(name: str) -> bool:
    """Tell whether a lower-case name or sign is that of a currency."""
    return name in _CURRENCY_NAMES


def scale_name(meaning: str, language: str) -> str | None:
    """Return a language's usual name for a meaning, if that is a power of ten."""
    return _SCALE_ROWS[meaning][language == "vi"] if meaning in _SCALE_ROWS else None


def sign_mask(sign: str) -> str:
    """Return one spelling for the signs of a currency: `a$` for `A$` and `AUD$`."""
    return _MEANINGS.get(sign.lower(), sign.lower())


def is_country_code(text: str) -> bool:
    """Tell whether a token before `$` is a part of that sign, as in `NZ $`."""
    return text.isupper() and f"{text.lower()}$" in _MEANINGS


def is_calendar_number(before: Sequence[str], text: str) -> bool:
    """Tell whether a Vietnamese number is part of a name: in `tháng 3`, not `mỗi tháng 3 lần`."""
    earlier, last = ["", "", *before][-2:]
    return text.isdigit() and f"{last} {text}" in _MEANINGS and earlier not in _PER


def currency_code(masks: Sequence[str], places: range, meaning: str) -> str | None:
    """Return the ISO code for the name at `places`, if it is a currency beyond doubt."""
    name, following = " ".join(masks[places.start : places.stop]), masks[places.stop :][:1]
    before = masks[places.start - 1] if places.start else ""
    is_amount = before == "@num@" or before in SCALES
    if not is_amount or name in _ALSO_OTHER_WORDS or not _AFTER_DONG.isdisjoint(following):
        return None
    return _CODES.get(meaning)


def is_amount_word(word: str) -> bool:
    """Tell whether a word is a part of the amount that it stands beside."""
    return word.lower() in _AMOUNT_WORDS or word in UNITS


def is_measure(word: str) -> bool:
    """Tell whether a word behind a number shows that it measures something."""
    return word.lower() in _MEASURE_WORDS or is_amount_word(word)
