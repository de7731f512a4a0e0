"""One side of a tokenised corpus in numbers, with each token in the parts that are linked."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs, Mask, Sentences, Vocabulary, ranges, row_numbers
from mosesprep.kernels.byte_reading import LF, SPACE, TAB, Hashes, as_bytes, hash_words
from mosesprep.kernels.hash_table import Numbering
from mosesprep.links.terms import token_parts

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
    """As `read_text`, for lines."""
    return _parted(*number_tokens(lines))


def number_tokens(lines: Iterable[str]) -> tuple[Sentences, list[str]]:
    """Cut lines at their spaces. Only the distinct tokens become strings."""
    block = "\n".join([*lines, ""]).encode(errors="replace")
    hashes, offsets = hash_words(block)
    ids, firsts = number_keys(hashes)
    text = as_bytes(block)
    blank = (text == SPACE) | (text == LF) | (text == TAB)
    bounds = np.flatnonzero(np.diff(blank, prepend=True)).reshape(-1, 2)[firsts]
    words = [block[start:end].decode() for start, end in bounds.tolist()]
    return Sentences(ids, offsets), words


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
    parts = spellings.encode(map(token_parts, words))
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
