from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from mosesprep.cli.common.filtering import Callback, scheduler_option, write_output
from mosesprep.cli.common.groups import Once
from mosesprep.cli.common.options import (
    INPUT_FILE,
    OUTPUT_FOLDER,
    STEM,
    encoding_option,
    quiet_option,
    tokenized_option,
)
from mosesprep.pipeline.experiment import run_experiment
from mosesprep.pipeline.folder import RESULTS, blaming
from mosesprep.pipeline.plan import Plan
from mosesprep.pipeline.settings import BOUNDS, CHOICES, Inputs, Settings
from mosesprep.pipeline.systems import BUILT_IN
from mosesprep.report.summary import text_summary

BOOK = click.Path(exists=True, path_type=Path)


def setting(name: str, text: str) -> Callable[[Callback], Callback]:
    """An option for the field of `Settings` that has this name."""
    return click.option(
        f"--{name.replace('_', '-')}",
        type=click.Choice(CHOICES[name]) if name in CHOICES else click.IntRange(*BOUNDS[name]),
        default=getattr(Settings, name),
        show_default=True,
        help=text,
    )


@click.command()
@click.option("--train", type=STEM, metavar="STEM", multiple=True, help="A corpus; repeatable.")
@click.option(
    "--books",
    type=(BOOK, BOOK),
    metavar="EN VI",
    multiple=True,
    help="Two editions to align and train on; repeatable.",
)
@click.option("--dev", cls=Once, type=STEM, metavar="STEM", help="The set to tune on. [held out]")
@click.option(
    "--test", "tests", type=STEM, metavar="STEM", multiple=True, help="Repeatable. [held out]"
)
@click.option("-o", "--output", type=OUTPUT_FOLDER, required=True, help="The experiment's folder.")
@tokenized_option
@click.option(
    "--systems",
    metavar="A,B",
    multiple=True,
    help=f"Of {', '.join(BUILT_IN)}, and your own. [all]",
)
@click.option(
    "--define",
    type=INPUT_FILE,
    metavar="FILE.toml",
    multiple=True,
    help="Systems of your own; repeatable.",
)
@click.option(
    "--rules",
    metavar="NAME|FILE",
    cls=Once,
    help="The rules of reordered and both: shipped, full, baseline or a file. learn and "
    "learn-full learn them, and those of full, from the training data. [shipped]",
)
@setting("segmentation", "Whether segmenting informs the word links or makes the tokens words.")
@setting("direction", "Source and target language.")
@setting("engine", "Moses is found by the variable MOSES_DIR.")
@click.option(
    "--lm-text",
    "lm_texts",
    type=INPUT_FILE,
    multiple=True,
    help="More target-language text for the language model; repeatable.",
)
@click.option(
    "--links", cls=Once, type=INPUT_FILE, help="Your own word links for the --train corpus."
)
@click.option("--no-tune", is_flag=True, help="Keep Moses's default weights.")
@setting("tuning_rounds", "The most rounds of decoding and optimising.")
@setting("seeds", "Repeat all that is random this many times, and report mean and spread.")
@setting("link_model", "The model that links words.")
@click.option(
    "--filter/--no-filter",
    default=Settings.filter,
    help="Whether the training pairs go through filter-pairs. [filter]",
)
@setting("max_length", "Training pairs with more tokens on a side are dropped.")
@setting("lm_order", "The language model's longest n-grams.")
@setting("distortion_limit", "The decoder's longest jump.")
@setting("pop_limit", "Hypotheses that the decoder tries for each stack.")
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    help="Steps at once; each needs its own memory. [cores, up to 4]",
)
@scheduler_option
@encoding_option
@quiet_option
def command(
    output: Path, no_tune: bool, jobs: int | None, scheduler: str | None, **options: Any
) -> None:
    """Train translation systems with and without each preprocessing step, and compare their BLEU.

    A STEM names the files STEM.en and STEM.vi, or one TSV, CSV, XLSX or TMX file. Run the same
    command again to resume, or with a changed input or setting to redo what that affects. Without
    --train and --books, the folder's own data and settings are used.

    \b
    Example:
      mosesprep experiment --train corpus/train --dev corpus/dev --test corpus/test -o out
    """
    inputs = Inputs(**{field.name: options.pop(field.name) for field in fields(Inputs)})
    source_of = click.get_current_context().get_parameter_source
    given = {name: options[name] for name in options if source_of(name) != ParameterSource.DEFAULT}
    if no_tune:
        given["tuning_rounds"] = 0
    stored = None if inputs.train or inputs.books else Plan.find(output)
    settings = replace(stored.settings if stored else Settings(), **{"systems": (), **given})
    results = run_experiment(inputs, output, settings, jobs, scheduler=scheduler)
    with blaming(output / RESULTS):
        summary = f"{text_summary(results)}Report: {output / 'report.html'}\n"
    write_output(summary.encode(errors="surrogateescape"))
