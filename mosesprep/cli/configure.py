from dataclasses import replace
from pathlib import Path

import click

from mosesprep.cli.engine_options import pop_limit_option
from mosesprep.cli.options import INPUT_FILE, OUTPUT_FILE, quiet_option
from mosesprep.smt.config import DEFAULT_DISTORTION_LIMIT, default_config, write_config
from mosesprep.text.atomic import refuse_overwrite


@click.command()
@click.option("--phrase-table", required=True, type=INPUT_FILE, help="A table with four scores.")
@click.option("--reordering-table", type=INPUT_FILE, help="An msd-bidirectional-fe table.")
@click.option("--lm", required=True, type=INPUT_FILE, help="The language model.")
@click.option(
    "--distortion-limit",
    default=DEFAULT_DISTORTION_LIMIT,
    show_default=True,
    type=click.IntRange(min=-1),
    help="The longest jump; 0 is monotone, -1 is no limit.",
)
@pop_limit_option
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="The moses.ini to write.")
@quiet_option
def command(
    phrase_table: Path,
    reordering_table: Path | None,
    lm: Path,
    distortion_limit: int,
    pop_limit: int | None,
    output: Path,
) -> None:
    """Write a moses.ini with Moses's default weights.

    Its paths are relative to its folder, so the model can be moved as a whole.

    \b
    Example:
      mosesprep configure --phrase-table phrase-table.gz \\
          --reordering-table reordering-table.gz --lm lm.arpa.gz -o moses.ini
    """
    refuse_overwrite([phrase_table, reordering_table, lm], [output])
    config = default_config(phrase_table, lm, reordering_table)
    write_config(replace(config, distortion_limit=distortion_limit, pop_limit=pop_limit), output)
