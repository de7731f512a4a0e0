"""Options that the engine's steps share."""

import click

from mosesprep.smt.config import DEFAULT_POP_LIMIT, MAX_POP_LIMIT
from mosesprep.smt.engines import ENGINES

engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINES),
    default=ENGINES[0],
    show_default=True,
    help="Moses is found by the variable MOSES_DIR.",
)
moses_options_option = click.option(
    "--moses-options",
    default="",
    metavar="STRING",
    help="Options of Moses's training and decoder, such as '-osm 5 -mbr'. Give build-tables and "
    "configure the same string.",
)
pop_limit_option = click.option(
    "--pop-limit",
    type=click.IntRange(1, MAX_POP_LIMIT),
    help=f"Hypotheses to try for each stack; more is slower and more exact. [{DEFAULT_POP_LIMIT}]",
)
