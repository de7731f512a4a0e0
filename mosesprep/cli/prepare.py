from functools import partial

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.cli.common.options import tokenized_option
from mosesprep.pipeline.preparation import prepare


@click.command()
@tokenized_option
@click.option("--source", is_flag=True, help="This is the side to translate: straighten quotes.")
@filter_options(required=True)
def command(streams: Streams, tokenized: bool, source: bool) -> None:
    """Normalise, tokenise and escape text, as an experiment does before training.

    Underscores become &#95;, so that they are not taken for the joins of segment.

    \b
    Example:
      mosesprep prepare -l en --source train.en > prepared.en
    """
    function = partial(prepare, language=streams.language, tokenized=tokenized, source=source)
    run_filter(streams, on_text(function))
