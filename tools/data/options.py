"""Options that several tools share."""

from collections.abc import Callable

import click

from mosesprep.cli.common.filtering import Callback
from mosesprep.cli.common.options import INPUT_FOLDER, OUTPUT_FILE
from mosesprep.model_file import shipped_model

part_option = click.option(
    "--part",
    type=click.Choice(["dev", "test"]),
    default="test",
    help="Choose settings on dev. [test]",
)


def wikipedia_option(*, required: bool = True) -> Callable[[Callback], Callback]:
    return click.option(
        "--wikipedia",
        envvar="VIWIKI",
        show_envvar=True,
        type=INPUT_FOLDER,
        required=required,
        help="The folder viwiki of the clone that docs/data.md names.",
    )


def output_option(shipped: str) -> Callable[[Callback], Callback]:
    """Where a rebuilt model goes: by default, over the shipped file of this name."""
    return click.option(
        "-o",
        "--output",
        type=OUTPUT_FILE,
        default=shipped_model(shipped),
        help=f"The model to write. [the shipped {shipped}]",
    )
