"""Tells English and Vietnamese from other languages in Latin letters, by a line's few words.

A linear model over hashed character n-grams gives each word its languages' probabilities, and a
line multiplies those of its words.
"""

import re
import zlib
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats
from mosesprep.model_file import load_model, save_model, shipped_model
from mosesprep.text.escaping import unescape_all
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.normalize import normalize

SHIPPED_MODEL = "language-id.npz"
ENGLISH, VIETNAMESE = range(2)
"""The first two of the model's languages."""
FEATURES = 1 << 15
NAME_WEIGHT = 0.3
"""A capital inside a line marks a name, which says little of the language around it."""

_KIND, _VERSION = "languages", 1
_STEP = 0.125
_LENGTHS = 1, 2, 3, 4
_LONGEST_WORD = 14
_LEAST_PROBABILITY = 0.002
"""Any language may borrow any word."""
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_CACHED_WORDS = 1 << 16


def word_features(word: str) -> list[int]:
    """Hash a lower-case word, and its short runs of letters. The whole word gets two weights."""
    text = f" {word[:_LONGEST_WORD]} "
    runs = [text[start : start + n] for n in _LENGTHS for start in range(len(text) - n + 1)]
    return [zlib.crc32(run.encode()) % FEATURES for run in (f"{text}w", f"{text}x", *runs)]


def save_weights(path: PathLike, weights: Floats) -> None:
    """Write a row for each feature, and a column for each language."""
    steps = np.rint(weights / _STEP).clip(-127, 127).astype(np.int8)
    save_model(path, _KIND, _VERSION, {"weights": steps})


def lead_of_others(line: str, other_side: str, language: int) -> float:
    """Return the log odds of the likeliest third language against `language`.

    Words that the other side has too are names or terms, and do not count.
    """
    shared = set(_words(other_side.lower()))
    total = np.zeros(_weights().shape[1], np.float32)
    for place, word in enumerate(_words(line)):
        if (lower := word.lower()) not in shared:
            scores = _log_probabilities(lower)
            total += scores * NAME_WEIGHT if place and word != lower else scores
    return float(total[VIETNAMESE + 1 :].max() - total[language])


def _words(line: str) -> list[str]:
    """Tokenised text has a space before the apostrophe."""
    return _WORD.findall(normalize(unescape_all(line)).replace("’", "'").replace(" '", "'"))


@lru_cache(_CACHED_WORDS)
def _log_probabilities(word: str) -> Floats:
    scores = np.exp(_weights()[word_features(word)].sum(axis=0) * _STEP)
    logarithms: Floats = np.log(scores / scores.sum() + _LEAST_PROBABILITY).astype(np.float32)
    return logarithms


@cache
def _weights() -> NDArray[np.int8]:
    return load_model(shipped_model(SHIPPED_MODEL), _KIND, _VERSION)["weights"]
