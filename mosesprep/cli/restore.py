from pathlib import Path

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.errors import MosesprepError
from mosesprep.text.language import LANGUAGES, other_language
from mosesprep.text.lines import lines_block
from mosesprep.text.pairs import read_parallel
from mosesprep.values.recasing import Recaser
from mosesprep.values.restoring import Restorer


@click.command()
@click.argument("decoded", type=INPUT_FILE)
@click.option("--source", required=True, type=INPUT_FILE, help="The text that 'mask' was given.")
@click.option(
    "--plain", type=INPUT_FILE, help="That text before transfer rules changed it. [--source]"
)
@click.option("--recaser", required=True, type=INPUT_FILE, help="The model from 'train-recaser'.")
@click.option(
    "-l", "--language", required=True, type=click.Choice(LANGUAGES), help="DECODED's language."
)
def command(decoded: Path, source: Path, plain: Path | None, recaser: Path, language: str) -> None:
    """Give a translation of masked text its source's values, tags and emoji, and its letter case.

    DECODED is what 'decode --print-alignment-info' wrote. The result is for 'detokenize'.

    \b
    Example:
      mosesprep train-recaser train.en train.vi train.links -o recaser.npz
      mosesprep mask -l en test.en | mosesprep decode -f moses.ini -print-alignment-info > decoded
      mosesprep restore decoded --source test.en --recaser recaser.npz -l vi
    """
    restorer = Restorer(Recaser.load(recaser), other_language(language))
    for number, row in enumerate(read_parallel(decoded, source, plain or source), 1):
        try:
            tokens = restorer.restore(*row)
        except ValueError as error:
            raise MosesprepError(f"{decoded}, line {number}: {error}") from None
        write_output(lines_block([tokens]))
