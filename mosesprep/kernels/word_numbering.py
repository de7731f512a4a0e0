"""Numbering the words of a large text by their hashes, without a Python string for each token."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Ints, Longs, Sentences
from mosesprep.kernels.byte_reading import as_bytes, ends_word, hash_words
from mosesprep.kernels.hash_table import Numbering
from mosesprep.kernels.jit import kernel

_SPACE = ord(" ")


class Spellings(NamedTuple):
    """Word `i` is `text[offsets[i] : offsets[i + 1]]`: its UTF-8, and a space."""

    text: Bytes
    offsets: Longs

    def size_of(self, words: Ints) -> int:
        """The bytes that these words take."""
        return int((self.offsets[1:].take(words) - self.offsets.take(words)).sum())


class WordNumbering:
    """Numbers words from 0, in the order of their first use. `words` lists them."""

    def __init__(self, reserved: Sequence[str]) -> None:
        self.words: list[str] = []
        self._numbering = Numbering()
        self.encode(" ".join([*reserved, "\n"]).encode())

    def encode(self, block: bytes) -> Sentences:
        """Number the tokens of whole lines, adding new words."""
        hashes, offsets = hash_words(block)
        ids, new = self._numbering.number(hashes)
        self.words += _spell(as_bytes(block), new).tobytes().decode().split(" ")[:-1]
        return Sentences(ids, offsets)


@kernel
def _spell(text: Bytes, tokens: Longs) -> Bytes:
    """Copy the tokens at these rising positions, each with a space after it."""
    out = np.empty(len(text), np.uint8)
    at = size = passed = 0
    between = True
    for token in tokens:
        while passed <= token:
            blank = ends_word(text[at])
            passed += between & (not blank)
            between, at = blank, at + 1
        source = at - 1
        while not ends_word(text[source]):
            out[size] = text[source]
            size, source = size + 1, source + 1
        out[size] = _SPACE
        size += 1
    return out[:size]


def spell_words(words: Iterable[str]) -> Spellings:
    text = as_bytes("".join(f"{word} " for word in words).encode()).copy()
    return Spellings(text, np.append(0, np.flatnonzero(text == _SPACE) + 1))
