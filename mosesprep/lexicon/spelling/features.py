"""What two networks know about a replacement. Changing a column changes the model's format."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Doubles, Floats, Longs, Mask
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lexicon.network import as_features
from mosesprep.lexicon.spelling.context_model import windows, without_names
from mosesprep.lexicon.spelling.error_model import ErrorType
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN, Numbers
from mosesprep.lexicon.spelling.lm_scoring import Places, ScoredCandidates
from mosesprep.lexicon.spelling.model import SpellingModel, spell_out
from mosesprep.lexicon.spelling.scanned_text import ScannedText
from mosesprep.lexicon.spelling.trigrams import Trigrams, is_listed
from mosesprep.lm import START
from mosesprep.lm.model import log_probs_of
from mosesprep.segment.lexicon import WORD_MASK, Slots, extend, look_up
from mosesprep.segment.model import AS_RUN, AS_WORD, CAPITALIZED, Model
from mosesprep.segment.traits import ONSET_SHIFT, RHYME_SHIFT, SOUND_MASK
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
_SENTENCE_SIDE = 10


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


def reranking_features(
    scanned: ScannedText, scored: ScoredCandidates, model: SpellingModel, first: Doubles
) -> Floats:
    """Return the columns that are too slow to gather for all. `first` are the log odds so far."""
    ngrams = model.syllables
    places, rows = np.unique(scored.places, return_inverse=True)
    numbers, typed = scanned.numbers, scanned.numbers[scored.places]
    around = windows(without_names(numbers, scanned.tokens), places)
    vectors = model.context.encode(around)[rows]
    old = model.context.fit(vectors, typed) * (typed != FOREIGN)
    new = model.context.fit(vectors, scored.firsts)
    near = windows(numbers, places, 2)
    by_place = [
        *_listed_ngrams(ngrams, near, numbers[places]),
        *_reduplication(scanned, places),
        *_sentence_columns(numbers, places, model.genre_odds),
        *(near[:, side] == START for side in (0, 2)),
    ]
    return as_features(
        [
            first,
            scored.seconds != 0,
            old,
            new,
            new - old,
            model.genre_odds[typed],
            model.genre_odds[scored.firsts],
            *_listed_ngrams(ngrams, near[rows], scored.firsts),
            *(ngrams[0].backoffs[each] for each in (typed, scored.firsts)),
            *(ngrams[0].backoffs[near[rows, side]] for side in (0, 2)),
            *(column[rows] for column in by_place),
        ]
    )


def _sentence_columns(numbers: Numbers, places: Places, genre_odds: Floats) -> list[NDArray[Any]]:
    """Return the sentence's length, genre and share of foreign words, and a repetition."""
    sentence = windows(numbers, places, _SENTENCE_SIDE)
    length = (sentence != START).sum(axis=1) + 1
    return [
        np.log(length),
        genre_odds[sentence].sum(axis=1, dtype=float) / (length + 2),
        (sentence == FOREIGN).sum(axis=1) / length,
        (sentence == numbers[places, None]).any(axis=1) & (numbers[places] >= FIRST_SYLLABLE),
    ]


def _listed_ngrams(ngrams: Trigrams, near: Numbers, middle: Numbers) -> list[Mask]:
    """Tell which of the bigrams and trigrams through `middle` the model has."""
    left, far_left, right, far_right = near.T
    run = [far_left, left, middle, right, far_right]
    spans = ((1, 3), (2, 4), (0, 3), (1, 4), (2, 5))
    return [is_listed(ngrams, run[start:end]) for start, end in spans]


def _reduplication(scanned: ScannedText, places: Places) -> list[Mask]:
    """Tell whether each neighbour has the token's onset, and whether its rhyme."""
    traits = scanned.lattice.traits
    columns = []
    for shift in (ONSET_SHIFT, RHYME_SHIFT):
        own, *beside = (traits[places + step] >> shift & SOUND_MASK for step in (0, -1, 1))
        columns += [(own == other) & (own != 0) for other in beside]
    return columns
