"""Where systems differ: by sentence length, sentence by sentence, and in unknown words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from mosesprep.metrics.translation import Metric, Statistics
from mosesprep.text.escaping import unescape
from mosesprep.text.lines import split_tokens
from mosesprep.text.tokens.atoms import atom_pattern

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


def unknown_word_rates(
    training: Iterable[str], tests: Mapping[str, Iterable[str]]
) -> dict[str, float]:
    """For each test set, the percentage of tokens that are words which `training` lacks.

    Case does not count. Numbers, addresses and the like need no translation, and are never unknown.
    """
    counts = {
        name: Counter(token for line in lines for token in split_tokens(line))
        for name, lines in tests.items()
    }
    is_atom = atom_pattern().fullmatch
    unknown = {
        token.lower()
        for tokens in counts.values()
        for token in tokens
        if not is_atom(unescape(token))
    }
    for line in training:
        unknown.difference_update(split_tokens(line.lower()))
    missed = {
        name: sum(count for token, count in tokens.items() if token.lower() in unknown)
        for name, tokens in counts.items()
    }
    return {name: round(100 * missed[name] / max(1, counts[name].total()), 2) for name in tests}
