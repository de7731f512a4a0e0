"""Text in TCVN3, VNI or VISCII: recognising it, and converting only the lines that are so.

It comes as the encoding's own bytes, or garbled: read as Windows-1252 and saved as Unicode.
"""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, zip_longest

from mosesprep.errors import MosesprepError
from mosesprep.text.files.encodings import LEGACY_ENCODINGS, convert_line, encoding_name, western
from mosesprep.text.language import ONLY_VIETNAMESE
from mosesprep.text.tokens.syllables import is_syllable

UNICODE_ONLY = re.compile(f"[{ONLY_VIETNAMESE}\u0300-\u0323]")
"""Vietnamese letters that Windows-1252 lacks, so that garbled text has none."""

_SAMPLE_WORDS = 2000
_FEW_WORDS = 5
_SAMPLE_BYTES = 4000
_PRIMING_LINES = 200
_WORD = re.compile(r"[^ \t\r\n\f!-/:-@\[-`{-~]+")
_EDGES = "“”‘’…–—\xa0\u2002"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# What two bytes of a legacy encoding can spell in UTF-8 by chance, as VISCII's ướ does.
_CHANCE_LETTER = re.compile("[\u01c0-\u07ff]")
# Plain letters with signs around them, as in m², ©Lan and n×m. Many are legacy syllables too.
_SIGNS = "¢-©«¬®°-³µ-·¹-¿×÷μ\u2013-\u2122"
_SIGNED = re.compile(f"[{_SIGNS}0-9]*+[A-Za-z]*+(?:[×÷·][A-Za-z])?[{_SIGNS}0-9]*+")
_NO_LANGUAGE = re.compile("[a-z][¢-©¬®µ-¹][a-z]|[¡-ÿ]{2}", re.IGNORECASE)
_UNIT = re.compile("[µμ].|[°º][CF]|[a-z][²³]|[mn]×[mn]")
# Minus the logarithm of each letter's frequency in ALT and Tatoeba; rarer letters cost 8.
_LETTER_COSTS = {
    letter: cost
    for cost, letters in {
        4.0: "đàô",
        4.5: "ưá",
        5.0: "óạếộấ",
        5.5: "ảốãờêủớệềìểâợ",
        6.0: "ậúởịầơọứựíăữ",
        6.5: "ắẽồừằổụò",
        7.0: "ửặỏùĩỉũýéẫỗ",
    }.items()
    for letter in letters
}
_SURE = 8.0
"""The log odds from one word that is a syllable in just one of its two readings."""


class Converter:
    """Converts a text's lines in order, and leaves those in Unicode or in another language.

    A line is judged by its words. Where they say little, as `Có` is also TCVN3 for `Cú`, the
    lines near it decide. Bytes that are not UTF-8 are given as Python's surrogate escapes.
    """

    def __init__(self, encoding: str, start: Iterable[str] = ()) -> None:
        """`start` is the text's first lines, which have no others before them to go by."""
        self.encoding = encoding_name(encoding)
        if self.encoding not in LEGACY_ENCODINGS:
            raise MosesprepError(f"{encoding} is none of {', '.join(LEGACY_ENCODINGS)}")
        # Recent lines that surely were, and were not, in the encoding: in Unicode, and as bytes.
        self._seen = {False: (0.0, 0.0), True: (0.0, 0.0)}
        for line in start:
            self.convert(line)

    def convert(self, line: str) -> str:
        """Return the next line in Unicode."""
        if line.isascii() and self.encoding != "viscii":  # It has letters among the controls.
            return line
        if raw := _STRAY_BYTE.search(line) is not None:
            line = _as_western(line)
        elif UNICODE_ONLY.search(line):
            self._count(raw, -_SURE)
            return line
        elif _CHANCE_LETTER.search(line):
            converted = convert_line(_as_western(line), self.encoding)
            if all(word.isascii() or _is_syllable(word) for word in _WORD.findall(converted)):
                return converted
        odds = self._log_odds(line, raw)
        legacy, other = self._seen[raw]
        self._count(raw, odds)
        # In a mixed text, a line that may be right is rather left alone.
        if odds + math.log((legacy + 0.5) / (4 * other + 0.5)) > 0:
            return convert_line(line, self.encoding)
        return line

    def _log_odds(self, line: str, raw: bool) -> float:
        odds = foreign = 0.0
        for match in _WORD.finditer(line):
            if (word := match[0]).isascii() and word.isprintable():
                foreign += word.isalpha() and not _is_syllable(word)
            else:
                odds += _word_odds(word, self.encoding, raw)
                if odds >= 2 * _SURE:
                    break
        return odds - min(1.5 * foreign, _SURE) if odds else 0

    def _count(self, raw: bool, odds: float) -> None:
        if abs(odds) > _SURE / 2:
            legacy, other = self._seen[raw]
            self._seen[raw] = 0.99 * legacy + (odds > 0), 0.99 * other + (odds < 0)


def to_unicode(text: str, encoding: str) -> str:
    """Convert those lines of a text that are in a legacy encoding."""
    lines = text.split("\n")
    return "\n".join(map(Converter(encoding, lines[:_PRIMING_LINES]).convert, lines))


