"""Writing an experiment's `results.json` and its reports."""

import json
import platform
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pair_filter.verdicts import count_reasons
from mosesprep.pipeline.folder import PLAN, REPORTS, RESULTS, blaming, has_translated, record_bytes
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.progress import needed_steps, pending_steps, step_times
from mosesprep.pipeline.scoring import Scorer
from mosesprep.report.experiment import experiment_page
from mosesprep.report.summary import latex_summary, markdown_summary
from mosesprep.text.files.atomic import PathLike, write_together

_LIBRARIES = ("mosesprep", "sacrebleu", "sacremoses", "sil-thot", "numba", "numpy")


def write_results(folder: PathLike, *, force: bool = False) -> None:
    """Score the translations in an experiment's folder, and write its `REPORTS`.

    An unfinished experiment may hold the translations of an earlier run, so it needs `force`.
    """
    folder = Path(folder)
    if not (folder / PLAN).exists():
        raise MosesprepError(f"{folder} is no experiment: it has no {PLAN}")
    plan = Plan.load(folder)
    # The results of the earlier systems stay while a new one trains.
    reported = (folder / RESULTS).exists() and all(has_translated(folder, n) for n in plan.systems)
    graph = Graph(plan)
    translations = [file for name in plan.systems for file in graph.system_files[name]]
    if not (force or reported) and pending_steps(folder, graph, translations):
        raise MosesprepError(f"the experiment in {folder} is unfinished; run it again to resume")
    scorer, needed = Scorer(folder, plan), needed_steps(graph, translations)
    steps = [times for step in needed if (times := step_times(folder, step))]
    scores = scorer.scores()
    by_length, changes = scorer.contrasts()
    results = {
        **scores,
        "corpus": {
            **scorer.corpus_facts(),
            "left_out": _left_out(folder, plan),
            "filtered": _filtered(folder, plan),
        },
        "steps": steps,
        **plan.record(),
        "versions": _versions(),
        "bleu_by_length": by_length,
    }
    contents = (
        experiment_page(results, changes).encode(),
        markdown_summary(results).encode(),
        latex_summary(results).encode(),
        record_bytes(results),
    )
    write_together({folder / name: text for name, text in zip(REPORTS, contents, strict=True)})


def _left_out(folder: Path, plan: Plan) -> dict[str, dict[str, int]]:
    """For each training text, the lines that were dropped as sentences of each set."""
    texts = ["pool", *plan.data.numbered("lm")]
    texts += [text for system in plan.systems.values() for text in system.lm_texts]
    counts = {}
    for text in texts:
        if (path := folder / f"raw/{text}.counts").exists():
            with blaming(path):
                record = json.loads(path.read_bytes())["left_out"]
                counts[text] = {name: int(count) for name, count in record.items()}
    return counts


def _filtered(folder: Path, plan: Plan) -> dict[str, dict[str, int]]:
    """For each file of dropped pairs, how many went for each reason."""
    stems = [*(f"books/{book}" for book in plan.data.books), "text/plain/filtered"]
    counts = {}
    for name in (f"{stem}.dropped" for stem in stems if plan.settings.filter):
        if (folder / name).exists():
            with blaming(folder / name):
                counts[name] = dict(count_reasons(folder / name).most_common())
    return counts


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            versions[name] = "not installed"
    return versions
