"""Writing what the recipes start from: the inputs, the settings and the Makefile."""

import os
import shutil
import sys
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import (
    OWN_NAMES,
    PLAN,
    digest_files,
    encode_lines,
    record_bytes,
    remove,
    restrict,
    update_file,
)
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.sources import Sources
from mosesprep.pipeline.variables import make_variables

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
    if earlier:
        for name in earlier.input_names() - plan.input_names() - set(earlier.data.books):
            (place / name).unlink(missing_ok=True)
        for name, editions in earlier.data.books.items():
            if _book_copies(place / name, editions) != _book_copies(
                place / name, plan.data.books.get(name, [])
            ):
                remove(place / name / "digest", *_book_copies(place / name, editions))
    write_plan(folder, plan, umask)
    for name, lines in sources.contents.items():
        update_file(place / name, encode_lines(lines()), umask)
    for name in sources.books:
        _update_book(place / name, plan.data.books[name], umask)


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


def _book_copies(place: Path, editions: list[str]) -> list[Path]:
    """Each edition keeps its own name, which tells its format and appears in messages."""
    names = (Path(path).name.lstrip(".") or "book" for path in editions)
    return [place / language / name for language, name in zip(("en", "vi"), names, strict=False)]


def _update_book(place: Path, editions: list[str], umask: int) -> None:
    paths, copies = list(map(Path, editions)), _book_copies(place, editions)
    digest = " ".join(digest_files(path.rglob("*") if path.is_dir() else [path]) for path in paths)
    stamp = place / "digest"
    if stamp.exists() and stamp.read_text("ascii") == digest:
        return
    remove(stamp, *copies)
    for path, copy in zip(paths, copies, strict=True):
        copy.parent.mkdir(0o777 & ~umask, parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, copy, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(path, copy)
    restrict(place, ["en", "vi"], umask)
    update_file(stamp, [digest.encode()], umask)
