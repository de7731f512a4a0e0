"""`mosesprep tune`."""

from pathlib import Path

import click

from mosesprep.cli.common.engine_options import engine_option
from mosesprep.cli.common.options import (
    INPUT_FILE,
    OUTPUT_FILE,
    encoding_option,
    guard_outputs,
    quiet_option,
)
from mosesprep.smt.config import DEFAULT_TUNING_ROUNDS
from mosesprep.smt.engines import get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.text.pairs import read_parallel


@click.command()
@click.option("-f", "--config", "ini", required=True, type=INPUT_FILE, help="The moses.ini.")
@click.option(
    "--source", required=True, type=INPUT_FILE, help="Sentences, prepared as for the decoder."
)
@click.option(
    "--reference",
    "references",
    required=True,
    multiple=True,
    type=INPUT_FILE,
    help="Their tokenised translations, segmented or not; may be repeated.",
)
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="The tuned moses.ini.")
@click.option(
    "--rounds",
    default=DEFAULT_TUNING_ROUNDS,
    show_default=True,
    type=click.IntRange(min=0),
    help="How often to decode and optimise.",
)
@click.option(
    "--seed",
    default=0,
    show_default=True,
    type=click.IntRange(min=0),
    help="For the optimiser's random choices.",
)
@click.option(
    "-threads",
    "--threads",
    default=1,
    show_default=True,
    type=click.IntRange(1, 256),
    help="Threads for decoding.",
)
@engine_option
@quiet_option
@encoding_option
def command(
    ini: Path,
    source: Path,
    references: tuple[Path, ...],
    output: Path,
    rounds: int,
    seed: int,
    threads: int,
    engine: str,
    encoding: str | None,
) -> None:
    """Tune a model's weights for BLEU by minimum risk training.

    BLEU is measured on desegmented text, and never ends lower than it began.

    \b
    Example:
      mosesprep tune -f moses.ini --source dev.en --reference dev.vi -o tuned.ini
    """
    from mosesprep.smt.tuning import check_development_set

    model = read_ini(ini)
    guard_outputs([ini, *model.files, source, *references], [output])
    tuned = model.moved_to(output)  # A path that moses.ini cannot hold must fail before the work.
    rows = list(read_parallel(source, *references, encoding=encoding))
    lines, *translations = ([row[side] for row in rows] for side in range(1 + len(references)))
    check_development_set(lines, translations)
    tune = get_engine(engine).tune
    weights = tune(model, lines, translations, rounds=rounds, seed=seed, threads=threads)
    tuned.with_weights(weights).write()
