"""An experiment's folder on disk: who may write it, and files that keep their time stamps."""

import fcntl
import filecmp
import hashlib
import json
import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import atomic_write

FORMAT_VERSION = 3
PLAN = "experiment.json"
RESULTS = "results.json"
REPORTS = ("report.html", "results.md", "results.tex", RESULTS)
OWN_NAMES = (
    *("Makefile", "recipes", "settings", "input", "books", "raw", "text"),
    *("lower", "lm", "links", "times", PLAN, *REPORTS),
)
# As `text.scratch` names its files and folders; the recipes follow it.
_UNFINISHED = f".*.{'[0-9a-f]' * 8}.part*"

log = logging.getLogger(__name__)


def read_record(path: Path) -> dict[str, Any]:
    """Read `PLAN` or `RESULTS`."""
    with blaming(path):
        record: dict[str, Any] = json.loads(path.read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise MosesprepError(f"{path} was written by a newer mosesprep; upgrade to read it")
    return record


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Around code that picks fields from a record: a missing or wrong one is that file's fault."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise MosesprepError(
            f"{path} is damaged, or was not written by mosesprep; if it is an experiment's, "
            "delete it and run that experiment again"
        ) from None


def record_bytes(record: dict[str, Any]) -> bytes:
    """Encode `PLAN` or `RESULTS`."""
    return json.dumps({"format_version": FORMAT_VERSION, **record}, indent=2).encode() + b"\n"


@contextmanager
def locked(folder: Path) -> Iterator[int]:
    """Wait until no other run uses `folder`. Children that inherit the descriptor share it."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            log.warning("another run is using %s; waiting for it to end", folder)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock.fileno()


def update_file(path: Path, content: Iterable[bytes], umask: int = 0) -> None:
    """Write `path` only if its content changes, so that Make redoes nothing in vain."""
    path.parent.mkdir(0o777 & ~umask, parents=True, exist_ok=True)
    draft_of(path).touch(0o666 & ~umask)
    try:
        with atomic_write(draft_of(path)) as stream:
            stream.writelines(content)
        replace_if_changed(path)
    finally:
        draft_of(path).unlink(missing_ok=True)


def draft_of(path: Path) -> Path:
    """Name the file that holds the next content of `path`."""
    return path.with_name(f".{path.name}.00000000.part")


def replace_if_changed(path: Path) -> None:
    """Put the draft of `path` in its place, or drop it if the two are equal."""
    filecmp.clear_cache()
    if path.exists() and filecmp.cmp(draft_of(path), path, shallow=False):
        draft_of(path).unlink()
    else:
        draft_of(path).replace(path)


def has_translated(folder: Path, system: str) -> bool:
    """Tell whether a system has ever come as far as a translation."""
    return (folder / system / "test.out").exists()


def remove_reports(folder: Path) -> None:
    """Leave nothing that looks like the result of a run that has not ended."""
    for name in reversed(REPORTS):
        (folder / name).unlink(missing_ok=True)


def remove_leftovers(folder: Path, systems: Iterable[str]) -> None:
    """Delete the unfinished files of a run that was killed."""
    for name in (*OWN_NAMES, *systems):
        remove(*folder.glob(_UNFINISHED.replace("*", f"*{name}*", 1)))
        remove(*(folder / name).rglob(_UNFINISHED))


def remove(*paths: Path) -> None:
    """Delete files and folders, where they exist."""
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def restrict(folder: Path, names: Iterable[str], umask: int) -> None:
    """Take the permissions of `umask` from these entries of `folder`, and from all in them."""
    for name in names:
        for path in filter(Path.exists, [folder / name, *(folder / name).rglob("*")]):
            if not path.is_symlink() and (mode := path.stat().st_mode) & umask:
                path.chmod(mode & ~umask)


def digest_files(paths: Iterable[Path]) -> str:
    """Digest the names and contents of files."""
    parts: list[str] = []
    for path in sorted(filter(Path.is_file, paths)):
        with path.open("rb") as stream:
            parts += path.name, hashlib.file_digest(stream, "sha256").hexdigest()
    return digest_text(parts)


def digest_text(lines: Iterable[str]) -> str:
    """Digest lines to a few characters that may stand in a file's name."""
    return hashlib.sha256("\n".join(lines).encode(errors="surrogateescape")).hexdigest()[:12]
