"""Record a small model that Moses trains on the sample, and Moses's n-best lists from it.

MOSES_DIR=... python -m tools.data.record_moses_decoding tests/recorded/moses_decoding
"""

import re
import subprocess
import tempfile
from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FOLDER, OUTPUT_FOLDER
from mosesprep.cli.main import run
from mosesprep.smt.moses.training import build_tables
from mosesprep.smt.training import PHRASE_TABLE
from mosesprep.text.escaping import escape
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import block_lines, read_lines, write_lines

SAMPLE = Path(__file__).parents[2] / "recipes" / "sample"
CORPUS = ("train.en", "train.vi", "train.links")
GOOD_TURING_TABLE = "phrase-table.good-turing.gz"
ORDERS = (1, 2, 3, 5)
N_BEST = 10
# No two are alike, so that a value in the wrong column shows.
WEIGHTS = {
    "WordPenalty0": "-0.9",
    "PhrasePenalty0": "0.15",
    "TranslationModel0": "0.11 0.23 0.31 0.07",
    "LexicalReordering0": "0.21 0.09 0.17 0.33 -0.05 0.13",
    "Distortion0": "0.12",
    "LM0": "0.55",
}
# Name: distortion limit and table limit.
SEARCHES = {"monotone": (0, 20), "limit-3": (3, 2), "limit-6": (6, 20), "unlimited": (-1, 0)}
_WIDE_SEARCH = "-stack 100000 -beam-threshold 0 -n-best-factor 2000 -v 0"


def call(folder: Path, program: Path, *arguments: PathLike, stdin: bytes = b"") -> list[str]:
    """Run one of Moses's programs in `folder`, and return the lines that it prints."""
    command = [program, *arguments]
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, check=True)
    return block_lines(done.stdout)


def moses_n_best(moses: Path, ini: Path, source: Path, *flags: str) -> list[str]:
    """Moses's lists from a search so wide that it misses nothing in short sentences."""
    listing = ["-n-best-list", "-", str(N_BEST), "distinct", *_WIDE_SEARCH.split(), *flags]
    return call(ini.parent, moses / "bin/moses", "-f", ini, *listing, stdin=source.read_bytes())


def sample_tokens(name: str) -> list[str]:
    return [
        " ".join(map(escape, re.findall(r"\w+|\S", line.lower())))
        for line in read_lines(SAMPLE / name)
    ]


def record(moses: Path, folder: Path) -> None:
    """Write `CORPUS`, its model, `input.en` and `NAME.n-best.gz` for `SEARCHES` into `folder`."""
    sentences = [line for line in sample_tokens("test.en") if line.count(" ") < 7][:12]
    write_lines(folder / "input.en", [*sentences, "", "zebra", "&#91; my mother &#93; &amp; i"])
    with tempfile.TemporaryDirectory() as name:
        work = Path(name).resolve()
        train(moses, work)
        for file in [*work.glob("model/*table*.gz"), *work.glob("model/*.arpa.gz")]:
            write_lines(folder / file.name, read_lines(file))
        for file in work.glob("model/lex.*"):  # Moses writes these in a random order.
            write_lines(folder / f"{file.name}.gz", sorted(read_lines(file)))
        for part in CORPUS:
            write_lines(folder / part, read_lines(work / part))
        build_tables([work / part for part in CORPUS], work)
        write_lines(folder / GOOD_TURING_TABLE, read_lines(work / PHRASE_TABLE))
        ini = "\n".join(read_lines(work / "model/moses.ini")).replace(f"{work}/model/", "")
    for feature, weights in WEIGHTS.items():
        ini = re.sub(f"(?m)^{feature}=.*", f"{feature}= {weights}", ini)
    write_lines(folder / "moses.ini", [re.sub("(?m)^#.*\n", "", ini).strip()])
    for search, (distortion_limit, table_limit) in SEARCHES.items():
        flags = ["-distortion-limit", str(distortion_limit)]
        flags += ["-feature-overwrite", f"TranslationModel0 table-limit={table_limit}"]
        lists = moses_n_best(moses, folder / "moses.ini", folder / "input.en", *flags)
        write_lines(folder / f"{search}.n-best.gz", lists)


def train(moses: Path, work: Path) -> None:
    """Write `CORPUS` into `work`, and have Moses make `work/model` from it, without smoothing."""
    corpus = [work / "train.en", work / "train.vi"]
    for path in corpus:
        write_lines(path, sample_tokens(path.name)[::4])
    run(["link", *map(str, corpus), "-o", str(work / "train.links")])
    for order in ORDERS:
        options = (
            f"--order {order} --discount_fallback --memory 50M --temp_prefix . --text train.vi"
        )
        arpa = call(work, moses / "bin/lmplz", *options.split())
        write_lines(work / f"model/order-{order}.arpa.gz", arpa)
    options = (
        f"--first-step 4 --root-dir {work} --corpus train --f en --e vi --cores 1 "
        "--alignment-file train --alignment links --reordering msd-bidirectional-fe "
        f"--lm 0:5:{work}/model/order-5.arpa.gz:8"
    )
    call(work, moses / "scripts/training/train-model.perl", *options.split())


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.option("--moses", envvar="MOSES_DIR", show_envvar=True, type=INPUT_FOLDER, required=True)
def main(folder: Path, moses: Path) -> None:
    record(moses.resolve(), folder.resolve())


if __name__ == "__main__":
    main()
