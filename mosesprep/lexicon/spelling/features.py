"""What the network knows about a replacement. Changing a column changes the model's format."""

import re
from collections.abc import Sequence

import numpy as np

from mosesprep.kernels.arrays import Floats, Longs, Mask
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lexicon.network import as_features
from mosesprep.lexicon.spelling.error_model import ErrorType
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN
from mosesprep.lexicon.spelling.lm_scoring import Places, ScoredCandidates
from mosesprep.lexicon.spelling.model import SpellingModel, spell_out
from mosesprep.lexicon.spelling.scanned_text import ScannedText
from mosesprep.lm.model import log_probs_of
from mosesprep.segment.lexicon import WORD_MASK, Slots, extend, look_up
from mosesprep.segment.model import AS_RUN, AS_WORD, CAPITALIZED, Model
from mosesprep.text.language import ONLY_VIETNAMESE
from mosesprep.text.tokens.syllables import is_syllable
from mosesprep.vietnamese.characters import MARK_MASK
from mosesprep.vietnamese.scanner import LOWER

# The runs around a token that may be words: where each starts and ends, counted from the token.
_RUNS = np.array([(0, 1), (-1, 1), (0, 2), (-2, 1), (-1, 2), (0, 3)])
_VIETNAMESE_ONLY = re.compile(f"[{ONLY_VIETNAMESE}]")  # Western names and loans have none.
VOWEL_GROUP = re.compile("[^bcdđfghjklmnpqrstvwxz]+")
SPELLING_COLUMNS = 6
"""Those of `describe_spellings`, which are 0 for a real syllable."""
# The columns of `candidate_features` for the words of several syllables that a token is part of.
_WORDS_AS_TYPED, _WORDS_AS_REPLACED = slice(30, 33), slice(36, 39)


@lean_kernel
def _find_words(keys: Longs, slots: Slots, places: Places, put: Places, words: Longs) -> None:
    """Look up each of `_RUNS`, with the key `put[row]` at token `places[row]`."""
    for row in range(len(places)):
        for run in range(len(_RUNS)):
            hashed = 0
            start, end = _RUNS[run]
            for step in range(start, end):
                token = min(max(places[row] + step, 0), len(keys) - 1)
                hashed = extend(hashed, keys[token] if step else put[row])
            words[run, row] = look_up(slots, hashed) & WORD_MASK


def _word_columns(
    scanned: ScannedText, lexicon: Model, places: Places, put: Places
) -> list[Floats]:
    words = np.empty((len(_RUNS), len(places)), np.int64)
    _find_words(scanned.tokens.keys, lexicon.slots, places, put, words)
    counts = lexicon.counts[AS_WORD][words] * (words > 0)
    single, left, right, *longer = np.log10(counts + 1) + (words > 0)
    runs = lexicon.counts[AS_RUN][words[0]] + 1
    capitalized = lexicon.counts[CAPITALIZED][words[0]] / (counts[0] + 1)
    return [single, np.log10(runs), capitalized, left, right, np.max(longer, axis=0)]


def completes_word(features: Floats) -> Mask:
    """Tell which replacements make a word with their neighbours, where the text makes none."""
    typed, replaced = (
        features[:, each].any(axis=1) for each in (_WORDS_AS_TYPED, _WORDS_AS_REPLACED)
    )
    return np.asarray(replaced & ~typed)


def makes_pairs(features: Floats) -> Mask:
    """Tell which replacements make a word with the token before, and which with the one after."""
    return np.asarray(features[:, _WORDS_AS_REPLACED].T[:2] > 0)


def describe_spellings(texts: Sequence[str], model: SpellingModel) -> Floats:
    """Return a row of features for each unlisted spelling, whatever its context."""
    return as_features(
        [
            np.ones(len(texts)),
            log_probs_of(model.letter_model, spell_out(texts)),
            np.array([len(text) for text in texts]),
            np.array([is_syllable(text) for text in texts]),
            np.array([bool(_VIETNAMESE_ONLY.search(text)) for text in texts]),
            np.array([len(VOWEL_GROUP.findall(text)) for text in texts]),
        ]
    )


def candidate_features(
    scanned: ScannedText, scored: ScoredCandidates, model: SpellingModel, lexicon: Model
) -> Floats:
    """Return a row for each replacement."""
    tokens, lattice, numbers = scanned.tokens, scanned.lattice, scanned.numbers
    places, unigrams = scored.places, model.syllables[0].log_probs
    columns = [
        *scored.old_scores.T,
        *scored.new_scores.T,
        scored.new_scores.sum(axis=1) - scored.old_scores.sum(axis=1),
        unigrams[numbers[places]],
        unigrams[scored.firsts],
        *(scored.error_types == error_type for error_type in range(len(ErrorType))),
        *_word_columns(scanned, lexicon, places, tokens.keys[places]),
        *_word_columns(scanned, lexicon, places, model.inventory.keys[scored.firsts]),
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
