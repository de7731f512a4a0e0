"""Learn the shipped transfer rules from the open training corpora under MOSESPREP_DATA.

python -m tools.models.learn_shipped_rules build/rules -o mosesprep/data/en-vi.rules

The folder keeps the tokenised corpus and its links, which take most of the time. OUTPUT.seen.npz
gets checksums of the English sentences, by which experiments notice an unfair test set.
"""

import logging
from pathlib import Path

import click

from mosesprep.cli.options import OUTPUT_FILE, OUTPUT_FOLDER
from mosesprep.links.links import write_links
from mosesprep.pipeline.provenance import save_checksums
from mosesprep.reorder import write_rules
from mosesprep.reorder.learning import Settings, learn_rules, read_corpus
from mosesprep.text.lines import read_lines, write_lines
from tools.data.corpora import read_tokenized

CORPORA = ("alt/train", "tatoeba/all", "xquad/questions", "d2l/lines", "libreoffice/all")

CREDIT = """\
The default rules of mosesprep reorder, under CC BY-SA 4.0; NOTICE credits their sources.
The classes and the baseline are model-written. The other stages were learned from automatic
word links by tools/models/learn_shipped_rules.py."""


@click.command(help=__doc__)
@click.argument("folder", type=OUTPUT_FOLDER)
@click.option("-o", "--output", type=OUTPUT_FILE, required=True, help="The rule file to write.")
@click.option("--function-words", is_flag=True, help="Also learn to insert and delete words.")
def main(folder: Path, output: Path, function_words: bool) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    source, target, links = (folder / f"corpus.{end}" for end in ("en", "vi", "links"))
    for path, language in ((source, "en"), (target, "vi")):
        write_lines(path, (line for stem in CORPORA for line in read_tokenized(stem, language)))
    corpus = read_corpus(source, target, links if links.exists() else None, tokenized=True)
    write_links(links, corpus.links)

    learned = learn_rules(corpus, settings=Settings(function_words=function_words))
    summary = "\n".join(learned.summary())
    write_rules(output, learned.rules, f"{CREDIT}\n{summary}")
    save_checksums(f"{output}.seen.npz", read_lines(source))
    print(summary)


if __name__ == "__main__":
    main()
