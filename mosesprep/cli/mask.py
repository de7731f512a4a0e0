from functools import partial

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.values.masking import mask_text


@click.command()
@filter_options(required=True)
def command(streams: Streams) -> None:
    """Write prepared text as the engines read it: in lower case, with placeholders for values.

    The placeholders are @one@, @day@ (up to 31), @year@, @num@, @ordinal@, @decade@, @range@,
    @date@, @time@, @unit@, @code@, @url@ and @var@. Tags and emoji are left out. 'restore' puts
    all of them into the translation.

    \b
    Example:
      mosesprep mask -l en test.en > masked.en
    """
    run_filter(streams, on_text(partial(mask_text, language=streams.language)))
