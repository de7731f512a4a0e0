"""BLEU of the decoder's translations, as it will be reported once they are readable text."""

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np

from mosesprep.kernels.arrays import Doubles, Ints, Longs
from mosesprep.metrics.sentence_counts import BLEU_ORDER, Texts, WordNumbers, bleu_counts
from mosesprep.text.escaping import unescape

Counts = Ints
"""A row a translation, with the columns of `bleu_counts`."""

COUNT_COLUMNS = 2 + 2 * BLEU_ORDER


class References:
    """One or more reference translations, each a list of lines."""

    def __init__(self, references: Texts, desegment: Callable[[str], str]) -> None:
        self._desegment = desegment
        self._references = [list(map(self._plain, reference)) for reference in references]
        self._words = WordNumbers(lambda word: unicodedata.normalize("NFC", unescape(word)).lower())

    def count_output(self, lines: Sequence[str]) -> Counts:
        """Count the matches of one translation of each sentence."""
        output = list(map(self._plain, lines))
        return bleu_counts([output], self._references, self._words).squeeze(0).astype(np.int32)

    def count_list(self, sentence: int, translations: Sequence[str]) -> Counts:
        """Count the matches of many translations of one sentence."""
        outputs = [[self._plain(line)] for line in translations]
        references = [[reference[sentence]] for reference in self._references]
        return bleu_counts(outputs, references, self._words).squeeze(1).astype(np.int32)

    def _plain(self, line: str) -> str:
        return self._desegment(line).replace(" @-@ ", "-")


def bleu(totals: Longs) -> Doubles:
    """BLEU, from 0 to 100, of each row of summed counts, with sacrebleu's default smoothing."""
    matches, ngrams = totals[..., 2:-BLEU_ORDER], totals[..., -BLEU_ORDER:].clip(min=1)
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    brevity = (1 - totals[..., 1] / ngrams[..., 0]).clip(max=0)
    score = 100 * np.exp(np.log(smoothed / ngrams).mean(axis=-1) + brevity)
    return np.where((matches[..., 0] > 0) & (totals[..., -1] > 0), score, 0.0)
