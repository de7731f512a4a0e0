"""Options that the engine's steps share."""

import re
from collections.abc import Callable

import click

from mosesprep.cli.common.filtering import scheduler_option, threads_option
from mosesprep.smt.config import DEFAULT_POP_LIMIT, MAX_POP_LIMIT
from mosesprep.smt.engines import ENGINES
from mosesprep.text.files.resources import DEFAULT_MEMORY, SMALL_TOKENS, TEXT_CHOICES

_LEAST_MEMORY = 100 << 20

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


def _count_bytes(_context: click.Context, _option: click.Parameter, value: str) -> int:
    if found := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([MGT])(?:I?B)?", value.upper()):
        size = int(float(found[1]) * 1024 ** (2 + "MGT".index(found[2])))
        if size >= _LEAST_MEMORY:
            return size
    raise click.BadParameter(f"give a size such as 800M or 1.5G, from {_LEAST_MEMORY >> 20}M up")


def training_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the arguments `text`, `memory`, `workers` and `scheduler`."""
    text_option = click.option(
        "--text",
        type=click.Choice(TEXT_CHOICES),
        default=TEXT_CHOICES[0],
        show_default=True,
        help="When to write Moses's text beside the built-in decoder's binary; small is up to "
        f"{SMALL_TOKENS // 10**6} million tokens.",
    )
    memory_option = click.option(
        "--memory",
        default=f"{DEFAULT_MEMORY >> 30}G",
        show_default=True,
        metavar="SIZE",
        callback=_count_bytes,
        help="The memory to work in; what does not fit goes to disk, beside the output.",
    )
    return text_option(memory_option(threads_option(scheduler_option(command))))
