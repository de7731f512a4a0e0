"""A page that plots crossings removed against the number of rules."""

from itertools import groupby
from math import ceil, floor, log10

from mosesprep.reorder.learning import Learned
from mosesprep.reorder.rule_file import format_rule
from mosesprep.report.page import render_page

_RULES_SHOWN = 25


def learning_curve_page(learned: Learned) -> str:
    """The page's HTML: the curve, what each stage adds, and its first rules."""
    curve, rules = learned.curve, learned.rules.rules
    series = {"training": [point.training for point in curve]}
    held_out = [point.held_out for point in curve if point.held_out is not None]
    if held_out:
        series["held-out"] = held_out
    shares = [0.0, *series["training"], *held_out]
    lowest, highest = floor(min(shares) * 10), max(ceil(max(shares) * 10), 1)
    tick_step = ceil((highest - lowest) / 10)

    # Places are percentages of the plot, so that it fits any screen and its text keeps its size.
    # The first rules do most of the work, so the axis of rules is logarithmic.
    def x(count: int) -> float:
        return round(100 * log10(count) / log10(max(len(curve), 2)), 2)

    def y(share: float) -> float:
        return round(100 * (highest - share * 10) / (highest - lowest), 2)

    stages = []
    for name, group in groupby(range(len(curve)), lambda index: curve[index].stage):
        members = list(group)
        shown = [(index + 1, rules[index]) for index in members[:_RULES_SHOWN]]
        last = members[-1]
        stages.append((name or "start", len(members), curve[last], x(last + 1), shown))
    counts = [digit * 10**power for power in range(6) for digit in (1, 3)]
    return render_page(
        "learning_curve.html",
        lines={
            name: " ".join(f"{x(count)},{y(share)}" for count, share in enumerate(values, 1))
            for name, values in series.items()
        },
        x_ticks=[(x(count), count) for count in counts if count <= len(curve)],
        y_ticks=[(y(tenth / 10), tenth * 10) for tenth in range(lowest, highest + 1, tick_step)],
        stages=stages,
        format_rule=format_rule,
    )
