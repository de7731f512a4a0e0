"""Counts the words of a segmented corpus, and draws each word's traits from its counts."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Ints, Longs, Mask
from mosesprep.kernels.jit import lean_kernel
from mosesprep.segment import model as rows
from mosesprep.segment import traits
from mosesprep.segment.lattice import OPENING, WINDOW, Lattice, is_capitalized, word_at
from mosesprep.segment.lexicon import WORD_MASK, Slots, build_lexicon, extend, look_up
from mosesprep.text.lines import lines_block
from mosesprep.text.tokens.syllables import ONSETS, RHYMES, Syllable, parse_syllable, spell
from mosesprep.vietnamese.scanner import (
    JOINED,
    LINE_END,
    LOWER,
    PUNCTUATION,
    SPACED,
    Tokens,
    scan,
)

_NASALS = {"ch": "nh", "c": "ng", "p": "m", "t": "n"}
_RATE_STEPS = (0.03, 0.15, 0.35, 0.6, 0.85, 0.97)
_BOND_STEPS = (0.01, 0.04, 0.12, 0.3, 0.55, 0.85)
_COUNT_STEPS = (3, 20, 200)


class SegmentedCorpus(NamedTuple):
    """Segmented text, with its joins taken out of the tokens' gaps."""

    tokens: Tokens
    joined: Mask
    bounds: Longs
    """Word n is the tokens from `bounds[n]` up to `bounds[n + 1]`; line ends are words too."""


def read_corpus(lines: Iterable[str]) -> SegmentedCorpus:
    """Scan normalised lines of words whose syllables are joined by underscores."""
    tokens = scan(lines_block(lines), tokenized=True)
    joined = tokens.gaps == JOINED
    tokens.gaps[joined] = SPACED
    return SegmentedCorpus(tokens, joined, np.append(np.flatnonzero(~joined), len(joined)))


@lean_kernel
def _hash_new_words(tokens: Tokens, bounds: Longs, slots: Slots, hashes: Longs) -> None:
    """Leave 0 for a known word, and for one that has no place in a lexicon."""
    for word in range(len(hashes)):
        start, end = bounds[word], bounds[word + 1]
        hashed, fit = 0, end - start <= WINDOW
        for token in range(start, end):
            hashed = extend(hashed, tokens.keys[token])
            shape = tokens.shapes[token]
            fit &= shape >= LOWER or (shape == PUNCTUATION and end - start == 1)
        hashes[word] = hashed if fit and not look_up(slots, hashed) & WORD_MASK else 0


def add_words(words: list[str], corpus: SegmentedCorpus, least: int) -> list[str]:
    """Return `words` and then the corpus's others that occur `least` times, the commonest first."""
    hashes = np.empty(len(corpus.bounds) - 1, np.int64)
    _hash_new_words(corpus.tokens, corpus.bounds, build_lexicon(lines_block(words)), hashes)
    distinct, firsts, counts = np.unique(hashes, return_index=True, return_counts=True)
    kept = np.flatnonzero((distinct != 0) & (counts >= least))
    firsts = firsts[kept][np.lexsort((firsts[kept], -counts[kept]))]
    texts = (corpus.tokens.text(corpus.bounds[n], corpus.bounds[n + 1] - 1) for n in firsts)
    return [*words, *(text.lower().replace("_", " ") for text in texts)]


def add_syllables(words: list[str]) -> list[str]:
    """Add the words' own syllables, and the unmarked ones, which only a list tells from English."""
    unmarked = (spell(Syllable(onset, rhyme, "")) for onset in ONSETS for rhyme in RHYMES)
    syllables = [text for text in unmarked if text.isascii() and parse_syllable(text)]
    syllables += " ".join([*words, *_ROLES]).split()
    return add_words(words, read_corpus(dict.fromkeys(syllables)), 1)


@lean_kernel
def _count(
    lattice: Lattice,
    bounds: Longs,
    sequence: Ints,
    counts: Ints,
) -> None:
    cases: Bytes = lattice.cases
    for place in range(len(sequence)):
        start, end = bounds[place], bounds[place + 1]
        word = sequence[place] = word_at(lattice, start, end)
        counts[rows.AS_WORD, word] += 1
        counts[rows.CAPITALIZED, word] += (
            is_capitalized(cases[end - 1]) and cases[end - 1] != OPENING
        )
        if cases[start] >= LOWER and end == start + 1:
            counts[rows.AFTER_MARK, word] += cases[start - 1] <= PUNCTUATION
            counts[rows.BEFORE_MARK, word] += cases[end] <= PUNCTUATION
        for token in range(start, end):
            counts[rows.JOINS_NEXT, lattice.words[token, 0]] += token < end - 1
            counts[rows.JOINS_PREVIOUS, lattice.words[token, 0]] += token > start
            for length in range(WINDOW):
                counts[rows.AS_RUN, lattice.words[token, length]] += 1


