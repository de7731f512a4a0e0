"""The syllable model for kernels: its sorted n-grams, searched where they lie.

`LanguageModel` would give the same scores, but filling its hash table takes longer than checking
most texts. A state is the row of the last two words, or of the last one if they are no bigram.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats, Ints
from mosesprep.kernels.jit import item, lean_inline_kernel
from mosesprep.kernels.ragged import offsets_of
from mosesprep.lexicon.spelling.trigrams import BITS, Trigrams

_BLOCK_BITS = 5


class Trie(NamedTuple):
    """Rows are the unigrams, the bigrams and the trigrams. A unigram's row is its word."""

    last_words: NDArray[np.uint16]
    log_probs: Floats
    backoffs: Floats
    bigram_starts: Ints
    """The first bigram row of a word, for each of the `blocks` runs of words that may follow it."""
    blocks: int
    trigram_starts: Ints
    """The first row of the trigrams that extend each unigram (none) and bigram."""


def build_trie(model: Trigrams) -> Trie:
    """Index a model."""
    unigrams, bigrams, trigrams = (level.keys for level in model)
    blocks = (len(unigrams) >> _BLOCK_BITS) + 1
    cells = (bigrams >> BITS) * blocks + (bigrams.astype(np.uint16) >> _BLOCK_BITS)
    bigram_starts = offsets_of(np.bincount(cells, minlength=len(unigrams) * blocks))
    extensions = trigrams.searchsorted(bigrams << BITS)
    trigram_starts = np.r_[np.zeros_like(unigrams), extensions, len(trigrams)]
    return Trie(
        np.concatenate([unigrams, bigrams, trigrams], dtype=np.uint16, casting="unsafe"),
        np.concatenate([level.log_probs for level in model], dtype=np.float32),
        np.concatenate([level.backoffs for level in model[:2]], dtype=np.float32),
        np.add(bigram_starts, len(unigrams), dtype=np.int32),
        blocks,
        np.add(trigram_starts, len(unigrams) + len(bigrams), dtype=np.int32),
    )


@lean_inline_kernel
def _find(last_words: NDArray[np.uint16], starts: Ints, group: int, word: int) -> int:
    """Return the row of a word in a group of rows, or 0."""
    row = item(starts, group)
    count = item(starts, group + 1) - row
    while count > 1:
        half = count >> 1
        row += half * (item(last_words, row + half) <= word)
        count -= half
    return row if count > 0 and item(last_words, row) == word else 0


@lean_inline_kernel
def advance(trie: Trie, state: int, word: int) -> tuple[float, int]:
    """Return log10 p(word | state) and the next state."""
    last_words, log_probs, backoffs, bigram_starts, blocks, trigram_starts = trie
    last = item(last_words, state)
    bigram = _find(last_words, bigram_starts, last * blocks + (word >> _BLOCK_BITS), word)
    score = backoffs[state] if state != last else 0.0
    if not bigram:
        return score + backoffs[last] + log_probs[word], word
    trigram = _find(last_words, trigram_starts, state, word)
    return (log_probs[trigram] if trigram else score + log_probs[bigram]), bigram
