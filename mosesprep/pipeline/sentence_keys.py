"""Knowing a sentence again, whatever its case, spacing, punctuation, accents and values."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from mosesprep.text.escaping import unescape_all

_SMALL = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NO_LETTERS = bytes(set(range(128)) - set(f"{string.ascii_letters}\n\t".encode()))
_NO_LETTERS_OR_DIGITS = _NO_LETTERS.translate(None, string.digits.encode())
# Unicode takes none of these for a variant of the other. `Ð` is often typed for `Đ`.
_STAND_INS = dict(zip("đĐÐ“”«»‘’—–\t", 'ddd""""\'\'"" ', strict=True))
_SENTENCE_END = re.compile(r"[.!?]\S*\s")
# Where a sentence may start or end inside a line: no decimal point, apostrophe or hyphen.
_EDGE = re.compile(rb"""[-.!?:"'](?<![^ ]-)(?:(?<=")|(?<=')(?!(?:[stdm]|re|ve|ll)\b)|(?!\w))""")
# What marks a value with letters in it: an address, a code, a placeholder or a tag.
_VALUE_CUE = re.compile(rb"[0-9./\\@_%${<](?:[A-Za-z]|(?<=[A-Za-z][0-9]))")
_TAG_OR_WORD = re.compile(rb"<[^<>]*+>|[^\s<]++")

_STRIDE = 15
_LONG_KEY = 2 * _STRIDE
"""So many letters do not recur by chance."""
_SLICES = re.compile(b".{%d}" % _STRIDE)


def sentence_key(line: str) -> bytes:
    """Return a line's Latin letters and digits."""
    return _folded(line).translate(_SMALL, _NO_LETTERS_OR_DIGITS)


def wording_keys(lines: Iterable[str]) -> list[bytes]:
    """Return each line's Latin letters. The engines see placeholders in place of its numbers."""
    return _letters(_folded("\n".join(lines))).split(b"\n")


class SentenceIndex:
    """The sentences of named sets, to be found in other lines.

    A long sentence is found anywhere in a line. A short one, such as `No.`, is found only where
    it stands as a sentence or a quotation.
    """

    def __init__(self) -> None:
        self._short: dict[bytes, str] = {}
        # A long key that is in a line covers one of the line's slices of `_STRIDE` letters.
        self._long: dict[bytes, list[tuple[bytes, str]]] = defaultdict(list)

    def add(self, name: str, lines: Iterable[str]) -> None:
        """Note the lines of a set, and the long sentences in them."""
        lines = list(lines)
        sentences = [part for line in lines for part in _SENTENCE_END.split(line) if part != line]
        for index, key in _wordings([*lines, *sentences]):
            key = key.replace(b"\t", b"")
            if len(key) >= _LONG_KEY:
                for start in range(_STRIDE):
                    self._long[key[start : start + _STRIDE]].append((key, name))
            elif key and index < len(lines):
                self._short[key] = name

    def find(self, lines: Sequence[str]) -> dict[int, str]:
        """For the index of each line that holds a sentence of a set, name that set."""
        found = {}
        for index, wording in _wordings(lines) if self._short or self._long else ():
            if name := self._find_long(wording.replace(b"\t", b"")) or self._find_short(wording):
                found[index] = name
        return found

    def _find_long(self, letters: bytes) -> str | None:
        for piece in sorted(self._long.keys() & _SLICES.findall(letters)):
            for key, name in self._long[piece]:
                if key in letters:
                    return name
        return None

    def _find_short(self, wording: bytes) -> str | None:
        parts = wording.split()
        for start, run in enumerate(parts, 1):
            while len(run) < _LONG_KEY:
                if run in self._short:
                    return self._short[run]
                if start == len(parts):
                    break
                run, start = run + parts[start], start + 1
        return None


def _wordings(lines: Sequence[str]) -> Iterator[tuple[int, bytes]]:
    """Yield each line's index and letters, with a tab where a sentence may end.

    A line with letters in its values comes again without those values. The first form is still
    needed, since another tokeniser may have torn the values of a copy.
    """
    folded = _folded("\n".join(lines))
    bare = {
        index: _TAG_OR_WORD.sub(lambda word: b"" if _VALUE_CUE.search(word[0]) else word[0], line)
        for index, line in enumerate(folded.split(b"\n"))
        if _VALUE_CUE.search(line)
    }
    wordings = _letters(_EDGE.sub(b"\t", b"\n".join([folded, *bare.values()])))
    return zip([*range(len(lines)), *bare], wordings.split(b"\n"), strict=False)


def _letters(folded: bytes) -> bytes:
    return folded.translate(_SMALL, _NO_LETTERS)


def _folded(text: str) -> bytes:
    """Write text in ASCII, without escapes and accents."""
    text = unescape_all(text)
    for character, stand_in in _STAND_INS.items():
        text = text.replace(character, stand_in)
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore")
