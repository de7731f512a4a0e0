"""Time the decoder and the language model beside Moses and lmplz, as commands and as calls.

MOSES_DIR=... python -m tools.benchmarks.decoder model/moses.ini test.en test.vi --lm-text train.vi
"""

import subprocess
import tempfile
from pathlib import Path
from statistics import mean

import click

from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.lm.kneser_ney import build_lm
from mosesprep.metrics.translation import Metric
from mosesprep.smt.decoder import Decoder
from mosesprep.text.escaping import unescape
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines
from tools.benchmarks.measuring import (
    MOSESPREP,
    measure,
    measure_on,
    moses_folder,
    rate_after_start,
    show,
    show_call,
)

LMPLZ_OPTIONS = ("-o", "5", "-S", "1G", "--discount_fallback")  # As build-lm does.
MOSES_SEARCH = ("-search-algorithm", "1", "-cube-pruning-pop-limit", "400", "-v", "0")


def bench_language_model(lines: list[str], moses: Path | None, work: Path) -> None:
    print(f"{len(lines):,} sentences")
    arpa = work / "lm"
    show("build-lm", measure_on([*MOSESPREP, "build-lm", "-o", arpa], lines, repeats=3))
    show_call("build_lm()", lambda: build_lm(lines, arpa), repeats=2)
    if moses:
        lmplz: list[PathLike] = [moses / "bin/lmplz", *LMPLZ_OPTIONS, "-T", work, "--arpa", arpa]
        show("lmplz", measure_on(lmplz, lines, repeats=3))


def bench_decoders(
    ini: Path, source: Path, reference: Path, moses: Path | None, work: Path
) -> None:
    lists = work / "best"
    ours: list[PathLike] = [*MOSESPREP, "decode", "-f", ini, "--n-best-list", lists, "1"]
    commands = {f"decode, {pops} pops": [*ours, "--pop-limit", pops] for pops in ("400", "200")}
    if moses:
        listing: list[PathLike] = ["-n-best-list", lists, "1"]
        commands["Moses, 400 pops"] = [moses / "bin/moses", "-f", ini, *MOSES_SEARCH, *listing]
    lines = list(read_lines(source))
    words = sum(len(line.split()) for line in lines)
    bleu = Metric("bleu", [list(map(unescape, read_lines(reference)))])
    one_word = work / "word"
    one_word.write_text("the\n")
    subprocess.run([*MOSESPREP, "binarize", "-f", ini], check=True)
    measure(ours, one_word, folder=ini.parent)  # Compiles.
    print(f"{words:,} words")
    for name, command in commands.items():
        start = measure(command, one_word, folder=ini.parent)
        whole = measure(command, source, folder=ini.parent)
        rows = [line.split(" ||| ") for line in read_lines(lists)]
        rate = rate_after_start(words, start, whole)
        note = (
            f"{start.cpu:.2f} s to start, then {rate:,.0f} words/s; "
            f"model score {mean(float(row[-1]) for row in rows):.3f}, "
            f"BLEU {bleu.score(bleu.statistics([unescape(row[1]) for row in rows])):.2f}"
        )
        show(name, whole, note)
    decoder = Decoder.load(ini)
    show_call("Decoder.load()", lambda: Decoder.load(ini))
    show_call("translate(), one sentence", lambda: decoder.translate(lines[:1]), repeats=2)
    show_call("translate()", lambda: decoder.translate(lines))


@click.command(help=__doc__)
@click.argument("ini", type=INPUT_FILE)
@click.argument("source", type=INPUT_FILE)
@click.argument("reference", type=INPUT_FILE)
@click.option("--lm-text", type=INPUT_FILE, help="Also model this text, and its first tenth.")
def main(ini: Path, source: Path, reference: Path, lm_text: Path | None) -> None:
    moses = moses_folder()
    with tempfile.TemporaryDirectory() as work:
        if lm_text:
            lines = list(read_lines(lm_text))
            for part in (lines[: len(lines) // 10], lines):
                bench_language_model(part, moses, Path(work))
        bench_decoders(ini.resolve(), source, reference, moses, Path(work))


if __name__ == "__main__":
    main()
