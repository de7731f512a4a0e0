"""BLEU and chrF by sacrebleu, with intervals and paired significance by bootstrap."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Longs
from mosesprep.metrics.sentence_counts import WordNumbers, bleu_counts, chrf_counts

RESAMPLES = 1000
SEED = 12345  # sacrebleu's, so that its --paired-bs draws the same samples.
_BATCH_LINES = 128  # Few enough for their n-grams to be sorted in the processor's cache.

Statistics = Longs
"""A row of counts for each sentence. The score of any set of rows follows from their sum."""


@dataclass(frozen=True)
class Score:
    """A corpus score from 0 to 100."""

    value: float
    interval: float
    """Half the width of the 95% confidence interval."""
    p_value: float | None
    """Of the difference from the first system; None for that system itself."""


class Metric:
    """Case-insensitive BLEU or chrF against one or more references, each a list of lines."""

    def __init__(self, name: Literal["bleu", "chrf"], references: Sequence[Sequence[str]]) -> None:
        self._size = len(references[0])
        if not self._size:
            raise MosesprepError("the reference has no lines")
        self._references = [self._lines(reference) for reference in references]
        self._words = WordNumbers()
        # Sentence counts are private in sacrebleu, but its own significance tests rest on them.
        # It only scores our counts, and needs one line of each reference for its signature.
        self._metric: Any = (BLEU if name == "bleu" else CHRF)(
            lowercase=True, references=[reference[:1] for reference in self._references]
        )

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

    def compare(self, systems: Sequence[Statistics]) -> list[Score]:
        """Score each system, and test it against the first on the same resamples (Koehn 2004)."""
        generator = np.random.default_rng(SEED)
        counts = np.array(systems, np.float64)
        samples = np.empty((len(systems), RESAMPLES))
        for sample in range(RESAMPLES):
            drawn = np.bincount(generator.choice(self._size, self._size), minlength=self._size)
            samples[:, sample] = [self._score_of_sum(total) for total in drawn @ counts]

        values = [self.score(statistics) for statistics in systems]
        tail = RESAMPLES // 40
        scores = []
        for index, (value, resampled) in enumerate(zip(values, samples, strict=True)):
            gaps = np.abs(resampled - samples[0])
            # sacrebleu counts with >, which calls two identical outputs significantly different.
            as_large = np.count_nonzero(gaps - gaps.mean() >= abs(value - values[0]))
            low, high = np.sort(resampled)[[tail, -1 - tail]].tolist()
            p_value = float(as_large + 1) / (RESAMPLES + 1) if index else None
            scores.append(Score(value, (high - low) / 2, p_value))
        return scores

    def _count(self, output: Sequence[str], batch: slice) -> Statistics:
        references = [reference[batch] for reference in self._references]
        if isinstance(self._metric, BLEU):
            return bleu_counts([output], references, self._words).squeeze(0)
        counts = chrf_counts(output, references, self._metric.char_order)
        if len(counts) == 1:
            return counts.squeeze(0)
        # Each line is scored against the reference that suits it best.
        return np.array([max(rows, key=self._score_of_sum) for rows in counts.swapaxes(0, 1)])

    def _score_of_sum(self, total: NDArray[Any]) -> float:
        return float(self._metric._compute_score_from_stats(total.tolist()).score)

    def _lines(self, lines: Iterable[str]) -> list[str]:
        composed = [unicodedata.normalize("NFC", line).lower() for line in lines]
        if len(composed) != self._size:
            raise MosesprepError(f"{len(composed)} lines to score against {self._size}")
        return composed


def compare_outputs(
    outputs: dict[str, Sequence[str]], references: Sequence[Sequence[str]]
) -> dict[str, Any]:
    """Score named outputs by BLEU and chrF; the first is the one that the rest are tested against.

    Returns `{"systems": {name: {"bleu", "bleu_interval", "bleu_p", "chrf", ...}}, "signatures"}`.
    """
    systems: dict[str, dict[str, float | None]] = {system: {} for system in outputs}
    signatures = {}
    for name in ("bleu", "chrf"):
        metric = Metric(name, references)
        signatures[name] = metric.signature
        scores = metric.compare([metric.statistics(lines) for lines in outputs.values()])
        for entry, score in zip(systems.values(), scores, strict=True):
            entry[name] = round(score.value, 2)
            entry[f"{name}_interval"] = round(score.interval, 2)
            entry[f"{name}_p"] = score.p_value and round(score.p_value, 4)
    return {"systems": systems, "signatures": signatures}
