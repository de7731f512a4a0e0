from functools import partial
from pathlib import Path

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.pipeline.corpus_style import unify_spelling, usual_style


@click.command()
@click.option("--like", type=INPUT_FILE, required=True, help="The corpus whose style to follow.")
@click.option("--keep-tokens", is_flag=True, help="Leave torn tone marks, so that links hold.")
@filter_options("vi")
def command(streams: Streams, like: Path, keep_tokens: bool) -> None:
    """Write tokenised Vietnamese with its tone marks where a corpus usually has them.

    \b
    Example:
      mosesprep unify-spelling --like train.vi dev.vi > unified.vi
    """
    style = usual_style(like)
    run_filter(streams, on_text(partial(unify_spelling, style=style, keep_tokens=keep_tokens)))
