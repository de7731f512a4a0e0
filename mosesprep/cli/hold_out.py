from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, STEM, encoding_option, quiet_option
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
@click.option(
    "--exclude",
    type=(str, INPUT_FILE),
    metavar="NAME FILE",
    multiple=True,
    help="Also leave out the sentences in this file of a set; repeatable.",
)
@click.option(
    "--update", is_flag=True, help="Keep earlier sets and unchanged files; write OUTPUT.counts."
)
@encoding_option
@quiet_option
def command(
    stems: tuple[Path, ...],
    output: Path,
    held: tuple[Path, ...],
    extensions: str,
    exclude: tuple[tuple[str, Path], ...],
    update: bool,
    encoding: str | None,
) -> None:
    """Join the corpora STEMS, and hold out about 5% of their pairs, 1,000 at most, for each set.

    A corpus is STEM.en and STEM.vi, or one file of pairs, as for clean. A sentence's hash decides
    its set, and none of a set's sentences stays in the rest. It needs 20 distinct pairs.

    \b
    Example:
      mosesprep hold-out news books -o train --set dev --set test
    """
    hold_out(stems, extensions.split(","), output, held, encoding, exclude=exclude, update=update)
