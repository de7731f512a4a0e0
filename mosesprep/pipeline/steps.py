"""Each kind of step as a function on lines. The recipes run the same code as commands."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from pathlib import Path

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.folder import digest_files
from mosesprep.pipeline.systems import FILTER, REORDER, SEGMENT, Form, Step, form_name
from mosesprep.text.escaping import escape
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.scratch import scratch_folder

Transform = Callable[[list[str]], list[str]]


def form_function(folder: Path, form: Form) -> Transform:
    """Return what brings tokenised lines into this form, as the experiment in `folder` did."""
    steps = [_LOADERS[step.kind](folder, form[:end]) for end, step in enumerate(form, 1)]
    return partial(reduce, lambda lines, step: step(lines), steps)


def _reordering(folder: Path, form: Form) -> Transform:
    from mosesprep.reorder import Reorderer
    from mosesprep.reorder.rule_file import load_rules

    reorderer = Reorderer(load_rules(folder / "text" / form_name(form) / "rules"))
    return partial(reorderer.reorder_lines, tokenized=True)


def _segmenting(_folder: Path, _form: Form) -> Transform:
    from mosesprep.segment import Segmenter

    segmenter = Segmenter()
    return lambda lines: [segmenter.segment(line, tokenized=True) for line in lines]


def _filtering(folder: Path, form: Form) -> Transform:
    script = (folder / "input" / form[-1].name).absolute()
    return lambda lines: list(run_script(script, lines))


_LOADERS = {REORDER: _reordering, SEGMENT: _segmenting, FILTER: _filtering}


def script_lines(step: Step, folder: str) -> list[str]:
    """Write a user's command as a script, which changes when a file that it names does."""
    try:
        splitter = shlex.shlex(step.argument, posix=True, punctuation_chars=True)
        splitter.whitespace_split = True
        words = list(splitter)
    except ValueError:  # Quoting that only the shell knows.
        words = step.argument.split()
    paths = (Path(folder, word) for word in words)
    # A name that is too long for a file makes Path.is_file raise.
    named = digest_files(filter(os.path.isfile, paths))
    return [f"# Its files: {named}", f"cd {shlex.quote(folder)} || exit", step.argument]


def run_script(script: Path, lines: Iterable[str]) -> Iterator[str]:
    """Send lines through a user's bash script, and yield its lines with Moses's escapes."""
    with scratch_folder() as scratch:
        given, answer = Path(scratch, "input"), Path(scratch, "output")
        write_lines(given, lines)
        with given.open("rb") as stdin, answer.open("wb") as stdout:
            command = ["bash", "-o", "pipefail", os.fspath(script.absolute())]
            status = subprocess.run(command, stdin=stdin, stdout=stdout).returncode
        try:
            if status:
                raise MosesprepError(f"it ended with status {status}")
            wanted, got = (sum(1 for _ in read_lines(path)) for path in (given, answer))
            if wanted != got:
                raise MosesprepError(f"it wrote {got} lines for {wanted}; a filter keeps each line")
        except MosesprepError as error:
            last_line = ["", *read_lines(script)][-1]
            cause = str(error).removeprefix(f"{scratch}/")
            raise MosesprepError(f"the command `{last_line}` failed: {cause}") from None
        yield from map(escape, read_lines(answer))
