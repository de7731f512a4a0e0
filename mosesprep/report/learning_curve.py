"""A page that shows what each stage of learning gained, and why it stopped."""

from collections.abc import Sequence
from itertools import accumulate, count
from math import ceil, floor, log10
from typing import NamedTuple

from mosesprep.reorder.learning import Learned, Stage
from mosesprep.reorder.rule_file import format_rule
from mosesprep.report.page import render_page

_RULES_SHOWN = 25
_MOST_INTERVALS = 6


class _Plot(NamedTuple):
    """Places are percentages of the plot, so that it fits any screen and text keeps its size."""

    lines: dict[str, str]
    x_ticks: list[tuple[float, int]]
    y_ticks: list[tuple[float, int]]


def learning_curve_page(learned: Learned) -> str:
    """The page's HTML: a table of all stages, and each learned one's curve and first rules."""
    return render_page(
        "learning_curve.html",
        stages=learned.stages,
        rules_before=[0, *accumulate(len(stage.rules) for stage in learned.stages)],
        rules_shown=_RULES_SHOWN,
        plot=_plot,
        format_rule=format_rule,
    )


def _plot(stage: Stage) -> _Plot:
    series = {"training": [0, *stage.training_gains]}
    if stage.held_out_gains is not None:
        series["held-out"] = [0, *stage.held_out_gains]
    gains = [gain for values in series.values() for gain in values]
    x_ticks, y_ticks = _ticks(0, len(stage.training_gains)), _ticks(min(gains), max(gains))

    def across(value: float, ticks: Sequence[float]) -> float:
        return round(100 * (value - ticks[0]) / (ticks[-1] - ticks[0]), 2)

    def point(rules: int, gain: float) -> str:
        return f"{across(rules, x_ticks)},{across(gain, y_ticks[::-1])}"

    return _Plot(
        {name: " ".join(map(point, count(), values)) for name, values in series.items()},
        [(across(tick, x_ticks), tick) for tick in x_ticks],
        [(across(tick, y_ticks[::-1]), tick) for tick in y_ticks],
    )


def _ticks(lowest: float, highest: float) -> range:
    """Round whole numbers, at least two, that enclose the values."""
    least_step = max((highest - lowest) / _MOST_INTERVALS, 1)
    power = 10 ** floor(log10(least_step))
    step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least_step)
    first = floor(lowest / step)
    return range(first * step, max(ceil(highest / step), first + 1) * step + 1, step)
