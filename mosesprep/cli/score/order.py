import json
from dataclasses import asdict
from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, encoding_option, json_option
from mosesprep.errors import MosesprepError


@click.command()
@click.argument("orders", nargs=-1, type=INPUT_FILE)
@click.option(
    "--links",
    "links_file",
    type=INPUT_FILE,
    required=True,
    help="Word links from the English, in its original order, to its translation.",
)
@json_option
@encoding_option
def command(
    orders: tuple[Path, ...], links_file: Path, as_json: bool, encoding: str | None
) -> None:
    """Score word orders, as `reorder --order` writes them, beside the original order.

    \b
    Example:
      mosesprep score order --links dev.links baseline.order learned.order
    """
    from mosesprep.links.links import read_links
    from mosesprep.metrics.word_order import read_orders, score_order

    links = read_links(links_file, encoding)
    if not len(links.source):
        raise MosesprepError(f"{links_file} has no links")
    scores = [("original", score_order(links))]
    for path in orders:
        lines = read_orders(path, encoding)
        try:
            scores.append((str(path), score_order(links, lines)))
        except MosesprepError as error:
            raise MosesprepError(f"{path}: {error} ({links_file})") from None
    if as_json:
        click.echo(json.dumps([{"order": name, **asdict(score)} for name, score in scores]))
        return
    width = max(len(name) for name, _ in scores)
    click.echo(f"{'order':{width}}  crossings  removed  Kendall's tau   fuzzy")
    for name, score in scores:
        click.echo(
            f"{name:{width}}  {score.crossings:9}  {score.crossings_removed:7.1%}  "
            f"{score.kendall_tau:13.4f}  {score.fuzzy:6.4f}"
        )
