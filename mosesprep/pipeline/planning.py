"""Deciding an experiment's data and systems, from the user's request and its earlier plan."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.links.linking import is_random
from mosesprep.pipeline.assembly import Assembler
from mosesprep.pipeline.checks.leaks import taught_shipped_rules
from mosesprep.pipeline.definitions import read_definitions
from mosesprep.pipeline.folder import has_translated
from mosesprep.pipeline.makefile import software_version
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.settings import RULE_SOURCES, Inputs, Settings, check_choice
from mosesprep.pipeline.sources import Sources, find_sources
from mosesprep.pipeline.systems import BUILT_IN, Definition, System

log = logging.getLogger(__name__)


class Planned(NamedTuple):
    """A plan, the files that it needs, and the systems that this run must bring up to date."""

    plan: Plan
    sources: Sources
    wanted: list[str]


def plan_experiment(
    inputs: Inputs, folder: Path, settings: Settings | None, earlier: Plan | None
) -> Planned:
    """Check all inputs, and write nothing."""
    own = read_definitions(inputs.define)
    stored = None if inputs.train or inputs.books else earlier
    settings = settings or (replace(stored.settings, systems=()) if stored else Settings())
    built_in = {
        name: definition
        for name, definition in BUILT_IN.items()
        if settings.source == "en" or not definition.rules
    }
    systems = _kept_systems(folder, earlier, settings)
    known = list(dict.fromkeys([*built_in, *systems, *own]))
    for name in settings.systems:
        check_choice(f"{settings.direction} system", name, known)
    usual = [*built_in, *(name for name, system in systems.items() if system.is_trained)]
    shown = earlier.settings.systems if earlier else ()
    if stored:
        usual = [name for name in usual if name in shown and not _is_deleted(folder, name)]
    else:  # One that failed before its first translation has left the table for good.
        usual = [n for n in usual if n in (*built_in, *shown) or has_translated(folder, n)]
    wanted = [name for name in known if name in (settings.systems or (*usual, *own))]
    if not wanted:
        raise MosesprepError("no system is left to train; name some with --systems")
    asked = {name: definition for name, definition in (built_in | own).items() if name in wanted}

    if stored:
        sources = _stored_sources(inputs, settings, folder, stored)
    else:
        sources = find_sources(inputs, settings, folder)
    random_links = is_random(settings.link_model, sources.data.training_bytes)
    if settings.seeds > 1 and not (settings.tuning_rounds or random_links):
        raise MosesprepError("several seeds need tuning, since nothing else is random")
    if stored and inputs.rules is None:
        rules, rule_file = stored.rules, folder / "input/rules"
    else:
        rules = str(inputs.rules or _fair_rules(sources, asked.values()))
        rule_file = Path(rules)
    assembler = Assembler(settings, sources, rules, None if rules in RULE_SOURCES else rule_file)
    plan = Plan(settings, sources.data, systems, rules)
    for name in wanted:
        try:
            if name in asked:
                systems[name] = assembler.system(name, asked[name])
            systems[name] = assembler.with_encodings(systems[name])
            assembler.add_commands(name, systems[name], plan.engine_of(name))
        except MosesprepError as error:
            raise MosesprepError(f"system {name}: {error}") from None
    flattered = [name for name in wanted if systems[name].has_shipped_rules]
    if flattered and _shipped_rules_saw_tests(sources):
        log.warning(
            "warning: the shipped rules were learned from this test text, which flatters %s",
            ", ".join(flattered),
        )
    if earlier and _is_of_another_version(folder):
        log.warning("warning: %s is another version's, so its systems are trained again", folder)
    return Planned(plan.with_table({*wanted, *shown}), sources, wanted)


def _stored_sources(inputs: Inputs, settings: Settings, folder: Path, stored: Plan) -> Sources:
    changed = settings.direction != stored.settings.direction
    if changed or inputs.dev or inputs.tests or inputs.lm_texts or inputs.links:
        raise MosesprepError("to change an experiment's data, give its --train or --books again")
    return Sources(folder, inputs.encoding, stored.data)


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


def _is_of_another_version(folder: Path) -> bool:
    stored = folder / "settings/VERSION"
    return stored.exists() and stored.read_bytes().strip() != software_version().encode()


def _is_deleted(folder: Path, name: str) -> bool:
    return (folder / "times" / name).exists() and not (folder / name).exists()


def _fair_rules(sources: Sources, definitions: Iterable[Definition]) -> str:
    uses_default = (each.rules is True or each is BUILT_IN.get("full") for each in definitions)
    if any(uses_default) and _shipped_rules_saw_tests(sources):
        log.warning("the shipped rules were learned from this test text; learning new ones")
        return "learn"
    return "shipped"


def _shipped_rules_saw_tests(sources: Sources) -> bool:
    data = sources.data
    return any(
        taught_shipped_rules(
            sources.training_sample if test in data.held_out else sources.lines(f"{test}.en")
        )
        for test in data.tests
    )
