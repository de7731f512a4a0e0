"""After `mosesprep compile`, no command compiles."""

import ast
import json
import subprocess
import sys
from importlib import import_module
from inspect import ismodule
from pathlib import Path

import mosesprep
from mosesprep.cli import compile as compile_command
from mosesprep.kernels.compiler import Kernel

PACKAGE = Path(mosesprep.__file__).parent
SCRIPT = """
import gc, json
from mosesprep.cli.main import run
from mosesprep.kernels.compiler import Kernel

assert run(["compile", "--threads", "1"]) == 0
kernels = [each for each in gc.get_objects() if isinstance(each, Kernel)]
print(json.dumps({f"{k.__module__}.{k.__name__}": list(map(str, k._entries)) for k in kernels}))
"""


def kernels_that_python_calls():
    """Those that are named outside all kernels. The others are compiled with their callers."""
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        module = import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
        for statement in tree.body:
            if isinstance(vars(module).get(getattr(statement, "name", "")), Kernel):
                continue
            for node in ast.walk(statement):
                match node:
                    case ast.Name(name, ast.Load()):
                        value = vars(module).get(name)
                    case ast.Attribute(ast.Name(owner), name) if ismodule(vars(module).get(owner)):
                        value = getattr(vars(module)[owner], name, None)
                    case _:
                        continue

                if isinstance(value, Kernel):
                    yield f"{value.__module__}.{value.__name__}"


def test_compile_builds_every_kernel_in_one_form():
    process = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    count = len(compile_command.JOBS)
    assert f"[{count}/{count}]" in process.stderr
    forms = json.loads(process.stdout)
    assert {name for name in kernels_that_python_calls() if not forms.get(name)} == set()
    # A second form may mean a third, for other input.
    assert [name for name in forms if len(forms[name]) > 1] == []
    # A strided array is contiguous whenever it has only one row.
    assert [name for name in forms if any(", 'A'" in form for form in forms[name])] == []


def test_compile_fails_if_a_job_does(run, monkeypatch):
    monkeypatch.setattr(compile_command, "JOBS", {"nothing": "lowercase missing"})
    outcome = run("compile", "--quiet")
    assert outcome.status == 1
    assert "could not compile nothing" in outcome.err
    assert "missing" in outcome.err
