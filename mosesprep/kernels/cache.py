"""Where compiled kernels are kept: in a folder named after the code that went into them.

numba pastes callees and constants into a kernel, but watches only the kernel's own file, so an
updated checkout could otherwise go on running old code.
"""

import hashlib
import os
import pickle
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from numba.core import config

from mosesprep.errors import MosesprepError

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from mosesprep\.([\w.]+) import (?:\(([^)]*)|(.*))", re.MULTILINE)


class Locator:
    """A cache locator, as numba's setting `CACHE_LOCATOR_CLASSES` takes them."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._py_file = source  # numba reads this when it cannot cache a kernel.
        self._line = function.__code__.co_firstlineno
        self._folder = module_folder(Path(source))

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> Self:
        return cls(function, source)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return str(self._line)


@cache
def module_folder(source: Path) -> Path:
    """Return the folder for a module's kernels, rid of files that a crash cut short."""
    folder = cache_root() / f"{source.stem}-{_code_digest(source)}"
    for path in folder.glob("*.nb[ic]"):
        with suppress(FileNotFoundError), path.open("rb") as stream:
            stream.seek(max(0, path.stat().st_size - 1))
            if stream.read() != pickle.STOP:
                path.unlink()
    return folder


@cache
def cache_root() -> Path:
    """Return the first writable of: numba's setting, the installation, the user's cache."""
    user = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    for parent in filter(None, (config.CACHE_DIR, _PACKAGE / "__pycache__", user)):
        with suppress(OSError):
            folder = Path(parent, "mosesprep-kernels")
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    folder = Path(tempfile.gettempdir(), f"mosesprep-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o022:  # numba runs what it finds.
        raise MosesprepError(f"{folder} is not yours alone; set NUMBA_CACHE_DIR")
    return folder


def _code_digest(source: Path) -> str:
    """Digest a module with all of ours that it imports, directly or not."""
    sources, waiting = {source}, [source]
    while waiting:
        found = _read_module(waiting.pop())[1] - sources
        sources |= found
        waiting += found
    digests = sorted(_read_module(path)[0] for path in sources)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


@cache
def _read_module(source: Path) -> tuple[bytes, frozenset[Path]]:
    """Return a module's digest, and the files that it imports."""
    code = source.read_bytes()
    candidates = []
    for module, wrapped, plain in _IMPORT.findall(code):
        path = _PACKAGE.joinpath(*module.decode().split("."))
        if path.is_dir():
            names = ["__init__", *re.findall(r"\w+", (wrapped + plain).decode())]
            candidates += [path / f"{name}.py" for name in names]
        else:
            candidates.append(path.with_suffix(".py"))
    return hashlib.sha256(code).digest(), frozenset(filter(Path.is_file, candidates))
