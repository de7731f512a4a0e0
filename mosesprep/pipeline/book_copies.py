"""The copies of a book's two editions, under `input/bookN/en/` and `input/bookN/vi/`.

Each keeps its own name, which tells its format and appears in messages.
"""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from mosesprep.pipeline.folder import digest_files, remove, restrict, update_file

_LANGUAGES = "en", "vi"


def copy_book(place: Path, editions: Sequence[str], earlier: Sequence[str], umask: int) -> None:
    """Replace the copies of the `earlier` editions, unless the names and contents are the same."""
    from mosesprep.books.documents import sheet_files

    originals = {}
    for edition, copy in zip(map(Path, editions), _copies(place, editions), strict=True):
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
    remove_book(place, earlier)
    remove(*originals)
    for copy, path in originals.items():
        copy.parent.mkdir(0o777 & ~umask, parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, copy, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(path, copy)
    restrict(place, _LANGUAGES, umask)
    update_file(stamp, [os.fsencode(digest)], umask)


def name_book(place: Path, editions: Sequence[str], umask: int) -> None:
    """Write the copies' names where a recipe's shell can read them, so that Make never does."""
    for copy in _copies(place, editions):
        update_file(copy.parent.with_suffix(".name"), [os.fsencode(copy.name)], umask)


def remove_book(place: Path, editions: Sequence[str]) -> None:
    """Delete the copies, and nothing else that `place` may hold."""
    for copy in _copies(place, editions):
        remove(place / "digest", copy.parent.with_suffix(".name"), copy)


def _copies(place: Path, editions: Sequence[str]) -> list[Path]:
    names = (Path(path).name.lstrip(".") or "book" for path in editions)
    return [place / language / name for language, name in zip(_LANGUAGES, names, strict=False)]
