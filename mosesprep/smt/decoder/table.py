"""The phrase table and the reordering table, as the arrays of one mapped file.

`records` holds the phrase pairs as 32-bit cells. A *run* is a count, and then as many pairs with
one source phrase. A pair is the cells named below, its scores, and its target words. Words, word
links and reordering scores repeat, so a pair has only their numbers.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Floats, Ints, Longs
from mosesprep.kernels.byte_reading import Hashes
from mosesprep.mapped_file import Format, MappedFile

FORMAT = Format("phrase table", 1)

TARGET_LENGTH, REORDERING_ROW, LINKS_ROW, FIRST_SCORE = range(4)
"""The cells of a pair."""

REORDERING_SCORES = 6
LINK_BITS = 16
"""A link is `source << LINK_BITS | target`, with positions that count from the phrase's start."""

FREE_REORDERING = 0
"""The row of a pair without reordering scores: all 1, which costs nothing."""
COPY_LINKS = 0
"""The row with the one link of a copied word."""


class PhraseTable(NamedTuple):
    """Read-only arrays. A phrase's hash is a `mix` of its words' hashes."""

    records: Ints
    score_count: int
    sources: Hashes  # Of the runs, sorted. A phrase may have several runs.
    run_starts: Longs  # For each of `sources`.
    longest_source: int
    word_hashes: Hashes
    spellings: Bytes  # Each word with a space after it.
    spelling_offsets: Longs
    reordering: Floats  # No rows, if the model does without.
    links: Ints
    link_offsets: Longs
    release: Callable[[], None]  # As in `MappedFile`.


def table_of(file: MappedFile, with_reordering: bool) -> PhraseTable:
    """The table in a file that a `TableWriter` wrote."""
    reordering = file.array("reordering", np.float32).reshape(-1, REORDERING_SCORES)
    return PhraseTable(
        file.array("records", np.int32),
        file.facts["score_count"],
        file.array("sources", np.uint64),
        file.array("run_starts", np.int64),
        file.facts["longest_source"],
        file.array("word_hashes", np.uint64),
        file.array("spellings", np.uint8),
        file.array("spelling_offsets", np.int64),
        reordering if with_reordering else reordering[:0],
        file.array("links", np.int32),
        file.array("link_offsets", np.int64),
        file.release,
    )
