from dataclasses import replace
from itertools import chain
from pathlib import Path

import click

from mosesprep.cli.engine_options import engine_option, pop_limit_option
from mosesprep.cli.filtering import (
    Streams,
    filter_options,
    map_blocks,
    on_lines,
    run_filter,
    write_output,
)
from mosesprep.cli.options import INPUT_FILE, OUTPUT_FILE
from mosesprep.smt.config import MAX_N_BEST, Config, read_config
from mosesprep.smt.engines import BLOCK_BYTES, translation_function
from mosesprep.text.atomic import atomic_write, refuse_overwrite
from mosesprep.text.lines import block_lines, lines_block

_LISTED_BYTES = 4 << 20  # A block's lists are held whole, and have about this much text.


@click.command()
@click.option("-f", "--config", "ini", required=True, type=INPUT_FILE, help="The moses.ini.")
@click.option(
    "--distortion-limit",
    type=click.IntRange(min=-1),
    help="The longest jump; 0 is monotone, -1 is no limit. [from moses.ini]",
)
@pop_limit_option
@click.option(
    "--n-best-list",
    type=(OUTPUT_FILE, click.IntRange(1, MAX_N_BEST)),
    metavar="FILE N",
    help="Also write each line's N best distinct translations, with their feature values.",
)
@click.option(
    "-t",
    "-report-segmentation",
    "--report-segmentation",
    "spans",
    is_flag=True,
    help="Follow each phrase with its source span, as in |2-3|.",
)
@engine_option
@filter_options()
def command(
    streams: Streams,
    ini: Path,
    distortion_limit: int | None,
    pop_limit: int | None,
    n_best_list: tuple[Path, int] | None,
    spans: bool,
    engine: str,
) -> None:
    """Translate tokenised text with a phrase-based model in Moses's text formats.

    The input must be prepared as the training text was.

    \b
    Example:
      mosesprep decode -f model/moses.ini < test.en > test.out
    """
    config = read_config(ini)
    if distortion_limit is not None:
        config = replace(config, distortion_limit=distortion_limit)
    if pop_limit is not None:
        config = replace(config, pop_limit=pop_limit)
    # The decoder's own threads share one model; worker processes would each need a copy.
    threads, streams = streams.workers, replace(streams, workers=1)
    if spans and n_best_list is None and engine == "builtin":
        from mosesprep.smt.decoder import Decoder

        decoder = Decoder(config)
        marked = on_lines(lambda lines: decoder.translate(lines, threads, report_segmentation=True))
        run_filter(streams, marked, BLOCK_BYTES[engine] * threads)
    elif n_best_list is None and not spans:
        translate = translation_function(engine, config)
        transform = on_lines(lambda lines: translate(lines, threads))
        run_filter(streams, transform, BLOCK_BYTES[engine] * threads)
    elif n_best_list and engine == "builtin":
        _decode_with_lists(streams, ini, config, threads, spans, *n_best_list)
    else:
        raise click.UsageError("--n-best-list and -t are for the built-in engine")


def _decode_with_lists(
    streams: Streams, ini: Path, config: Config, threads: int, spans: bool, path: Path, size: int
) -> None:
    from mosesprep.smt.decoder import Decoder, NBest

    refuse_overwrite([ini, *config.files, *streams.files], [path])
    decoder = Decoder(config)

    def decode(block: bytes) -> list[NBest]:
        return list(decoder.n_best(block_lines(block), size, threads, report_segmentation=spans))

    block_bytes = min(BLOCK_BYTES["builtin"], _LISTED_BYTES // size) * threads
    lists = chain.from_iterable(map_blocks(streams, decode, block_bytes))
    with atomic_write(path) as stream:
        for number, n_best in enumerate(lists):
            stream.write(lines_block(decoder.format_n_best(number, n_best)))
            write_output(lines_block(n_best.texts[:1]))
