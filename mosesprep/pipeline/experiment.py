"""Running an experiment."""

import logging
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.assembly import digest_tests
from mosesprep.pipeline.checks.room import check_room, check_writable
from mosesprep.pipeline.folder import (
    RESULTS,
    has_translated,
    locked,
    read_record,
    remove_leftovers,
    remove_reports,
)
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.layout import lay_out, write_plan
from mosesprep.pipeline.make import Make, find_make
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.planning import plan_experiment
from mosesprep.pipeline.progress import needed_steps, outdate, outdated_systems, pending_steps
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.pipeline.systems import BUILT_IN
from mosesprep.text.files.atomic import PathLike, umask_for
from mosesprep.text.lines import read_lines
from mosesprep.text.parallel import usable_cores

# More steps than this are seldom ready at once, and each costs memory.
_MOST_DEFAULT_JOBS = 4

log = logging.getLogger(__name__)


def run_experiment(
    inputs: Inputs,
    folder: PathLike,
    settings: Settings | None = None,
    jobs: int | None = None,
    *,
    scheduler: str | None = None,
) -> dict[str, Any]:
    """Train, tune and score the systems in `folder`, and return the content of `results.json`.

    A second call resumes, and redoes only what a changed input or setting affects. `jobs` steps
    run at once, the heavy ones on the Dask cluster of `scheduler` if there is one. Bad input is
    refused before the folder is touched.
    """
    folder = Path(folder)
    jobs = jobs or min(_MOST_DEFAULT_JOBS, usable_cores())
    find_make()
    earlier = Plan.find(folder)
    plan, sources, wanted = plan_experiment(inputs, folder, settings, earlier)
    check_writable(sources, plan, earlier)
    check_room(folder, plan, jobs)
    kept = plan.input_names() - {*sources.contents, *sources.books, "rules"}
    umask = umask_for([*sources.paths, *(folder / "input" / name for name in kept)], folder)
    with locked(folder) as lock:
        if (latest := Plan.find(folder)) != earlier:  # Another run ended while this one waited.
            earlier = latest
            plan, sources, wanted = plan_experiment(inputs, folder, settings, earlier)
        remove_leftovers(folder, plan.definitions)
        was_finished = (folder / RESULTS).exists()
        make = Make(folder, jobs, lock, scheduler)
        try:
            graph = lay_out(sources, plan, earlier, umask)
            if pending_steps(folder, graph, graph.corpus):
                remove_reports(folder)
                make.run(graph, graph.corpus)
        except BaseException:
            remove_reports(folder)
            raise
        try:
            _rerun_commands(folder, graph, wanted)
            graph = write_plan(folder, _with_current_systems(folder, graph, wanted), umask)
            _finish(make, graph)
        except MosesprepError:
            if was_finished and (finished := _without_failed_systems(folder, graph)):
                _finish(make, write_plan(folder, finished, umask))
            raise
        return read_record(folder / RESULTS)


def _finish(make: Make, graph: Graph) -> None:
    folder = make.folder
    if not (steps := pending_steps(folder, graph, graph.reports)):
        log.info("%s is up to date", folder)
        return
    # While only new systems train, the reports stay true, and their systems usable.
    if any(has_translated(folder, name) for name in outdated_systems(folder, graph)):
        remove_reports(folder)
    log.info("%d steps to do; a first run also compiles for this machine", len(steps))
    make.run(graph, graph.reports)


def _rerun_commands(folder: Path, graph: Graph, systems: list[str]) -> None:
    """Run users' commands again, and have Make redo the steps whose output would change."""
    goals = [file for name in systems for file in graph.system_files[name]]
    for step in needed_steps(graph, goals):
        is_done = step.user_filters and not pending_steps(folder, graph, step.outputs[:1])
        if is_done and not all(each.is_unchanged(folder) for each in step.user_filters):
            outdate(folder, step)


def _without_failed_systems(folder: Path, graph: Graph) -> Plan | None:
    """Keep a table of the finished systems, if only the user's own are unfinished."""
    plan = graph.plan
    failed = [name for name in outdated_systems(folder, graph) if name in plan.systems]
    if not 0 < len(failed) < len(plan.systems) or BUILT_IN.keys() & failed:
        return None
    log.warning(
        "warning: left out of the table until --define or --systems names them again: %s",
        ", ".join(sorted(failed)),
    )
    return plan.with_table(plan.systems.keys() - failed)


def _with_current_systems(folder: Path, graph: Graph, wanted: list[str]) -> Plan:
    """Put the `wanted` systems in the table, and the earlier ones that are still comparable."""
    plan, outdated = graph.plan, outdated_systems(folder, graph) - set(wanted)
    for name, system in plan.definitions.items():
        if not system.is_trained:
            files = (folder / f"raw/{test}.{plan.settings.source}" for test in plan.tests_of(name))
            if digest_tests(map(read_lines, files)) == system.tests_digest:
                outdated.discard(name)
            elif name in wanted:
                raise MosesprepError(f"{name} translated another test set than this experiment's")
            else:
                outdated.add(name)
    if left_out := [name for name in plan.settings.systems if name in outdated]:
        log.warning(
            "warning: left out of the table, since made with other data or settings: %s; "
            "name them in --systems to bring them up to date",
            ", ".join(left_out),
        )
    return plan.with_table(set(plan.definitions) - outdated)
