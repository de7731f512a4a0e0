from pathlib import Path
from typing import Any

import click

from mosesprep.cli.common.engine_options import (
    engine_option,
    moses_options_option,
    training_options,
)
from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FOLDER, encoding_option, quiet_option
from mosesprep.smt.config import MAX_PHRASE_LENGTH
from mosesprep.smt.engines import get_engine
from mosesprep.smt.moses import training as moses
from mosesprep.smt.training import build_tables
from mosesprep.text.files.resources import Resources


@click.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.argument("links", type=INPUT_FILE)
@click.option("-o", "--output", type=OUTPUT_FOLDER, required=True, help="Folder for the tables.")
@click.option(
    "--max-phrase-length",
    "max_length",
    type=click.IntRange(1, MAX_PHRASE_LENGTH),
    default=MAX_PHRASE_LENGTH,
    show_default=True,
)
@click.option(
    "--good-turing/--no-good-turing",
    default=True,
    show_default=True,
    help="Discount the counts of rare pairs.",
)
@training_options
@engine_option
@moses_options_option
@encoding_option
@quiet_option
def command(
    source: Path,
    target: Path,
    links: Path,
    output: Path,
    text: str,
    memory: int,
    workers: int,
    scheduler: str | None,
    engine: str,
    moses_options: str,
    **settings: Any,
) -> None:
    """Build Moses's lexical, phrase and reordering tables from escaped tokens and their links.

    It writes phrase-table.gz, reordering-table.wbe-msd-bidirectional-fe.gz, lex.f2e, lex.e2f and
    the binary phrase-table.gz.mmap. A token that holds | or has the form [x] is refused, since
    Moses cannot read it back.

    \b
    Example:
      mosesprep build-tables train.en train.vi train.links -o model
    """
    corpus, resources = (source, target, links), Resources(memory, workers, scheduler)
    if engine == "moses":
        moses.build_tables(
            corpus, output, moses_options=moses_options, resources=resources, **settings
        )
    else:
        get_engine(engine).check(moses_options=moses_options)
        build_tables(*corpus, output, text=text, resources=resources, **settings)
