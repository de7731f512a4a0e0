"""Word translation probabilities, counted from the links."""

from itertools import pairwise

import numpy as np

from mosesprep.kernels.ragged import row_numbers
from mosesprep.smt.training.corpus import Side


class Lexicon:
    """w(word | given word), where a word without a link counts as linked to NULL."""

    def __init__(self, side: Side, given: Side) -> None:
        self.side, self.given = side, given
        link_counts = np.diff(side.link_offsets)
        unlinked = np.flatnonzero(link_counts == 0)
        unlinked_given = given.ids[np.diff(given.link_offsets) == 0]
        positions = np.concatenate([row_numbers(side.link_offsets), unlinked])

        # One event for each link and each unlinked word. Words count from 1 here; 0 is NULL.
        words = np.concatenate([side.ids[positions] + 1, np.zeros_like(unlinked_given)])
        givens = np.concatenate(
            [given.ids[side.partners] + 1, np.zeros_like(unlinked), unlinked_given + 1]
        )
        keys, entries, counts = np.unique(
            givens << 32 | words, return_inverse=True, return_counts=True
        )
        self._givens, self._words = keys >> 32, keys & 0xFFFFFFFF
        # Moses scores phrases with the rounded values of its files.
        self._probabilities = np.round(counts / np.bincount(givens)[self._givens], 7)

        sums = np.bincount(positions, self._probabilities[entries[: len(positions)]])
        self.weights = sums / np.maximum(link_counts, 1)
        """For each position, its factor in the lexical weight of any phrase that holds it."""

    def table(self) -> bytes:
        """Return the lines of a Moses `lex` file: word, given word, probability."""
        words, givens = _spellings(self.side), _spellings(self.given)
        columns = self._words.tolist(), self._givens.tolist(), self._probabilities.tolist()
        return b"".join(
            b"%b%b%.7f\n" % (words[word], givens[given], probability)
            for word, given, probability in zip(*columns, strict=True)
        )


def _spellings(side: Side) -> list[bytes]:
    text = side.spellings.tobytes()
    return [b"NULL ", *(text[start:end] for start, end in pairwise(side.spelling_offsets))]
