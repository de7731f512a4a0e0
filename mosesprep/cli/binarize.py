from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, quiet_option
from mosesprep.smt.config import read_config


@click.command()
@click.option("-f", "--config", "ini", required=True, type=INPUT_FILE, help="The moses.ini.")
@quiet_option
def command(ini: Path) -> None:
    """Write a model's binary files, with which decoding starts at once.

    They go beside the phrase table and the language model, with .mmap added to the name.
    moses.ini stays as it is. A binary is used only while its text files are unchanged.

    \b
    Example:
      mosesprep binarize -f model/moses.ini
    """
    from mosesprep.smt.decoder import Decoder

    Decoder(read_config(ini), binarize=True)
