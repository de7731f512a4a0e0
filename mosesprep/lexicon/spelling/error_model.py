"""The syllables that a writer may have meant, and the error that leads from each to the text."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise, permutations
from typing import NamedTuple

from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, Numbers
from mosesprep.text.tokens.syllables import TONES, split_tone


class ErrorType(IntEnum):
    """Where several lead to the same text, the first counts. Model files hold these numbers."""

    PLACE = 0
    """A mark stands on the wrong letter."""
    TELEX = 1
    HOOK_TILDE = 2
    NO_TONE = 3
    TONE = 4
    ONSET = 5
    SPELLING_RULE = 6
    LETTER_MARK = 7
    NO_MARKS = 8
    RHYME = 9
    DOUBLED = 10
    SWAPPED = 11
    NEXT_KEY = 12
    MISSING = 13
    EXTRA = 14
    NO_SPACE = 15
    OTHER_LETTER = 16
    TWO_ERRORS = 17


Replacement = tuple[int, int]
"""A syllable's number, and that of a second one if a space was left out, or else 0."""


class Candidates(NamedTuple):
    """Lists of replacements; list `i` is the rows from `bounds[i]` up to `bounds[i + 1]`."""

    bounds: Longs
    firsts: Numbers
    seconds: Numbers
    """0, unless the replacement is two syllables."""
    error_types: Bytes


def _both_ways(groups: str) -> list[tuple[str, ...]]:
    return [pair for group in groups.split() for pair in permutations(group.split("/"), 2)]


_ONSETS = _both_ways("ch/tr s/x d/gi/r l/n")
_RULES = _both_ways("c/k/q g/gh ng/ngh f/ph z/d/gi j/gi w/qu co/qu")
_RHYMES = _both_ways("n/ng/nh t/c/ch i/y o/u iêu/iu/ưu/ươu iêm/im iêp/ip ươi/ưi uôi/ui")
_VOWELS = frozenset("aăâeêioôơuưy")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEXT_KEYS = {
    frozenset(pair)
    for pairs in (
        *map(pairwise, _KEY_ROWS),
        *(
            zip(upper[shift:], lower, strict=False)
            for upper, lower in pairwise(_KEY_ROWS)
            for shift in (0, 1)
        ),
    )
    for pair in pairs
}
_TELEX_TONES = dict(zip("fsrxj", TONES[1:], strict=True))
_TELEX_LETTERS = {"â": "aa", "ê": "ee", "ô": "oo", "ă": "aw", "ơ": "ow", "ư": "uw", "đ": "dd"}
_TO_TELEX = str.maketrans(_TELEX_LETTERS)
_TO_BARE = str.maketrans({letter: keys[0] for letter, keys in _TELEX_LETTERS.items()})
_LONGEST = 14


def bare_letters(text: str) -> str:
    """Take the Vietnamese marks off lower-case text, and no others."""
    return split_tone(text)[0].translate(_TO_BARE)


def _parts(letters: str) -> list[str]:
    return sorted(unicodedata.normalize("NFD", letters))


def _keystrokes(letters: str) -> str:
    """Telex takes a mark's key anywhere after its letter, and one w for both horns of ươ."""
    keys = letters.translate(_TO_TELEX)
    return keys[:1] + "".join(sorted(keys)).replace("ww", "w")


