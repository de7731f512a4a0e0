"""Deciding an experiment's data and systems, from the user's request and its earlier plan."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.assembly import Assembler
from mosesprep.pipeline.definitions import read_definitions
from mosesprep.pipeline.folder import digest_files
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.settings import RULE_SOURCES, Inputs, Settings, check_choice
from mosesprep.pipeline.sources import Sources, find_sources
from mosesprep.pipeline.steps import script_lines
from mosesprep.pipeline.systems import BUILT_IN, FILTER, System
from mosesprep.smt.engines import get_engine
from mosesprep.smt.moses.options import parse_options


class Planned(NamedTuple):
    """A plan, the files that it needs, and the systems that this run must bring up to date."""

    plan: Plan
    sources: Sources
    wanted: list[str]


def plan_experiment(
    inputs: Inputs, folder: Path, settings: Settings | None, earlier: Plan | None
) -> Planned:
    """Check all inputs, and write nothing."""
    goes_on = not (inputs.train or inputs.books)
    if not goes_on:
        settings = settings or Settings()
        sources = find_sources(inputs, settings, folder)
    elif earlier:
        settings = settings or replace(earlier.settings, systems=())
        sources = _stored_sources(inputs, settings, folder, earlier)
    else:
        raise MosesprepError("nothing to train on; give --train STEM or --books EN VI")

    kept = _kept_systems(folder, earlier, settings)
    built_in = {
        name: definition
        for name, definition in BUILT_IN.items()
        if settings.source == "en" or not definition.rules
    }
    own = read_definitions(inputs.define)
    known = list(dict.fromkeys([*built_in, *kept, *own]))
    for name in settings.systems:
        check_choice(f"{settings.direction} system", name, known)
    trained = [name for name, system in kept.items() if system.is_trained]
    if goes_on and earlier:
        usual = [name for name in earlier.settings.systems if name in trained or name in built_in]
        usual = [name for name in usual if not _is_deleted(folder, name)]
    else:
        usual = [*built_in, *trained]
    wanted = [name for name in known if name in (settings.systems or (*usual, *own))]
    if not wanted:
        raise MosesprepError("no system is left; name some with --systems")

    rules, rule_file = _choose_rules(inputs, folder, earlier if goes_on else None)
    assembler = Assembler(settings, sources, rules, rule_file)
    systems = dict(kept)
    for name, definition in (built_in | own).items():
        if name in wanted:
            with _naming(name):
                systems[name] = assembler.system(name, definition)
    plan = Plan(settings, sources.data, systems, rules)
    for name in wanted:
        if (system := systems[name]).is_trained:
            with _naming(name):
                _add_command_files(sources, name, system)
                get_engine(plan.engine_of(name)).check(
                    tuning=settings.tuning_rounds > 0,
                    moses_options=system.moses_options,
                    folder=system.folder,
                )
    shown = earlier.settings.systems if earlier else ()
    return Planned(plan.with_table({*wanted, *shown}), sources, wanted)


def _stored_sources(inputs: Inputs, settings: Settings, folder: Path, earlier: Plan) -> Sources:
    changed = settings.direction != earlier.settings.direction
    if changed or inputs.dev or inputs.tests or inputs.lm_texts or inputs.links:
        raise MosesprepError("to change an experiment's data, give its --train or --books again")
    return Sources(folder, inputs.encoding, earlier.data)


def _kept_systems(folder: Path, earlier: Plan | None, settings: Settings) -> dict[str, System]:
    """Return the earlier systems that can be made again from what the folder holds."""
    if not earlier or earlier.settings.direction != settings.direction:
        return {}
    return {
        name: system
        for name, system in earlier.definitions.items()
        if not _is_deleted(folder, name)
        and all((folder / "input" / file).exists() for file in earlier.inputs_of(name))
    }


def _is_deleted(folder: Path, name: str) -> bool:
    return (folder / "times" / name).exists() and not (folder / name).exists()


def _choose_rules(inputs: Inputs, folder: Path, stored: Plan | None) -> tuple[str, Path | None]:
    """Return what the built-in systems' rules are called, and their file if they have one."""
    if inputs.rules is None and stored:
        return stored.rules, None if stored.rules in RULE_SOURCES else folder / "input/rules"
    rules = RULE_SOURCES[0] if inputs.rules is None else inputs.rules
    return str(rules), None if rules in RULE_SOURCES else Path(rules)


def _add_command_files(sources: Sources, name: str, system: System) -> None:
    """Add the files that change when a script or a model of the user's does."""
    for step in system.steps:
        if step.kind == FILTER:
            sources.contents[step.name] = script_lines(step, system.folder).copy
    if system.moses_options:
        options = parse_options(system.moses_options, system.folder)
        lines = [f"# Its files: {digest_files(options.files)}", options.text(sources.folder)]
        sources.contents[f"{name}.moses-options"] = lines.copy


@contextmanager
def _naming(system: str) -> Iterator[None]:
    try:
        yield
    except MosesprepError as error:
        raise MosesprepError(f"system {system}: {error}") from None
