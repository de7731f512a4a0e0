import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter


@click.command()
@filter_options()
def command(streams: Streams) -> None:
    """Write text in lower case.

    \b
    Example:
      mosesprep lowercase train.vi > lower.vi
    """
    run_filter(streams, on_text(str.lower))
