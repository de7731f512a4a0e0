"""Going through any amount of text in bounded memory: batches, samples, memos and fingerprints."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count
from random import Random
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

_MOST_KEPT_WORDS = 1 << 17
_LONGEST_KEPT_WORD = 100


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], size: int
) -> Iterator[list[Item]]:
    """Cut items into lists, each of which ends as soon as it has reached `size`."""
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        if (filled := filled + size_of(item)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def line_batches(lines: Iterable[str], characters: int) -> Iterator[list[str]]:
    """Batch lines. Their ends count too, so that empty lines fill a batch."""
    return batches(lines, lambda line: len(line) + 1, characters)


class Sample(NamedTuple):
    """The lines `numbers`, ascending from 0, of `total` lines."""

    numbers: Sequence[int]
    total: int


def draw(rows: Iterable[Item], size: int, seed: int = 0) -> tuple[list[Item], Sample]:
    """Keep `size` of the rows, in their order. The choice is random, and fixed by the seed."""
    random, counter = Random(seed).random, count()
    lots = ((random(), next(counter), row) for row in rows)
    drawn = sorted(lot[1:] for lot in heapq.nsmallest(size, lots))
    return [row for _, row in drawn], Sample([number for number, _ in drawn], next(counter))


class Memo(dict[str, Item]):
    """A function's result for each word, as `memo[word]`. When it is full, it starts afresh.

    Unlike `lru_cache`, it keeps no overlong word, and gives the garbage collector little to walk.
    """

    def __init__(self, function: Callable[[str], Item]) -> None:
        self._function = function

    def __missing__(self, word: str) -> Item:
        result = self._function(word)
        if len(self) >= _MOST_KEPT_WORDS:
            self.clear()
        if len(word) <= _LONGEST_KEPT_WORD:
            self[word] = result
        return result


def fingerprint(sentence: bytes) -> int:
    """Return 64 bits to know a sentence by. They never change, since held-out sets follow them."""
    return int.from_bytes(blake2b(sentence, digest_size=8).digest())
