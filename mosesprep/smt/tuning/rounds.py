"""The tuning loop: decode, add the n-best lists to the pool, optimise, and keep the best."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.ragged import offsets_of, row_numbers
from mosesprep.smt.config import DEFAULT_TUNING_ROUNDS, Config
from mosesprep.smt.decoder import Decoder, NBest
from mosesprep.smt.decoder.features import UNKNOWN_PENALTY, named_values, weight_vector
from mosesprep.smt.tuning.matches import COUNT_COLUMNS, References, bleu
from mosesprep.smt.tuning.mert import Pool, optimize

N_BEST = 100

log = logging.getLogger(__name__)


class Tuning(NamedTuple):
    """`config` has the weights of the best of `bleu_by_round`, where round 0 is the start."""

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
    weights = weight_vector(decoder.config.weights)
    tunable = weight_vector({k: (1,) * len(v) for k, v in decoder.config.weights.items()}) > 0
    tunable[UNKNOWN_PENALTY] = False
    generator = np.random.default_rng(seed)
    pool = Pool(
        np.empty((len(weights), 0)),
        np.empty((0, COUNT_COLUMNS), np.int32),
        np.zeros(len(source) + 1, np.int64),
    )
    seen: set[int] = set()
    configs, scores = [], []
    for number in range(rounds + 1):
        lists = list(decoder.n_best(source, N_BEST if number < rounds else 1, threads))
        counts = scorer.count_output([n_best.texts[0] for n_best in lists])
        configs.append(decoder.config)
        scores.append(float(bleu(counts.sum(axis=0))))
        log.info("round %d of %d: BLEU %.2f", number, rounds, scores[-1])
        size = len(seen)
        if number < rounds:
            pool = _extend(pool, lists, seen, scorer)
        if len(seen) == size:
            break
        weights = optimize(pool, weights, tunable, generator)
        decoder = decoder.with_settings(weights=named_values(weights, decoder.config.weights))
    best = int(np.argmax(scores))
    if best == 0 and rounds > 0:
        log.warning("no round beat the starting weights, so they are kept")
    return Tuning(configs[best], scores)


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
        features.append(n_best.features[rows].T)
        counts.append(scorer.count_list(sentence, [n_best.texts[row] for row in rows]))
        owners.append(np.full(len(rows), sentence))
    sentences = np.concatenate(owners)
    order = np.argsort(sentences, kind="stable")
    return Pool(
        np.hstack(features).take(order, axis=1),
        np.vstack(counts)[order],
        offsets_of(np.bincount(sentences)),
    )
