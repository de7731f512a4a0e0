from pathlib import Path

import click

from mosesprep.cli.options import STEM, encoding_option, quiet_option
from mosesprep.pipeline.holdout import hold_out


@click.command()
@click.argument("stems", nargs=-1, required=True, type=STEM)
@click.option("-o", "--output", type=STEM, required=True, help="The stem for the remaining pairs.")
@click.option("--set", "held", type=STEM, multiple=True, help="A stem to hold out; repeatable.")
@click.option(
    "--extensions",
    default="en,vi",
    show_default=True,
    help="Of the parallel files: source, target and any others.",
)
@encoding_option
@quiet_option
def command(
    stems: tuple[Path, ...],
    output: Path,
    held: tuple[Path, ...],
    extensions: str,
    encoding: str | None,
) -> None:
    """Join the corpora STEMS, and hold out 5% of their pairs, 1,000 at most, for each set.

    A corpus is STEM.en and STEM.vi, or one TSV or TMX file.

    \b
    Example:
      mosesprep hold-out news books -o train --set dev --set test
    """
    if "," not in extensions:
        raise click.BadParameter("name at least two, as in en,vi", param_hint="--extensions")
    hold_out(stems, extensions.split(","), output, held, encoding)
