"""Sentences as flat arrays of word numbers, the form that kernels read."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Ints, Longs


class Sentences(NamedTuple):
    """Sentence `i` is `ids[offsets[i] : offsets[i + 1]]`."""

    ids: Ints
    offsets: Longs


class Vocabulary(dict[str, int]):
    """Numbers words from 0. Indexing adds a new word; `get` does not. `list()` gives the words."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        super().__init__((word, number) for number, word in enumerate(dict.fromkeys(words)))

    def __missing__(self, word: str) -> int:
        number = self[word] = len(self)
        return number

    def encode(self, sentences: Iterable[Iterable[str]]) -> Sentences:
        """Number the tokens of all sentences, adding new words."""
        ids, offsets = array("i"), array("q", [0])
        for tokens in sentences:
            ids.extend(map(self.__getitem__, tokens))
            offsets.append(len(ids))
        return Sentences(np.array(ids, np.int32), np.array(offsets, np.int64))
