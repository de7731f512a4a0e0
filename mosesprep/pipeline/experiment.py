"""Running an experiment."""

import logging
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.assembly import digest_tests
from mosesprep.pipeline.commands import Command
from mosesprep.pipeline.disk import check_room
from mosesprep.pipeline.folder import (
    RESULTS,
    locked,
    read_record,
    remove_leftovers,
    remove_reports,
    update_file,
)
from mosesprep.pipeline.layout import check_writable, lay_out, write_plan
from mosesprep.pipeline.make import find_make, finished_steps, outdated_systems, run_recipes
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.planning import plan_experiment
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.pipeline.systems import BUILT_IN, System
from mosesprep.text.files.atomic import PathLike, umask_for
from mosesprep.text.lines import encode_lines, read_lines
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
        try:
            lay_out(sources, plan, earlier, umask)
            run_recipes(folder, jobs, lock, "corpus")
        except BaseException:
            remove_reports(folder)
            raise
        try:
            _rerun_commands(folder, [plan.definitions[name] for name in wanted], umask)
            plan = _with_current_systems(folder, plan, wanted)
            write_plan(folder, plan, umask)
            if not run_recipes(folder, jobs, lock, "all", scheduler, plan.data.training_bytes):
                log.info("%s is up to date", folder)
        except MosesprepError:
            if was_finished and (finished := _without_failed_systems(folder, plan)):
                write_plan(folder, finished, umask)
                run_recipes(folder, jobs, lock)
            raise
        return read_record(folder / RESULTS)


def _rerun_commands(folder: Path, systems: list[System], umask: int) -> None:
    """Run users' commands again: only its output shows whether one has changed.

    An output that stays the same keeps its date, so Make redoes nothing after it.
    """
    commands = {
        step.name: Command.in_folder(step.argument, system.folder)
        for system in systems
        for step in system.commands
    }
    for path in (folder / step for step in finished_steps(folder)) if commands else ():
        earlier, _, last = path.parent.name.rpartition("+")
        if command := commands.get(path.suffix[1:]):
            lines = command.between_values(read_lines(path.with_suffix("")))
        elif path.parent.parent == folder / "text" and (command := commands.get(last)):
            lines = command.on_tokens(
                read_lines(folder / "text" / (earlier or "plain") / path.name)
            )
        else:
            continue
        update_file(path, encode_lines(lines), umask)


def _without_failed_systems(folder: Path, plan: Plan) -> Plan | None:
    """Keep a table of the finished systems, if only the user's own are unfinished."""
    failed = [name for name in outdated_systems(folder) if name in plan.systems]
    if not 0 < len(failed) < len(plan.systems) or BUILT_IN.keys() & failed:
        return None
    log.warning(
        "warning: left out of the table until --define or --systems names them again: %s",
        ", ".join(sorted(failed)),
    )
    return plan.with_table(plan.systems.keys() - failed)


def _with_current_systems(folder: Path, plan: Plan, wanted: list[str]) -> Plan:
    """Put the `wanted` systems in the table, and the earlier ones that are still comparable."""
    others = set(plan.definitions) - set(wanted)
    outdated = outdated_systems(folder) & others if others else set()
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
