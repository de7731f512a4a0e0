"""Measure how every filter scales: with two workers, and from 100,000 to 5 million lines.

python -m tools.benchmarks.scale workers EXPERIMENT    wall-clock gain; run it on an idle machine
python -m tools.benchmarks.scale memory EXPERIMENT     peak memory

EXPERIMENT is a finished folder, for `decode` and `translate`. Names of filters may follow.
"""

import os
from collections.abc import Iterator
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import MOSESPREP, measure
from tools.benchmarks.text import corpus_lines
from tools.data.corpora import data_folder

LINE_COUNTS = (100_000, 5_000_000)
ROUNDS = 3


class Filter(NamedTuple):
    """`megabytes` keep one worker busy for about ten seconds; `before` makes the usual input."""

    command: str
    language: str
    megabytes: float
    before: tuple[str, ...] = ()


FILTERS = [
    Filter("normalize", "vi", 800),
    Filter("lowercase", "vi", 1000),
    Filter("tokenize -l en", "en", 250),
    Filter("tokenize -l vi", "vi", 400),
    Filter("detokenize -l en", "en", 100, ("tokenize -l en",)),
    Filter("detokenize -l vi", "vi", 100, ("tokenize -l vi",)),
    Filter("prepare -l en", "en", 250),
    Filter("segment", "vi", 500),
    Filter("desegment", "vi", 800, ("segment",)),
    Filter("reorder", "en", 10),
    Filter("spellcheck", "vi", 100),
    Filter("decode -f system/baseline/moses.ini", "en", 1, ("prepare -l en", "lowercase")),
    Filter("translate system", "en", 1),
]


def program(command: str, *options: str) -> list[str]:
    return [*MOSESPREP, *command.split(), *options]


def write_input(lines: Iterator[str], steps: tuple[str, ...]) -> None:
    write_lines("input", lines)
    for step in steps:
        measure(program(step), "input", "made")
        Path("made").replace("input")


def check_workers(data: Path, step: Filter) -> str:
    write_input(corpus_lines(data, "large", step.language), step.before)
    size, text = int(step.megabytes * 1e6), Path("input").read_bytes()
    text = (text * (1 + size // len(text)))[:size]
    Path("input").write_bytes(text[: text.rindex(b"\n") + 1])
    write_lines("line", islice(read_lines("input"), 1))
    start = measure(program(step.command), "line", repeats=2).wall  # The first may compile.
    rounds = [
        [measure(program(step.command, "-threads", count), "input").wall for count in "12"]
        for _ in range(ROUNDS)
    ]
    one, two = map(min, zip(*rounds, strict=True))
    return (
        f"{step.megabytes} MB: {one:.1f} s, then {two:.1f} s: {one / two:.2f} times as fast, "
        f"or {(one - start) / (two - start):.2f} after start-up"
    )


def check_memory(data: Path, step: Filter) -> str:
    """The lines are short, for the slow filters' sake, and numbered, to defeat caches."""
    words = 2 if step.language == "en" else 3
    sample = islice(corpus_lines(data, "large", step.language), 9999)
    starts = [" ".join(line.split()[:words]) for line in sample]
    costs = []
    for count in LINE_COUNTS:
        numbered = zip(range(count), cycle(starts), strict=False)
        write_input((f"{text} {number}" for number, text in numbered), step.before)
        costs.append(measure(program(step.command), "input"))
    return f"{costs[0].megabytes} MB, then {costs[1].megabytes} MB ({costs[1].cpu:.0f} s)"


@click.command(help=__doc__)
@click.argument("aspect", type=click.Choice(["workers", "memory"]))
@click.argument("experiment", type=click.Path(exists=True, resolve_path=True))
@click.argument("names", nargs=-1)
def main(aspect: str, experiment: str, names: tuple[str, ...]) -> None:
    data = data_folder().resolve()
    check = check_workers if aspect == "workers" else check_memory
    click.echo(f"load average {os.getloadavg()[0]:.1f}")
    with TemporaryDirectory() as folder, chdir(folder):
        Path("system").symlink_to(experiment)
        for step in FILTERS:
            if not names or step.command.split()[0] in names:
                click.echo(f"{step.command[:16]:17}{check(data, step)}")


if __name__ == "__main__":
    main()
