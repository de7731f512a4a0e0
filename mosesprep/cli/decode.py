import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from mosesprep.cli.common.engine_options import engine_option, pop_limit_option
from mosesprep.cli.common.filtering import Streams, filter_options, map_blocks, write_output
from mosesprep.cli.common.moses_flags import MOSES_FLAGS, OUTPUT_SWITCHES, MosesStyleCommand
from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FILE, guard_outputs
from mosesprep.smt.config import MAX_N_BEST
from mosesprep.smt.engines import Model, NBestList, get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.text.files.atomic import atomic_write
from mosesprep.text.lines import block_lines, lines_block

_LISTED_BYTES = 4 << 20  # A block's lists are held whole, and have about this much text.
_PASSTHROUGH = re.compile("<passthrough[^>]*>", re.IGNORECASE)


def _decode(
    model: Model, threads: int, switches: frozenset[str], list_size: int, block: bytes
) -> list[NBestList]:
    """`switches` are those of `OUTPUT_SWITCHES` that are on."""
    lines = block_lines(block)
    tags = [""] * len(lines)
    if "print-passthrough" in switches:
        tags = [tag[0] if (tag := _PASSTHROUGH.search(line)) else "" for line in lines]
        lines = [line.replace(tag, "", 1) for line, tag in zip(lines, tags, strict=True)]
    spans, links = "report-segmentation" in switches, "print-alignment-info" in switches
    lists: list[NBestList] = []
    if list_size:
        lists += model.n_best_lists(lines, list_size, threads, report_segmentation=spans)
    texts = [found.best for found in lists]
    if links or not lists:
        texts = model.translate(
            lines, threads, report_segmentation=spans, print_alignment_info=links
        )
    return [
        NBestList(tag + text, lists[row].entries if lists else [])
        for row, (tag, text) in enumerate(zip(tags, texts, strict=True))
    ]


@click.command(cls=MosesStyleCommand)
@click.option("-f", "--config", "path", required=True, type=INPUT_FILE, help="The moses.ini.")
@click.option("-i", "--input-file", type=INPUT_FILE, help="The input, in place of FILES.")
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
@engine_option
@filter_options()
def command(
    streams: Streams,
    path: Path,
    input_file: Path | None,
    distortion_limit: int | None,
    pop_limit: int | None,
    n_best_list: tuple[Path, int] | None,
    engine: str,
) -> None:
    """Translate tokenised text with a phrase-based model in Moses's formats.

    The input must be prepared as the training text was. The Moses decoder's own flags work too,
    such as -dl, -s, -weight-overwrite and these:

    \b
      -t                     Follow each phrase with its source span, as in |2-3|.
      -print-alignment-info  End each line with ||| and its word links.
      -print-id              Start each line with its number.
      -print-passthrough     Move a <passthrough .../> tag from input to output.
      -show-weights          Print the weights, and stop.

    Where moses.ini is silent, there is no distortion limit, table-limit and max-phrase-length are
    20, beam-threshold is 0.00001, and stack is a quarter of the pop limit. The language model may
    be pruned, if each n-gram's context is listed; without <unk>, unknown words score -100.

    \b
    Example:
      mosesprep decode -f model/moses.ini < test.en > test.out
    """
    limits = {"distortion-limit": distortion_limit, "cube-pruning-pop-limit": pop_limit}
    ini = read_ini(path).with_flags(click.get_current_context().meta[MOSES_FLAGS])
    ini = ini.with_sections({name: [str(n)] for name, n in limits.items() if n is not None})
    switches = frozenset(filter(ini.is_on, OUTPUT_SWITCHES))
    ini = ini.with_sections(dict.fromkeys(OUTPUT_SWITCHES, ()))
    chosen = get_engine(engine)
    if "show-weights" in switches:
        write_output(lines_block(chosen.show_weights(ini)))
        return
    if input_file:
        if streams.files != (None,):
            raise click.UsageError("give either -input-file or FILES")
        streams = replace(streams, files=(input_file,), live=False)

    lists_path, size = n_best_list or (None, 0)
    guard_outputs([path, *ini.files, *streams.files], [lists_path])
    # The decoder's own threads share one model and one start-up.
    decoding = partial(_decode, chosen.load(ini), streams.workers, switches, size)
    block_bytes = min(chosen.block_bytes, _LISTED_BYTES // max(size, 1)) * streams.workers
    blocks = map_blocks(replace(streams, workers=1), decoding, block_bytes)
    _write(blocks, lists_path, "print-id" in switches)


def _write(blocks: Iterable[list[NBestList]], lists_path: Path | None, with_ids: bool) -> None:
    """As in Moses, lists that go to `-` take the place of the translations."""
    only_lists, done = lists_path == Path("-"), 0
    with ExitStack() as stack:
        write_lists: Callable[[bytes], object] = write_output
        if lists_path and not only_lists:
            write_lists = stack.enter_context(atomic_write(lists_path)).write
        for block in blocks:
            numbered = list(enumerate(block, done))
            done += len(block)
            if lists_path:
                # Each block's entries are numbered from 0.
                entries = ((n, entry) for n, found in numbered for entry in found.entries)
                write_lists(lines_block(f"{n} {entry.partition(' ')[2]}" for n, entry in entries))
            if not only_lists:
                write_output(lines_block(f"{n} " * with_ids + found.best for n, found in numbered))
