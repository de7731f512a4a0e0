from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mosesprep.cli.common.filtering import (
    Streams,
    filter_options,
    input_blocks,
    map_blocks,
    write_output,
)
from mosesprep.cli.common.groups import Once
from mosesprep.cli.common.options import (
    OUTPUT_FILE,
    chosen_parser,
    escape_option,
    guard_outputs,
    spacy_option,
    tokenized_option,
    trees_option,
)
from mosesprep.text.escaping import escape as escape_text
from mosesprep.text.files.atomic import atomic_write
from mosesprep.text.lines import block_lines, display_name, lines_block
from mosesprep.text.parallel import ordered_map

if TYPE_CHECKING:
    from mosesprep.english.tree_files import TreeText
    from mosesprep.english.trees import Trees
    from mosesprep.reorder.explanation import Explanation
    from mosesprep.reorder.sentence import Sentence

    Output = tuple[bytes, bytes, list[Explanation]]

BLOCK_BYTES = 1 << 17
PAGE_SENTENCES = 200


@click.command()
@click.option(
    "--rules",
    cls=Once,
    metavar="NAME|FILE",
    help="Transfer rules: shipped and baseline only move words; full also inflects, inserts and "
    "deletes. [shipped]",
)
@click.option(
    "--order",
    "order_file",
    type=OUTPUT_FILE,
    help="Write each line's 0-based source positions, in output order.",
)
@click.option("--explain", is_flag=True, help="Print each tree, and which rule moved what.")
@click.option(
    "--page",
    type=OUTPUT_FILE,
    help=f"Draw the first {PAGE_SENTENCES} trees, before and after, as an HTML page.",
)
@tokenized_option
@escape_option
@trees_option
@spacy_option
@filter_options("en")
def command(
    streams: Streams,
    rules: str | None,
    order_file: Path | None,
    explain: bool,
    page: Path | None,
    tokenized: bool,
    escape: bool,
    tree_format: str | None,
    spacy_model: str | None,
) -> None:
    """Put English words in Vietnamese order.

    \b
    Example:
      echo "She bought a big red car." | mosesprep reorder
    """
    from mosesprep.english.tree_files import TREE_FORMATS
    from mosesprep.reorder import Reorderer, explanation
    from mosesprep.reorder.reorderer import read_sentences
    from mosesprep.reorder.sentence import Sentence

    kind = TREE_FORMATS[tree_format or "conllu"]
    reorderer = Reorderer(rules, chosen_parser(spacy_model, tree_format), tree_kind=kind)
    guard_outputs([*streams.files, *reorderer.rules.files], [order_file, page])

    def process(sentences: "Sequence[Sentence]", trees: "Trees") -> "Output":
        explained = explanation.explain(reorderer, sentences, trees) if explain or page else []
        results = [item.result for item in explained] or reorderer.reorder_trees(sentences, trees)
        lines = [text for text, _ in results]
        if explain:
            lines = [line for item in explained for line in (*item.lines(), "")]
        orders = [" ".join(map(str, order)) for _, order in results] if order_file else []
        return lines_block(lines), lines_block(orders), explained

    def process_text(block: bytes) -> "Output":
        sentences = read_sentences(block_lines(block), tokenized=tokenized, escape=escape)
        return process(sentences, reorderer.parse(sentences))

    def process_trees(text: "TreeText") -> "Output":
        batch, trees = text.read()
        spelled = [[*map(escape_text, tokens)] for tokens in batch] if escape else batch
        return process(list(map(Sentence, spelled)), trees)

    if tree_format:
        texts = _tree_texts(streams, tree_format)
        outputs = ordered_map(process_trees, texts, streams.workers, streams.scheduler)
    else:
        outputs = map_blocks(streams, process_text, BLOCK_BYTES)
    _write(outputs, order_file, page)


def _tree_texts(streams: Streams, tree_format: str) -> "Iterator[TreeText]":
    from mosesprep.english.tree_files import cut_trees
    from mosesprep.reorder.reorderer import BATCH_LINES

    size = 1 if streams.live else BATCH_LINES
    for path in streams.files:
        blocks = input_blocks(replace(streams, files=(path,)))
        lines = (line for block in blocks for line in block_lines(block.checked()))
        yield from cut_trees(lines, display_name(path), tree_format, size)


def _write(outputs: "Iterator[Output]", order_file: Path | None, page: Path | None) -> None:
    with ExitStack() as stack:
        order_stream = order_file and stack.enter_context(atomic_write(order_file))
        page_stream = page and stack.enter_context(atomic_write(page))
        shown: list[Explanation] = []
        count = 0
        for text, orders, explained in outputs:
            write_output(text)
            if order_stream:
                order_stream.write(orders)
            shown += explained[: PAGE_SENTENCES - len(shown)]
            count += len(explained)
        if page_stream:
            from mosesprep.report.explanation_page import explanation_page

            page_stream.write(explanation_page(shown, count - len(shown)).encode())
