"""Options that `build-tables` and `build-lm` share."""

import re
from collections.abc import Callable

import click

from mosesprep.cli.common.filtering import scheduler_option, threads_option
from mosesprep.text.resources import DEFAULT_MEMORY, SMALL_TOKENS, TEXT_CHOICES

_LEAST_MEMORY = 100 << 20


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
