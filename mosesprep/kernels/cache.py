"""Where compiled kernels are kept, and how processes share the work of compiling them."""

import fcntl
import logging
import os
import pickle
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from mosesprep.errors import MosesprepError

NOT_KEPT = "each run will compile again, so make room or set NUMBA_CACHE_DIR"

_PACKAGE = Path(__file__).parents[1]
_PATIENCE_SECONDS = 120
"""A process that holds a lock for longer has probably been suspended."""

log = logging.getLogger(__name__)


def cached(name: str, build: Callable[[], bytes]) -> Any:
    """Unpickle the file `name`. If the cache lacks it, one process builds it, and others wait.

    A folder that cannot be written, as in a container image, still gives what it has.
    """
    for folder in _folders():
        path = folder / name
        if (found := _load(path)) is not None:
            return found
        if _is_writable(folder):
            break
    with _lock(path.with_name(f"{name}.lock")):
        if (found := _load(path)) is not None:
            return found
        _say_once(logging.INFO, "compiling for this machine; this happens once")
        content = build()
        _save(path, content)
    return pickle.loads(content)


def cache_root() -> Path:
    """Return the folder to which the cache is written."""
    for folder in _folders():
        if _is_writable(folder):
            break
    return folder


def _folders() -> Iterator[Path]:
    """In order: numba's setting, the installation, the user's cache, a private temporary folder."""
    user = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for parent in filter(None, (chosen, str(_PACKAGE / "__pycache__"), user)):
        yield Path(parent, "mosesprep-kernels")
    folder = Path(tempfile.gettempdir(), f"mosesprep-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o022:  # We run what we find there.
        raise MosesprepError(f"{folder} is not yours alone; set NUMBA_CACHE_DIR")
    yield folder


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False


def _load(path: Path) -> Any:
    """Return None for a file that is missing, or that a crash cut short."""
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        return pickle.loads(path.read_bytes())
    return None


def _save(path: Path, content: bytes) -> None:
    """A kernel that cannot be kept still runs."""
    part = path.with_name(f"{path.name}.{os.urandom(8).hex()}.part")
    try:
        part.write_bytes(content)
        # A command may have narrowed the umask for the user's text, of which this holds nothing.
        part.chmod(path.parent.stat().st_mode & 0o644)
        part.replace(path)
    except OSError as error:
        _say_once(logging.WARNING, f"warning: {path.parent}: {error.strerror}; {NOT_KEPT}")
        with suppress(OSError):
            part.unlink()


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """Wait for other processes. A lock only saves work, so failing to get it does no harm.

    The system frees the lock of a process that dies. A kernel's lock is taken before those of its
    callees, and kernels do not recurse, so no two processes wait for each other.
    """
    with ExitStack() as held:
        with suppress(OSError):
            stream = held.enter_context(path.open("ab"))
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while time.monotonic() < deadline:
                with suppress(BlockingIOError):
                    fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    # Closing alone would leave it locked in a child that was forked meanwhile.
                    held.callback(fcntl.flock, stream, fcntl.LOCK_UN)
                    break
                time.sleep(0.05)
        yield
        with suppress(OSError):
            path.unlink()


@cache
def _say_once(level: int, message: str) -> None:
    log.log(level, "%s", message)
