"""Run the benchmarks, all or those named, over MOSESPREP_DATA; `make bench` calls this.

docs/benchmarks.md says what each measures, and which variables find the peers.
"""

import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines, write_lines
from tools.benchmarks.measuring import MOSESPREP
from tools.data.corpora import data_folder

QUICK_LINES = 100
QUICK_ARTICLES = 20


class Benchmark(NamedTuple):
    """A module of this package with its arguments, and those that `--quick` adds.

    They may name the folders `{data}`, `{work}` and `{system}`, a baseline trained on demand, and
    `{translation}`, its translation of `ntrex`.
    """

    command: str
    quick: str = ""
    needs_spacy: bool = False


BENCHMARKS = {
    "start": Benchmark("start"),
    "text": Benchmark("text"),
    "round-trip": Benchmark("round_trip"),
    "steps": Benchmark("steps"),
    "books": Benchmark("books"),
    "readers": Benchmark("readers"),
    "editions": Benchmark("editions {work}/editions", quick="debian-faq"),
    "editions-held-back": Benchmark("editions {work}/editions --held-back", quick="fhs"),
    "formats": Benchmark("book_formats {work}/formats"),
    "aligners": Benchmark("aligner_accuracy", quick="--cases 1"),
    "alignment": Benchmark("alignment", quick="200"),
    "folders": Benchmark("folders"),
    "filter": Benchmark("pair_filter"),
    "parser": Benchmark("parser {data}/ntrex/all.en", needs_spacy=True),
    "reorder": Benchmark("reorder {data}/ntrex/all.en", needs_spacy=True),
    "rules": Benchmark("rule_stages {work}/stages"),
    "segmentation": Benchmark("segmentation"),
    "spelling": Benchmark("spelling"),
    "discovery": Benchmark("discovery"),
    "decoder": Benchmark(
        "decoder {system}/baseline/moses.ini {system}/lower/plain/test.en "
        "{system}/raw/test.vi --lm-text {system}/lower/plain/train.vi"
    ),
    "values": Benchmark("values {data}/ntrex/all.en {translation}"),
    "challenge": Benchmark("challenge {system}"),
    "links": Benchmark("links", quick="--pairs 200"),
    "training": Benchmark("training {system}", quick="--rounds 1"),
    "experiment": Benchmark("experiment", quick="--rounds 1"),
}


def slice_corpora(data: Path, folder: Path) -> None:
    """Copy the start of each corpus. The fixed alignment cases cannot be cut, and are left out."""
    for path in filter(Path.is_file, data.glob("*/*")):
        lines = list(read_lines(path))
        end = QUICK_LINES
        if path.parent.name == "lexicons":
            end = len(lines)
        elif path.match("book.*.txt"):
            end *= 4  # Blank lines, and the paragraphs of as many beads.
        elif path.suffix == ".conllu":
            end = [number for number, line in enumerate(lines, 1) if not line][QUICK_LINES - 1]
        copy = folder / path.relative_to(data)
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_lines(copy, lines[:end])


def slice_wikipedia(articles: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for article in islice(sorted(articles.glob("*.txt")), QUICK_ARTICLES):
        (folder / article.name).write_bytes(article.read_bytes())


def train_system(data: Path, folder: Path) -> None:
    """Train an untuned baseline on `alt`, unless `folder` has it already."""
    sets = [f"--{name}={data / 'alt' / name}" for name in ("train", "dev", "test")]
    options = ["--tokenized", "--systems", "baseline", "--no-tune", "--jobs", "1", "-q"]
    command: list[PathLike] = [*MOSESPREP, "experiment", *sets, *options, "-o", folder]
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
        raise click.ClickException(f"could not train the system in {folder}")


def translate_news(data: Path, system: Path, translation: Path) -> None:
    command: list[PathLike] = [*MOSESPREP, "translate", system, data / "ntrex/all.en"]
    with translation.open("wb") as stream:
        if subprocess.run(command, stdout=stream).returncode:
            raise click.ClickException(f"could not translate with the system in {system}")


def benchmark_command(benchmark: Benchmark, data: Path, work: Path, quick: bool) -> list[str]:
    """Return a benchmark's command, after building what it needs."""
    system, translation = work / "system", work / "ntrex.vi"
    if "{system}" in benchmark.command or "{translation}" in benchmark.command:
        train_system(data, system)
    if "{translation}" in benchmark.command:
        translate_news(data, system, translation)
    python = (benchmark.needs_spacy and os.environ.get("SPACY_PYTHON")) or sys.executable
    words = f"tools.benchmarks.{benchmark.command} {benchmark.quick if quick else ''}".split()
    paths = {"data": data, "work": work, "system": system, "translation": translation}
    return [python, "-u", "-m", *(word.format_map(paths) for word in words)]


def run_logged(command: list[str], log: Path) -> bool:
    """Show a command's output and keep it in `log`; return whether the command succeeded."""
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process,
        log.open("w", encoding="utf-8") as stream,
    ):
        for line in process.stdout or ():
            click.echo(line, nl=False)
            stream.write(line)
    return process.returncode == 0


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--quick", is_flag=True, help="Use slices of the corpora, to check the set-up.")
@click.option("--work", type=click.Path(path_type=Path), default="build/bench", show_default=True)
def main(names: tuple[str, ...], quick: bool, work: Path) -> None:
    data = data_folder().resolve()
    if not (data / "alt").is_dir():
        raise click.ClickException(f"{data} lacks the corpora; run `make data`")
    work = (work / "quick" if quick else work).resolve()
    work.mkdir(parents=True, exist_ok=True)
    if quick:
        slice_corpora(data, work / "data")
        data = work / "data"
        if articles := os.environ.get("VIWIKI"):
            slice_wikipedia(Path(articles), work / "viwiki")
            os.environ["VIWIKI"] = str(work / "viwiki")
    os.environ.update(MOSESPREP_DATA=str(data), OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    failed = []
    for name in names or BENCHMARKS:
        click.echo(f"\n== {name}")
        try:
            command = benchmark_command(BENCHMARKS[name], data, work, quick)
            if not run_logged(command, work / f"{name}.txt"):
                failed.append(name)
        except (click.ClickException, OSError) as error:
            click.echo(error, err=True)
            failed.append(name)
    if failed:
        raise click.ClickException(f"these benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
