"""The word lattice: every word of the lexicon that starts at each token."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs
from mosesprep.kernels.jit import item, lean_inline_kernel, lean_kernel, put
from mosesprep.segment.lexicon import CONTINUES, WORD_MASK, Slots, extend, look_up
from mosesprep.segment.traits import (
    CODE_WORD,
    COMMON,
    FAMILY_NAME,
    LINE_END_WORD,
    LISTED,
    NAME,
    NAME_WORD,
    NUMBER_WORD,
    NUMERAL,
    PUNCTUATION_WORD,
    SYLLABLE,
    UNKNOWN_WORD,
)
from mosesprep.vietnamese.characters import FOREIGN_MARK, MARK_BITS, MARK_MASK
from mosesprep.vietnamese.scanner import (
    INITIAL,
    LINE_END,
    LOWER,
    NUMBER,
    PUNCTUATION,
    TITLE,
    UPPER,
    Tokens,
)

WINDOW = 6
"""The most syllables in a word of the lattice."""

# A token's case is its shape, with LOWER and TITLE kept for Vietnamese syllables, and UPPER for
# acronyms. OPENING is a capitalised syllable that opens a sentence, before another capital.
FOREIGN_LOWER, FOREIGN_TITLE, OPENING = range(UPPER + 1, UPPER + 4)

_BEFORE_SENTENCE = np.array([ord(mark) << MARK_BITS for mark in '.?!:"-–—…'])


class Lattice(NamedTuple):
    """Arrays by token, but for `word_traits`, which is by word."""

    keys: Longs
    cases: Bytes
    """Capitals that say nothing, at a sentence's start or all through a line, count as LOWER."""
    words: Ints
    """`words[token, n - 1]` is the word of n syllables that starts there, or 0."""
    lengths: Bytes
    """Bit n - 1 is set where that word is LISTED."""
    traits: Longs
    """Those of the token as a word by itself."""
    word_traits: Longs


@lean_inline_kernel
def is_vietnamese(shape: int, key: int, traits: int) -> bool:
    """Tell whether a token is a syllable, or at least has Vietnamese marks and no others."""
    marks = key & MARK_MASK
    return (shape >= LOWER) & ((traits & SYLLABLE != 0) | (marks > 0) & (marks < FOREIGN_MARK))


@lean_inline_kernel
def is_capitalized(case: int) -> bool:
    """Tell whether a token could be part of a name."""
    return (1 << TITLE | 1 << FOREIGN_TITLE | 1 << OPENING | 1 << INITIAL) >> case & 1 != 0


@lean_inline_kernel
def word_at(lattice: Lattice, start: int, end: int) -> int:
    """Return the word of the tokens from `start` up to `end`, or else the word of their class."""
    if end - start <= WINDOW and lattice.words[start, end - start - 1]:
        return int(lattice.words[start, end - start - 1])
    case = lattice.cases[start]
    if is_capitalized(case) or case == UPPER:
        return NAME_WORD
    if case >= LOWER:
        return UNKNOWN_WORD
    if case == LINE_END:
        return LINE_END_WORD
    return NUMBER_WORD if case == NUMBER else PUNCTUATION_WORD if case == PUNCTUATION else CODE_WORD


@lean_inline_kernel
def tagged_as(lattice: Lattice, start: int, end: int) -> int:
    """As `word_at`, for the part of speech: all names have the same, and so have all numbers."""
    if is_capitalized(lattice.cases[end - 1]) or lattice.cases[end - 1] == UPPER:
        return NAME_WORD
    if end - start > 1 and lattice.traits[start] & lattice.traits[end - 1] & NUMERAL:
        return NUMBER_WORD
    return word_at(lattice, start, end)


@lean_kernel
def _find_words(lattice: Lattice, shapes: Bytes, slots: Slots, growing: Longs) -> None:
    """Look up all single tokens, then all pairs that might be words, and so on.

    Rows of `growing` are the start and the hash of a run that some longer word begins with.
    """
    keys, _, words, lengths, traits, word_traits = lattice
    count = len(keys)
    for start in range(count):
        growing[start, 0], growing[start, 1], lengths[start] = start, 0, 0
    for length in range(WINDOW):
        tried, count = count, 0
        for row in range(tried):
            start = growing[row, 0]
            hashed = extend(growing[row, 1], item(keys, start + length))
            found = look_up(slots, hashed) * (item(shapes, start + length) >= PUNCTUATION)
            words[np.uint64(start), length] = found & WORD_MASK
            lengths[np.uint64(start)] |= (item(word_traits, found & WORD_MASK) & LISTED) << length
            growing[np.uint64(count), 0], growing[np.uint64(count), 1] = start, hashed
            count += found >= CONTINUES
    for start in range(len(keys)):
        traits[start] = item(word_traits, words[start, 0])


@lean_kernel
def _is_headline(lattice: Lattice, shapes: Bytes, start: int) -> bool:
    """Tell whether the line at `start` is in capitals, or has one on every ordinary word."""
    token, syllables, upper, ordinary = start, 0, 0, 0
    while shapes[token] != LINE_END:
        if is_vietnamese(shapes[token], lattice.keys[token], lattice.traits[token]):
            if shapes[token] == LOWER:
                return False
            pair = lattice.word_traits[lattice.words[token, 1]]
            ordinary += pair & (LISTED | NAME) == LISTED
            ordinary += syllables > 0 and lattice.traits[token] & COMMON != 0
            upper += shapes[token] == UPPER
            syllables += 1
        token += 1
    if 2 * upper > syllables:
        return True
    person = syllables <= 4 and lattice.traits[start] & FAMILY_NAME != 0
    return syllables >= 3 and ordinary > 0 and not person


@lean_kernel
def _opens_sentence(lattice: Lattice, token: int) -> bool:
    found = lattice.cases[token - 1] == LINE_END
    for index in range(len(_BEFORE_SENTENCE)):
        found |= lattice.keys[token - 1] == _BEFORE_SENTENCE[index]
    return bool(found)


@lean_kernel
def _fold_cases(lattice: Lattice, shapes: Bytes) -> None:
    headline = False
    for token in range(len(shapes)):
        case = item(shapes, token)
        if case == LINE_END:
            headline = token + 1 < len(shapes) and _is_headline(lattice, shapes, token + 1)
        elif case >= LOWER and not is_vietnamese(
            case, item(lattice.keys, token), item(lattice.traits, token)
        ):
            if case != UPPER or headline:
                case = FOREIGN_TITLE if case == TITLE else FOREIGN_LOWER
        elif case == UPPER or (case == TITLE and headline):
            case = LOWER
        elif case == TITLE and _opens_sentence(lattice, token):
            case = OPENING if item(shapes, token + 1) in (TITLE, INITIAL) else LOWER
        put(lattice.cases, token, case)


def build_lattice(tokens: Tokens, slots: Slots, word_traits: Longs) -> Lattice:
    """Look up every run of tokens, whatever stands between them."""
    size = len(tokens.keys)
    lattice = Lattice(
        tokens.keys,
        np.empty(size, np.uint8),
        np.zeros((size, WINDOW), np.int32),
        np.empty(size, np.uint8),
        np.empty(size, np.int64),
        word_traits,
    )
    _find_words(lattice, tokens.shapes, slots, np.empty((size, 2), np.int64))
    _fold_cases(lattice, tokens.shapes)
    return lattice
