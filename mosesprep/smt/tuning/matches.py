"""BLEU's counts for whole n-best lists; sacrebleu would take longer than the decoder does."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from mosesprep.arrays import Doubles, Ints, Longs
from mosesprep.jit import kernel
from mosesprep.lm.fields import EMPTY, Hashes, hash_words, mix
from mosesprep.lm.slots import Slots, find_slot, new_slots
from mosesprep.text.escaping import unescape
from mosesprep.text.lines import lines_block

Counts = Ints
"""A row a translation: matching 1- to 4-grams, all 1- to 4-grams, the reference's length."""

ORDER = 4
COUNT_COLUMNS = 2 * ORDER + 1


class _ScoredForms(dict[str, str]):
    """Each token as the reported BLEU sees it: unescaped, in lower case, and split as by 13a."""

    _split = Tokenizer13a()

    def __missing__(self, token: str) -> str:
        form = self[token] = str(self._split(unicodedata.normalize("NFC", unescape(token)).lower()))
        return form


class References:
    """One or more reference translations, each a list of lines."""

    def __init__(self, references: Sequence[Sequence[str]], desegment: Callable[[str], str]):
        self._desegment = desegment
        self._forms = _ScoredForms()
        words, offsets = self._words(line for reference in references for line in reference)
        self._lengths = np.sort(np.diff(offsets).reshape(len(references), -1).T)
        self._ngrams = new_slots(ORDER * len(words))
        sentences = np.tile(np.arange(len(self._lengths)), len(references))
        self._match(words, offsets, sentences, learn=True)

    def count(self, translations: Iterable[str], sentences: Longs) -> Counts:
        """Compare each translation with the references of its line number in `sentences`."""
        words, offsets = self._words(translations)
        lengths = np.diff(offsets)[:, None]
        choices = self._lengths[sentences]
        closest = np.take_along_axis(choices, np.abs(choices - lengths).argmin(1)[:, None], 1)
        matches = self._match(words, offsets, sentences, learn=False)
        totals = (lengths - np.arange(ORDER)).clip(min=0)
        return np.hstack([matches, totals, closest], dtype=np.int32)

    def _words(self, lines: Iterable[str]) -> tuple[Hashes, Longs]:
        tokens = (self._desegment(line).replace(" @-@ ", "-").split() for line in lines)
        return hash_words(lines_block(" ".join(map(self._forms.__getitem__, x)) for x in tokens))

    def _match(self, words: Hashes, offsets: Longs, sentences: Longs, learn: bool) -> Counts:
        matches = np.zeros((len(sentences), ORDER), np.int32)
        uses = np.full((len(self._ngrams), 2), -1, np.int32)
        _match(words, offsets, sentences, self._ngrams, learn, uses, matches)
        return matches


@kernel
def _match(
    words: Hashes,
    offsets: Longs,
    sentences: Longs,
    ngrams: Slots,
    learn: bool,
    uses: Ints,
    matches: Counts,
) -> None:
    """Count each line's clipped matches. With `learn`, the lines are references to be added.

    `ngrams` maps a sentence's n-gram to its highest count in a reference. For each of its slots,
    `uses` holds the last line that had the n-gram, and how often.
    """
    for line in range(len(sentences)):
        for start in range(offsets[line], offsets[line + 1]):
            key = mix(EMPTY, np.uint64(sentences[line]))
            for extra in range(min(ORDER, offsets[line + 1] - start)):
                key = mix(key, words[start + extra])
                slot = find_slot(ngrams, key)
                ngram = ngrams[slot]
                if ngram["key"] == 0 and not learn:
                    break
                used = uses[slot, 1] + 1 if uses[slot, 0] == line else 1
                uses[slot, 0], uses[slot, 1] = line, used
                if learn:
                    ngram["key"], ngram["value"] = key, max(ngram["value"], used)
                matches[line, extra] += used <= ngram["value"]


def bleu(totals: Longs) -> Doubles:
    """BLEU, from 0 to 100, of each row of summed counts, with sacrebleu's default smoothing."""
    matches, ngrams = totals[..., :ORDER], totals[..., ORDER : 2 * ORDER].clip(min=1)
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    brevity = (1 - totals[..., -1] / ngrams[..., 0]).clip(max=0)
    score = 100 * np.exp(np.log(smoothed / ngrams).mean(axis=-1) + brevity)
    return np.where((matches[..., 0] > 0) & (totals[..., 2 * ORDER - 1] > 0), score, 0.0)
