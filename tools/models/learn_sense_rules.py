"""Learn the last stage of `reorder --rules full`, which tells the senses of a word apart.

python -m tools.models.learn_sense_rules build/rules

The corpora, and the folder that keeps their links, are those of learn_shipped_rules.py. Run this
after any change to the other rules, and read the rules that it writes. List the wrong ones in
struck_out_edits.rules.
"""

import logging
from dataclasses import replace
from pathlib import Path

import click

from mosesprep.cli.common.options import OUTPUT_FOLDER
from mosesprep.reorder import load_rules
from mosesprep.reorder.learning import Settings
from mosesprep.reorder.learning.edited_trees import EditedTrees
from mosesprep.reorder.learning.senses import SENSES, learn_senses
from mosesprep.reorder.rule_file import write_rules
from mosesprep.reorder.rule_sources import FULL
from tools.data.options import output_option
from tools.models.learn_full_rules import without_struck
from tools.models.learn_shipped_rules import shipped_corpus

CREDIT = """\
The last rules of mosesprep reorder --rules full, under CC BY-SA 4.0; NOTICE credits their sources.
They were learned from automatic word links by tools/models/learn_sense_rules.py, and a model read
them."""


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@output_option("senses.rules")
def main(folder: Path, output: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    full, corpus, settings = load_rules(FULL), shipped_corpus(folder), Settings()
    start = replace(full, rules=tuple(rule for rule in full.rules if rule.stage != SENSES))
    stage = learn_senses(EditedTrees(corpus, start, settings), corpus.translations, settings)
    write_rules(output, without_struck(list(stage.rules)), CREDIT)


if __name__ == "__main__":
    main()
