import json
from pathlib import Path

import click

from mosesprep.cli.filtering import write_output
from mosesprep.cli.options import INPUT_FILE, encoding_option, json_option
from mosesprep.errors import MosesprepError
from mosesprep.metrics.translation import compare_outputs
from mosesprep.pipeline.preparation import LANGUAGES, make_scorable
from mosesprep.report.tables import METRIC_TITLES, pair_rows, result_rows, text_table
from mosesprep.text.lines import display_name
from mosesprep.text.pairs import read_parallel


@click.command()
@click.argument("outputs", nargs=-1, type=INPUT_FILE)
@click.option(
    "-r",
    "--reference",
    "references",
    type=INPUT_FILE,
    multiple=True,
    required=True,
    help="A reference translation; repeat for several.",
)
@click.option(
    "-l",
    "--language",
    type=click.Choice(list(LANGUAGES)),
    default="vi",
    show_default=True,
    help="The language of the translations.",
)
@click.option("--as-is", is_flag=True, help="Do not desegment and detokenise the outputs.")
@click.option("--cased", is_flag=True, help="Also give case-sensitive BLEU.")
@click.option("--ter", is_flag=True, help="Also give the translation edit rate.")
@json_option
@encoding_option
def command(
    outputs: tuple[Path, ...],
    references: tuple[Path, ...],
    language: str,
    as_is: bool,
    cased: bool,
    ter: bool,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Score OUTPUTS, or standard input, by case-insensitive BLEU and chrF.

    Every pair of outputs is tested by approximate randomisation. ± is half the 95% confidence
    interval. Desegmenting keeps the underscore of a token, such as max_len, that a reference has
    too.

    \b
    Example:
      mosesprep score --reference test.vi baseline.out reordered.out
    """
    paths = outputs or (None,)
    columns = list(zip(*read_parallel(*references, *paths, encoding=encoding), strict=True))
    if not columns:
        raise MosesprepError(f"{references[0]} has no lines")
    wanted, given = columns[: len(references)], columns[len(references) :]
    known = [line for reference in wanted for line in reference]
    results = compare_outputs(
        {
            display_name(path): lines if as_is else make_scorable(lines, known, language)
            for path, lines in zip(paths, given, strict=True)
        },
        wanted,
        ["chrf", *["cased_bleu"] * cased, *["ter"] * ter],
        detokenized=[make_scorable(x, known, language) for x in wanted if ter and not as_is],
    )
    if as_json:
        text = json.dumps(results, indent=2) + "\n"
    else:
        text = text_table(result_rows(results["systems"], results["pairs"])) + "\n"
        if len(results["pairs"]) > 1:
            text += text_table(pair_rows(results["pairs"])) + "\n"
        for name, signature in results["signatures"].items():
            text += f"{METRIC_TITLES[name]}: {signature}\n"
    write_output(text.encode(errors="surrogateescape"))
