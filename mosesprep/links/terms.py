"""Tokens as the terms that links are counted for: stems and syllables, in one spelling."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs, Mask
from mosesprep.kernels.byte_reading import LF, SPACE, TAB, Hashes, as_bytes, hash_words
from mosesprep.kernels.hash_table import Numbering
from mosesprep.kernels.ragged import ranges, row_numbers
from mosesprep.kernels.vocabulary import Sentences, Vocabulary
from mosesprep.links.stems import stem
from mosesprep.segment.joins import desegment
from mosesprep.text.escaping import unescape
from mosesprep.text.lines import lines_block
from mosesprep.text.tokens.syllables import one_spelling, parse_syllable, unaccented

_PREFIX_LETTERS = 5
_DIGIT_GROUP = re.compile(r"(?<=\d)[.,](?=\d)")
_GAP = re.compile(r" |(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")
_QUOTES = str.maketrans("’‘“”«»", '\'\'""""')
_CACHED_WORDS = 1 << 18
_KEYS_AT_ONCE = 1 << 14
"""The hash table makes room for all keys of a call, and is fast only while it fits the cache."""


class Text(NamedTuple):
    """Sentences of units: tokens, with segmented and hyphenated words in their parts.

    `units.ids` index `spellings`. For each unit, `joined` tells whether it continues a segmented
    word, and `tokens` has its token's number in the whole text.
    """

    units: Sentences
    spellings: list[str]
    joined: Mask
    tokens: Longs
    token_offsets: Longs


def read_text(sentences: Iterable[Sequence[str]]) -> Text:
    """Part and number the tokens of these sentences."""
    words = Vocabulary()
    return _parted(words.encode(sentences), words)


def read_text_lines(lines: Iterable[str]) -> Text:
    """As `read_text`, for lines. Only the distinct tokens become strings."""
    block = lines_block(lines)
    hashes, offsets = hash_words(block)
    ids, firsts = number_keys(hashes)
    text = as_bytes(block)
    blank = (text == SPACE) | (text == LF) | (text == TAB)
    bounds = np.flatnonzero(np.diff(blank, prepend=True)).reshape(-1, 2)[firsts]
    words = [block[start:end].decode() for start, end in bounds.tolist()]
    return _parted(Sentences(ids, offsets), words)


def number_keys(keys: Hashes) -> tuple[Ints, Longs]:
    """Number the distinct keys, none of them 0; return also where each is first used."""
    numbering, numbers, firsts = Numbering(), [], []
    for start in range(0, len(keys) + 1, _KEYS_AT_ONCE):
        found, new = numbering.number(keys[start : start + _KEYS_AT_ONCE])
        numbers.append(found)
        firsts.append(new + start)
    return np.concatenate(numbers), np.concatenate(firsts)


def _parted(tokens: Sentences, words: Collection[str]) -> Text:
    spellings = Vocabulary()
    parts = spellings.encode(map(_spell, words))
    ids = tokens.ids.astype(np.intp)
    positions, ends = ranges(parts.offsets[ids], parts.offsets[1:][ids])
    continuing = np.repeat(np.array(["_" in word for word in words], bool), np.diff(parts.offsets))
    continuing[parts.offsets[:-1]] = False
    return Text(
        Sentences(parts.ids[positions], ends[tokens.offsets]),
        list(spellings),
        continuing[positions],
        row_numbers(ends),
        tokens.offsets,
    )


@lru_cache(_CACHED_WORDS)
def _spell(word: str) -> tuple[str, ...]:
    word = word.lower()
    if word.isalpha() and unicodedata.is_normalized("NFC", word):
        return (word,)
    parts = unescape(desegment(word) if "_" in word else word).translate(_QUOTES)
    return tuple(_GAP.split(_DIGIT_GROUP.sub("", unicodedata.normalize("NFC", parts))))


@lru_cache(_CACHED_WORDS)
def english_term(spelling: str) -> str:
    """Pool the forms of an English word."""
    return stem(spelling)[:_PREFIX_LETTERS] if spelling.isalpha() else spelling


@lru_cache(_CACHED_WORDS)
def any_term(spelling: str) -> str:
    """Pool the spellings of a Vietnamese syllable; of any other word, keep the beginning."""
    if not spelling.isalpha():
        return spelling
    short_ascii = spelling.isascii() and len(spelling) <= _PREFIX_LETTERS
    if short_ascii or (not spelling.isascii() and parse_syllable(spelling)):
        return one_spelling(spelling)
    return spelling[:_PREFIX_LETTERS]


_unaccented = lru_cache(_CACHED_WORDS)(unaccented)


def spelled_alike(source: Sequence[str], target: Sequence[str]) -> Longs:
    """For each target spelling, find the source's that equals it, accents aside, or else -1."""
    number = {_unaccented(spelling): index for index, spelling in enumerate(source)}
    return np.array([number.get(_unaccented(spelling), -1) for spelling in target], np.int64)
