"""The counts that sacrebleu takes from each sentence, and its scores from their sums, in bulk.

Counts lie along the last axis.
"""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from sacrebleu import BLEU

from mosesprep.kernels.arrays import Doubles, Longs, Vocabulary
from mosesprep.text.streaming import Memo

BLEU_ORDER = 4
_CHRF_BETA = 2

Texts = Sequence[Sequence[str]]
"""Outputs or references, each with a line for each sentence."""


bleu_tokenizer: Callable[[str], str] = BLEU().tokenizer
"""Moses's 13a. Its rules never look past a space."""


class WordNumbers(Memo[tuple[int, ...]]):
    """Numbers the tokens that BLEU makes of each word."""

    def __init__(self, prepare: Callable[[str], str] = str) -> None:
        numbers = Vocabulary()

        def number(word: str) -> tuple[int, ...]:
            form = prepare(word)
            tokens = [form] if form.isalnum() else bleu_tokenizer(form).split()
            return tuple(map(numbers.__getitem__, tokens))

        super().__init__(number)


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


def chrf_counts(outputs: Texts, references: Texts, order: int) -> Longs:
    """By output and line, order by order: its n-grams, the best reference's, and those in both."""
    lines = ["".join(line.split()) for line in chain(*outputs, *references)]
    size = len(outputs)
    lengths = np.array(list(map(len, lines))).reshape(size + len(references), -1)
    symbols = np.frombuffer("".join(lines).encode("utf-32-le", "surrogatepass"), "<u4")

    def clip(counts: Longs) -> Longs:
        return np.concatenate([np.minimum(counts[:size], wanted) for wanted in counts[size:]])

    matches = _matches(symbols.astype(np.int64), lengths, order, clip)
    totals = _ngram_totals(lengths, order)
    given, wanted = totals[:size], totals[size:, None]
    shape = len(references), size, lengths.shape[1], -1
    columns = np.broadcast_arrays(given * (wanted > 0), wanted, matches.reshape(shape))
    counts = np.stack(columns, axis=-1).reshape(shape)
    best = chrf(counts.astype(np.float64)).argmax(axis=0)
    chosen: Longs = np.take_along_axis(counts, best[None, ..., None], axis=0)[0]
    return chosen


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


def bleu(counts: Doubles) -> Doubles:
    """Smoothed: the first order without a match gets half a one, the next a quarter."""
    length, wanted = counts[..., 0], counts[..., 1]
    matches, totals = counts[..., 2:-BLEU_ORDER], counts[..., -BLEU_ORDER:]
    if not matches.all():
        matches = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    precision = _ratio(matches.prod(axis=-1), totals.prod(axis=-1)) ** (1 / BLEU_ORDER)
    brevity = np.exp(np.minimum(0, 1 - _ratio(wanted, length)))
    return np.where(counts[..., 2] > 0, 100 * brevity * precision, 0)


def chrf(counts: Doubles) -> Doubles:
    """Precision and recall are means over the orders of which both texts have n-grams."""
    given, wanted, matches = (counts[..., column::3] for column in range(3))
    orders = np.count_nonzero(given * wanted, axis=-1)
    precision, recall = (_ratio(matches, total).sum(axis=-1) for total in (given, wanted))
    weight = _CHRF_BETA**2
    return _ratio(100 * (1 + weight) * precision * recall, orders * (weight * precision + recall))


def ter(counts: Doubles) -> Doubles:
    """Any output for an empty reference is all wrong."""
    edits, length = counts[..., 0], counts[..., 1]
    return 100 * _ratio(edits, np.where(length > 0, length, edits))


def _ratio(part: Doubles, whole: Doubles) -> Doubles:
    """Zero where the whole is."""
    ratio: Doubles = part / np.where(whole > 0, whole, np.inf)
    return ratio
