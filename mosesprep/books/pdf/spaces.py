"""Puts back the spaces that PDFium misses: `farfrom`.

Ghostscript writes some spaces as extra room between the letters of one string. Measuring every
letter would double the time of reading, so each spelling is measured until it is found whole, and
only a few on each page once a document has shown no such space for long.
"""

import re
from collections.abc import Iterable
from itertools import accumulate, filterfalse
from operator import sub

from mosesprep.books.pdf.characters import Characters
from mosesprep.text.language import ONLY_VIETNAMESE

_LETTERS = f"A-Za-zÀ-ÿ{ONLY_VIETNAMESE}"
"""With those that a legacy encoding shows as."""
_WORD = re.compile(f"[{_LETTERS}][{_LETTERS}'’]{{2,40}}+")
_LEAST_SPACE = 0.16
"""In ems. The letters of a word that OCR has placed can be nearly so far apart."""
_NO_GAP = 0.5
"""In points: less than a space of the smallest type."""
_SAMPLED_CHARACTERS = 1000
_TRIALS = 1000
_TRIALS_A_PAGE = 3


class LostSpaces:
    """Mends the pages of one document."""

    def __init__(self) -> None:
        self._whole: set[str] = set()
        self._trials = _TRIALS
        """How many more words may be measured in vain."""

    def restore(self, characters: Characters) -> None:
        """Write the spaces of a page's words that run at `characters.angle`."""
        text, self._trials = characters.text, max(self._trials, _TRIALS_A_PAGE)
        for word in filterfalse(self._whole.__contains__, self._words(text)):
            start = text.find(word)
            if not _part(characters, start, len(word)):
                self._whole.add(word)
                self._trials -= 1
                if not self._trials:
                    return
                continue
            self._trials = _TRIALS
            while (start := text.find(word, start + 1)) >= 0:
                _part(characters, start, len(word))

    def _words(self, text: str) -> Iterable[str]:
        sampled = _SAMPLED_CHARACTERS if self._trials == _TRIALS_A_PAGE else len(text)
        return dict.fromkeys(_WORD.findall(text, 0, sampled))


def _part(characters: Characters, start: int, length: int) -> bool:
    """Write a space at each gap in a word, and tell whether it has any."""
    edges = [characters.edges(index) for index in range(start, start + length)]
    # VNI's marks step back over their vowels, and in a spaced-out title all letters are apart.
    lefts, rights = zip(*edges, strict=True)
    gaps = list(map(sub, lefts[1:], accumulate(rights, max)))
    if max(gaps) < _NO_GAP:
        return False
    size, angle = characters.size_and_angle(start)
    least = max(0, min(gaps)) + _LEAST_SPACE * size
    places = [
        n for n, gap in enumerate(gaps, start + 1) if gap > least and angle == characters.angle
    ]
    for index in places:
        if characters.written[index].isalpha():
            characters.written[index] = " " + characters.written[index]
    return bool(places)
