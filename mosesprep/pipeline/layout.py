"""Writing what the steps start from: the inputs, the settings and the Makefile."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from mosesprep.align.output.correction_store import are_applied
from mosesprep.pipeline.folder import (
    OWN_NAMES,
    PLAN,
    digest_files,
    record_bytes,
    remove,
    restrict,
    update_file,
)
from mosesprep.pipeline.graph import Graph
from mosesprep.pipeline.makefile import write_makefile
from mosesprep.pipeline.plan import Plan, book_copies
from mosesprep.pipeline.sources import Sources
from mosesprep.text.language import LANGUAGES
from mosesprep.text.lines import encode_lines


def lay_out(sources: Sources, plan: Plan, earlier: Plan | None, umask: int) -> Graph:
    """Bring the folder up to date, touching only what changed."""
    folder, place = sources.folder, sources.folder / "input"
    if umask:
        restrict(folder, [*OWN_NAMES, *plan.definitions], umask)
    earlier_books = earlier.data.books if earlier else {}
    for name in earlier.input_names() - plan.input_names() if earlier else ():
        if name in earlier_books:
            _remove_book(place / name, earlier_books[name])
        else:
            (place / name).unlink(missing_ok=True)
    if earlier and (folder / "recipes/corpus.mk").exists():
        _remove_released_recipes(folder)
    graph = write_plan(folder, plan, umask)
    for name, lines in sources.contents.items():
        update_file(place / name, encode_lines(lines()), umask)
    for name, editions in plan.data.books.items():
        if name in sources.books:
            _copy_book(place / name, editions, earlier_books.get(name, []), umask)
        if not are_applied(folder / "books" / name):
            (place / name / "digest").touch()
    return graph


def write_plan(folder: Path, plan: Plan, umask: int) -> Graph:
    """Write the plan for us, and its steps for Make."""
    graph = Graph(plan)
    update_file(folder / PLAN, [record_bytes(plan.record())], umask)
    write_makefile(folder, graph, umask)
    return graph


def _remove_released_recipes(folder: Path) -> None:
    """Formats 1 and 2 had general recipes, and a file for each of their variables."""
    variables = (folder / "settings").rglob("*")
    remove(*[path for path in variables if path.is_file() and path.name.split(".")[-1].isupper()])
    recipes = "form", "links", "outside", "preprocessing", "steps", "system", "corpus"
    remove(*(folder / f"recipes/{name}.mk" for name in recipes))


def _copy_book(place: Path, editions: Sequence[str], earlier: Sequence[str], umask: int) -> None:
    """Replace the copies of the `earlier` editions, unless the names and contents are the same."""
    from mosesprep.books.documents import sheet_files

    originals = {}
    for edition, copy in zip(map(Path, editions), book_copies(place, editions), strict=True):
        originals[copy] = edition
        for sheet in sheet_files(edition):
            relative = Path(os.path.relpath(sheet, edition.parent))
            if relative.parts[0] != "..":
                originals[copy.parent / relative] = sheet
    digest = " ".join(
        copy.name + digest_files([path, *path.rglob("*")]) for copy, path in originals.items()
    )
    stamp = place / "digest"
    if stamp.exists() and stamp.read_bytes() == os.fsencode(digest):
        return
    _remove_book(place, earlier)
    remove(*originals)
    for copy, path in originals.items():
        copy.parent.mkdir(0o777 & ~umask, parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, copy, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(path, copy)
    restrict(place, LANGUAGES, umask)
    update_file(stamp, [os.fsencode(digest)], umask)


def _remove_book(place: Path, editions: Sequence[str]) -> None:
    """Delete the copies, and nothing else that `place` may hold."""
    remove(place / "digest", *book_copies(place, editions))
