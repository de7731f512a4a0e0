import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numba
import pytest

import mosesprep
from mosesprep.errors import MosesprepError
from mosesprep.kernels import cache

KERNEL = """
from mosesprep.kernels.jit import kernel
from mosesprep.kernels.middle import ORDER

@kernel
def order():
    return ORDER
"""


@pytest.fixture
def checkout(tmp_path):
    """A package whose one kernel returns a constant from two imports away."""
    package, ours = tmp_path / "mosesprep", Path(mosesprep.__file__).parent
    shutil.copytree(ours / "kernels", package / "kernels")
    shutil.copy(ours / "errors.py", package)
    (package / "__init__.py").touch()
    (package / "search.py").write_text(KERNEL)
    (package / "kernels/middle.py").write_text("from mosesprep.kernels.last import ORDER\n")
    (package / "kernels/last.py").write_text("ORDER = 3\n")
    return package


def run_kernel(package, preexec_fn=None, **variables):
    script = "from mosesprep.search import order; print(order(), len(order.stats.cache_hits))"
    root = package.parent
    variables |= {"NUMBA_CACHE_DIR": str(root / "cache")}
    options = {"cwd": root, "env": os.environ | variables, "preexec_fn": preexec_fn, "text": True}
    return subprocess.run([sys.executable, "-Bc", script], capture_output=True, **options)


def call_kernel(package):
    """Return the kernel's result, and how many compiled versions came from the cache."""
    return tuple(map(int, run_kernel(package).stdout.split()))


def test_a_kernel_is_compiled_again_when_its_code_changes_or_its_files_are_empty(checkout):
    assert call_kernel(checkout) == (3, 0)
    (checkout / "unrelated.py").write_text("ORDER = 4\n")
    assert call_kernel(checkout) == (3, 1)
    (checkout / "kernels/last.py").write_text("ORDER = 5\n")
    assert call_kernel(checkout) == (5, 0)
    for pattern in ("*.nbc", "*.nbi"):
        for path in checkout.parent.rglob(pattern):
            path.write_bytes(b"")
        assert call_kernel(checkout) == (5, 0)


def test_unoptimised_kernels_run_quietly_and_are_not_kept(checkout):
    caller = "\n@kernel\ndef order():\n    return callee()\n"
    (checkout / "search.py").write_text(KERNEL.replace("def order", "def callee") + caller)
    process = run_kernel(checkout, NUMBA_OPT="0")
    assert (process.stdout, process.stderr) == ("3 0\n", "")
    assert not list(checkout.parent.rglob("*.nbc"))


def test_a_full_cache_is_named_and_the_kernel_runs(checkout):
    process = run_kernel(checkout, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert process.stdout == "3 0\n"
    assert f"{checkout.parent}/cache/mosesprep-kernels: File too large" in process.stderr


def test_with_nothing_writable_the_cache_goes_to_a_private_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", os.devnull)
    monkeypatch.setattr(cache, "_PACKAGE", Path(os.devnull))
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = cache.cache_root.__wrapped__()
    assert folder.parent == tmp_path
    folder.chmod(0o777)
    with pytest.raises(MosesprepError, match="not yours alone"):
        cache.cache_root.__wrapped__()
