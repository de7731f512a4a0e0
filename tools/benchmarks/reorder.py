"""Time parsing and reordering together, beside spaCy's small model parsing alone, in CPU time.

OMP_NUM_THREADS=1 python -m tools.benchmarks.reorder $MOSESPREP_DATA/ntrex/all.en

The file is raw English, a sentence a line.
"""

from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.english.tokens import tokenize
from mosesprep.reorder import Reorderer
from mosesprep.reorder.reorderer import read_sentences
from mosesprep.text.lines import read_lines, split_tokens
from tools.benchmarks.measuring import MOSESPREP, cpu_seconds, measure_on, show
from tools.benchmarks.parser import NO_SPACY, load_spacy


@click.command(help=__doc__)
@click.argument("file", type=INPUT_FILE)
def main(file: Path) -> None:
    lines = list(map(tokenize, read_lines(file)))
    sentences = list(map(split_tokens, lines))
    words = sum(map(len, sentences))

    def report(name: str, taken: float, repeats: int = 1) -> None:
        print(f"{name:36} {words * repeats / taken:10,.0f} words/s")

    reorderer = Reorderer()

    def reorder(batch: list[str]) -> float:
        return cpu_seconds(lambda: reorderer.reorder_lines(batch, tokenized=True))

    reorder(lines[:1])  # Loads the parser and the compiled code.
    report("parse and reorder", reorder(lines))
    parsed = read_sentences(lines, tokenized=True)
    trees = reorderer.parse(parsed)
    report("reorder alone", cpu_seconds(lambda: reorderer.reorder_trees(parsed, trees)))
    report("line by line", sum(reorder([line]) for line in lines))
    for repeats in (1, 10):
        line = " ".join(lines * repeats)
        report(f"one line of {words * repeats:,} words", reorder([line]), repeats)
    command = [*MOSESPREP, "reorder", "--tokenized"]
    show("reorder, one line", measure_on(command, lines[:1]))
    cost = measure_on(command, lines * 10)
    show("reorder, the file 10 times", cost, f"{10 * words / cost.cpu:,.0f} words/s")
    try:
        parse = load_spacy()
    except (ImportError, OSError):
        print(NO_SPACY)
        return
    parse(sentences[:1])
    report("spaCy, parsing alone", cpu_seconds(lambda: parse(sentences)))
    report("spaCy, line by line", cpu_seconds(lambda: [parse([tokens]) for tokens in sentences]))


if __name__ == "__main__":
    main()
