import fcntl
import os
import pickle
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import mosesprep
from mosesprep.errors import MosesprepError
from mosesprep.kernels import cache

KERNELS = """
import numpy as np
from mosesprep.kernels.jit import kernel, lean_kernel
from mosesprep.kernels.middle import ORDER

TABLE = np.array([0, 10, 20])

@lean_kernel
def pick(values, index: int, negate):
    return -values[index] if negate else values[index]

@kernel
def total(values, index: int):
    return ORDER + pick(TABLE, 1, False) + pick(values, np.int32(index), True)
"""
SCRIPT = """
import numpy as np
from numba.core import event
from mosesprep.search import TABLE, pick, total

fixed = TABLE.copy()
fixed.flags.writeable = False
with event.install_recorder("numba:compile") as recorder:
    assert total(TABLE, 0) == total(fixed, np.uint8(0))
    assert pick(fixed, 2, True) == -20
started = [happening.data["dispatcher"] for _, happening in recorder.buffer if happening.is_start]
print(total(TABLE, 0), *[each.__name__ for each in started if each in (pick, total)])
"""


@pytest.fixture
def checkout(tmp_path):
    """A package whose kernel uses a constant from two imports away."""
    package, ours = tmp_path / "mosesprep", Path(mosesprep.__file__).parent
    shutil.copytree(ours / "kernels", package / "kernels")
    shutil.copy(ours / "errors.py", package)
    (package / "__init__.py").touch()
    (package / "search.py").write_text(KERNELS)
    (package / "kernels/middle.py").write_text("from mosesprep.kernels.last import ORDER\n")
    (package / "kernels/last.py").write_text("ORDER = 3\n")
    return package


def start(package, **options):
    variables = os.environ | {"NUMBA_CACHE_DIR": str(package.parent / "cache")}
    options |= {"cwd": package.parent, "env": variables, "text": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-Bc", SCRIPT], **pipes, **options)


def call(package):
    """Return the kernel's result, and the names of the kernels that were compiled."""
    return start(package).communicate()[0].split()


def test_a_kernel_is_compiled_once_whatever_its_arguments_and_however_many_want_it(checkout):
    processes = [start(checkout) for _ in range(2)]
    words = [word for process in processes for word in process.communicate()[0].split()]
    assert sorted(words) == ["13", "13", "pick", "total"]
    assert {path.suffix for path in checkout.parent.glob("cache/*/*")} == {".nbc", ".nbo"}


def test_a_kernel_is_compiled_again_only_when_what_it_uses_changes(checkout):
    assert call(checkout) == ["13", "total", "pick"]
    (checkout / "search.py").write_text(f"UNUSED = 4\n{KERNELS}")
    assert call(checkout) == ["13"]
    (checkout / "kernels/last.py").write_text("ORDER = 5\n")
    assert call(checkout) == ["15", "total"]
    (checkout / "search.py").write_text(KERNELS.replace("else values", "else 2 * values"))
    assert call(checkout) == ["25", "total", "pick"]
    (checkout / "search.py").write_text(KERNELS.replace("10", "11"))
    assert call(checkout) == ["16", "total"]


def test_a_full_cache_is_named_and_the_kernel_runs(checkout):
    limit = resource.RLIMIT_FSIZE, (100, 100)
    out, err = start(checkout, preexec_fn=lambda: resource.setrlimit(*limit)).communicate()
    assert out.split()[0] == "13"
    assert err.count(f"{checkout.parent}/cache/mosesprep-kernels: File too large") == 1
    assert not list(checkout.parent.glob("cache/*/*"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path / "package")
    return cache.cache_root()


def built(value):
    return lambda: pickle.dumps(value)


@pytest.mark.parametrize("left", [b"", bytes(20), pickle.dumps("older")[:-3]])
def test_a_file_that_a_crash_cut_short_is_built_again(folder, left):
    (folder / "a").write_bytes(left)
    assert cache.cached("a", built("new")) == cache.cached("a", built("newer")) == "new"


def test_a_suspended_process_does_not_hold_up_others_for_ever(folder, monkeypatch):
    monkeypatch.setattr(cache, "_PATIENCE_SECONDS", 0.1)
    with (folder / "a.lock").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert cache.cached("a", built(1)) == 1


def test_a_read_only_cache_is_read_and_what_it_lacks_is_kept_elsewhere(folder, monkeypatch):
    cache.cached("a", built("old"))
    is_writable = cache._is_writable  # Permissions do not stop root.
    monkeypatch.setattr(cache, "_is_writable", lambda path: path != folder and is_writable(path))
    assert cache.cached("a", built("new")) == "old"
    assert cache.cached("b", built("new")) == cache.cached("b", built("newer")) == "new"
    assert [path.name for path in folder.iterdir()] == ["a"]


def test_with_nothing_writable_the_cache_goes_to_a_private_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", os.devnull)
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    monkeypatch.setattr(cache, "_PACKAGE", Path(os.devnull))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = cache.cache_root()
    assert folder.parent == tmp_path
    folder.chmod(0o777)
    with pytest.raises(MosesprepError, match="not yours alone"):
        cache.cache_root()