def converted_rows(
    rows: Iterator[tuple[int, list[str]]], encoding: str | None, name: str
) -> Iterator[tuple[int, list[str]]]:
    """Convert each column of numbered rows by itself; with no `encoding`, refuse a garbled one."""
    start = list(islice(rows, _PRIMING_LINES))
    columns = list(map(list, zip_longest(*(cells for _, cells in start), fillvalue="")))
    rows = chain(start, rows)
    if not encoding:
        for column in columns:
            if found := detect("\n".join(column)):
                raise refusal(name, found)
    elif (encoding := encoding_name(encoding)) in LEGACY_ENCODINGS:
        converters = [checked_converter(encoding, column, name) for column in columns]
        for number, cells in rows:
            converters += [Converter(encoding) for _ in cells[len(converters) :]]
            yield number, list(map(Converter.convert, converters, cells))
    yield from rows


def checked_converter(encoding: str, start: list[str], name: str) -> Converter:
    """Return a converter for the file `name`, unless its start is in another legacy encoding."""
    start = start[:_PRIMING_LINES]
    sample = [_as_western(line) if _STRAY_BYTE.search(line) else line for line in start]
    found = detect("\n".join(sample), preferred=encoding)
    if found and found != encoding:
        raise refusal(name, found)
    return Converter(encoding, start)


def detect(text: str, preferred: str | None = None) -> str | None:
    """Name the encoding that turns most of a text into syllables, if it is not that already."""
    words = [word for word in _WORD.findall(text) if re.search("[A-Za-z]", word)]
    marked = [w for w in words if not w.strip(_EDGES).isascii() and not _UNIT.fullmatch(w)]
    # A quarter would do for Vietnamese alone, but a table has English beside it.
    if len(marked) < 0.2 * len(words):
        return None
    if sum(UNICODE_ONLY.search(word) is not None for word in marked) > 0.1 * len(marked):
        return None
    if len(set(marked)) < _FEW_WORDS:  # They may be foreign, as Italian `può` is VNI for `puị`.
        plain = [_is_syllable(word) for word in words if word.isascii() and word.islower()]
        enough = len(set(marked)) > 1 or any(map(_NO_LANGUAGE.search, marked))
        if not enough or 2 * sum(plain) < len(plain):
            return None
    sample = marked[:: 1 + len(marked) // _SAMPLE_WORDS]
    valid = {
        encoding: sum(_is_syllable(convert_line(word, encoding)) for word in sample)
        for encoding in LEGACY_ENCODINGS
    }
    best = max(LEGACY_ENCODINGS, key=lambda encoding: (valid[encoding], encoding == preferred))
    # Formulas and prices prove nothing, however well they convert.
    telling = [word for word in sample if not _SIGNED.fullmatch(word)]
    gain = sum(_is_syllable(convert_line(word, best)) - _is_syllable(word) for word in telling)
    return best if valid[best] >= 0.75 * len(sample) and gain >= 0.2 * len(sample) else None


def detect_bytes(content: bytes, start: int) -> str | None:
    """Name the legacy encoding of the bytes from the line that holds `start` on."""
    start = max(content.rfind(b"\n", 0, start) + 1, start - _SAMPLE_BYTES)
    lines = content[start : start + 2 * _SAMPLE_BYTES].decode(errors="surrogateescape").split("\n")
    return detect("\n".join(map(_as_western, filter(_STRAY_BYTE.search, lines))))


def refusal(place: str, encoding: str) -> MosesprepError:
    """Return the error for text at `place` that was found to be in a legacy encoding."""
    return MosesprepError(
        f"{place}: the text is in the Vietnamese encoding {encoding.upper()}; give "
        f"--encoding {encoding}, or convert it with 'mosesprep normalize --from {encoding}'"
    )


def _as_western(line: str) -> str:
    return western(line.encode(errors="surrogateescape"))


@lru_cache(maxsize=1 << 16)
def _is_syllable(word: str) -> bool:
    # Unicode text has the look-alike ð too.
    return is_syllable(word.strip(_EDGES).lower().replace("ð", "đ"))


@lru_cache(maxsize=1 << 16)
def _word_odds(word: str, encoding: str, raw: bool) -> float:
    """Return the log odds that a word is in the encoding, rather than right as it stands."""
    other = convert_line(word, encoding)
    if not _is_syllable(other):
        return -_SURE if _is_syllable(word) else -1
    if not _is_syllable(word):
        # Signs such as © and µm are syllables in TCVN3 too, and curly quotes are in VISCII.
        bare = word.strip(_EDGES)
        if len(bare) == 1 or bare.isascii() or _UNIT.fullmatch(bare):
            return -0.5
        return 1 if _SIGNED.fullmatch(bare) else _SURE
    return 1 if raw else _cost(word) - _cost(other)


def _cost(syllable: str) -> float:
    return sum(_LETTER_COSTS.get(letter, 8) for letter in syllable.lower() if not letter.isascii())
