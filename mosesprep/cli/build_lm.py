"""`mosesprep build-lm`."""

from functools import partial
from itertools import chain
from pathlib import Path

import click

from mosesprep.cli.common.engine_options import engine_option, training_options
from mosesprep.cli.common.options import OUTPUT_FILE, encoding_option, guard_outputs, quiet_option
from mosesprep.lm.kneser_ney import DEFAULT_ORDER, MAX_ORDER, build_lm
from mosesprep.smt.moses import training as moses
from mosesprep.text.files.resources import Resources
from mosesprep.text.lines import read_lines


@click.command()
@click.argument("texts", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option(
    "-o", "--output", required=True, type=OUTPUT_FILE, help="The ARPA file; `.gz` compresses it."
)
@click.option(
    "--order",
    default=DEFAULT_ORDER,
    show_default=True,
    type=click.IntRange(1, MAX_ORDER),
    help="The length of the longest n-grams.",
)
@click.option("--dedup", is_flag=True, help="Count a repeated line once, across all TEXTS.")
@training_options
@engine_option
@quiet_option
@encoding_option
def command(
    texts: tuple[str, ...],
    output: Path,
    order: int,
    dedup: bool,
    text: str,
    memory: int,
    workers: int,
    scheduler: str | None,
    engine: str,
    encoding: str | None,
) -> None:
    """Estimate a modified Kneser-Ney language model, as KenLM's lmplz does.

    TEXTS, or standard input, hold one tokenised sentence a line. The tokens <s>, </s> and <unk>
    are skipped with a warning. A standard build of Moses loads orders 2 to 6.

    \b
    Example:
      mosesprep build-lm train.vi news.vi -o lm.arpa.gz
    """
    from mosesprep.lm.training.corpus import distinct_lines
    from mosesprep.mapped_file import binary_path

    paths = [None if name == "-" else name for name in texts or "-"]
    guard_outputs(paths, [output, binary_path(output)])
    lines = chain.from_iterable(read_lines(path, encoding) for path in paths)
    build = moses.build_lm if engine == "moses" else partial(build_lm, text=text)
    resources = Resources(memory, workers, scheduler)
    build(distinct_lines(lines) if dedup else lines, output, order, resources=resources)
