import logging
from pathlib import Path

import click

from mosesprep.cli.common.options import (
    INPUT_FILE,
    OUTPUT_FILE,
    encoding_option,
    guard_outputs,
    quiet_option,
)
from mosesprep.text.lines import read_lines

log = logging.getLogger(__name__)


@click.command()
@click.argument("corpora", nargs=-1, required=True, type=INPUT_FILE)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The model to write.")
@click.option("--from-scratch", is_flag=True, help="Use nothing of the shipped model.")
@click.option("--words", type=INPUT_FILE, help="More words for the lexicon, one a line.")
@click.option("--tagged", type=INPUT_FILE, help="CoNLL-U to learn the parts of speech from.")
@click.option(
    "--epochs", type=click.IntRange(1, 100), default=10, help="Passes over the corpus. [10]"
)
@quiet_option
@encoding_option
def command(
    corpora: tuple[Path, ...],
    output: Path,
    from_scratch: bool,
    words: Path | None,
    tagged: Path | None,
    epochs: int,
    encoding: str | None,
) -> None:
    """Adapt the segmenter to text whose words are joined by underscores, a sentence a line.

    \b
    Example:
      mosesprep train-segmenter medical.txt -o medical.npz
      mosesprep segment --model medical.npz notes.vi
    """
    from mosesprep.segment.lexicon import read_words
    from mosesprep.segment.model import Model
    from mosesprep.segment.training import read_tagged, train, with_tags

    guard_outputs([*corpora, words, tagged], [output])
    sentences = read_tagged(tagged, encoding) if tagged else None
    model = train(
        (line for path in corpora for line in read_lines(path, encoding)),
        base=None if from_scratch else Model.load(),
        words=read_words(words) if words else (),
        epochs=epochs,
    )
    (with_tags(model, sentences) if sentences else model).save(output)
    log.info("wrote %s", output)
