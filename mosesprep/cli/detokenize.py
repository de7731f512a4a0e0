import re

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_text, run_filter
from mosesprep.cli.tokenize import penn_option
from mosesprep.text.tokens.detokenizer import join_tokens

_FIRST_LETTER = re.compile(r"^(?:<[^<>\n]*+>|[^\w\n])*+([^\W\d_])", re.MULTILINE)


@click.command()
@click.option("-u", "capital", is_flag=True, help="Start each line with a capital letter.")
@penn_option
@filter_options(required=True)
def command(streams: Streams, capital: bool) -> None:
    """Turn tokens back into readable text, undoing Moses's escapes.

    \b
    Example:
      echo "Don &apos;t go , Lan ." | mosesprep detokenize -l en
    """

    def transform(tokens: str) -> str:
        text = join_tokens(tokens, streams.language)
        if capital:
            return _FIRST_LETTER.sub(lambda start: start[0][:-1] + start[1].upper(), text)
        return text

    run_filter(streams, on_text(transform))
