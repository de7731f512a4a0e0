"""Time and score whole experiments on `alt` and on its first tenth, then `report` and `configure`.

    MOSES_DIR=... python -m tools.benchmarks.experiment

Each engine trains an untuned baseline, and the built-in one also the default tuned systems.
The time is that of all an experiment's processes, and the memory that of the largest.
"""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.pipeline.experiment import run_experiment
from mosesprep.pipeline.folder import RESULTS, read_record
from mosesprep.pipeline.makefile import RECIPES
from mosesprep.pipeline.results import write_results
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.smt.config import DEFAULT_TUNING_ROUNDS, default_config, write_config
from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import MOSESPREP, available_engines, measure, show, show_call
from tools.data.corpora import data_folder

EXPERIMENT = (*MOSESPREP, "experiment", "--train=train", "--dev=dev", "--test=test", "--tokenized")


def copy_sets(corpus: Path, share: int) -> None:
    for name in (f"{stem}.{end}" for stem in ("train", "dev", "test") for end in ("en", "vi")):
        lines = list(read_lines(corpus / name))
        write_lines(name, lines[: len(lines) // share])


def bench_experiment(title: str, folder: str, *options: str) -> None:
    cost = measure([*EXPERIMENT, *options, "-o", folder])
    systems = read_record(Path(folder, RESULTS))["systems"]
    scores = ", ".join(f"{name} {system['bleu']:.2f}" for name, system in systems.items())
    show(title, cost, f"{cost.wall:.1f} s of wall time; BLEU {scores}")


def bench_finished(folder: str, rounds: int) -> None:
    """Time what can be done with an experiment of default settings."""
    bench_experiment("the same again", folder, f"--tuning-rounds={rounds}")
    inputs = Inputs(train=["train"], dev="dev", tests=["test"])
    settings = Settings(tokenized=True, tuning_rounds=rounds)
    show_call("run_experiment(), again", lambda: run_experiment(inputs, folder, settings))
    show("report", measure([*MOSESPREP, "report", folder]))
    show_call("write_results()", lambda: write_results(folder), repeats=2)
    table, lm = f"{folder}/baseline/phrase-table.gz", f"{folder}/lm/plain.arpa.gz"
    options = ["--phrase-table", table, "--lm", lm, "-o", "ini"]
    show("configure", measure([*MOSESPREP, "configure", *options]))
    show_call("write_config()", lambda: write_config(default_config(table, lm), "ini"))


@click.command(help=__doc__)
@click.option("--rounds", default=DEFAULT_TUNING_ROUNDS, help="Of tuning.")
def main(rounds: int) -> None:
    engines, alt = available_engines(), data_folder().resolve() / "alt"
    with TemporaryDirectory() as work, chdir(work):
        copy_sets(RECIPES / "sample", 4)
        measure([*EXPERIMENT, "--systems=both", "--tuning-rounds=1", "-o", "out"])  # Compiles.
    for size, share in (("small", 10), ("large", 1)):
        with TemporaryDirectory() as work, chdir(work):
            copy_sets(alt, share)
            print(f"{size}: {sum(1 for _ in read_lines('train.en')):,} pairs")
            for engine in engines:
                options = [f"--engine={engine}", "--systems=baseline", "--no-tune"]
                bench_experiment(f"untuned baseline, {engine}", engine, *options)
            bench_experiment("the default systems", "out", f"--tuning-rounds={rounds}")
            bench_finished("out", rounds)


if __name__ == "__main__":
    main()
