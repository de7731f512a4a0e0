"""An experiment's `report.html`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from mosesprep.report import summary
from mosesprep.report.examples import Example
from mosesprep.report.page import render_page
from mosesprep.report.tables import CHECK_TITLES, METRIC_TITLES, Rows
from mosesprep.report.verdict import differences, ranking

Changes = Mapping[str, Sequence[Sequence[Example]]]
"""For each system but the first, its most improved sentences and its most harmed ones."""


def experiment_page(results: summary.Results, changes: Changes) -> str:
    """Render the content of `results.json`, and the examples."""
    systems = results["systems"].values()
    low = max(0, math.floor(min(each["bleu"] - each["bleu_interval"] for each in systems)))
    high = math.ceil(max(each["bleu"] + each["bleu_interval"] for each in systems))
    step = max(1, math.ceil((high - low) / 8))
    changes = {name: groups for name, groups in changes.items() if any(groups)}
    return render_page(
        "experiment.html",
        results=results,
        changes=changes,
        summary=summary,
        differences=differences,
        metric_titles=METRIC_TITLES,
        check_titles=CHECK_TITLES,
        opened=next((name for name in ranking(results["systems"]) if name in changes), None),
        lengths=_length_rows(results),
        decoding=_decoding_rows(results),
        ticks=range(low, max(high, low + 1) + step, step),
    )


def _length_rows(results: summary.Results) -> Rows:
    bands = results["bleu_by_length"]
    return [
        ["System", *(f"{band['words']} words" for band in bands)],
        *(
            [name, *(f"{band['systems'][name]:.2f}" for band in bands)]
            for name in results["systems"]
        ),
    ]


def _decoding_rows(results: summary.Results) -> Rows:
    def speed(run: Mapping[str, Any]) -> str:
        return f"{run['words_per_second']:,}" if run["words_per_second"] else ""

    first_seed = ", seed 1" * (summary.seed_count(results) > 1)
    return [
        ["System", f"Dev BLEU{first_seed}", "Words/s", "Monotone words/s"],
        *(
            [name, f"{system['dev_bleu']:.2f}", speed(system), speed(system["monotone"])]
            for name, system in results["systems"].items()
            if "monotone" in system
        ),
    ]
