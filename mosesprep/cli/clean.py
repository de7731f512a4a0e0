import logging
from pathlib import Path

import click

from mosesprep.cli.common.options import OUTPUT_FILE, STEM, encoding_option, quiet_option
from mosesprep.text.clean import PairLimits, clean_corpus


@click.command()
@click.argument("stem", type=STEM)
@click.argument("source_language", metavar="en")
@click.argument("target_language", metavar="vi")
@click.argument("out", type=STEM)
@click.argument("shortest", metavar="MIN", type=click.IntRange(0))
@click.argument("longest", metavar="MAX", type=click.IntRange(1))
@click.argument("retained", type=OUTPUT_FILE, required=False)
@click.option(
    "-ratio",
    "--ratio",
    type=click.FloatRange(1),
    default=PairLimits.ratio,
    show_default=True,
    help="Drop a pair whose one side is more than this many times as long as the other.",
)
@click.option("--dedup", is_flag=True, help="Drop repeats of a pair.")
@encoding_option
@quiet_option
def command(
    stem: Path,
    source_language: str,
    target_language: str,
    out: Path,
    shortest: int,
    longest: int,
    retained: Path | None,
    ratio: float,
    dedup: bool,
    encoding: str | None,
) -> None:
    """Copy the pairs of STEM.en and STEM.vi that have MIN to MAX tokens to OUT.en and OUT.vi.

    STEM may also be one TSV, CSV, XLSX, TMX, XLIFF, PO or zip file. RETAINED gets the numbers
    of the kept pairs, counting from 1. A | is escaped unless the corpus has factors.

    \b
    Example:
      mosesprep clean corpus en vi corpus.clean 1 80
    """
    counts = clean_corpus(
        stem,
        (source_language, target_language),
        out,
        PairLimits(shortest, longest, ratio),
        retained=retained,
        dedup=dedup,
        encoding=encoding,
    )
    logging.getLogger(__name__).info("%s", counts)
