import logging
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from mosesprep.cli.common.filtering import Streams, filter_options, on_lines, run_filter
from mosesprep.cli.common.options import INPUT_FOLDER
from mosesprep.pipeline.translator import Translator
from mosesprep.smt.engines import get_engine


@click.command()
@click.argument("folder", metavar="DIR", type=INPUT_FOLDER)
@click.option("--system", metavar="NAME", help="The system to use. [the best on the dev set]")
@filter_options()
def command(streams: Streams, folder: Path, system: str | None) -> None:
    """Translate raw text, a sentence a line, with the finished experiment in DIR.

    The text gets the system's own preprocessing. If the corpus came tokenised, its conventions
    for n't, hyphens, and Treebank quotes and brackets are followed.

    \b
    Example:
      echo "She bought a red car." | mosesprep translate out
    """
    translator = Translator(folder, system)
    if system is None:
        logging.getLogger(__name__).info("translating with the system %s", translator.system)
    # Moses has threads of its own. Ours take a block each, so a search hides other blocks' Python.
    engine = get_engine(translator.engine)
    inner, outer = (streams.workers, 1) if engine.own_threads else (1, streams.workers)
    run_filter(
        replace(streams, workers=outer, threads=True),
        on_lines(partial(translator.translate, threads=inner)),
        engine.block_bytes * inner,
    )
