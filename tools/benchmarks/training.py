"""Time `link`, `build-tables`, `learn-rules`, `tune` and `translate`, as commands and as calls.

    MOSES_DIR=... python -m tools.benchmarks.training EXPERIMENT [STEP ...]

EXPERIMENT is a finished experiment with the system `baseline`. The large input is all of its text,
and the small one the first tenth; `translate` gets `ntrex` from MOSESPREP_DATA. Commands count
their start-up, and calls their reading and loading. Moses runs through `--engine moses`.
"""

from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from mosesprep.links.linking import MODELS, train_links
from mosesprep.links.links import USUAL_HEURISTIC
from mosesprep.metrics.translation import Metric
from mosesprep.pipeline.preparation import prepare
from mosesprep.pipeline.translator import Translator
from mosesprep.reorder.learning import learn_rules, read_corpus
from mosesprep.smt.config import DEFAULT_TUNING_ROUNDS
from mosesprep.smt.decoder import Decoder
from mosesprep.smt.training import build_tables
from mosesprep.smt.tuning import tune
from mosesprep.text.escaping import unescape
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines
from mosesprep.text.pairs import read_token_pairs
from tools.benchmarks.measuring import MOSESPREP, Cost, available_engines, measure, show, show_call
from tools.data.corpora import data_folder

# What each input is called here, and in the experiment.
INPUTS = {
    **{f"train.{end}": f"lower/plain-plain.links/train.{end}" for end in ("en", "vi")},
    **{f"cased.{end}": f"text/plain/train.{end}" for end in ("en", "vi")},
    "dev.en": "lower/plain/dev.en",
    "links": "lower/plain-plain.links/train.links",
    "sure": "links/plain-plain.sure",
}
# The share of the text, and the runs of each step: the first of all may have to compile.
SIZES = {"small": (10, 2), "large": (1, 1)}


@dataclass(frozen=True)
class Setup:
    experiment: Path
    engines: Sequence[str]
    rounds: int
    repeats: int

    def measure(self, *arguments: PathLike) -> Cost:
        """Run one of our commands into the file `output`. Moses has nothing to compile."""
        repeats = 1 if "moses" in arguments else self.repeats
        return measure([*MOSESPREP, *arguments], output="output", repeats=repeats)


def lines_of(path: PathLike) -> list[str]:
    return list(read_lines(path))


def bleu(output: list[str], reference: list[str]) -> float:
    metric = Metric("bleu", [reference])
    return metric.score(metric.statistics(output))


def reference_lines(experiment: Path, name: str) -> list[str]:
    return [prepare(line, "vi").lower() for line in read_lines(experiment / f"raw/{name}.vi")]


def bench_link(setup: Setup) -> None:
    def link(model: str) -> None:
        list(train_links(*read_token_pairs("train.en", "train.vi"), model).combine(USUAL_HEURISTIC))

    for model in MODELS:
        cost = setup.measure("link", "--model", model, "train.en", "train.vi", "-o", "linked")
        show(f"link, {model}", cost)
        show_call(f"train_links(), {model}", partial(link, model), setup.repeats)


def bench_tables(setup: Setup) -> None:
    corpus = "train.en", "train.vi", "links"
    for engine in setup.engines:
        cost = setup.measure("build-tables", "--engine", engine, *corpus, "-o", engine)
        pairs = sum(1 for _ in read_lines(Path(engine, "phrase-table.gz")))
        show(f"build-tables, {engine}", cost, f"{pairs:,} phrase pairs")
    show_call("build_tables()", lambda: build_tables(*corpus, "called"), setup.repeats)


def bench_rules(setup: Setup) -> None:
    """`tools.benchmarks.rule_stages` judges the rules."""
    corpus = ["--tokenized", "--source", "cased.en", "--target", "cased.vi", "--links", "sure"]
    show("learn-rules", setup.measure("learn-rules", *corpus, "-o", "rules"))
    read = partial(read_corpus, "cased.en", "cased.vi", "sure", tokenized=True)
    show_call("learn_rules()", lambda: learn_rules(read()), setup.repeats)


def bench_tune(setup: Setup) -> None:
    """Both engines' weights are judged by the built-in decoder, on the whole test set."""
    ini = setup.experiment / "baseline/moses.ini"
    source = lines_of(setup.experiment / "lower/plain/test.en")
    reference = list(map(unescape, reference_lines(setup.experiment, "test")))
    options = ["--source", "dev.en", "--reference", "dev.vi", "--rounds", str(setup.rounds)]
    for engine in setup.engines:
        cost = setup.measure("tune", "--engine", engine, "-f", ini, *options, "-o", "ini")
        output = list(map(unescape, Decoder.load("ini").translate(source)))
        show(f"tune, {engine}", cost, f"test BLEU {bleu(output, reference):.2f}")
    dev = lines_of("dev.en"), [lines_of("dev.vi")]
    show_call("tune()", lambda: tune(Decoder.load(ini), *dev, rounds=setup.rounds), setup.repeats)


def bench_translate(setup: Setup) -> None:
    cost = setup.measure("translate", setup.experiment, "raw.en")
    show("translate", cost, f"BLEU {bleu(lines_of('output'), lines_of('raw.vi')):.2f}")
    lines = lines_of("raw.en")
    show_call("Translator()", lambda: Translator(setup.experiment).translate(lines), setup.repeats)


STEPS = {
    "link": bench_link,
    "build-tables": bench_tables,
    "learn-rules": bench_rules,
    "tune": bench_tune,
    "translate": bench_translate,
}


@click.command(help=__doc__)
@click.argument("experiment", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("steps", nargs=-1, type=click.Choice(list(STEPS)))
@click.option("--rounds", default=DEFAULT_TUNING_ROUNDS, help="Of tuning.")
def main(experiment: Path, steps: tuple[str, ...], rounds: int) -> None:
    engines = available_engines()
    texts = {name: lines_of(experiment / path) for name, path in INPUTS.items()}
    texts["dev.vi"] = reference_lines(experiment, "dev")
    texts |= {f"raw.{end}": lines_of(data_folder() / f"ntrex/all.{end}") for end in ("en", "vi")}
    for size, (share, repeats) in SIZES.items():
        with TemporaryDirectory() as folder, chdir(folder):
            for name, lines in texts.items():
                write_lines(name, lines[: len(lines) // share])
            pairs, dev, raw = (
                len(texts[f"{name}.en"]) // share for name in ("train", "dev", "raw")
            )
            print(f"{size}: {pairs:,} pairs to train on, {dev:,} to tune on, {raw:,} to translate")
            for step in steps or STEPS:
                STEPS[step](Setup(experiment, engines, rounds, repeats))


if __name__ == "__main__":
    main()
