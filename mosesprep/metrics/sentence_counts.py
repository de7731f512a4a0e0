"""The counts that sacrebleu takes from each sentence, taken from many sentences at once."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from mosesprep.kernels.arrays import Longs
from mosesprep.kernels.vocabulary import Vocabulary

BLEU_ORDER = 4

Texts = Sequence[Sequence[str]]
"""Outputs or references, each with a line for each sentence."""


class WordNumbers(dict[str, tuple[int, ...]]):
    """Numbers the 13a tokens of each word; that tokeniser's rules never look past a space."""

    def __init__(self, prepare: Callable[[str], str] = str) -> None:
        self._prepare = prepare
        self._tokens = Vocabulary()
        self._split = Tokenizer13a()

    def __missing__(self, word: str) -> tuple[int, ...]:
        form = self._prepare(word)
        tokens = [form] if form.isalnum() else self._split(form).split()
        numbers = self[word] = tuple(map(self._tokens.__getitem__, tokens))
        return numbers


def bleu_counts(outputs: Texts, references: Texts, words: WordNumbers) -> Longs:
    """By output and line: its length, the closest reference's, matching n-grams, all n-grams."""
    lines = [
        list(chain.from_iterable(map(words.__getitem__, line.split())))
        for line in chain(*outputs, *references)
    ]
    size = len(outputs)
    lengths = np.array(list(map(len, lines))).reshape(size + len(references), -1)
    symbols = np.fromiter(chain.from_iterable(lines), np.int64)
    matches = _matches(
        symbols, lengths, BLEU_ORDER, lambda counts: np.minimum(counts[:size], counts[size:].max(0))
    )
    choices = np.sort(lengths[size:], axis=0)  # Of two that are as close, the shorter counts.
    closest = np.take_along_axis(choices, np.abs(choices[:, None] - lengths[:size]).argmin(0), 0)
    return np.dstack([lengths[:size], closest, matches, _ngram_totals(lengths[:size], BLEU_ORDER)])


def chrf_counts(output: Sequence[str], references: Texts, order: int) -> Longs:
    """For each reference and line, order by order: n-grams in the output, in it, and in both."""
    lines = ["".join(line.split()) for line in chain(output, *references)]
    lengths = np.array(list(map(len, lines))).reshape(1 + len(references), -1)
    symbols = np.frombuffer("".join(lines).encode("utf-32-le", "surrogatepass"), "<u4")
    matches = _matches(
        symbols.astype(np.int64), lengths, order, lambda counts: np.minimum(counts[0], counts[1:])
    )
    totals = _ngram_totals(lengths, order)
    columns = [totals[0] * (totals[1:] > 0), totals[1:], matches]
    return np.stack(columns, axis=-1).reshape(*matches.shape[:2], -1)


def _ngram_totals(lengths: Longs, order: int) -> Longs:
    return (lengths[..., None] - np.arange(order)).clip(min=0)


def _matches(symbols: Longs, lengths: Longs, order: int, clip: Callable[[Longs], Longs]) -> Longs:
    """Sum the clipped n-gram counts, by row of `clip`, line and order.

    `symbols` holds all lines end to end, and `lengths` their sizes by text and line. `clip` turns a
    row of n-gram counts for each text into rows of matches.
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
        clipped = clip(counts.reshape(text_count, len(keys)))
        cells = np.arange(len(clipped))[:, None] * line_count + line_of_ngram
        found.append(np.bincount(cells.ravel(), clipped.ravel(), len(clipped) * line_count))
        growing = (clipped.max(axis=0, initial=0) > 0)[ngrams] & (starts + extra + 1 < ends[starts])
        starts, ngrams = starts[growing], ngrams[growing]
    return np.array(found, np.int64).T.reshape(-1, line_count, order)
