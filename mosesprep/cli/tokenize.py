import importlib
import time
from pathlib import Path

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.markup import escape_around_markup
from mosesprep.text.tokens.tokenizer_flags import protecting, skipping_tag_lines, split_hyphens

TOKEN_MODULES = {"en": "mosesprep.english.tokens", "vi": "mosesprep.vietnamese.tokens"}


def _refuse_penn(_context: click.Context, _option: click.Parameter, given: bool) -> None:
    if given:
        raise click.UsageError("-penn is not supported; use Moses's own script for treebank tokens")


penn_option = click.option(
    "-penn", is_flag=True, hidden=True, expose_value=False, callback=_refuse_penn
)


@click.command()
@click.option("-a", "aggressive", is_flag=True, help="Split at hyphens: well @-@ known.")
@click.option("-no-escape", "--no-escape", is_flag=True, help="Do not write Moses's escapes.")
@click.option(
    "-protected", "--protected", type=INPUT_FILE, help="Patterns to keep whole, one a line."
)
@click.option("-x", "skip_tags", is_flag=True, help="Copy lines that start with < and end with >.")
@click.option("-time", "timed", is_flag=True, help="Print the time taken to standard error.")
@click.option("-lines", type=int, hidden=True, expose_value=False)  # Batches size themselves.
@penn_option
@filter_options(required=True)
def command(
    streams: Streams,
    aggressive: bool,
    no_escape: bool,
    protected: Path | None,
    skip_tags: bool,
    timed: bool,
) -> None:
    """Normalise text and split it into tokens, in Moses's conventions.

    Addresses, dates, times, placeholders, tags and emoji stay whole.

    \b
    Example:
      echo "Don't go, Lan." | mosesprep tokenize -l en
    """
    started = time.perf_counter()
    tokenize = importlib.import_module(TOKEN_MODULES[streams.language]).tokenize

    def cut(text: str) -> str:
        tokens: str = tokenize(text)
        return split_hyphens(tokens) if aggressive else tokens

    cut_unprotected = protecting(cut, protected) if protected else cut

    def transform(text: str) -> str:
        tokens = cut_unprotected(normalize(text))
        return tokens if no_escape else escape_around_markup(tokens)

    run_filter(streams, on_text(skipping_tag_lines(transform) if skip_tags else transform))
    if timed:
        click.echo(f"total time: {time.perf_counter() - started:.3f} s", err=True)
