import json
from dataclasses import asdict
from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, encoding_option, json_option
from mosesprep.errors import MosesprepError
from mosesprep.text.lines import read_lines


@click.command()
@click.argument("outputs", nargs=-1, required=True, type=INPUT_FILE)
@click.option("-r", "--reference", type=INPUT_FILE, required=True, help="The right segmentation.")
@click.option(
    "--words",
    type=INPUT_FILE,
    help="The word list that defines unknown and overlapping words. [the shipped model's]",
)
@json_option
@encoding_option
def command(
    outputs: tuple[Path, ...],
    reference: Path,
    words: Path | None,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Score segmented text: all words, long ones, names, unknown and ambiguous ones.

    \b
    Example:
      mosesprep desegment gold.txt | mosesprep segment --tokenized > system.txt
      mosesprep score segmentation --reference gold.txt system.txt
    """
    from mosesprep.metrics.segmentation import score_segmentation
    from mosesprep.report.tables import text_table
    from mosesprep.segment.lexicon import read_words
    from mosesprep.segment.model import Model

    lexicon = read_words(words) if words else Model.load().listed_words()
    gold = list(read_lines(reference, encoding))
    if not any(map(str.strip, gold)):
        raise MosesprepError(f"{reference} has no words")
    results = []
    for path in outputs:
        lines = list(read_lines(path, encoding))
        try:
            results.append((str(path), score_segmentation(gold, lines, lexicon)))
        except MosesprepError as error:
            raise MosesprepError(f"{path}: {error} ({reference})") from None
    measures = ("precision", "recall", "f1")
    if as_json:
        records = [
            {"output": name}
            | {
                kind: asdict(score) | {each: round(getattr(score, each), 2) for each in measures}
                for kind, score in scores.items()
            }
            for name, scores in results
        ]
        click.echo(json.dumps(records))
        return
    tables = []
    for name, scores in results:
        rows = [[name, "words", "precision", "recall", "F1"]]
        for kind, score in scores.items():
            figures = [f"{getattr(score, each):.2f}" for each in measures]
            shown = figures if score.reference + score.system else ["-"] * len(measures)
            rows.append([kind, str(score.reference), *shown])
        tables.append(text_table(rows))
    click.echo("\n".join(tables), nl=False)
