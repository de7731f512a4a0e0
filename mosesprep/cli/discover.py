import logging
from pathlib import Path

import click

from mosesprep.cli.common.filtering import write_output
from mosesprep.cli.common.options import (
    INPUT_FILE,
    OUTPUT_FILE,
    encoding_option,
    guard_outputs,
    quiet_option,
)
from mosesprep.lexicon.similarity import MEASURES
from mosesprep.text.lines import lines_block, read_lines, write_lines

log = logging.getLogger(__name__)


@click.command()
@click.argument("corpora", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option("-o", "--output", type=OUTPUT_FILE, help="The list to write. [standard output]")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N surest words.")
@click.option(
    "--min-count", type=click.IntRange(1), metavar="N", help="Fewest occurrences of a word. [2]"
)
@click.option(
    "--min-score", type=click.FloatRange(0, 1), metavar="SCORE", help="Lowest score. [0.6]"
)
@click.option(
    "--dictionary",
    "dictionaries",
    type=INPUT_FILE,
    multiple=True,
    help="Definitions, synonyms or antonyms, for finding coordinate compounds. Repeatable.",
)
@click.option(
    "--similarity",
    type=click.Choice(list(MEASURES)),
    default="dice",
    help="How definitions are compared. [dice]",
)
@click.option("--words", type=INPUT_FILE, help="Words that you know already, one a line.")
@click.option("--model", type=INPUT_FILE, help="A model from train-segmenter.")
@quiet_option
@encoding_option
def command(
    corpora: tuple[str, ...],
    output: Path | None,
    top: int | None,
    min_count: int | None,
    min_score: float | None,
    dictionaries: tuple[Path, ...],
    similarity: str,
    words: Path | None,
    model: Path | None,
    encoding: str | None,
) -> None:
    """List the words of Vietnamese text that the segmenter does not know, the surest first.

    Each line has a word, its kind, count, score and evidence, parted by tabs.

    \b
    Example:
      mosesprep discover corpus.vi -o words.tsv
      mosesprep segment --words words.tsv corpus.vi
    """
    from mosesprep.lexicon.discovery import LEAST_COUNT, LEAST_SCORE, Dictionary, discover
    from mosesprep.segment.lexicon import read_words

    paths = [None if name == "-" else Path(name) for name in corpora or "-"]
    guard_outputs([*paths, *dictionaries, words, model], [output])
    proposals = discover(
        (line for path in paths for line in read_lines(path, encoding)),
        dictionary=Dictionary(dictionaries, similarity) if dictionaries else None,
        words=read_words(words) if words else None,
        model=model,
        least_count=min_count or LEAST_COUNT,
        least_score=LEAST_SCORE if min_score is None else min_score,
    )[:top]
    lines = [proposal.line() for proposal in proposals]
    if output:
        write_lines(output, lines)
    else:
        write_output(lines_block(lines))
    log.info("new words: %d", len(lines))
