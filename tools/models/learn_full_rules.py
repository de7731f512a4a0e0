"""Learn the rules of `reorder --rules full` that follow the shipped moves.

python -m tools.models.learn_full_rules build/rules

The corpora, and the folder that keeps their links, are those of learn_shipped_rules.py. Run this
after that tool, and read the rules that it writes. List the wrong ones in struck_out_edits.rules.
Then run learn_sense_rules.py.
"""

import logging
from dataclasses import replace
from pathlib import Path

import click

from mosesprep.cli.options import OUTPUT_FOLDER
from mosesprep.reorder import load_rules
from mosesprep.reorder.learning import Settings
from mosesprep.reorder.learning.edits import learn_edits
from mosesprep.reorder.learning.senses import SENSES
from mosesprep.reorder.rule_file import format_rules
from mosesprep.reorder.rule_sources import SHIPPED
from mosesprep.reorder.rules import Rule
from mosesprep.text.lines import write_lines
from tools.data.options import output_option
from tools.models.learn_shipped_rules import shipped_corpus

STRUCK = Path(__file__).with_name("struck_out_edits.rules")

CREDIT = """\
The rules of mosesprep reorder --rules full, under CC BY-SA 4.0; NOTICE credits their sources.
They were learned from automatic word links by tools/models/learn_full_rules.py, and a model read
them. A marker or a new word is written where enough translations have it, so a rule may break more
places than it fixes: the decoder drops the word where it does not fit."""


def is_case_of(rule: Rule, pattern: Rule) -> bool:
    """Whether `rule` does the same as `pattern`, and tests at least what that tests."""
    return (rule.action, rule.word) == (pattern.action, pattern.word) and _tests(rule) >= _tests(
        pattern
    )


def _tests(rule: Rule) -> set[tuple[str, str, str]]:
    return {(test.role, test.attribute, value) for test in rule.conditions for value in test.values}


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@output_option("full.rules")
def main(folder: Path, output: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    moves = load_rules(SHIPPED)
    settings = Settings(inflection=True, function_words=True)
    learned, _ = learn_edits(shipped_corpus(folder), moves, settings)
    learned = [rule for rule in learned if rule.stage != SENSES]
    struck = load_rules(STRUCK).rules
    edits = tuple(rule for rule in learned if not any(is_case_of(rule, each) for each in struck))
    print(f"{len(edits)} rules, after striking out {len(learned) - len(edits)}")
    lines = list(format_rules(replace(moves, classes={}, rules=edits), CREDIT))
    header = lines.index("")
    body = [f"include {SHIPPED}", *lines[header:], "", "include senses.rules"]
    write_lines(output, [*lines[:header], "", *body])


if __name__ == "__main__":
    main()
