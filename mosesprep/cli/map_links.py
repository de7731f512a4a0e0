from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FILE
from mosesprep.links.mapping import CHANGES, Change, map_link_file

CHANGE = (click.Choice(list(CHANGES)), INPUT_FILE)
METAVAR = f"{'|'.join(CHANGES)} FILE"


@click.command()
@click.argument("links", type=INPUT_FILE)
@click.option("--source", type=CHANGE, metavar=METAVAR, help="How the source side changed.")
@click.option("--target", type=CHANGE, metavar=METAVAR, help="How the target side changed.")
@click.option(
    "--over", type=INPUT_FILE, help="Add those of these links that the result does not contradict."
)
@click.option(
    "--inserted",
    type=INPUT_FILE,
    help="Links of the changed corpus, from which to take those of the words that rules inserted.",
)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The new file of links.")
def command(
    links: Path,
    source: tuple[str, Path] | None,
    target: tuple[str, Path] | None,
    over: Path | None,
    inserted: Path | None,
    output: Path,
) -> None:
    """Carry word LINKS over to a changed copy of their corpus.

    'order' takes the file that 'reorder --order' wrote. 'join' (from syllables to words) and
    'split' (from words to syllables) take the segmented text.

    \b
    Example:
      mosesprep map-links train.links --source order train.order -o reordered.links
    """
    changes = source and Change(*source), target and Change(*target)
    map_link_file(links, output, *changes, over=over, inserted=inserted)
