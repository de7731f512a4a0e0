"""Where systems differ: by sentence length, and sentence by sentence."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from mosesprep.metrics.translation import Metric, Statistics

_LENGTH_BANDS = {"1–10": 1, "11–20": 11, "21–30": 21, "31–40": 31, "41+": 41}


def scores_by_length(
    metric: Metric, systems: Mapping[str, Sequence[Statistics]], lengths: Sequence[int]
) -> list[dict[str, Any]]:
    """Score each system, as the mean of its runs, on each band of source lengths in use."""
    bands = np.searchsorted(list(_LENGTH_BANDS.values()), lengths, side="right") - 1
    return [
        {
            "words": label,
            "sentences": int(np.count_nonzero(bands == band)),
            "systems": {
                name: round(fmean(metric.score(run[bands == band]) for run in runs), 2)
                for name, runs in systems.items()
            },
        }
        for band, label in enumerate(_LENGTH_BANDS)
        if band in bands
    ]


def largest_changes(
    metric: Metric, before: Statistics, after: Statistics, count: int
) -> tuple[list[tuple[int, float]], list[tuple[int, float]]]:
    """Return the sentences that gain most and those that lose most, as (index, change)."""
    gaps = metric.sentence_scores(after) - metric.sentence_scores(before)
    changes = list(enumerate(gaps.tolist()))
    changes.sort(key=lambda entry: -abs(entry[1]))
    gains = [entry for entry in changes if entry[1] > 0]
    losses = [entry for entry in changes if entry[1] < 0]
    return gains[:count], losses[:count]
