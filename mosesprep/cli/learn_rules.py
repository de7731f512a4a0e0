import logging
from functools import partial
from pathlib import Path

import click

from mosesprep.cli.common.options import (
    INPUT_FILE,
    OUTPUT_FILE,
    chosen_parser,
    encoding_option,
    guard_outputs,
    quiet_option,
    spacy_option,
    tokenized_option,
    trees_option,
)
from mosesprep.text.files.atomic import write_together
from mosesprep.text.lines import lines_block

log = logging.getLogger(__name__)


@click.command()
@click.option("--source", type=INPUT_FILE, required=True, help="The English side.")
@click.option("--target", type=INPUT_FILE, required=True, help="The Vietnamese side.")
@click.option(
    "--links",
    type=INPUT_FILE,
    help="Word links, English-Vietnamese; intersected ones teach best. [made here]",
)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The rule file to write.")
@click.option("--curve", type=OUTPUT_FILE, help="Draw the learning curve as an HTML page.")
@click.option(
    "--start",
    default="baseline",
    metavar="NAME|FILE",
    help="The rules before the learned ones: shipped, full, baseline or a file. [baseline]",
)
@click.option(
    "--inflection",
    is_flag=True,
    help="Also learn to split compounds, lemmatise, mark tense and number, and tell senses apart.",
)
@click.option(
    "--function-words", is_flag=True, help="Also learn to replace, delete and insert such words."
)
@click.option(
    "--held-out",
    type=click.FloatRange(0, 0.5),
    metavar="SHARE",
    help="The share of the pairs that only checks the rules. [0.1]",
)
@click.option(
    "--other-domain",
    type=(INPUT_FILE, INPUT_FILE),
    metavar="SOURCE TARGET",
    help="Pairs of another kind, in the same form, to hold out instead. A rule must help them too.",
)
@click.option(
    "--max-rules", type=click.IntRange(0), metavar="N", help="The most rules a stage. [5000]"
)
@click.option(
    "--max-pairs",
    type=click.IntRange(1, 1 << 31),
    metavar="N",
    help="Of a larger corpus, learn from a sample of this size. [100000]",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Draws that sample. [0]")
@tokenized_option
@trees_option
@spacy_option
@encoding_option
@quiet_option
def command(
    source: Path,
    target: Path,
    links: Path | None,
    output: Path,
    curve: Path | None,
    start: str,
    inflection: bool,
    function_words: bool,
    held_out: float | None,
    other_domain: tuple[Path, Path] | None,
    max_rules: int | None,
    max_pairs: int | None,
    seed: int,
    tokenized: bool,
    tree_format: str | None,
    spacy_model: str | None,
    encoding: str | None,
) -> None:
    """Learn transfer rules for `reorder`, by fast transformation-based learning.

    \b
    Example:
      mosesprep learn-rules --tokenized --source train.en --target train.vi -o my.rules
    """
    from mosesprep.english.tree_files import TREE_FORMATS
    from mosesprep.reorder.learning import Settings, learn_rules, read_corpus
    from mosesprep.reorder.learning.settings import MAX_PAIRS
    from mosesprep.reorder.rule_file import format_rules, load_rules

    start_rules = load_rules(start, TREE_FORMATS[tree_format or "conllu"])
    inputs = [source, target, links, *start_rules.files, *(other_domain or ())]
    guard_outputs(inputs, [output, curve])
    read = partial(
        read_corpus,
        tokenized=tokenized,
        tree_format=tree_format,
        parser=chosen_parser(spacy_model, tree_format),
        encoding=encoding,
        max_pairs=max_pairs or MAX_PAIRS,
        seed=seed,
    )
    corpus = read(source, target, links)
    pair_count = len(corpus.sentences)
    if other_domain:
        corpus = corpus.with_other_domain(read(*other_domain))
    settings = Settings(
        inflection=inflection,
        function_words=function_words,
        held_out=Settings.held_out if held_out is None else held_out,
        max_rules=Settings.max_rules if max_rules is None else max_rules,
    )
    learned = learn_rules(corpus, start_rules, settings)
    summary = [f"Learned from {pair_count} sentence pairs.", *learned.summary()]
    files = {output: lines_block(format_rules(learned.rules, "\n".join(summary)))}
    if curve:
        from mosesprep.report.learning_curve import learning_curve_page

        files[curve] = learning_curve_page(learned).encode()
    write_together(files)
    for line in summary[1:]:
        log.info("%s", line)
