"""Back-off n-gram models. Here is their plain form, the lists that an ARPA file holds."""

from typing import NamedTuple

from mosesprep.kernels.arrays import Floats, Ints

RESERVED_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
"""The reserved words' numbers, in every model."""


class Ngrams(NamedTuple):
    """The n-grams of one length: a row of word numbers each, and its base-10 logarithms."""

    words: Ints
    log_probs: Floats
    backoffs: Floats


class NgramLists(NamedTuple):
    """`orders[n - 1]` holds the n-grams. The vocabulary begins with `RESERVED_WORDS`."""

    vocabulary: list[str]
    orders: list[Ngrams]
