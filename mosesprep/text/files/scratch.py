"""Unfinished files and scratch folders. What a killed run leaves, the next one removes.

Each has a hidden name that only this module gives, and is locked for as long as its run lives.
"""

import errno
import fcntl
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_HOST = f"{zlib.crc32(os.fsencode(os.uname().nodename)):08x}"
_UNFINISHED = re.compile(r"\.(?P<name>.*)\.mosesprep-(?P<host>[0-9a-f]{8})\.[0-9a-f]{8}\.part")
_NAME_LENGTH = 50
_FOLDER, _LEAVING = ".part.d", ".part.old"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def unfinished_file(final: Path, mode: int = 0o600) -> Iterator[tuple[Path, int]]:
    """Yield the path and descriptor of a new file beside `final`. It goes unless it is renamed."""
    name = final.name[:_NAME_LENGTH]
    if not final.parent.name.endswith(_FOLDER):  # That has thousands of files, and goes as a whole.
        _remove_abandoned(final.parent, name)
    path = final.with_name(f".{name}.mosesprep-{_HOST}.{os.urandom(4).hex()}.part")
    unlocked, descriptor = path.with_suffix(".new"), None
    try:
        try:
            descriptor = os.open(unlocked, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
        except OSError as error:
            error.filename = str(final)  # Name the user's file, not its hidden stand-in.
            raise
        with suppress(OSError):  # Where there are no locks, nothing counts as abandoned either.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        unlocked.rename(path)
        yield path, descriptor
    finally:
        with suppress(OSError):
            unlocked.unlink()
        _remove(path)
        if descriptor is not None:
            os.close(descriptor)


@contextmanager
def scratch_folder(beside: Path | None = None) -> Iterator[Path]:
    """Yield a private folder beside an output, or else under TMPDIR."""
    import tempfile

    final = beside or Path(tempfile.gettempdir(), _HOST).resolve()
    with naming_if_full(final.parent), unfinished_file(final) as (lock, _):
        folder = lock.with_suffix(_FOLDER)
        folder.mkdir(0o700)
        yield folder


@contextmanager
def scratch_file(folder: Path | None = None) -> Iterator[IO[bytes]]:
    """Yield a file without a name in `folder`, or else under TMPDIR."""
    import tempfile

    place = folder or Path(tempfile.gettempdir())
    with naming_if_full(place), tempfile.TemporaryFile(dir=place) as stream:
        yield stream


@contextmanager
def naming_if_full(path: Path) -> Iterator[None]:
    """Around writes to `path`: a write that finds no room does not say where it went."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM and not error.filename:
            error.filename = str(path)
        raise


def _remove_abandoned(folder: Path, name: str) -> None:
    """Another machine's lock may not show here, so its files go only if `name` replaces them."""
    with suppress(OSError), os.scandir(folder) as entries:
        for found in filter(None, (_UNFINISHED.fullmatch(entry.name) for entry in entries)):
            if found["host"] == _HOST or found["name"] == name:
                with suppress(OSError):
                    _remove_unless_locked(folder / found[0])


def _remove_unless_locked(path: Path) -> None:
    descriptor = os.open(path, os.O_RDWR | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.fstat(descriptor).st_uid == os.getuid():
            _remove(path)
    finally:
        os.close(descriptor)


def _remove(path: Path) -> None:
    """Remove an unfinished file, after the scratch folder that it may stand for."""
    folder, leaving = path.with_suffix(_FOLDER), path.with_suffix(_LEAVING)
    with suppress(OSError):
        # A cluster's tasks may still be running; under another name, they can add no file.
        folder.rename(leaving)
    for each in filter(os.path.isdir, (folder, leaving)):
        import shutil

        shutil.rmtree(each, ignore_errors=True)
    with suppress(OSError):  # On a read-only disk, even removing a missing file fails.
        path.unlink()
