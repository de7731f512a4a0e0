"""Score the word order after each stage of a rule file, on the test corpora under MOSESPREP_DATA.

python -m tools.benchmarks.rule_stages build/stages [my.rules]

The default is the shipped rules. The folder gets a rule file for each stage, and `systems.toml`,
by which `mosesprep experiment --define` gives their BLEU. Words are linked in their original
order, together with alt/train, so the links favour no stage.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import click

from mosesprep.cli.common.options import INPUT_FILE, OUTPUT_FOLDER
from mosesprep.links.linking import train_links
from mosesprep.links.links import Links
from mosesprep.metrics.word_order import score_order
from mosesprep.reorder import Reorderer, RuleSet, load_rules, parse_rules, write_rules
from mosesprep.text.lines import split_tokens, write_lines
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
    """The rules to compare: a few fixed ones, and `rules` up to the end of each stage."""
    yield "noun-phrase", parse_rules(NOUN_PHRASE_RULES.splitlines())
    ends = {rule.stage: count for count, rule in enumerate(rules.rules, 1)}
    for stage, count in ends.items():
        yield stage, replace(rules, rules=rules.rules[:count])


def link_tests() -> dict[tuple[str, str], Links]:
    """The links of each test corpus by each heuristic."""
    stems = (*TESTS, "alt/train")
    english, vietnamese = (
        [list(map(split_tokens, read_tokenized(stem, language))) for stem in stems]
        for language in ("en", "vi")
    )
    directed = train_links(list(chain(*english)), list(chain(*vietnamese)))
    links = {}
    for heuristic in HEURISTICS:
        pairs = directed.combine(heuristic).pairs()
        for test, lines in zip(TESTS, english, strict=False):
            links[test, heuristic] = Links.from_pairs(islice(pairs, len(lines)))
    return links


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.argument("rule_file", type=INPUT_FILE, required=False)
def main(folder: Path, rule_file: Path | None) -> None:
    links = link_tests()
    texts = {test: read_tokenized(test, "en") for test in TESTS}
    systems = []
    for stage, rules in stages(load_rules(rule_file)):
        write_rules(folder / f"{stage}.rules", rules)
        systems += [f"[to-{stage}]", f'rules = "{stage}.rules"']
        for test, lines in texts.items():
            orders = [order for _, order in Reorderer(rules).stream(lines, tokenized=True)]
            for heuristic in HEURISTICS:
                score = score_order(links[test, heuristic], orders)
                print(
                    f"{stage:15} {len(rules.rules):4} rules  {test:10} {heuristic:20} "
                    f"removed {score.crossings_removed:6.1%}  tau {score.kendall_tau:.3f}  "
                    f"fuzzy {score.fuzzy:.3f}"
                )
    write_lines(folder / "systems.toml", systems)


if __name__ == "__main__":
    main()
