"""The command line of the corpus downloads."""

import logging
from pathlib import Path

import click

from mosesprep.errors import MosesprepError
from tools.data.download import alt, iwslt15
from tools.data.download.folder import fill_folder

CORPORA = {"alt": alt, "iwslt15": iwslt15}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("name", type=click.Choice(list(CORPORA)))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--address", metavar="URL", help="The folder to download from. [the publisher's]")
@click.option("--unpinned", is_flag=True, help="Accept files that lack their pinned checksums.")
def command(name: str, folder: Path, address: str | None, unpinned: bool) -> None:
    """Download a corpus, and write the stems train, dev and test in DIR.

    Finished downloads are kept in DIR/downloads, so a second run resumes the first.

    \b
    Example:
      python -m tools.data.download alt data/published/alt
    """
    corpus = CORPORA[name]
    try:
        fill_folder(corpus, folder, address or corpus.ADDRESS, pinned=not unpinned)
    except (MosesprepError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    command()
