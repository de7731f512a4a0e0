"""Takes words out of the segmenter's model, to see whether `discover` finds them again."""

from dataclasses import replace

import numpy as np

from mosesprep.lexicon.discovery.known import word_numbers
from mosesprep.model_file import pack_strings, unpack_strings
from mosesprep.segment.counting import corpus_traits
from mosesprep.segment.model import AS_WORD, JOINS_NEXT, JOINS_PREVIOUS, Model
from mosesprep.segment.traits import (
    BOND_MASK,
    BOND_SHIFT,
    COMMON,
    LISTED,
    NAME,
    PHRASE_MASK,
    PHRASE_SHIFT,
    STRENGTH_MASK,
    STRENGTH_SHIFT,
)

_FROM_COUNTS = (
    LISTED
    | NAME
    | COMMON
    | PHRASE_MASK << PHRASE_SHIFT
    | STRENGTH_MASK << STRENGTH_SHIFT
    | BOND_MASK << BOND_SHIFT
)


def hide_words(model: Model, share: float, seed: int) -> Model:
    """Return the model without a random share of its words of several syllables.

    Their counts go to their syllables, as if the training text had never joined them. The weights
    of the context method stay, so that method still remembers many of the hidden words.
    """
    words, counts = unpack_strings(model.words), model.counts.copy()
    compounds = np.flatnonzero([" " in word for word in words])
    hidden = np.random.default_rng(seed).choice(compounds, int(share * len(compounds)), False)
    parts = [words[word].split() for word in hidden]
    numbers = iter(word_numbers(model.slots, [part for each in parts for part in each]).tolist())
    for word, own in zip(hidden, parts, strict=True):
        syllables, count = [next(numbers) for _ in own], counts[AS_WORD, word]
        counts[AS_WORD, syllables] += count
        counts[JOINS_NEXT, syllables[:-1]] -= count
        counts[JOINS_PREVIOUS, syllables[1:]] -= count
        words[word] = ""
    counts = counts.clip(0)
    traits = model.traits & ~_FROM_COUNTS | corpus_traits(words, counts)
    traits[hidden] = 0
    return replace(model, words=pack_strings(words), counts=counts, traits=traits)
