from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FOLDER
from mosesprep.pipeline.results import write_results


@click.command()
@click.argument("folder", type=INPUT_FOLDER)
@click.option("--force", is_flag=True, help="Do not check that the translations are up to date.")
def command(folder: Path, force: bool) -> None:
    """Score the translations in an experiment's FOLDER, and write its results and reports.

    \b
    Example:
      mosesprep report out
    """
    write_results(folder, force=force)
