"""What the network knows about a replacement. Changing a column changes the model's format."""

import re
from collections.abc import Sequence

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs
from mosesprep.kernels.jit import ZERO, lean_kernel
from mosesprep.lexicon.network import as_features
from mosesprep.lexicon.spelling.error_model import Slip
from mosesprep.lexicon.spelling.foreign import spell_out
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN
from mosesprep.lexicon.spelling.lm_scoring import Places, Trials
from mosesprep.lexicon.spelling.model import SpellingModel
from mosesprep.lexicon.spelling.passage import Passage
from mosesprep.segment.lexicon import WORD_MASK, Slots, extend, look_up
from mosesprep.segment.model import AS_RUN, AS_WORD, CAPITALIZED, Model
from mosesprep.vietnamese.characters import MARK_MASK
from mosesprep.vietnamese.scanner import LOWER
from mosesprep.vietnamese.syllables import is_syllable

# The runs around a token that may be words: where each starts and ends, counted from the token.
_RUNS = np.array([(0, 1), (-1, 1), (0, 2), (-2, 1), (-1, 2), (0, 3)])
_VIETNAMESE_ONLY = re.compile("[ăđơưĩũẠ-ỹ]")  # Western names and loans have none of these.
VOWEL_GROUP = re.compile("[^bcdđfghjklmnpqrstvwxz]+")
SPELLING_COLUMNS = 6
"""Those of `describe_spellings`, which are 0 for a real syllable."""


@lean_kernel
def _find_words(keys: Longs, slots: Slots, places: Places, put: Places, words: Longs) -> None:
    """Look up each of `_RUNS`, with the key `put[row]` at token `places[row]`."""
    for row in range(len(places)):
        for run in range(len(_RUNS)):
            hashed = ZERO
            for step in range(_RUNS[run, 0], _RUNS[run, 1]):
                token = min(max(places[row] + step, 0), len(keys) - 1)
                hashed = extend(hashed, keys[token] if step else put[row])
            words[run, row] = look_up(slots, hashed) & WORD_MASK


def _word_columns(passage: Passage, lexicon: Model, places: Places, put: Places) -> list[Floats]:
    words = np.empty((len(_RUNS), len(places)), np.int64)
    _find_words(passage.tokens.keys, lexicon.slots, places, put, words)
    counts = lexicon.counts[AS_WORD][words] * (words > 0)
    single, left, right, *longer = np.log10(counts + 1) + (words > 0)
    runs = lexicon.counts[AS_RUN][words[0]] + 1
    capitalized = lexicon.counts[CAPITALIZED][words[0]] / (counts[0] + 1)
    return [single, np.log10(runs), capitalized, left, right, np.max(longer, axis=0)]


def describe_spellings(texts: Sequence[str], model: SpellingModel) -> Floats:
    """Return a row of evidence for each unlisted spelling, whatever its context."""
    return as_features(
        [
            np.ones(len(texts)),
            model.letter_model.score(spell_out(texts)),
            np.array([len(text) for text in texts]),
            np.array([is_syllable(text) for text in texts]),
            np.array([bool(_VIETNAMESE_ONLY.search(text)) for text in texts]),
            np.array([len(VOWEL_GROUP.findall(text)) for text in texts]),
        ]
    )


def gather_evidence(
    passage: Passage, trials: Trials, model: SpellingModel, lexicon: Model
) -> Floats:
    """Return a row for each trial."""
    tokens, lattice, numbers = passage.tokens, passage.lattice, passage.numbers
    places, unigrams = trials.places, model.syllables[0].log_probs
    columns = [
        *trials.old_scores.T,
        *trials.new_scores.T,
        trials.new_scores.sum(axis=1) - trials.old_scores.sum(axis=1),
        unigrams[numbers[places]],
        unigrams[trials.firsts],
        *(trials.slips == slip for slip in range(len(Slip))),
        *_word_columns(passage, lexicon, places, tokens.keys[places]),
        *_word_columns(passage, lexicon, places, model.inventory.keys[trials.firsts]),
        tokens.shapes[places] != LOWER,
        tokens.keys[places] & MARK_MASK == 0,
        # A neighbour that has a word of its own says less about this token.
        lattice.lengths[np.maximum(places - 2, 0)] & 2 != 0,
        lattice.lengths[places + 1] > 1,
    ]
    for beside in (places - 1, places + 1):
        syllable = numbers[beside] >= FIRST_SYLLABLE
        columns += [
            syllable,
            syllable * unigrams[numbers[beside]],
            numbers[beside] == FOREIGN,
            tokens.shapes[beside] > LOWER,
        ]
    return as_features(columns)
