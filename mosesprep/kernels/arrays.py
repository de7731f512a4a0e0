"""The arrays that kernels read and fill. Importing this loads no numba.

Rows of unequal length are kept as flat values and the offsets between rows; so are sentences, as
the numbers of their words.
"""

from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]


def offsets_of(lengths: NDArray[Any]) -> Longs:
    """Row `i` is `values[offsets[i] : offsets[i + 1]]`."""
    return np.append(0, np.cumsum(lengths, dtype=np.int64))


def ranges(starts: Longs, stops: Longs) -> tuple[Longs, Longs]:
    """Return every `range(start, stop)` in a row, and the offsets between them."""
    offsets = offsets_of(stops - starts)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], stops - starts), offsets


def row_numbers(offsets: Longs) -> Longs:
    """The row of each value."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def run_starts(*columns: NDArray[Any]) -> Mask:
    """For each place, whether any column differs there from the place before."""
    starts = np.zeros(len(columns[0]), np.bool_)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def sorted_distinct(keys: Longs) -> Longs:
    """As `np.unique`, which hashes, and is far slower on millions of keys."""
    keys = np.sort(keys)
    return keys[run_starts(keys)]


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
