"""An experiment's steps as a Makefile of explicit rules, and the files that it includes."""

import json
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from mosesprep.model_file import shipped_model
from mosesprep.pipeline.folder import digest_files, digest_text, update_file
from mosesprep.pipeline.graph import Graph, Step
from mosesprep.pipeline.make import groups_targets
from mosesprep.pipeline.progress import outdate
from mosesprep.text.lines import encode_lines

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the recipes inside the package; a checkout has them beside it.
RECIPES = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "recipes"

_SETTINGS = (
    *("systems", "engine", "filter", "max_length", "segmentation", "link_model"),
    *("lm_order", "distortion_limit", "pop_limit", "tuning_rounds", "seeds"),
)
_HEAD = """\
# An experiment, from the files in input/ to results.json. `mosesprep experiment` writes this file
# anew on each run, so copy a rule before you adapt it.
#
#   make              does what is left to do
#   make FILE         makes any one of the files below
#   make LM_ORDER=3   changes a setting, as does editing it here, and redoes what it affects

{settings}

# For the heavy steps, as in `make WORKERS='--threads 4'`.
WORKERS =

# Its shell makes each target's folder, and lets no file take its name before it is complete.
include recipes/folder.mk

all: {reports}"""
_WIDTH = 96
# Lines break between phrases: a word of the shell, with any operator or option before it.
_WORD = r"""(?:[^\s'"]|'[^']*'|"[^"]*")+"""
_PHRASE = re.compile(r"(?:(?:&&|\|\|) )?(?:(?:-[\w-]+|>) (?![->]))?" + _WORD)


@cache
def software_version() -> str:
    """Name this release and its models. All work depends on them."""
    return f"{version('mosesprep')} {digest_files(shipped_model('').glob('*.npz'))}"


def write_makefile(folder: Path, graph: Graph, umask: int) -> None:
    """Write the Makefile. What an earlier one made by another rule becomes outdated."""
    values = {name.upper(): _value(getattr(graph.settings, name)) for name in _SETTINGS}
    signatures = {step.outputs[0]: _signature(step, values) for step in graph.steps}
    earlier = {}
    with suppress(OSError, ValueError, TypeError):
        earlier = dict(json.loads((folder / "settings/rules.json").read_bytes()))
    for step in graph.steps:
        is_whole = all((folder / file).exists() for file in step.updates)
        if not is_whole or earlier.get(step.outputs[0]) != signatures[step.outputs[0]]:
            outdate(folder, step)

    stored = values | {
        "umask": f"0{umask:o}",
        "checks": "yes" * any([*graph.data.books, *(step.user_filters for step in graph.steps)]),
        "updates": " ".join(file for name in graph.corpus for file in graph.maker[name].updates),
    }
    for recipe in filter(Path.is_file, (RECIPES / "experiment").iterdir()):
        update_file(folder / "recipes" / recipe.name, [recipe.read_bytes()], umask)
    update_file(folder / "settings/PYTHON", [os.fsencode(f"{sys.executable}\n")], umask)
    for name, lines in {
        "Makefile": _makefile(graph, values),
        "settings/stored.mk": [f"stored_{name} := {value}" for name, value in stored.items()],
        "settings/rules.json": json.dumps(signatures, indent=2).split("\n"),
        "settings/VERSION": [software_version()],
    }.items():
        update_file(folder / name, encode_lines(lines), umask)


def _value(setting: object) -> str:
    if isinstance(setting, bool):
        return "yes" if setting else "no"
    return " ".join(setting) if isinstance(setting, tuple) else str(setting)


def _signature(step: Step, values: dict[str, str]) -> str:
    command = re.sub(r"\$\((\w+)\)", lambda name: values.get(name[1], ""), step.command)
    return digest_text([software_version(), command, step.key, *step.inputs, *step.after])


def _makefile(graph: Graph, values: dict[str, str]) -> list[str]:
    settings = "\n".join(f"{name} = {value}" for name, value in values.items())
    lines = _HEAD.format(settings=settings, reports=" ".join(graph.reports)).split("\n")
    noted = {""}
    for section, title in graph.sections.items():
        steps = [step for step in graph.steps if step.section == section]
        lines += ["", "", f"### {title}"] * bool(steps)
        for step in steps:
            lines += ["", *[f"# {step.note}"] * (step.note not in noted), *_rule(step)]
            noted.add(step.note)
    return lines


def _rule(step: Step) -> list[str]:
    *others, last = step.outputs
    lines, targets = [], [*others, f"{last} &:" if others else f"{last}:"]
    if others and not groups_targets():
        # Only a pattern rule can make several files then. Named in full, they are not deleted.
        lines = _wrapped([*others, f"{last}:"])
        targets = [target.replace(".", "%", 1) for target in (*others, f"{last}:")]
    lines += _wrapped([*targets, *step.inputs, *["|"] * bool(step.after), *step.after])
    lines += (f"\t{line}" for line in _wrapped(_PHRASE.findall(step.command), indent=8))
    if step.updates:
        lines += _wrapped(f"{' '.join(step.updates)}: {step.outputs[0]} ;".split())
    return lines


def _wrapped(words: list[str], indent: int = 0) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if indent + len(lines[-1]) + len(word) < _WIDTH:
            lines[-1] += f" {word}"
        else:
            lines[-1:] = f"{lines[-1]} \\", f"    {word}"
    return lines
