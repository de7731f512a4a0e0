from pathlib import Path

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.cli.common.options import INPUT_FILE, tokenized_option
from mosesprep.pipeline.corpus_style import unify_spelling, usual_style
from mosesprep.pipeline.preparation import prepare


@click.command()
@tokenized_option
@click.option("--source", is_flag=True, help="This is the side to translate: straighten quotes.")
@click.option("--like", type=INPUT_FILE, help="Put tone marks where this corpus usually has them.")
@click.option(
    "--keep-tokens", is_flag=True, help="With --like: leave torn tone marks, so that links hold."
)
@filter_options(required=True)
def command(
    streams: Streams, tokenized: bool, source: bool, like: Path | None, keep_tokens: bool
) -> None:
    """Normalise, tokenise and escape text, as an experiment does before training.

    Underscores become &#95;, so that they are not taken for the joins of segment.

    \b
    Example:
      mosesprep prepare -l en --source train.en > prepared.en
    """
    style = like and usual_style(like)

    def transform(text: str) -> str:
        tokens = prepare(text, streams.language, tokenized=tokenized, source=source)
        return unify_spelling(tokens, style, keep_tokens=keep_tokens) if style else tokens

    run_filter(streams, on_text(transform))
