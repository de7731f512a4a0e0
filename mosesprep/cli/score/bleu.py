import json
from pathlib import Path
from typing import Any

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import INPUT_FILE, encoding_option, json_option
from mosesprep.errors import MosesprepError
from mosesprep.metrics.translation import compare_outputs
from mosesprep.pipeline.preparation import LANGUAGES, make_scorable
from mosesprep.report import tables
from mosesprep.report.verdict import meaning_verdict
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
    "-s",
    "--source",
    type=INPUT_FILE,
    help="The text that was translated, to check negation, values and voice.",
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
    source: Path | None,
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
    too. With --source, the sentences that lose meaning are counted as well.

    \b
    Example:
      mosesprep score --reference test.vi baseline.out reordered.out
    """
    paths = outputs or (None,)
    files = [*references, *paths, *filter(None, [source])]
    columns = list(zip(*read_parallel(*files, encoding=encoding), strict=True))
    if not columns:
        raise MosesprepError(f"{references[0]} has no lines")
    sources = columns.pop() if source else ()
    wanted, given = columns[: len(references)], columns[len(references) :]
    known = [line for reference in wanted for line in reference]
    translations = {
        display_name(path): lines if as_is else make_scorable(lines, known, language)
        for path, lines in zip(paths, given, strict=True)
    }
    results = compare_outputs(
        translations,
        wanted,
        ["chrf", *["cased_bleu"] * cased, *["ter"] * ter],
        detokenized=[make_scorable(x, known, language) for x in wanted if ter and not as_is],
    )
    if source:
        from mosesprep.metrics.meaning import check_meaning

        results["meaning"] = check_meaning(sources, wanted, translations, language)
    text = json.dumps(results, indent=2) + "\n" if as_json else _printout(results)
    write_output(text.encode(errors="surrogateescape"))


def _printout(results: dict[str, Any]) -> str:
    blocks = [tables.text_table(tables.result_rows(results["systems"], results["pairs"]))]
    if len(results["pairs"]) > 1:
        blocks.append(tables.text_table(tables.pair_rows(results["pairs"])))
    if meaning := results.get("meaning"):
        blocks += [tables.text_table(tables.meaning_rows(meaning)), tables.example_text(meaning)]
        blocks += [tables.plain_text(sentence) + "\n" for sentence in meaning_verdict(results)]
    signatures = results["signatures"].items()
    blocks.append("".join(f"{tables.METRIC_TITLES[name]}: {text}\n" for name, text in signatures))
    return "\n".join(filter(None, blocks))
