"""Telling English text from Vietnamese, to catch files that were mixed up."""

import re
from collections.abc import Sequence

from mosesprep.errors import MosesprepError
from mosesprep.text.normalize import normalize

_NAMES = {"en": "English", "vi": "Vietnamese"}
_VIETNAMESE_LETTER = re.compile("[àáâãèéêìíòóôõùúýăđĩũơưạ-ỹ]")
_ENGLISH_WORDS = re.compile(
    r"\b(?:the|of|and|is|was|were|are|that|with|you|she|it|we|they|this|not|have|had|for|i|his)\b"
)
_SAMPLE_SENTENCES = 400
_FEWEST_ENGLISH_WORDS = 8


def evident_language(sentences: Sequence[str]) -> str | None:
    """Return `en` or `vi` if the text leaves no doubt."""
    step = len(sentences) // _SAMPLE_SENTENCES + 1
    text = normalize(" ".join(sentence[:1000] for sentence in sentences[::step])).lower()
    words = len(text.split())
    english, vietnamese = len(_ENGLISH_WORDS.findall(text)) / max(words, 1), accented_share(text)
    if vietnamese > 0.35 and english < 0.05:
        return "vi"
    return "en" if vietnamese < 0.05 < english and words >= _FEWEST_ENGLISH_WORDS else None


def accented_share(text: str) -> float:
    """Return the share of words with a Vietnamese accent: about 0.8 in Vietnamese prose."""
    words = text.lower().split()
    return sum(_VIETNAMESE_LETTER.search(word) is not None for word in words) / max(len(words), 1)


def check_sides(
    names: Sequence[object], languages: Sequence[str], sides: Sequence[Sequence[str]]
) -> None:
    """Raise if one of the named `sides` is plainly not in its language."""
    found = list(map(evident_language, sides))
    for name, language, evident in zip(names, languages, found, strict=True):
        if evident and evident != language:
            hint = ""
            if found.count(evident) > 1:
                hint = f"; both sides are {_NAMES[evident]}"
            elif len(found) > 1:
                hint = "; are the two sides swapped?"
            raise MosesprepError(f"{name} is {_NAMES[evident]}, not {_NAMES[language]}{hint}")
