"""Numbers tokens for the syllable model, by their exact spelling.

The scanner's keys will not do here: they are the same for `trường` and `trưòng`.
"""

from collections.abc import Sequence

import numpy as np

from mosesprep.kernels.arrays import Ints
from mosesprep.kernels.byte_reading import EMPTY, Hashes, mix
from mosesprep.kernels.hash_table import insert, look_up, new_slots
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lm import RESERVED_WORDS, START, UNKNOWN
from mosesprep.text.lines import lines_block
from mosesprep.vietnamese.characters import LETTER, read_character
from mosesprep.vietnamese.scanner import LINE_END, LOWER, NUMBER, PUNCTUATION, UPPER, Tokens, scan

Numbers = Ints

CLASSES = (*RESERVED_WORDS, "<foreign>", "<number>", "<mark>", ". ? !", ", ;", '"', "(", ")", ":")
"""The entries that come before the syllables. Spaces part the spellings of an entry."""
FOREIGN, FIGURE, MARK, FULL_STOP = range(len(RESERVED_WORDS), len(RESERVED_WORDS) + 4)
FIRST_SYLLABLE = len(CLASSES)

_CLASS_OF_SHAPE = np.full(UPPER + 1, FOREIGN, np.int32)
_CLASS_OF_SHAPE[[LINE_END, PUNCTUATION, NUMBER]] = START, MARK, FIGURE
_CLASS_OF_SHAPE[LOWER:] = UNKNOWN


@lean_kernel
def _hash_spellings(tokens: Tokens, hashes: Hashes) -> None:
    """Hash each token's letters and their marks in order, without their case."""
    for token in range(len(hashes)):
        at, hashed = np.int64(tokens.starts[token]), EMPTY
        while at < tokens.ends[token]:
            character, at = read_character(tokens.data, at)  # type: ignore[arg-type, assignment]
            hashed = mix(hashed, np.uint64(character & LETTER - 1))
        hashes[token] = hashed


def _hashes(tokens: Tokens) -> Hashes:
    hashes = np.empty(len(tokens.keys), np.uint64)
    _hash_spellings(tokens, hashes)
    return hashes


class Inventory:
    """`entries` are `CLASSES` and then the syllables; `foreign_words` all count as FOREIGN."""

    def __init__(self, entries: Sequence[str], foreign_words: Sequence[str]) -> None:
        lines = [" ".join(foreign_words), *entries[FULL_STOP:]]
        tokens = scan(lines_block(lines), tokenized=True)
        line_ends = tokens.shapes == LINE_END
        line = np.cumsum(line_ends) - 1
        numbers = np.where(line == 0, FOREIGN, line - 1 + FULL_STOP).astype(np.int32)
        self._slots = new_slots(len(numbers))
        insert(self._slots, _hashes(tokens)[~line_ends], numbers[~line_ends])
        self.keys = np.zeros(len(entries), np.int64)
        """The scanner's key of each syllable."""
        self.keys[numbers[~line_ends]] = tokens.keys[~line_ends]

    def number(self, tokens: Tokens) -> Numbers:
        """Return each token's entry: START for a line end, UNKNOWN for unlisted letters."""
        numbers = np.empty(len(tokens.keys), np.int32)
        look_up(self._slots, _hashes(tokens), numbers)
        return np.where(numbers == UNKNOWN, _CLASS_OF_SHAPE[tokens.shapes], numbers)
