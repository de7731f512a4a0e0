from pathlib import Path
from typing import Any

import click

from mosesprep.cli.common.filtering import scheduler_option, threads_option
from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FILE, encoding_option, quiet_option
from mosesprep.links.linking import MODELS
from mosesprep.links.links import HEURISTICS, USUAL_HEURISTIC


@click.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The file of links.")
@click.option(
    "--model",
    type=click.Choice(MODELS),
    default=MODELS[0],
    show_default=True,
    help="The others need sil-thot, use one core, hold the corpus in memory, and give no links "
    "to a sentence of over 1,024 tokens.",
)
@click.option(
    "--heuristic",
    type=click.Choice(list(HEURISTICS)),
    default=USUAL_HEURISTIC,
    show_default=True,
    help="How the two directions are combined.",
)
@click.option("--sure", type=OUTPUT_FILE, help="Also write the links that both directions found.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**31 - 1),
    default=0,
    show_default=True,
    help="For the sample of a large corpus, and for eflomal.",
)
@threads_option
@scheduler_option
@quiet_option
@encoding_option
def command(
    source: Path, target: Path, output: Path, heuristic: str, sure: Path | None, **options: Any
) -> None:
    """Link the words of a tokenised corpus: a line of 0-based source-target for each pair.

    \b
    Example:
      mosesprep link train.en train.vi -o train.links
    """
    from mosesprep.links.streaming import LinkOptions, link_files

    outputs = [(output, heuristic), *([(sure, "intersect")] if sure else [])]
    link_files(source, target, outputs, LinkOptions(**options))
