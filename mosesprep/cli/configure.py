from dataclasses import replace
from pathlib import Path

import click

from mosesprep.cli.engine_options import moses_options_option, pop_limit_option
from mosesprep.cli.options import INPUT_FILE, INPUT_FOLDER, OUTPUT_FILE, quiet_option
from mosesprep.smt.config import DEFAULT_DISTORTION_LIMIT, DEFAULT_POP_LIMIT, default_config
from mosesprep.smt.ini import named_files
from mosesprep.smt.moses.configuration import configure
from mosesprep.smt.moses.options import parse_options
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE
from mosesprep.text.atomic import refuse_overwrite


@click.command()
@click.option(
    "--tables", type=INPUT_FOLDER, help="The folder of build-tables, in place of the next two."
)
@click.option("--phrase-table", type=INPUT_FILE, help="A table with four scores.")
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
@moses_options_option
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="The moses.ini to write.")
@quiet_option
def command(
    tables: Path | None,
    phrase_table: Path | None,
    reordering_table: Path | None,
    lm: Path,
    distortion_limit: int,
    pop_limit: int | None,
    moses_options: str,
    output: Path,
) -> None:
    """Write a moses.ini with Moses's default weights.

    Its paths are relative to its folder, so the model can be moved as a whole.

    \b
    Example:
      mosesprep configure --tables model --lm model/lm.arpa.gz -o model/moses.ini
    """
    if tables and not (phrase_table or reordering_table):
        phrase_table, reordering_table = tables / PHRASE_TABLE, tables / REORDERING_TABLE
    elif tables or not phrase_table:
        raise click.UsageError("give --tables, or --phrase-table and any --reordering-table")
    config = replace(
        default_config(phrase_table, lm, reordering_table),
        distortion_limit=distortion_limit,
        pop_limit=pop_limit or DEFAULT_POP_LIMIT,
    )
    ini = configure(config, parse_options(moses_options), output)
    files = [file for path in ini.files for file in named_files(path.resolve())]
    refuse_overwrite(files, [output])
    ini.write()
