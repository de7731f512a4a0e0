"""The counts that sacrebleu takes from each sentence, taken from many sentences at once."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from mosesprep.arrays import Longs

Texts = Sequence[Sequence[str]]
"""The lines of an output, then those of each reference."""


class WordNumbers(dict[str, tuple[int, ...]]):
    """Numbers the 13a tokens of each word; that tokeniser's rules never look past a space."""

    def __init__(self) -> None:
        self._tokens: dict[str, int] = {}
        self._split = Tokenizer13a()

    def __missing__(self, word: str) -> tuple[int, ...]:
        tokens = [word] if word.isalnum() else self._split(word).split()
        self[word] = tuple([self._tokens.setdefault(token, len(self._tokens)) for token in tokens])
        return self[word]


def bleu_counts(texts: Texts, words: WordNumbers, order: int) -> Longs:
    """For each line: its length, the closest reference's, matching n-grams, and all n-grams."""
    lines = [
        list(chain.from_iterable(map(words.__getitem__, line.split()))) for line in chain(*texts)
    ]
    lengths = np.array(list(map(len, lines))).reshape(len(texts), -1)
    symbols = np.fromiter(chain.from_iterable(lines), np.int64)
    matches = _matches(symbols, lengths, order, lambda counts: counts.max(0, keepdims=True))[0]
    choices = np.sort(lengths[1:], axis=0)  # Of two that are as close, the shorter counts.
    closest = np.take_along_axis(choices, np.abs(choices - lengths[0]).argmin(0)[None], 0)
    return np.column_stack([lengths[0], closest[0], matches, _ngram_totals(lengths[0], order)])


def chrf_counts(texts: Texts, order: int) -> Longs:
    """For each reference and line, order by order: n-grams in the output, in it, and in both."""
    lines = ["".join(line.split()) for line in chain(*texts)]
    lengths = np.array(list(map(len, lines))).reshape(len(texts), -1)
    symbols = np.frombuffer("".join(lines).encode("utf-32-le", "surrogatepass"), "<u4")
    matches = _matches(symbols.astype(np.int64), lengths, order, lambda counts: counts)
    totals = _ngram_totals(lengths, order)
    columns = [totals[0] * (totals[1:] > 0), totals[1:], matches]
    return np.stack(columns, axis=-1).reshape(*matches.shape[:2], -1)


def _ngram_totals(lengths: Longs, order: int) -> Longs:
    return (lengths[..., None] - np.arange(order)).clip(min=0)


def _matches(symbols: Longs, lengths: Longs, order: int, pool: Callable[[Longs], Longs]) -> Longs:
    """Count the first text's clipped matches in the others, by text, line and order.

    `symbols` holds all lines end to end, and `lengths` their sizes by text and line. `pool` may
    merge the references' rows of n-gram counts.
    """
    text_count, line_count = lengths.shape
    texts, lines = np.divmod(np.repeat(np.arange(lengths.size), lengths.ravel()), line_count)
    ends = np.repeat(lengths.cumsum(), lengths.ravel())
    alphabet = symbols.max(initial=0) + 1
    # Each order numbers its n-grams by extending the last order's, starting from the line number.
    starts, ngrams, line_of_ngram = np.arange(len(symbols)), lines, np.arange(line_count)
    found = []
    for extra in range(order):
        keys, ngrams = np.unique(ngrams * alphabet + symbols[starts + extra], return_inverse=True)
        line_of_ngram = line_of_ngram[keys // alphabet]
        counts = np.bincount(texts[starts] * len(keys) + ngrams, minlength=text_count * len(keys))
        counts = counts.reshape(text_count, len(keys))
        clipped = np.minimum(counts[0], pool(counts[1:]))
        found.append([np.bincount(line_of_ngram, row, line_count) for row in clipped])
        growing = clipped.any(axis=0)[ngrams] & (starts + extra + 1 < ends[starts])
        starts, ngrams = starts[growing], ngrams[growing]
    return np.array(found, np.int64).transpose(1, 2, 0)
