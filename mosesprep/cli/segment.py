from functools import partial
from pathlib import Path

import click

from mosesprep.cli.common.filtering import Streams, filter_options, run_filter
from mosesprep.cli.common.options import INPUT_FILE, escape_option, tokenized_option
from mosesprep.segment import DEFAULT_METHOD, METHODS


@click.command()
@filter_options("vi")
@tokenized_option
@escape_option
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=DEFAULT_METHOD,
    metavar="NAME",
    help=f"One of {', '.join(METHODS)}. [{DEFAULT_METHOD}, the most accurate]",
)
@click.option("--pos", is_flag=True, help="Put /TAG, its part of speech, after each word.")
@click.option("--words", type=INPUT_FILE, help="Your own words, one a line, to keep together.")
@click.option("--model", type=INPUT_FILE, help="A model from train-segmenter.")
def command(
    streams: Streams,
    tokenized: bool,
    escape: bool,
    method: str,
    pos: bool,
    words: Path | None,
    model: Path | None,
) -> None:
    """Join the syllables of each Vietnamese word with underscores.

    Raw text is normalised and tokenised first. An underscore that joins no syllables is written
    as &#95;, which desegment restores.

    \b
    Example:
      echo 'Học sinh đến thư viện.' | mosesprep segment
      Học_sinh đến thư_viện .
    """
    from mosesprep.segment.lexicon import read_words
    from mosesprep.segment.segmenter import Segmenter

    segmenter = Segmenter(method, words=read_words(words) if words else None, model=model)
    transform = partial(segmenter.segment_block, tokenized=tokenized, escape=escape, pos=pos)
    if streams.workers > 1:
        transform(b"\n")  # Workers inherit the kernels and tables that this loads.
    run_filter(streams, transform)
