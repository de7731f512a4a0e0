"""The tuning loop: decode, add the n-best lists to the pool, optimise, and keep the best."""

import logging
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, offsets_of, row_numbers
from mosesprep.metrics.sentence_counts import BLEU_ORDER, Texts, WordNumbers, bleu, bleu_counts
from mosesprep.smt.config import DEFAULT_POP_LIMIT, DEFAULT_TUNING_ROUNDS, Config
from mosesprep.smt.decoder import Decoder, NBest
from mosesprep.smt.decoder.features import UNKNOWN_PENALTY, named_values, weight_vector
from mosesprep.smt.tuning.expected_bleu import Pool, optimize
from mosesprep.text.escaping import unescape

N_BEST = 50
POP_LIMIT = 100
"""Rounds search no wider than this, which finds nearly the same lists several times as fast."""
_SAFE_LEAD = 0.5
"""A lead in BLEU over the start that is smaller is confirmed with the model's own pop limit."""
_LEAST_GAIN = 0.001
"""Tuning ends when the lists promise less than this share of BLEU for another round."""
_NOISE = 0.2
"""Rounds whose BLEU differs by less than this are tied."""

log = logging.getLogger(__name__)


class References:
    """One or more reference translations. BLEU is counted as it will be on readable text."""

    def __init__(self, references: Texts, desegment: Callable[[str], str]) -> None:
        self._desegment = desegment
        self._references = [list(map(self._plain, reference)) for reference in references]
        self._words = WordNumbers(lambda word: unicodedata.normalize("NFC", unescape(word)).lower())

    def score(self, lines: Sequence[str]) -> float:
        """The BLEU of one translation of each sentence."""
        output = list(map(self._plain, lines))
        counts = bleu_counts([output], self._references, self._words).squeeze(0)
        return float(bleu(counts.sum(axis=0, dtype=float)))

    def count_list(self, sentence: int, translations: Sequence[str]) -> Ints:
        """Count the matches of many translations of one sentence."""
        outputs = [[self._plain(line)] for line in translations]
        references = [[reference[sentence]] for reference in self._references]
        return bleu_counts(outputs, references, self._words).squeeze(1).astype(np.int32)

    def _plain(self, line: str) -> str:
        return self._desegment(line).replace(" @-@ ", "-")


class Tuning(NamedTuple):
    """`config` has the weights of the `chosen_round` of `bleu_by_round`; round 0 is the start."""

    config: Config
    bleu_by_round: list[float]


def tune(
    decoder: Decoder,
    source: Sequence[str],
    references: Sequence[Sequence[str]],
    *,
    rounds: int = DEFAULT_TUNING_ROUNDS,
    seed: int = 0,
    desegment: Callable[[str], str] = str,
    threads: int = 1,
) -> Tuning:
    """Tune the weights for BLEU on tokenised lines; each reference is a list of lines.

    Translations and references are compared after `desegment`. Every set of weights is judged by
    decoding with it, so the result is never worse on these lines than the start.
    """
    check_development_set(source, references)
    scorer = References(references, desegment)
    weights = start = weight_vector(decoder.config.weights)
    tunable = weight_vector({k: (1,) * len(v) for k, v in decoder.config.weights.items()}) > 0
    tunable[UNKNOWN_PENALTY] = False
    generator = np.random.default_rng(seed)
    pool = Pool(
        np.empty((0, len(weights))),
        np.empty((0, 2 + 2 * BLEU_ORDER), np.int32),
        np.zeros(len(source) + 1, np.int64),
    )
    seen: set[int] = set()
    configs, scores = [], []
    pop_limit = decoder.config.pop_limit or DEFAULT_POP_LIMIT
    quick = decoder.with_settings(pop_limit=min(pop_limit, POP_LIMIT))
    for number in range(rounds + 1):
        named = named_values(weights, decoder.config.weights)
        size = N_BEST if number < rounds else 1
        lists = list(quick.with_settings(weights=named).n_best(source, size, threads))
        configs.append(replace(decoder.config, weights=named))
        scores.append(scorer.score([n_best.texts[0] for n_best in lists]))
        log.info("round %d of at most %d: BLEU %.2f", number, rounds, scores[-1])
        if number == rounds:
            break
        pool = _extend(pool, lists, seen, scorer)
        weights, gain = optimize(pool, weights, start, tunable, generator)
        if gain < _LEAST_GAIN:
            break
    best = chosen_round(scores)
    if best and pop_limit > POP_LIMIT and scores[best] < scores[0] + _SAFE_LEAD:
        for number in (0, best):
            tuned = decoder.with_settings(weights=configs[number].weights)
            scores[number] = scorer.score(tuned.translate(source, threads))
        best = best if scores[best] > scores[0] else 0
    if best == 0 and rounds > 0:
        log.warning("no round beat the starting weights, so they are kept")
    return Tuning(configs[best], scores)


def chosen_round(scores: Sequence[float]) -> int:
    """Return the last round that beats the start and ties with the best, or else 0.

    Later weights have settled further, so they vary less with the seed and the training data.
    """
    floor = max(scores[0], max(scores) - _NOISE)
    return max((number for number, score in enumerate(scores) if score > floor), default=0)


def check_development_set(source: Sequence[str], references: Sequence[Sequence[str]]) -> None:
    """Raise unless there is text to tune on, and every reference is as long as the source."""
    if not references or any(len(reference) != len(source) for reference in references):
        raise MosesprepError(f"tuning needs references of {len(source)} lines, like the source")
    if not any(map(str.strip, source)):
        raise MosesprepError("the source text for tuning has no words")
    if not any(line.strip() for reference in references for line in reference):
        raise MosesprepError("the references for tuning have no words")


def _extend(pool: Pool, lists: list[NBest], seen: set[int], scorer: References) -> Pool:
    """Add the translations that are new, in their words or in their feature values."""
    features, counts, owners = [pool.features], [pool.counts], [row_numbers(pool.offsets)]
    for sentence, n_best in enumerate(lists):
        rows = []
        for row, (text, values) in enumerate(zip(n_best.texts, n_best.features, strict=True)):
            if (key := hash((sentence, text, values.tobytes()))) not in seen:
                seen.add(key)
                rows.append(row)
        features.append(n_best.features[rows])
        counts.append(scorer.count_list(sentence, [n_best.texts[row] for row in rows]))
        owners.append(np.full(len(rows), sentence))
    sentences = np.concatenate(owners)
    order = np.argsort(sentences, kind="stable")
    return Pool(
        np.vstack(features)[order],
        np.vstack(counts)[order],
        offsets_of(np.bincount(sentences)),
    )
