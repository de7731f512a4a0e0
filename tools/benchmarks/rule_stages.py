"""Score the word order after each stage of a rule file, on the test corpora under MOSESPREP_DATA.

python -m tools.benchmarks.rule_stages build/stages [my.rules]

The default is the shipped rules. The folder gets the links, and a rule file for each stage, for
`mosesprep experiment --rules`. Links are eflomal's, made on alt/train and the test corpora in their
original order.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import click

from mosesprep.cli.options import INPUT_FILE, OUTPUT_FOLDER
from mosesprep.links.linking import train_links
from mosesprep.links.links import Links, read_links, write_links
from mosesprep.metrics.word_order import score_order
from mosesprep.reorder import Reorderer, RuleSet, load_rules, parse_rules, write_rules
from mosesprep.text.lines import split_tokens
from tools.data.corpora import read_tokenized

TESTS = ("alt/test", "ntrex/all")
HEURISTICS = ("grow-diag-final-and", "intersect")

NOUN_PHRASE_RULES = """\
mosesprep-rules 1
trees dependency
move node after anchor if node.label=poss node.side=left anchor.label=head
move node before anchor if node.tag=POS beyond.label=none
move node after anchor if node.label=det node.word=this|that|these|those anchor.label=head
move every node after anchor if node.label=amod|compound|nmod node.side=left \
phrase.tag=NN|NNS anchor.label=head
"""


def stages(rules: RuleSet) -> Iterator[tuple[str, RuleSet]]:
    """The rules to compare: none, a few fixed ones, and `rules` up to the end of each stage."""
    yield "original", replace(rules, rules=())
    yield "noun-phrase", parse_rules(NOUN_PHRASE_RULES.splitlines())
    ends = {rule.stage: count for count, rule in enumerate(rules.rules, 1)}
    for stage, count in ends.items():
        yield stage, replace(rules, rules=rules.rules[:count])


def links_file(folder: Path, test: str, heuristic: str) -> Path:
    return folder / f"{test.replace('/', '-')}.{heuristic}"


def link_tests(folder: Path) -> None:
    stems = (*TESTS, "alt/train")
    english, vietnamese = (
        [list(map(split_tokens, read_tokenized(stem, language))) for stem in stems]
        for language in ("en", "vi")
    )
    directed = train_links(list(chain(*english)), list(chain(*vietnamese)), model="eflomal")
    for heuristic in HEURISTICS:
        pairs = directed.combine(heuristic).pairs()
        for test, lines in zip(TESTS, english, strict=False):
            part = Links.from_pairs(islice(pairs, len(lines)))
            write_links(links_file(folder, test, heuristic), part)


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.argument("rule_file", type=INPUT_FILE, required=False)
def main(folder: Path, rule_file: Path | None) -> None:
    if not links_file(folder, TESTS[-1], HEURISTICS[-1]).exists():
        link_tests(folder)

    for stage, rules in stages(load_rules(rule_file)):
        write_rules(folder / f"{stage}.rules", rules)
        for test in TESTS:
            results = Reorderer(rules).stream(read_tokenized(test, "en"), tokenized=True)
            orders = [order for _, order in results]
            for heuristic in HEURISTICS:
                score = score_order(read_links(links_file(folder, test, heuristic)), orders)
                print(
                    f"{stage:15} {len(rules.rules):4} rules  {test:10} {heuristic:20} "
                    f"removed {score.crossings_removed:6.1%}  tau {score.kendall_tau:.3f}  "
                    f"fuzzy {score.fuzzy:.3f}"
                )


if __name__ == "__main__":
    main()
