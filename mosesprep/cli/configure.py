import os
from dataclasses import replace
from pathlib import Path

import click

from mosesprep.cli.common.engine_options import moses_options_option, pop_limit_option
from mosesprep.cli.common.options import INPUT_FOLDER, OUTPUT_FILE, guard_outputs, quiet_option
from mosesprep.errors import MosesprepError
from mosesprep.smt.config import DEFAULT_DISTORTION_LIMIT, DEFAULT_POP_LIMIT, default_config
from mosesprep.smt.ini import exists, fits_ini, named_files
from mosesprep.smt.moses.configuration import configure
from mosesprep.smt.moses.options import parse_options
from mosesprep.smt.training import PHRASE_TABLE, REORDERING_TABLE

# A large model may exist only as its binary file, so the command looks for it itself.
MODEL_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--tables", type=INPUT_FOLDER, help="The folder of build-tables, in place of the next two."
)
@click.option("--phrase-table", type=MODEL_FILE, help="A table with four scores.")
@click.option("--reordering-table", type=MODEL_FILE, help="An msd-bidirectional-fe table.")
@click.option("--lm", required=True, type=MODEL_FILE, help="The language model.")
@click.option(
    "--distortion-limit",
    default=DEFAULT_DISTORTION_LIMIT,
    show_default=True,
    type=click.IntRange(min=-1),
    help="The longest jump; 0 is monotone, -1 is no limit.",
)
@pop_limit_option
@moses_options_option
@click.option("--absolute", is_flag=True, help="Write absolute paths, which Moses's scripts need.")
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
    absolute: bool,
    output: Path,
) -> None:
    """Write a moses.ini with Moses's default weights.

    Its paths are relative to its folder, so the model can be moved as a whole.

    \b
    Example:
      mosesprep configure --tables model --lm lm.arpa.gz -o moses.ini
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
    files = [Path(os.path.normpath(path)) for path in ini.files]
    for path in files:
        if not (exists(path) or config.is_in_binary_table(path)):
            named_files(path)  # Raises, unless it is one of Moses's binary tables.
    guard_outputs(files, [output])
    if absolute:
        ini = ini.with_paths(lambda name: _absolute(ini.folder / name))
    ini.write()


def _absolute(path: Path) -> str:
    if not fits_ini(name := os.path.normpath(path)):
        raise MosesprepError(f"a path in moses.ini cannot hold a space or '#', as {name!r} does")
    return name
