import json
from pathlib import Path

import click

from mosesprep.align.output.beads import read_beads
from mosesprep.cli.common.options import INPUT_FILE, json_option
from mosesprep.errors import MosesprepError
from mosesprep.metrics.alignment import score_alignment


@click.command()
@click.argument("beads", type=INPUT_FILE)
@click.option("-r", "--reference", "--gold", type=INPUT_FILE, required=True, help="The true beads.")
@json_option
def command(beads: Path, reference: Path, as_json: bool) -> None:
    """Score BEADS by strict and lax precision, recall and F1.

    Strict counts a pair that is exactly right; lax, one that overlaps a true pair on both sides.
    Unmatched sentences are not counted.

    \b
    Example:
      mosesprep score alignment --reference novel.gold novel.beads
    """
    score = score_alignment(
        *(
            [(bead.english, bead.vietnamese) for bead in read_beads(path)]
            for path in (reference, beads)
        )
    )
    if not score.gold_pairs:
        raise MosesprepError(f"{reference} has no pairs")
    rows = {"strict": score.strict, "lax": score.lax}
    if as_json:
        click.echo(
            json.dumps(score._asdict() | {name: row._asdict() for name, row in rows.items()})
        )
        return
    click.echo("        precision  recall      F1")
    for name, row in rows.items():
        click.echo(f"{name:8}{row.precision:9.4f}{row.recall:8.4f}{row.f1:8.4f}")
