"""Which of an experiment's steps are left to do, and how long the others took."""

import operator
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from mosesprep.pipeline.graph import Graph, Step


def needed_steps(graph: Graph, goals: Iterable[str]) -> list[Step]:
    """List the steps that lead to these files."""
    return _making(graph, _needed_files(graph, goals))


def pending_steps(folder: Path, graph: Graph, goals: Iterable[str]) -> list[Step]:
    """List the steps that Make would run for these files, by the same rule of dates."""

    @cache
    def date(file: str) -> int | None:
        with suppress(FileNotFoundError, NotADirectoryError):
            return (folder / file).stat().st_mtime_ns
        return None

    @cache
    def is_outdated(file: str) -> bool:
        step, made = graph.maker.get(file), date(file)
        if step is None or made is None:
            return made is None
        if file in step.updates:
            return is_outdated(step.outputs[0])
        return any(is_outdated(each) or (date(each) or 0) > made for each in step.inputs)

    return _making(graph, set(filter(is_outdated, _needed_files(graph, goals))))


def outdated_systems(folder: Path, graph: Graph) -> set[str]:
    """Name the systems, in the table or not, that have steps left to do."""
    systems = graph.system_files.items()
    return {name for name, files in systems if pending_steps(folder, graph, files)}


def outdate(folder: Path, step: Step) -> None:
    """Have Make run a step again. Its files stay until then, with a date before any input's."""
    for path in filter(Path.exists, (folder / file for file in step.outputs)):
        if step.inputs:
            os.utime(path, (1, 1))
        else:
            path.unlink()


def _needed_files(graph: Graph, goals: Iterable[str]) -> set[str]:
    needed = set(goals)
    for step in reversed(graph.steps):
        if not needed.isdisjoint(step.outputs + step.updates):
            needed.update(step.inputs, step.after)
    return needed


def _making(graph: Graph, files: set[str]) -> list[Step]:
    return [step for step in graph.steps if not files.isdisjoint(step.outputs + step.updates)]


def step_times(folder: Path, step: Step) -> dict[str, Any]:
    """Return a step's times when it last ran, under the name of whichever output Make wanted."""
    timed = [file for file in step.outputs if (folder / "times" / file).is_file()]
    last = max(timed, key=lambda file: (folder / "times" / file).stat().st_mtime_ns, default=None)
    return {"step": last, **times} if last and (times := read_times(folder, last)) else {}


def times_since(before: os.times_result) -> str:
    """Give the wall, user and system seconds of this process and its children, as in `times/`."""
    user, system, their_user, their_system, wall = map(operator.sub, os.times(), before)
    return f"{wall:.2f} {user + their_user:.2f} {system + their_system:.2f}"


def read_times(folder: Path, file: str) -> dict[str, float]:
    """Read how long a file took to make. A run that was killed may have left no figures."""
    try:
        # Earlier releases wrote the locale's decimal mark.
        fields = (folder / "times" / file).read_bytes().replace(b",", b".").split()
        wall, user, system = map(float, fields[-3:])
    except (FileNotFoundError, ValueError):
        return {}
    return {"seconds": wall, "cpu_seconds": round(user + system, 3)}
