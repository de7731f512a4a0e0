"""Runs the examples of the README, docs/ and every `--help`, on files made from the sample.

A page's blocks run in order, in one folder. A block's language says what it is:

    sh         Commands, one pipeline a line
    console    Commands after `$`, each with its standard output under it if that is to be compared
    python     A script, or a doctest; a page's blocks share their names
    ini        An EMS configuration
    toml       Systems for `--define`, saved under the name in its first line

A block is not run if it starts a program outside `PLAIN_PROGRAMS` (make, pip, git, python), uses a
shell variable, or needs Dask, spaCy or the Moses engine (`ELSEWHERE`). Then the options of its
`mosesprep` commands must still parse, and its modules exist. Experiments run untuned, and with only
the baseline unless they name their systems.
"""

import ast
import doctest
import importlib.util
import re
import shutil
from contextlib import chdir
from itertools import pairwise
from pathlib import Path

import click
import pytest

from mosesprep.cli import main, score
from mosesprep.pipeline.definitions import read_definitions
from tests.examples.reading import (
    ELSEWHERE,
    Command,
    can_run,
    code_blocks,
    help_commands,
    hook_commands,
    shell_commands,
)
from tests.examples.running import check_options, run_line
from tests.examples.stock import stock_folder

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
HELP_PAGES = ["", *main.command.commands, *(f"score {name}" for name in score.command.commands)]


@pytest.fixture(scope="module")
def stock(run, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    with chdir(folder):
        stock_folder(run, sample)
    return folder


@pytest.fixture
def in_stocked_folder(stock, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(stock, tmp_path / "examples"))


def check_names(command):
    for stage in command.stages:
        if Path(stage[0]).name == "mosesprep":
            check_options(stage[1:])
        for flag, module in pairwise(stage):
            if flag == "-m" and module.startswith("tools."):
                assert importlib.util.find_spec(module), f"there is no {module}"


def check_shell(run, commands):
    runs = can_run(commands)
    for command in commands:
        print("$", command.text)  # Pytest shows this if the example fails.
        if not runs:
            check_names(command)
        elif command.shown:
            assert run_line(run, command).splitlines() == command.shown
        else:
            run_line(run, command)


def check_python(block, names):
    examples = doctest.DocTestParser().get_doctest(block.content, names, "example", None, 0)
    source = "".join(example.source for example in examples.examples) or block.content
    if ELSEWHERE.search(source):
        for node in ast.parse(source).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("mosesprep"):
                exec(ast.unparse(node), names)
    elif examples.examples:
        assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
        names.update(examples.globs)
    else:
        exec(source, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_work(run, in_stocked_folder, page):
    names = {"__name__": "__main__"}
    for block in code_blocks(page):
        print(f"{page.name}:{block.map[0] + 1}")
        if block.info in ("sh", "console"):
            check_shell(run, shell_commands(block))
        elif block.info == "python":
            check_python(block, names)
        elif block.info == "toml":
            path = Path(block.content.partition("\n")[0].removeprefix("# "))
            path.write_text(block.content, "utf-8")
            assert read_definitions([path])
        elif block.info == "ini":
            for command in hook_commands(block):
                check_options(command.words[1:], complete=False)  # EMS adds the rest.
        else:
            hides_commands = "mosesprep " in block.content or "python -m" in block.content
            assert not hides_commands, "fence this block as sh, console or python"


@pytest.mark.parametrize("name", HELP_PAGES)
def test_the_example_in_a_help_page_works(run, in_stocked_folder, name):
    commands = help_commands(run(*name.split(), "--help").out)
    assert commands and can_run(commands)
    check_shell(run, commands)


def test_the_example_rule_file_does_what_its_page_says(run, tmp_path):
    page = ROOT / "docs/rules.md"
    (tmp_path / "rules").write_text(code_blocks(page)[0].content, encoding="utf-8")
    claim = re.search(r"These rules turn `(.+)` into `(.+)`", page.read_text(encoding="utf-8"))
    assert run("reorder", "--rules", tmp_path / "rules", stdin=claim[1]).out == claim[2] + "\n"


@pytest.mark.parametrize(
    "line",
    [
        "mosesprep segment corpus.vi --tokenised --scheduler ADDRESS",
        "mosesprep segmnet $FILE",
        "mosesprep build-lm --engine moses --order many -o lm",
        "mosesprep link $SOURCE $TARGET",
        "python -m tools.absent",
    ],
)
def test_a_wrong_example_fails_even_if_it_is_not_run(run, line):
    assert not can_run([Command(line)])
    with pytest.raises((click.UsageError, AssertionError)):
        check_shell(run, [Command(line)])


def test_wrong_output_fails(run):
    with pytest.raises(AssertionError):
        check_shell(run, [Command("echo A | mosesprep lowercase", ["A"])])
