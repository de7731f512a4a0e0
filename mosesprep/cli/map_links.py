from pathlib import Path

import click

from mosesprep.cli.options import INPUT_FILE, OUTPUT_FILE
from mosesprep.links.links import read_links, write_links
from mosesprep.links.mapping import CHANGES, lay_over, map_links
from mosesprep.text.atomic import refuse_overwrite

CHANGE = (click.Choice(list(CHANGES)), INPUT_FILE)
METAVAR = f"{'|'.join(CHANGES)} FILE"


@click.command()
@click.argument("links", type=INPUT_FILE)
@click.option("--source", type=CHANGE, metavar=METAVAR, help="How the source side changed.")
@click.option("--target", type=CHANGE, metavar=METAVAR, help="How the target side changed.")
@click.option(
    "--over", type=INPUT_FILE, help="Add those of these links that the result does not contradict."
)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The new file of links.")
def command(
    links: Path,
    source: tuple[str, Path] | None,
    target: tuple[str, Path] | None,
    over: Path | None,
    output: Path,
) -> None:
    """Carry word LINKS over to a changed copy of their corpus.

    'order' takes the file that 'reorder --order' wrote. 'join' (from syllables to words) and
    'split' (from words to syllables) take the segmented text.

    \b
    Example:
      mosesprep map-links train.links --source order train.order -o reordered.links
    """
    refuse_overwrite([links, over, *(change[1] for change in (source, target) if change)], [output])
    mapped = read_links(links)
    if source:
        mapped = map_links(mapped, *source)
    if target:
        mapped = map_links(mapped, *target, target=True)
    if over:
        mapped = lay_over(mapped, read_links(over))
    write_links(output, mapped)
