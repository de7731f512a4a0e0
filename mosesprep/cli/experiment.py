from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from mosesprep.cli.filtering import Callback, write_output
from mosesprep.cli.options import (
    INPUT_FILE,
    OUTPUT_FOLDER,
    STEM,
    encoding_option,
    quiet_option,
    tokenized_option,
)
from mosesprep.pipeline.experiment import run_experiment
from mosesprep.pipeline.folder import RESULTS, blaming
from mosesprep.pipeline.settings import BOUNDS, CHOICES, RULE_SOURCES, Inputs, Settings
from mosesprep.report.tables import result_rows, text_table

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
@click.option("--dev", type=STEM, metavar="STEM", help="The set to tune on. [held out]")
@click.option(
    "--test", "tests", type=STEM, metavar="STEM", multiple=True, help="Repeatable. [held out]"
)
@click.option("-o", "--output", type=OUTPUT_FOLDER, required=True, help="The experiment's folder.")
@tokenized_option
@click.option("--systems", metavar="A,B", help="Of baseline, segmented, reordered, both. [all]")
@click.option(
    "--rules",
    metavar=f"FILE|{'|'.join(RULE_SOURCES)}",
    default=RULE_SOURCES[0],
    show_default=True,
    help="The transfer rules; 'learn' learns them from the training data.",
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
@click.option("--links", type=INPUT_FILE, help="Your own word links for the --train corpus.")
@click.option("--no-tune", is_flag=True, help="Keep Moses's default weights.")
@setting("tuning_rounds", "Rounds of decoding and MERT.")
@setting("seeds", "Tune this many times, and report mean and spread.")
@setting("link_model", "The model that links words.")
@setting("max_length", "Training pairs with more tokens on a side are dropped.")
@setting("lm_order", "The language model's longest n-grams.")
@setting("distortion_limit", "The decoder's longest jump.")
@setting("pop_limit", "Hypotheses that the decoder tries for each stack.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), help="Steps at once. [cores, up to 4]")
@encoding_option
@quiet_option
def command(
    output: Path, systems: str | None, no_tune: bool, jobs: int | None, **options: Any
) -> None:
    """Train translation systems with and without each preprocessing step, and compare their BLEU.

    A STEM names the files STEM.en and STEM.vi, or one TSV or TMX file. Run the same command again
    to resume, or with a changed input or setting to redo what that affects.

    \b
    Example:
      mosesprep experiment --train corpus/train --dev corpus/dev --test corpus/test -o out
    """
    inputs = Inputs(**{field.name: options.pop(field.name) for field in fields(Inputs)})
    if no_tune:
        options["tuning_rounds"] = 0
    names = tuple((systems or "").replace(",", " ").split())
    results = run_experiment(inputs, output, Settings(systems=names, **options), jobs)
    with blaming(output / RESULTS):
        table = text_table(result_rows(results["systems"]))
        signature = results["signatures"]["bleu"]
    summary = f"{table}\nBLEU: {signature}\nReport: {output / 'report.html'}\n"
    write_output(summary.encode(errors="surrogateescape"))