class ErrorModel:
    """Searches the syllables of an inventory."""

    def __init__(self, entries: Sequence[str]) -> None:
        self._numbers: dict[str, int] = {}
        self._tones: dict[str, dict[str, int]] = defaultdict(dict)
        for number, entry in enumerate(entries[FIRST_SYLLABLE:], FIRST_SYLLABLE):
            for spelling in entry.split():
                letters, tone = split_tone(spelling)
                self._numbers[spelling] = self._tones[letters][tone] = number
        self._by_bare: dict[str, list[str]] = defaultdict(list)
        self._by_keys: dict[str, list[str]] = defaultdict(list)
        self._fillers: dict[tuple[str, str], str] = defaultdict(str)
        for letters in self._tones:
            self._by_bare[letters.translate(_TO_BARE)].append(letters)
            self._by_keys[_keystrokes(letters)].append(letters)
            for at, letter in enumerate(letters):
                self._fillers[letters[:at], letters[at + 1 :]] += letter

    def replacements(self, text: str) -> dict[Replacement, ErrorType]:
        """Return all that is one error from lower-case text; or two, if the text is no syllable."""
        letters, marks = split_tone(text)
        if len(text) > _LONGEST or not letters[:1].isalpha():
            return {}
        found: dict[Replacement, ErrorType] = {}
        for tone in dict.fromkeys(marks or [""]):
            for meant, meant_tone, error_type in self._undo(text, letters, tone):
                tones = self._tones.get(meant)
                if tones and meant_tone in tones:
                    replacement = tones[meant_tone], 0
                    found[replacement] = min(error_type, found.get(replacement, error_type))
        if text in self._numbers:
            del found[self._numbers[text], 0]
            return {
                replacement: error_type
                for replacement, error_type in found.items()
                if error_type < ErrorType.OTHER_LETTER
            }
        for at in range(1, len(text)):
            if text[:at] in self._numbers and text[at:] in self._numbers:
                found[self._numbers[text[:at]], self._numbers[text[at:]]] = ErrorType.NO_SPACE
        if not found and not text.isascii():
            for meant, _, _ in self._undo_typing(letters):
                for other in self._by_bare.get(meant.translate(_TO_BARE), ()):
                    found |= {
                        (each, 0): ErrorType.TWO_ERRORS for each in self._tones[other].values()
                    }
        return found

    def _undo(self, text: str, letters: str, tone: str) -> Iterator[tuple[str, str, ErrorType]]:
        yield from self._undo_marks(letters, tone)
        if text not in self._numbers:
            yield from self._undo_telex(letters, tone)
        for pairs, error_type in ((_ONSETS, ErrorType.ONSET), (_RULES, ErrorType.SPELLING_RULE)):
            for typed, meant in pairs:
                if letters.startswith(typed):
                    yield (meant + letters[len(typed) :]).replace("gii", "gi"), tone, error_type
        if letters.startswith("gi"):  # The i of gì is its vowel too.
            yield from ((onset + letters[1:], tone, ErrorType.ONSET) for onset in "dr")
        for typed, meant in _RHYMES:
            if letters.endswith(typed):
                yield letters[: -len(typed)] + meant, tone, ErrorType.RHYME
        for meant, vowel, error_type in self._undo_typing(letters):
            yield meant, tone, error_type
            if vowel and meant in self._tones:  # The vowel may have taken the tone mark along.
                for other in ("",) if tone else TONES if error_type != ErrorType.EXTRA else ():
                    yield (
                        meant,
                        other,
                        ErrorType.TWO_ERRORS if error_type == ErrorType.NEXT_KEY else error_type,
                    )

    def _undo_marks(self, letters: str, tone: str) -> Iterator[tuple[str, str, ErrorType]]:
        bare = letters.translate(_TO_BARE)
        for meant in self._by_bare.get(bare, ()):
            for other in self._tones[meant]:
                if other == tone:
                    error_type = (
                        ErrorType.PLACE
                        if _parts(meant) == _parts(letters)
                        else ErrorType.LETTER_MARK
                    )
                elif meant != letters:
                    error_type = (
                        ErrorType.NO_MARKS if letters == bare and not tone else ErrorType.TWO_ERRORS
                    )
                elif {tone, other} == set(TONES[3:5]):
                    error_type = ErrorType.HOOK_TILDE
                else:
                    error_type = ErrorType.TONE if tone else ErrorType.NO_TONE
                yield meant, other, error_type

    def _undo_telex(self, letters: str, tone: str) -> Iterator[tuple[str, str, ErrorType]]:
        readings = [(letters, tone)]
        for at, key in enumerate(letters):
            if key in _TELEX_TONES and not _VOWELS.isdisjoint(letters[:at]):
                readings.append((letters[:at] + letters[at + 1 :], _TELEX_TONES[key]))
        for rest, meant_tone in readings:
            for meant in self._by_keys.get(_keystrokes(rest), ()):
                typed = iter(rest.translate(_TO_BARE))
                if all(letter in typed for letter in meant.translate(_TO_BARE)):
                    moved = len(letters) == len(meant) and meant != letters
                    yield meant, meant_tone, ErrorType.LETTER_MARK if moved else ErrorType.TELEX

    def _undo_typing(self, letters: str) -> Iterator[tuple[str, bool, ErrorType]]:
        """Yield what one edit makes of the letters, and whether it is of a vowel."""
        for at in range(len(letters) + 1):
            head, here, tail = letters[:at], letters[at : at + 1], letters[at + 1 :]
            for letter in self._fillers.get((head, here + tail), ""):
                yield head + letter + here + tail, letter in _VOWELS, ErrorType.MISSING
            if not here:
                return
            key = here.translate(_TO_BARE)
            doubled = key in (head[-1:] + tail[:1]).translate(_TO_BARE)
            yield head + tail, here in _VOWELS, ErrorType.DOUBLED if doubled else ErrorType.EXTRA
            yield head + tail[:1] + here + tail[1:], False, ErrorType.SWAPPED
            for letter in self._fillers.get((head, tail), ""):
                near = frozenset((key, letter.translate(_TO_BARE))) in _NEXT_KEYS
                error_type = ErrorType.NEXT_KEY if near else ErrorType.OTHER_LETTER
                yield head + letter + tail, letter in _VOWELS and here not in _VOWELS, error_type
