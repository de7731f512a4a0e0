"""Learn the shipped transfer rules from the open training corpora under MOSESPREP_DATA.

python -m tools.models.learn_shipped_rules build/rules -o mosesprep/data/en-vi.rules

News, everyday sentences and questions teach. A rule is kept only if it also helps in Wikipedia's
paragraphs and a textbook. Run this after any change to the baseline, the classes or the parser,
and read the rules that it writes. List those that are no facts of Vietnamese in struck_out.rules.

The folder keeps the tokenised corpora and their links, which take most of the time. OUTPUT.seen.npz
gets checksums of the English sentences, by which experiments notice an unfair test set.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click

from mosesprep.cli.common.options import OUTPUT_FILE, OUTPUT_FOLDER
from mosesprep.links.links import write_links
from mosesprep.pipeline.checks.leaks import save_checksums
from mosesprep.pipeline.preparation import LANGUAGES
from mosesprep.reorder.learning import Learned, LinkedCorpus, Settings, learn_rules, read_corpus
from mosesprep.reorder.rule_file import format_rule, format_rules, load_rules
from mosesprep.reorder.rule_sources import BASELINE
from mosesprep.text.lines import write_lines
from mosesprep.text.tokens.sentences import SPLITTERS
from tools.data.corpora import Pair, read_normalized, read_tokenized

TEACHING = ("alt/train", "tatoeba/all", "xquad/questions")
# Less strict than by default, as the other domain and a reader check each rule too.
SETTINGS = Settings(caution=1.25, fixes_per_break=1.5, decay=0.5, max_gain=6)
STRUCK = Path(__file__).with_name("struck_out.rules")

CREDIT = """\
The default rules of mosesprep reorder, under CC BY-SA 4.0; NOTICE credits their sources.
The classes and the baseline are model-written. The other stages were learned from automatic
word links by tools/models/learn_shipped_rules.py, and a model read them."""


def tokenized_pairs(*stems: str) -> Iterator[Pair]:
    for stem in stems:
        yield from zip(read_tokenized(stem, "en"), read_tokenized(stem, "vi"), strict=True)


def wikipedia_pairs() -> Iterator[Pair]:
    """The sentences of those XQuAD paragraphs that have as many on each side."""
    paragraphs = (read_normalized(f"xquad/paragraphs.{language}") for language in ("en", "vi"))
    for source, target in zip(*paragraphs, strict=True):
        sources, targets = SPLITTERS["en"](source), SPLITTERS["vi"](target)
        if len(sources) == len(targets):
            tokenized = (
                map(LANGUAGES["en"].tokenize, sources),
                map(LANGUAGES["vi"].tokenize, targets),
            )
            yield from zip(*tokenized, strict=True)


def linked(pairs: Iterable[Pair], stem: Path) -> LinkedCorpus:
    """Parse and link each pair once. Links that were left beside `stem` serve again."""
    source, target, links = (Path(f"{stem}.{end}") for end in ("en", "vi", "links"))
    for path, lines in zip((source, target), zip(*dict.fromkeys(pairs), strict=True), strict=True):
        write_lines(path, lines)
    corpus = read_corpus(source, target, links if links.exists() else None, tokenized=True)
    write_links(links, corpus.links)
    return corpus


def shipped_corpus(folder: Path) -> LinkedCorpus:
    """The pairs that teach the shipped rules, and those of other domains that check them."""
    others = [*wikipedia_pairs(), *tokenized_pairs("d2l/lines")]
    teaching = linked(tokenized_pairs(*TEACHING), folder / "teaching")
    return teaching.with_other_domain(linked(others, folder / "other"))


def without_struck(learned: Learned, corpus: LinkedCorpus) -> Learned:
    """Leave out the rules that `STRUCK` lists, and count the others again."""
    struck = set(map(format_rule, load_rules(STRUCK).rules))
    for line in struck - set(map(format_rule, learned.rules.rules)):
        print(f"struck out, but not learned: {line}")
    kept = tuple(rule for rule in learned.rules.rules if format_rule(rule) not in struck)
    again = learn_rules(corpus, replace(learned.rules, rules=kept), Settings(max_rules=0))
    return again._replace(stages=[stage for stage in again.stages if stage.rules])


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The rule file to write.")
def main(folder: Path, output: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    corpus = shipped_corpus(folder)
    learned = without_struck(learn_rules(corpus, settings=SETTINGS), corpus)
    own = tuple(rule for rule in learned.rules.rules if rule.stage != BASELINE)
    version, trees, *lines = format_rules(replace(learned.rules, classes={}, lists={}, rules=own))
    comments = [f"# {line}" for line in [*CREDIT.splitlines(), *learned.summary()]]
    write_lines(output, [version, trees, *comments, "", f"include {BASELINE}", *lines])
    save_checksums(f"{output}.seen.npz", (" ".join(each.tokens) for each in corpus.sentences))
    print(*learned.summary(), sep="\n")


if __name__ == "__main__":
    main()
