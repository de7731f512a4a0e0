from collections.abc import Iterator
from pathlib import Path

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.errors import MosesprepError
from mosesprep.pipeline.pieces import link_pieces, link_words
from mosesprep.text.lines import encode_lines
from mosesprep.text.pairs import read_parallel


@click.command()
@click.option("--source", nargs=2, required=True, type=INPUT_FILE, metavar="WORDS PIECES")
@click.option("--target", nargs=2, required=True, type=INPUT_FILE, metavar="WORDS PIECES")
@click.option("--links", nargs=2, type=INPUT_FILE, metavar="WORDS PIECES")
def command(source: tuple[Path, ...], target: tuple[Path, ...], links: tuple[Path, ...]) -> None:
    """Carry links between masked words and the pieces that 'run-filter --masked' makes of them.

    With --links, print links for training on the pieces. Those of the words hold for placeholders
    and between uncut words. Without, the target is 'decode --print-alignment-info' after and
    before it was undone, and the result is for 'restore'.

    \b
    Example:
      echo 'red cars' > words.en
      echo 'red car@@ s' > pieces.en
      echo 'x@@ e đỏ ||| 1-0 2-1 0-2' > decoded
      echo 'xe đỏ' > undone
      mosesprep link-pieces --source words.en pieces.en --target undone decoded
      xe đỏ ||| 0-1 1-0
    """

    def linked() -> Iterator[str]:
        rows = read_parallel(*source, *target, *links or ())
        for number, (f, f_pieces, e, e_pieces, *given) in enumerate(rows, 1):
            try:
                if given:
                    yield link_pieces((f, e), given[0], (f_pieces, e_pieces), given[1])
                else:
                    yield link_words(f, f_pieces, e_pieces, e)
            except ValueError as error:
                raise MosesprepError(f"line {number}: {error}") from None

    for block in encode_lines(linked()):
        write_output(block)
