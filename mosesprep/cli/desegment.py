import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.segment import desegment


@click.command()
@filter_options("vi")
def command(streams: Streams) -> None:
    """Undo segment: underscores between syllables become spaces, and &#95; an underscore.

    \b
    Example:
      echo 'Học_sinh đến thư_viện .' | mosesprep desegment
      Học sinh đến thư viện .
    """
    run_filter(streams, on_text(desegment))
