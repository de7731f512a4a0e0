from pathlib import Path

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.errors import MosesprepError
from mosesprep.pipeline.pieces import link_pieces
from mosesprep.text.lines import lines_block
from mosesprep.text.pairs import read_parallel


@click.command()
@click.option("--source", nargs=2, required=True, type=INPUT_FILE, metavar="WORDS PIECES")
@click.option("--target", nargs=2, required=True, type=INPUT_FILE, metavar="WORDS PIECES")
@click.option("--links", nargs=2, required=True, type=INPUT_FILE, metavar="WORDS PIECES")
def command(source: tuple[Path, ...], target: tuple[Path, ...], links: tuple[Path, ...]) -> None:
    """Print links for training on the pieces that 'run-filter --masked' makes of words.

    The words' own links hold for placeholders, and between uncut words.

    \b
    Example:
      mosesprep link-pieces --source train.en train.en --target train.vi train.vi \\
          --links train.links train.links
    """
    rows = read_parallel(*source, *target, *links)
    for number, (f, f_pieces, e, e_pieces, given, found) in enumerate(rows, 1):
        try:
            write_output(lines_block([link_pieces((f, e), given, (f_pieces, e_pieces), found)]))
        except ValueError as error:
            raise MosesprepError(f"line {number}: {error}") from None
