from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FILE, guard_outputs
from mosesprep.values.restoring import train_recaser


@click.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.argument("links", type=INPUT_FILE)
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="The model, for 'restore'.")
def command(source: Path, target: Path, links: Path, output: Path) -> None:
    """Learn the letter case of translations from a prepared corpus that has its own.

    \b
    Example:
      mosesprep train-recaser train.en train.vi train.links -o recaser.npz
    """
    guard_outputs([source, target, links], [output])
    train_recaser(source, target, links).save(output)
