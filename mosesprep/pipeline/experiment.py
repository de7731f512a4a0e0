"""Running an experiment."""

import logging
from pathlib import Path
from typing import Any

from mosesprep.pipeline.folder import (
    RESULTS,
    blaming,
    check_writable,
    locked,
    read_record,
    remove_leftovers,
    remove_reports,
)
from mosesprep.pipeline.layout import lay_out
from mosesprep.pipeline.make import find_make, run_recipes
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.pipeline.sources import find_sources
from mosesprep.smt.moses import find_moses
from mosesprep.text.atomic import PathLike
from mosesprep.text.parallel import usable_cores

# More steps than this are seldom ready at once, and each costs memory.
_MOST_DEFAULT_JOBS = 4

log = logging.getLogger(__name__)


def run_experiment(
    inputs: Inputs, folder: PathLike, settings: Settings | None = None, jobs: int | None = None
) -> dict[str, Any]:
    """Train, tune and score the systems in `folder`, and return the content of `results.json`.

    A second call resumes, and redoes only what a changed input or setting affects. `jobs` steps
    run at once. Bad input is refused before the folder is touched.
    """
    folder, settings = Path(folder), settings or Settings()
    find_make()
    if settings.engine == "moses":
        find_moses(tuning=settings.tuning_rounds > 0)
    sources = find_sources(inputs, settings)
    check_writable(folder, filter(None, [*sources.paths(), inputs.rule_file]))
    with locked(folder) as lock:
        remove_leftovers(folder)
        try:
            lay_out(folder, inputs, sources, settings)
        except BaseException:
            remove_reports(folder)
            raise
        run_recipes(folder, jobs or min(_MOST_DEFAULT_JOBS, usable_cores()), lock)
        results = read_record(folder / RESULTS)
    with blaming(folder / RESULTS):
        _warn_of_overlap(results["corpus"])
    return results


def _warn_of_overlap(corpus: dict[str, Any]) -> None:
    for name, count in corpus["seen_in_training"].items():
        if count:
            log.warning(
                "warning: %d of the %d sentences of %s occur in the training data",
                *(count, corpus["test_sentences"][name], name),
            )
