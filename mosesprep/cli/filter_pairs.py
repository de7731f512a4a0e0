import logging
from itertools import chain
from pathlib import Path
from typing import Any

import click

from mosesprep.cli.common.filtering import scheduler_option, threads_option
from mosesprep.cli.common.options import STEM, encoding_option, guard_outputs, quiet_option
from mosesprep.pair_filter.verdicts import Reason, output_files, write_verdicts
from mosesprep.text.pairs import find_corpus

log = logging.getLogger(__name__)


@click.command()
@click.argument("stem", type=STEM)
@click.option("-o", "--output", metavar="OUT", type=STEM, required=True, help="The stem to write.")
@click.option(
    "--keep",
    "trusted",
    metavar="STEM",
    type=STEM,
    multiple=True,
    help="Pairs to keep wherever they first occur, whatever their faults; repeatable.",
)
@click.option("--keep-repeats", is_flag=True, help="Keep a pair each time that it occurs.")
@threads_option
@scheduler_option
@encoding_option
@quiet_option
def command(
    stem: Path, output: Path, trusted: tuple[Path, ...], encoding: str | None, **options: Any
) -> None:
    """Copy the pairs of STEM.en and STEM.vi that are fit to train on to OUT.en and OUT.vi.

    STEM may also be one TSV, CSV, XLSX, TMX, XLIFF, PO or zip file, of raw, tokenised or segmented
    text. OUT.lines gets the numbers of the kept pairs, from 1, and OUT.dropped the others with
    their reasons.

    \b
    Example:
      mosesprep filter-pairs corpus/train -o corpus/kept
    """
    from mosesprep.pair_filter.pairs import filter_pairs

    corpora = [find_corpus(name, ("en", "vi")) for name in (stem, *trusted)]
    guard_outputs([path for corpus in corpora for path in corpus.files], output_files(output))
    pairs, *keep = (corpus.rows(encoding) for corpus in corpora)
    counts = write_verdicts(filter_pairs(pairs, keep=chain(*keep), **options), output)
    log.info("%s", counts)
    if counts.dropped[Reason.SWAPPED] > counts.kept:
        log.warning("the English side of %s is mostly Vietnamese; are the sides swapped?", stem)
