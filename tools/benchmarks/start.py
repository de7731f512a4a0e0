"""Time what a user waits for on small input: each command's first run, and its later starts.

    python -m tools.benchmarks.start

The input is the model-written sample. A first run has an empty cache of compiled kernels.
"""

import os
import shutil
from contextlib import chdir
from tempfile import TemporaryDirectory

import click

from mosesprep.pipeline.makefile import RECIPES
from tools.benchmarks.measuring import MOSESPREP, measure, show

COMMANDS = (
    "tokenize -l en test.en",
    "segment test.vi",
    "reorder test.en",
    "spellcheck --fix test.vi",
    "align story.en.txt story.vi.txt -o story",
    "filter-pairs train -o filtered",
    "link train.en train.vi -o links",
    "experiment --train train --dev dev --test test -o {run}",
    "translate later test.en",
    "decode -f later/baseline/moses.ini later/lower/plain/test.en",
    "compile",
)


@click.command(help=__doc__)
def main() -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(RECIPES / "sample", folder, dirs_exist_ok=True)
        for command in COMMANDS:
            with TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
                for run in ("first", "later"):
                    cost = measure([*MOSESPREP, *command.format(run=run).split()])
                    show(f"{command.split()[0]}, {run}", cost, f"{cost.wall:.2f} s of wall time")


if __name__ == "__main__":
    main()
