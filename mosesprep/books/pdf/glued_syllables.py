"""Puts back the spaces that a PDF lacks between Vietnamese syllables: `tìmniềmvui`.

Some programs write no spaces, and set the letters so unevenly that PDFium cannot tell the gaps.
"""

import math
import re
from collections import Counter

from mosesprep.text.tokens.syllables import is_syllable

_WORD = re.compile(r"([^\W\d_]+)")
_SAMPLE_CHARACTERS = 50_000
_LEAST_SHARE = 0.004
"""Fewer are loan words such as `kilômét`, or the typist's slips."""
_LEAST_GLUED = 5
_LONGEST_SYLLABLE = 7
_LONGEST_RUN = 40
_UNSEEN_COST = 20


def with_syllables_apart(paragraphs: list[str]) -> list[str]:
    """Part the runs of syllables, if there are many. The book's own words decide where."""
    step = 1 + sum(map(len, paragraphs)) // _SAMPLE_CHARACTERS
    if not _mendings(paragraphs[::step]):
        return paragraphs
    mended = _mendings(paragraphs)
    return ["".join(mended.get(part, part) for part in _WORD.split(text)) for text in paragraphs]


def _mendings(paragraphs: list[str]) -> dict[str, str]:
    text = " ".join(paragraphs)
    spellings = Counter(() if text.isascii() else _WORD.findall(text))
    counts: Counter[str] = Counter()
    for word, count in spellings.items():
        if is_syllable(word) or (word.isascii() and word.isupper() and len(word) > 1):
            counts[word.lower()] += count
    total = spellings.total()
    costs = {word: math.log(total / count) for word, count in counts.items()}
    mended = {
        word: " ".join(parts)
        for word in spellings
        if not (word.isascii() or is_syllable(word)) and (parts := _likeliest_parts(word, costs))
    }
    # A name such as `Hylạp` counts once, however often it is used.
    return mended if len(mended) >= max(_LEAST_GLUED, _LEAST_SHARE * total) else {}


def _is_word(part: str, costs: dict[str, float]) -> bool:
    return part.lower() in costs or (len(part) > 2 and is_syllable(part))


def _likeliest_parts(word: str, costs: dict[str, float]) -> list[str]:
    best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
    for end in range(1, min(len(word), _LONGEST_RUN) + 1):
        options = [
            (best[start][0] + costs.get(part.lower(), _UNSEEN_COST), [*best[start][1], part])
            for start in range(max(0, end - _LONGEST_SYLLABLE), end)
            if start in best and _is_word(part := word[start:end], costs)
        ]
        if options:
            best[end] = min(options)
    return best[len(word)][1] if len(word) in best else []
