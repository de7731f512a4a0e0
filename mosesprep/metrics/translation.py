"""sacrebleu's BLEU, chrF and TER, with intervals and paired significance by bootstrap."""

import statistics
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.ter import TER

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Longs
from mosesprep.metrics.sentence_counts import Texts, WordNumbers, bleu_counts, chrf_counts
from mosesprep.metrics.significance import (
    LEVEL,
    RESAMPLES,
    SEED,
    Runs,
    Score,
    p_value,
    p_value_over_seeds,
)

METRICS: dict[str, Callable[..., Any]] = {
    "bleu": partial(BLEU, lowercase=True),
    "chrf": partial(CHRF, lowercase=True),
    "cased_bleu": BLEU,
    "ter": TER,
}
_BATCH_LINES = 128  # Few enough for their n-grams to be sorted in the processor's cache.

Statistics = Longs
"""A row of counts for each sentence. The score of any set of rows follows from their sum."""


@dataclass(frozen=True)
class Seeds:
    """What is known of the systems' further tuning seeds."""

    outputs: Mapping[str, Texts] = field(default_factory=dict)
    """Their translations of this test set."""
    scores: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Failing those, the BLEU of all seeds on another set."""


class Metric:
    """One of `METRICS` against one or more references, each a list of lines."""

    def __init__(self, name: str, references: Texts) -> None:
        self._is_cased = name == "cased_bleu"
        self._size = len(references[0])
        if not self._size:
            raise MosesprepError("the reference has no lines")
        self._references = [self._lines(reference) for reference in references]
        self._words = WordNumbers()
        # Sentence counts are private in sacrebleu, but its own significance tests rest on them.
        # It only scores our counts, and needs one line of each reference for its signature.
        self._metric = METRICS[name](references=[lines[:1] for lines in self._references])

    @property
    def signature(self) -> str:
        """sacrebleu's record of the settings."""
        return str(self._metric.get_signature())

    def statistics(self, output: Sequence[str]) -> Statistics:
        """Count the matches of each line of detokenised text."""
        lines = self._lines(output)
        batches = (slice(at, at + _BATCH_LINES) for at in range(0, self._size, _BATCH_LINES))
        return np.concatenate([self._count(lines[batch], batch) for batch in batches])

    def score(self, statistics: Statistics) -> float:
        """Score these sentences together."""
        return self._score_of_sum(statistics.sum(axis=0))

    def resample(self, outputs: Texts) -> list[Score]:
        """Score each output, also on resamples of the sentences that are the same in every call."""
        systems = list(map(self.statistics, outputs))
        generator = np.random.default_rng(SEED)
        counts = np.array(systems, np.float64)
        samples = np.empty((len(systems), RESAMPLES))
        for sample in range(RESAMPLES):
            drawn = np.bincount(generator.choice(self._size, self._size), minlength=self._size)
            samples[:, sample] = [self._score_of_sum(total) for total in drawn @ counts]
        return list(map(Score, map(self.score, systems), samples))

    def _count(self, output: Sequence[str], batch: slice) -> Statistics:
        references = [reference[batch] for reference in self._references]
        if isinstance(self._metric, BLEU):
            return bleu_counts([output], references, self._words).squeeze(0)
        if isinstance(self._metric, TER):
            from mosesprep.metrics.ter import ter_counts

            return ter_counts(output, references)
        counts = chrf_counts(output, references, self._metric.char_order)
        if len(counts) == 1:
            return counts.squeeze(0)
        # Each line is scored against the reference that suits it best.
        return np.array([max(rows, key=self._score_of_sum) for rows in counts.swapaxes(0, 1)])

    def _score_of_sum(self, total: NDArray[Any]) -> float:
        return float(self._metric._compute_score_from_stats(total.tolist()).score)

    def _lines(self, lines: Iterable[str]) -> list[str]:
        composed = [unicodedata.normalize("NFC", line) for line in lines]
        if len(composed) != self._size:
            raise MosesprepError(f"{len(composed)} lines to score against {self._size}")
        return composed if self._is_cased else [line.lower() for line in composed]


def compare_outputs(
    outputs: Mapping[str, Sequence[str]],
    references: Texts,
    metrics: Iterable[str] = ("chrf",),
    seeds: Seeds | None = None,
) -> dict[str, Any]:
    """Score named outputs by BLEU and further `METRICS`, and test every pair of them.

    Returns `{"systems": {name: {"bleu", "bleu_interval", "bleu_p", ...}}, "pairs", "signatures"}`,
    where a system's p is that of its difference from the first.
    """
    systems: dict[str, dict[str, Any]] = {system: {} for system in outputs}
    pairs: dict[tuple[str, str], dict[str, Any]] = {pair: {} for pair in combinations(outputs, 2)}
    signatures = {}
    for name in dict.fromkeys(["bleu", *metrics]):
        if name not in METRICS:
            raise MosesprepError(f"{name!r} is no metric; choose from {', '.join(METRICS)}")
        metric = Metric(name, references)
        signatures[name] = metric.signature
        scores = dict(zip(outputs, metric.resample(list(outputs.values())), strict=True))
        for (one, other), pair in pairs.items():
            pair[f"{name}_gain"] = _gain(scores[one], scores[other])
            pair[f"{name}_p"] = round(p_value(scores[one], scores[other]), 4)
        for system, score in scores.items():
            against_first = pairs.get((next(iter(outputs)), system), {})
            systems[system] |= {
                name: round(score.value, 2),
                f"{name}_interval": round(score.interval, 2),
                f"{name}_p": against_first.get(f"{name}_p"),
            }
        if name == "bleu" and seeds:
            runs = _runs(metric, scores, seeds)
            for system in seeds.outputs:
                systems[system]["seeds"] = _spread(runs[system].spread)
            for (one, other), pair in pairs.items():
                pair["seeds"] = {
                    "bleu_gain": _gain(runs[one].mean, runs[other].mean),
                    "bleu_p": round(p_value_over_seeds(runs[one], runs[other]), 4),
                }
    listed = [
        {"systems": list(names), **pair, "significant": pair.get("seeds", pair)["bleu_p"] < LEVEL}
        for names, pair in pairs.items()
    ]
    return {"systems": systems, "pairs": listed, "signatures": signatures}


def _gain(before: Score, after: Score) -> float:
    """Of the rounded scores, so that a table's figures add up."""
    return round(round(after.value, 2) - round(before.value, 2), 2)


def _runs(metric: Metric, first_seed: Mapping[str, Score], seeds: Seeds) -> dict[str, Runs]:
    runs = {}
    for system, score in first_seed.items():
        scores = [score, *(metric.resample(more) if (more := seeds.outputs.get(system)) else ())]
        runs[system] = Runs(scores, seeds.scores.get(system, [run.value for run in scores]))
    return runs


def _spread(scores: Sequence[float]) -> dict[str, Any]:
    return {
        "bleu": [round(score, 2) for score in scores],
        "mean": round(statistics.fmean(scores), 2),
        "deviation": round(statistics.stdev(scores), 2),
    }
