"""sacrebleu's BLEU, chrF and TER, with intervals and paired tests."""

import math
import statistics
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, combinations
from typing import Any

import numpy as np
from sacrebleu import BLEU, CHRF, TER

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Doubles, Longs
from mosesprep.metrics import significance
from mosesprep.metrics.sentence_counts import (
    Texts,
    WordNumbers,
    bleu,
    bleu_counts,
    chrf,
    chrf_counts,
    ter,
)
from mosesprep.metrics.significance import LEVEL, Counts

METRICS: dict[str, tuple[Callable[..., Any], Callable[[Doubles], Doubles]]] = {
    "bleu": (partial(BLEU, lowercase=True), bleu),
    "chrf": (partial(CHRF, lowercase=True), chrf),
    "cased_bleu": (BLEU, bleu),
    "ter": (partial(TER, normalized=True), ter),
}
"""sacrebleu's metric, which gives the settings and the signature, and its formula."""
_BATCH_LINES = 400  # Of all texts; few enough for their n-grams to be sorted in the cache.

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
        if name not in METRICS:
            raise MosesprepError(f"{name!r} is no metric; choose from {', '.join(METRICS)}")
        self._is_cased = name == "cased_bleu"
        self._size = len(references[0])
        if not self._size:
            raise MosesprepError("the reference has no lines")
        self._references = [self._lines(reference) for reference in references]
        self._words = WordNumbers()
        theirs, self._formula = METRICS[name]
        # The signature needs one line of each reference.
        self._metric = theirs(references=[lines[:1] for lines in self._references])

    @property
    def signature(self) -> str:
        """sacrebleu's record of the settings."""
        return str(self._metric.get_signature())

    def statistics(self, output: Sequence[str]) -> Statistics:
        """Count the matches of each line of detokenised text."""
        counts: Statistics = self._count([output])[0]
        return counts

    def score(self, statistics: Statistics) -> float:
        """Score these sentences together."""
        return float(self._formula(statistics.sum(axis=0, dtype=np.float64)))

    def sentence_scores(self, statistics: Statistics) -> Doubles:
        """Score each sentence by itself."""
        return self._formula(statistics.astype(np.float64))

    def counts(self, systems: Sequence[Texts]) -> Counts:
        """Count the matches of each system's runs."""
        runs = math.lcm(*map(len, systems))
        counted = iter(self._count(list(chain(*systems))))
        table = [[next(counted) for _ in texts] * (runs // len(texts)) for texts in systems]
        return Counts(np.array(table, np.float64), self._formula)

    def _count(self, outputs: Texts) -> Longs:
        """Count for all outputs together, so that the references are read once."""
        texts = [*map(self._lines, outputs), *self._references]
        step, parts = max(1, _BATCH_LINES // len(texts)), []
        for start in range(0, self._size, step):
            batch = [lines[start : start + step] for lines in texts]
            parts.append(self._count_batch(batch[: len(outputs)], batch[len(outputs) :]))
        return np.concatenate(parts, axis=1)

    def _count_batch(self, outputs: Texts, references: Texts) -> Longs:
        if isinstance(self._metric, BLEU):
            return bleu_counts(outputs, references, self._words)
        if isinstance(self._metric, CHRF):
            return chrf_counts(outputs, references, self._metric.char_order)
        from mosesprep.metrics.ter import ter_counts

        split = self._metric.tokenizer  # Word by word, since it remembers its answers.
        given, wanted = (
            [[" ".join(map(split, line.split())) for line in text] for text in texts]
            for texts in (outputs, references)
        )
        return np.array([ter_counts(output, wanted) for output in given])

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
    detokenized: Texts | None = None,
) -> dict[str, Any]:
    """Score named outputs by BLEU and further `METRICS`, and test every pair of them.

    Returns `{"systems": {name: {"bleu", "bleu_interval", "bleu_p", ...}}, "pairs", "signatures"}`,
    where a system's p is that of its difference from the first. Scores are means over the `seeds`.
    TER counts edits against `detokenized`: the references, treated as the outputs were.
    """
    seeds = seeds or Seeds()
    runs = [[output, *seeds.outputs.get(system, ())] for system, output in outputs.items()]
    chosen = {
        name: Metric(name, detokenized if detokenized and name == "ter" else references)
        for name in ["bleu", *metrics]
    }
    counted = [metric.counts(runs) for metric in chosen.values()]
    intervals, chance_gaps = significance.intervals(counted), significance.chance_gaps(counted)
    systems: dict[str, dict[str, Any]] = {system: {} for system in outputs}
    pairs: list[dict[str, Any]] = [{"systems": list(pair)} for pair in combinations(outputs, 2)]
    for name, counts, interval in zip(chosen, counted, intervals, strict=True):
        by_run = counts.formula(counts.table.sum(axis=2))
        scores = by_run.mean(axis=1).tolist()
        spreads = [row[: len(texts)].tolist() for row, texts in zip(by_run, runs, strict=True)]
        if name == "bleu":
            for index, system in enumerate(outputs):
                if len(spreads[index]) > 1:
                    systems[system]["seeds"] = _spread(spreads[index])
                spreads[index] = seeds.scores.get(system, spreads[index])
        if pairs:
            noise = significance.seed_noise(spreads, by_run.shape[1])
            _test(pairs, name, scores, next(chance_gaps) + noise)
        for index, entry in enumerate(systems.values()):
            entry[name] = round(scores[index], 2)
            entry[f"{name}_interval"] = round(float(interval[index]), 2)
            entry[f"{name}_p"] = pairs[index - 1][f"{name}_p"] if index else None
    signatures = {name: metric.signature for name, metric in chosen.items()}
    return {"systems": systems, "pairs": pairs, "signatures": signatures}


def _test(pairs: list[dict[str, Any]], name: str, scores: list[float], by_chance: Doubles) -> None:
    """Give each pair its gain and p by one metric. BLEU decides what is significant."""
    compared = list(combinations(scores, 2))
    gaps = np.array([after - before for before, after in compared])
    p_values = significance.p_values(gaps, by_chance).tolist()
    for pair, (before, after), p in zip(pairs, compared, p_values, strict=True):
        # Of the rounded scores, so that a table's figures add up.
        pair[f"{name}_gain"] = round(round(after, 2) - round(before, 2), 2)
        pair[f"{name}_p"] = round(p, 4)
    if name == "bleu":
        adjusted = significance.adjusted_p_values(gaps, by_chance).tolist()
        for pair, p in zip(pairs, adjusted, strict=True):
            pair |= {"adjusted_p": round(p, 4), "significant": round(p, 4) < LEVEL}


def _spread(scores: Sequence[float]) -> dict[str, Any]:
    return {
        "bleu": [round(score, 2) for score in scores],
        "mean": round(statistics.fmean(scores), 2),
        "deviation": round(statistics.stdev(scores), 2),
    }
