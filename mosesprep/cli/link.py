from pathlib import Path

import click

from mosesprep.cli.options import INPUT_FILE, OUTPUT_FILE, encoding_option
from mosesprep.links.linking import HEURISTICS, MODELS, train_links
from mosesprep.links.links import write_links
from mosesprep.text.atomic import refuse_overwrite
from mosesprep.text.pairs import read_token_pairs


@click.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The file of links.")
@click.option("--model", type=click.Choice(MODELS), default=MODELS[0], show_default=True)
@click.option(
    "--heuristic",
    type=click.Choice(HEURISTICS),
    default=HEURISTICS[0],
    show_default=True,
    help="How the two directions are combined.",
)
@click.option("--sure", type=OUTPUT_FILE, help="Also write the links that both directions found.")
@encoding_option
def command(
    source: Path,
    target: Path,
    output: Path,
    model: str,
    heuristic: str,
    sure: Path | None,
    encoding: str | None,
) -> None:
    """Link the words of a tokenised corpus: a line of 0-based source-target for each pair.

    \b
    Example:
      mosesprep link train.en train.vi -o train.links
    """
    refuse_overwrite([source, target], [output, sure])
    directed = train_links(*read_token_pairs(source, target, encoding), model)
    if sure:
        write_links(sure, directed.combine("intersect"))
    write_links(output, directed.combine(heuristic))
