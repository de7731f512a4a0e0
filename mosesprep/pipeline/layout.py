"""Writing what the recipes start from: the inputs, the settings and the Makefile."""

import os
import sys
from pathlib import Path

from mosesprep.align.output.correction_store import are_applied
from mosesprep.errors import MosesprepError
from mosesprep.pipeline.book_copies import copy_book, name_book, remove_book
from mosesprep.pipeline.folder import (
    OWN_NAMES,
    PLAN,
    record_bytes,
    restrict,
    update_file,
)
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.sources import Sources
from mosesprep.pipeline.variables import make_variables
from mosesprep.text.lines import encode_lines

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the recipes inside the package; a checkout has them beside it.
RECIPES = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "recipes"


def check_writable(sources: Sources, plan: Plan, earlier: Plan | None) -> None:
    """Raise if the experiment would overwrite anything but its own earlier files."""
    folder = sources.folder
    # Every step leaves its time, so a system's folder without one is somebody else's.
    names = [name for name in plan.definitions if not (folder / "times" / name).exists()]
    if earlier:
        names += [f"input/{name}" for name in plan.input_names() - earlier.input_names()]
    elif not (folder / "recipes" / "experiment.mk").exists():
        names += OWN_NAMES
    if taken := [name for name in names if os.path.lexists(folder / name)]:
        raise MosesprepError(
            f"{folder / taken[0]} is not this experiment's, and would be overwritten; "
            "move it, or choose a new folder"
        )
    own = [folder.resolve() / name for name in (*OWN_NAMES, *plan.definitions)]
    for path in sources.paths:
        if any(map(path.resolve().is_relative_to, own)):
            raise MosesprepError(
                f"{path} would be overwritten by this run; copy it out of {folder}"
            )
        if folder.resolve().is_relative_to(path.resolve()):
            raise MosesprepError(f"{folder} lies in the book {path}; choose a folder outside it")


def lay_out(sources: Sources, plan: Plan, earlier: Plan | None, umask: int) -> None:
    """Bring the folder up to date, touching only what changed."""
    folder, place = sources.folder, sources.folder / "input"
    if umask:
        restrict(folder, [*OWN_NAMES, *plan.definitions], umask)
    earlier_books = earlier.data.books if earlier else {}
    for name in earlier.input_names() - plan.input_names() if earlier else ():
        if name in earlier_books:
            remove_book(place / name, earlier_books[name])
        else:
            (place / name).unlink(missing_ok=True)
    write_plan(folder, plan, umask)
    for name, lines in sources.contents.items():
        update_file(place / name, encode_lines(lines()), umask)
    for name, editions in plan.data.books.items():
        if name in sources.books:
            copy_book(place / name, editions, earlier_books.get(name, []), umask)
        name_book(place / name, editions, umask)
        if not are_applied(folder / "books" / name):
            (place / name / "digest").touch()


def write_plan(folder: Path, plan: Plan, umask: int) -> None:
    """Write the plan for us, and for Make."""
    update_file(folder / PLAN, [record_bytes(plan.record())], umask)
    for recipe in (RECIPES / "experiment").iterdir():
        update_file(folder / "recipes" / recipe.name, [recipe.read_bytes()], umask)
    variables = make_variables(plan) | {"PRIVATE_UMASK": f"0{umask:o}"}
    for name, value in {**variables, "PYTHON": sys.executable}.items():
        update_file(folder / "settings" / name, [os.fsencode(f"{value}\n")], umask)
    makefile = [
        "# Written by mosesprep experiment. A setting changes as in `make LM_ORDER=3`.",
        *(f"{name} := {value}" for name, value in variables.items()),
        "include recipes/experiment.mk",
    ]
    update_file(folder / "Makefile", encode_lines(makefile), umask)
