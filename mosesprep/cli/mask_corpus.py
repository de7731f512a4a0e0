from pathlib import Path

import click

from mosesprep.cli.common.filtering import scheduler_option, threads_option
from mosesprep.cli.common.options import INPUT_FILE
from mosesprep.text.language import LANGUAGES
from mosesprep.values.corpus import mask_corpus


@click.command()
@click.argument("source", type=INPUT_FILE)
@click.argument("target", type=INPUT_FILE)
@click.argument("links", type=INPUT_FILE)
@click.option(
    "-l", "--language", required=True, type=click.Choice(LANGUAGES), help="SOURCE's language."
)
@click.option(
    "-o", "--output", "stem", required=True, metavar="STEM", help="For STEM.en, .vi and .links."
)
@threads_option
@scheduler_option
def command(
    source: Path,
    target: Path,
    links: Path,
    language: str,
    stem: str,
    workers: int,
    scheduler: str | None,
) -> None:
    """Mask a prepared corpus as 'mask' does, and link each value to its counterpart.

    No phrase pair from the result can gain, lose or change a value, or a negation. Where one has
    no counterpart, the source gets the token @unpaired@, which no input has, so the phrases around
    it are never used.

    \b
    Example:
      mosesprep mask-corpus train.en train.vi train.links -l en -o masked
    """
    mask_corpus(source, target, links, language, stem, workers, scheduler)
