"""Learn the rules of `reorder --rules full` that follow the shipped moves.

python -m tools.models.learn_full_rules build/rules

The corpora, and the folder that keeps their links, are those of learn_shipped_rules.py. Run this
after that tool, and read the rules that it writes. List the wrong ones in struck_out_edits.rules.
Then run learn_sense_rules.py.
"""

import logging
from pathlib import Path

import click

from mosesprep.cli.common.options import OUTPUT_FOLDER
from mosesprep.model_file import shipped_model
from mosesprep.reorder import load_rules
from mosesprep.reorder.learning import Settings
from mosesprep.reorder.learning.edits import learn_edits
from mosesprep.reorder.learning.senses import SENSES
from mosesprep.reorder.rule_file import FORMAT_VERSION, format_rules, parse_rules
from mosesprep.reorder.rule_sources import HEADER, SHIPPED
from mosesprep.reorder.rules import Rule, RuleSet
from mosesprep.text.lines import write_lines
from tools.data.options import output_option
from tools.models.learn_shipped_rules import shipped_corpus

STRUCK = Path(__file__).with_name("struck_out_edits.rules")

CREDIT = """\
The rules of mosesprep reorder --rules full, under CC BY-SA 4.0; NOTICE credits their sources.
Those of grammar.rules are model-written. The stages below were learned from automatic word links
by tools/models/learn_full_rules.py, and a model read them. A marker that is true to the sentence is
written where enough translations have it. Its rule's breaks are mostly those that do without."""


def without_struck(learned: list[Rule]) -> RuleSet:
    """Leave out each rule that does the same as one of `STRUCK`, and tests at least as much."""
    struck = [(rule.action, rule.word, _tests(rule)) for rule in load_rules(STRUCK).rules]
    kept = tuple(
        rule
        for rule in learned
        if not any(
            (rule.action, rule.word) == (action, word) and _tests(rule) >= tests
            for action, word, tests in struck
        )
    )
    print(f"{len(kept)} rules, after striking out {len(learned) - len(kept)}")
    return RuleSet("dependency", {}, kept)


def _tests(rule: Rule) -> set[tuple[str, str, str]]:
    return {(test.role, test.attribute, value) for test in rule.conditions for value in test.values}


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@output_option("full.rules")
def main(folder: Path, output: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    included = [f"include {SHIPPED}", "include grammar.rules"]
    header = [f"{HEADER} {FORMAT_VERSION}", "trees dependency"]
    start = parse_rules([*header, *included], str(shipped_model("full.rules")))
    settings = Settings(inflection=True, function_words=True)
    stages = learn_edits(shipped_corpus(folder), start, settings)
    edits = without_struck([rule for each in stages if each.name != SENSES for rule in each.rules])
    lines = list(format_rules(edits, CREDIT))
    top = lines.index("")
    write_lines(output, [*lines[:top], "", *included, *lines[top:], "", "include senses.rules"])


if __name__ == "__main__":
    main()