def count_words(corpus: SegmentedCorpus, lattice: Lattice) -> tuple[Ints, Ints]:
    """Return the corpus as word numbers, and the rows of `Model.counts`."""
    sequence = np.empty(len(corpus.bounds) - 1, np.int32)
    counts = np.zeros((rows.COUNT_ROWS, len(lattice.word_traits)), np.int32)
    _count(lattice, corpus.bounds, sequence, counts)
    counts[rows.AS_RUN :, : traits.CLASS_WORDS] = 0
    return sequence, counts


_ROLES = {
    traits.FAMILY_NAMES: traits.FAMILY_NAME,
    traits.MIDDLE_NAMES: traits.MIDDLE_NAME,
    traits.HONORIFICS: traits.HONORIFIC,
    traits.NUMERALS: traits.NUMERAL,
}


def spelling_traits(words: list[str]) -> Longs:
    """Return the traits that need no corpus."""
    found = np.array([0 if " " in word else _sounds(word) for word in words], np.int64)
    slots = build_lexicon(lines_block(words))
    for text, role in _ROLES.items():
        tokens = scan(lines_block(text.split()))
        for key in tokens.keys[tokens.shapes != LINE_END]:
            found[look_up(slots, extend(0, key)) & WORD_MASK] |= role
    return found


def _sounds(word: str) -> int:
    syllable = parse_syllable(word)
    if syllable is None:
        return 0
    onset = {"k": "c", "gh": "g", "ngh": "ng"}.get(syllable.onset, syllable.onset)
    rhyme = re.sub("(ch?|p|t)$", lambda stop: _NASALS[stop[0]], syllable.rhyme)
    return (
        traits.SYLLABLE
        | ONSETS.index(onset) + 1 << traits.ONSET_SHIFT
        | RHYMES.index(rhyme if rhyme in RHYMES else syllable.rhyme) + 1 << traits.RHYME_SHIFT
        | traits.VOWEL_A * (rhyme in ("a", "ơ"))
    )


def sounds_reduplicated(word: str) -> bool:
    """Tell whether a word is two syllables with one onset or one rhyme, as `lầm lũi` is."""
    sounds = [_sounds(syllable) for syllable in word.split()]
    if len(sounds) != 2 or not all(sounds):
        return False
    shifts = (traits.ONSET_SHIFT, traits.RHYME_SHIFT)
    return not all((sounds[0] ^ sounds[1]) >> shift & traits.SOUND_MASK for shift in shifts)


def corpus_traits(words: list[str], counts: Ints) -> Longs:
    """Return the traits that follow from the counts. A word that never occurred is LISTED."""
    as_word, as_run = counts[rows.AS_WORD], counts[rows.AS_RUN]
    single = np.array([" " not in word for word in words])
    rate = (as_word + 0.7) / (as_run + 1)
    capitalized = counts[rows.CAPITALIZED] / np.maximum(as_word, 1)
    free = single & (as_word >= 20) & (rate > 0.5)

    def steps(row: int) -> NDArray[Any]:
        return np.asarray(np.digitize((counts[row] + 0.2) / (as_run + 1), _BOND_STEPS) + 1)

    def favours(row: int) -> NDArray[Any]:
        usual = counts[row].sum() / max(1, as_word[single].sum())
        return np.asarray(free & (counts[row] > 1.5 * usual * as_word))

    strength = np.digitize(rate, _RATE_STEPS) + 1 | np.digitize(as_run, _COUNT_STEPS) << 3
    found: Longs = (
        traits.LISTED * (rate >= 0.4)
        | traits.NAME * (capitalized > 0.5)
        | traits.COMMON * (free & (capitalized < 0.03))
        | traits.OPENS_PHRASE * favours(rows.AFTER_MARK)
        | traits.CLOSES_PHRASE * favours(rows.BEFORE_MARK)
        | strength << traits.STRENGTH_SHIFT
        | single * (steps(rows.JOINS_NEXT) << 3 | steps(rows.JOINS_PREVIOUS)) << traits.BOND_SHIFT
    )
    found[: traits.CLASS_WORDS] = 0
    return found
