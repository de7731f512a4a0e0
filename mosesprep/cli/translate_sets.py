import os
from functools import cache
from pathlib import Path

import click

from mosesprep.cli.common.engine_options import engine_option
from mosesprep.cli.common.options import INPUT_FILE, INPUT_FOLDER, OUTPUT_FOLDER
from mosesprep.pipeline.commands import Command
from mosesprep.pipeline.graph import Stages
from mosesprep.pipeline.preparation import make_readable
from mosesprep.pipeline.progress import times_since
from mosesprep.pipeline.translator import restore_lines
from mosesprep.smt.engines import get_engine
from mosesprep.smt.ini import read_ini
from mosesprep.text.language import LANGUAGES, other_language
from mosesprep.text.lines import write_lines
from mosesprep.text.pairs import read_parallel
from mosesprep.values.recasing import Recaser
from mosesprep.values.restoring import Restorer


@click.command()
@click.argument("sets", nargs=-1, required=True)
@click.option(
    "--monotone",
    type=(str, OUTPUT_FOLDER),
    metavar="SET TIMES",
    help="Also write SET.monotone.out, without distortion, and the decoder's times for both.",
)
@click.option("-f", "--config", "path", required=True, type=INPUT_FILE, help="The moses.ini.")
@click.option("--recaser", required=True, type=INPUT_FILE, help="The model from 'train-recaser'.")
@click.option("-l", "language", required=True, type=click.Choice(LANGUAGES), help="The source's.")
@click.option("--plain", required=True, type=INPUT_FOLDER, help="Holds the sets as tokens.")
@click.option("--text", required=True, type=INPUT_FOLDER, help="Holds them preprocessed.")
@click.option("--masked", required=True, type=INPUT_FOLDER, help="Holds those after 'mask'.")
@click.option("--pieces", metavar="ENDING", default="", help="Of those after 'run-filter'.")
@click.option("--undo", type=INPUT_FILE, help="The script that joins the decoder's pieces.")
@click.option("-o", "--output", type=OUTPUT_FOLDER, required=True, help="The system's folder.")
@engine_option
def command(
    sets: tuple[str, ...],
    monotone: tuple[str, Path] | None,
    path: Path,
    recaser: Path,
    language: str,
    pieces: str,
    undo: Path | None,
    output: Path,
    engine: str,
    **folders: Path,
) -> None:
    """Run 'decode', 'restore', 'desegment' and 'detokenize' on each of an experiment's SETS.

    It writes SET.decoded and SET.out, with one start for all.

    \b
    Example:
      mosesprep train-recaser train.en train.vi train.links -o recaser.npz
      mosesprep translate-sets test -f moses.ini --recaser recaser.npz -l en \\
          --plain . --text . --masked . -o system
    """
    # After reordering, nine in ten lines are decoded the same without distortion.
    ini, restore = read_ini(path), cache(Restorer(Recaser.load(recaser), language).restore)
    runs = [(name, name, ini) for name in sets]
    if monotone:
        limited = ini.with_sections({"distortion-limit": ["0"]})
        runs.append((monotone[0], f"{monotone[0]}.monotone", limited))
    for name, stem, settings in runs:
        files = [folders[stage] / f"{name}.{language}" for stage in ("plain", "text", "masked")]
        rows = list(read_parallel(*files, f"{files[-1]}{pieces}"))
        source = Stages(*([row[stage] for row in rows] for stage in range(len(Stages._fields))))
        before = os.times()
        model = get_engine(engine).load(settings)
        decoded, undone = model.translate(source.pieces, print_alignment_info=True), None
        if monotone and name == monotone[0]:
            write_lines(monotone[1] / f"{stem}.decoded", [times_since(before)])
        write_lines(output / f"{stem}.decoded", decoded)
        if undo:
            undone = list(Command.of_script(undo).between_values(decoded))
            write_lines(output / f"{stem}.undone", undone)
        tokens = restore_lines(restore, source, decoded, undone)
        readable = (make_readable(line, other_language(language)) for line in tokens)
        write_lines(output / f"{stem}.out", readable)
