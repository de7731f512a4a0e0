"""The command line of the data preparation."""

from pathlib import Path

import click

from mosesprep.errors import MosesprepError
from tools.data.prepare.folder import CORPORA, add_corpus
from tools.data.prepare.sources import DEBIAN, DEBIAN_SNAPSHOTS, GITHUB, Origin


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.argument("data", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("corpora", nargs=-1, type=click.Choice(list(CORPORA)))
@click.option("--github", default=GITHUB, metavar="URL", help="GitHub, or a mirror of it.")
@click.option("--debian", default=DEBIAN, metavar="URL", help="A Debian mirror.")
@click.option(
    "--debian-snapshots",
    default=DEBIAN_SNAPSHOTS,
    metavar="URL",
    help="Asked for a package that the mirror no longer has.",
)
@click.option(
    "--local",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Download nothing: read clones (OWNER/NAME) and .deb files from this folder.",
)
@click.option("--force", is_flag=True, help="Replace files that have other content.")
def command(
    data: Path,
    corpora: tuple[str, ...],
    github: str,
    debian: str,
    debian_snapshots: str,
    local: Path | None,
    force: bool,
) -> None:
    """Download the named public corpora, or all of them, and prepare them in DIR.

    Complete corpora are left alone, so a second run resumes the first.

    \b
    Example:
      python -m tools.data.prepare data alt vtb
    """
    origin = Origin(github, debian, debian_snapshots, local)
    failed = []
    for corpus in corpora or CORPORA:
        click.echo(f"{corpus}: ", nl=False, err=True)
        try:
            outcome = "prepared" if add_corpus(data, corpus, origin, force=force) else "up to date"
        except (MosesprepError, OSError) as error:
            outcome = f"error: {error}"
            failed.append(corpus)
        click.echo(outcome, err=True)
    if failed:
        raise click.ClickException(
            f"not prepared: {', '.join(failed)}; a second run tries only these"
        )


if __name__ == "__main__":
    command()
