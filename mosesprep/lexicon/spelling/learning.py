"""Adapts a model to the user's corpus, which may have errors of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.lexicon.spelling import trigrams
from mosesprep.lexicon.spelling.error_model import ErrorModel
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN, Inventory, Numbers
from mosesprep.lexicon.spelling.model import SpellingModel
from mosesprep.lm import UNKNOWN
from mosesprep.text.lines import lines_block
from mosesprep.text.normalize import normalize
from mosesprep.text.streaming import line_batches
from mosesprep.vietnamese.scanner import scan

_LARGEST_SHARE = 0.15
_HALF_SHARE_TOKENS = 5000
_BATCH_CHARACTERS = 1 << 18
_WORD = re.compile(r"[^\W\d_]+")
_LEAST_COUNT = 3
_ERROR_RATE = 0.02
"""A spelling this much rarer than a syllable close to it is taken for a misspelling."""


def number_sentences(lines: Iterable[str], inventory: Inventory) -> Numbers:
    """Return the distinct sentences of normalised lines as entries, each after a START."""
    blocks = map(lines_block, line_batches(lines, _BATCH_CHARACTERS))
    numbers = np.concatenate([np.zeros(0, np.int32), *map(inventory.number, map(scan, blocks))])
    numbers[numbers == UNKNOWN] = FOREIGN
    return trigrams.as_sentences(numbers)


def learn(lines: Iterable[str], base: SpellingModel | None = None) -> SpellingModel:
    """Return `base`, by default the shipped model, with the phrases and words of a corpus.

    What the corpus has only once is not learned, so it can be the very text to be checked.
    """
    base = base or SpellingModel.load()
    distinct = [normalize(line) for line in dict.fromkeys(lines)]
    sentences = number_sentences(distinct, base.inventory)
    if not (sentences >= FIRST_SYLLABLE).any():
        raise MosesprepError("the corpus to learn from has no Vietnamese syllables")
    own = trigrams.estimate_trigrams(sentences, len(base.entries))
    own = trigrams.prune(own, [counts > 1 for counts in trigrams.count(own, sentences)])
    share = _LARGEST_SHARE * len(sentences) / (len(sentences) + _HALF_SHARE_TOKENS)
    counts = count_spellings(distinct)
    for known in base.foreign_words:
        del counts[known]
    words = established_words(counts, base.entries, base.error_model)
    return replace(
        base,
        foreign_words=sorted(words.union(base.foreign_words)),
        syllables=trigrams.mix(base.syllables, own, share),
    )


def count_spellings(texts: Iterable[str]) -> Counter[str]:
    """Count the runs of letters, in lower case."""
    counts: Counter[str] = Counter()
    for token, count in Counter(chain.from_iterable(map(str.split, texts))).items():
        for word in _WORD.findall(token.lower()):
            counts[word] += count
    return counts


def established_words(
    counts: Counter[str], entries: Sequence[str], error_model: ErrorModel
) -> set[str]:
    """Return the spellings outside `entries` that recur too often to be errors."""
    spellings = [entry.split() for entry in entries]
    totals = [sum(counts[spelling] for spelling in each) for each in spellings]
    words = set()
    for word in counts.keys() - {spelling for each in spellings for spelling in each}:
        if counts[word] >= _LEAST_COUNT:
            rivals = (
                totals[first] for first, second in error_model.replacements(word) if not second
            )
            if counts[word] >= _ERROR_RATE * max(rivals, default=0):
                words.add(word)
    return words
