"""Learn the lexicon of `link`, `align` and `filter-pairs` from the open corpora and dictionaries.

    python -m tools.models.train_link_model

It reads MOSESPREP_DATA. The model holds no word order, so it suits reordered English too.
"""

from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np

from mosesprep.links.linker import FROM_NOTHING
from mosesprep.links.model import SHIPPED_MODEL, SHIPPED_WEIGHT, LinkModel, SideCounts, empty_model
from mosesprep.links.texts import read_text
from mosesprep.links.training import Schedule, Training
from mosesprep.pipeline.preparation import LANGUAGES
from tools.data.corpora import Pair, dictionary_pairs, read_tokenized
from tools.data.options import output_option

CORPORA = (
    *("alt/train", "tatoeba/all", "xquad/questions", "xquad/paragraphs"),
    *("libreoffice/all", "d2l/lines"),
)
LEAST_BIGRAM_TOKENS = 2


def learn(pairs: Iterable[Pair], prior: LinkModel, schedule: Schedule) -> LinkModel:
    english, vietnamese = (read_text(map(str.split, side)) for side in zip(*pairs, strict=True))
    return Training(english, vietnamese, prior).model(schedule)


def as_prior(side: SideCounts, in_text: SideCounts) -> SideCounts:
    """Only running text tells which words go unlinked. Word order is left to the user's corpus."""
    unlinked = np.pad(in_text.unlinked, (0, len(side.terms) - len(in_text.terms)))
    kept = (side.bigram_tokens >= LEAST_BIGRAM_TOKENS) | (side.bonded > 0.5)
    return SideCounts(
        side.terms,
        side.tokens * SHIPPED_WEIGHT,
        side.links * SHIPPED_WEIGHT,
        unlinked * SHIPPED_WEIGHT,
        side.bigrams[kept],
        side.bigram_tokens[kept] * SHIPPED_WEIGHT,
        side.bonded[kept] * SHIPPED_WEIGHT,
        np.zeros_like(side.jumps),
    )


def tokenized(pairs: Iterable[Pair]) -> list[Pair]:
    return [(LANGUAGES["en"].tokenize(en), LANGUAGES["vi"].tokenize(vi)) for en, vi in pairs]


def read_pairs(stems: Iterable[str]) -> list[Pair]:
    sides = ([read_tokenized(stem, language) for language in ("en", "vi")] for stem in stems)
    return [pair for en, vi in sides for pair in zip(en, vi, strict=True)]


def learn_prior(pairs: list[Pair]) -> LinkModel:
    """Learn from these tokenised pairs, and from the dictionaries."""
    text = learn(pairs, empty_model(english=True), FROM_NOTHING)
    entries = tokenized(dictionary_pairs())
    # An entry is a translation for certain, even if nothing else says so.
    both = learn(entries, text, FROM_NOTHING._replace(own_share=1))
    counts = both.counts._replace(
        counts=both.counts.counts * SHIPPED_WEIGHT, totals=both.counts.totals * SHIPPED_WEIGHT
    )
    source, target = as_prior(both.source, text.source), as_prior(both.target, text.target)
    return LinkModel(source, target, counts, english=True)


@click.command(help=__doc__)
@click.option("--without", multiple=True, type=click.Choice(CORPORA), help="Leave this one out.")
@output_option(SHIPPED_MODEL)
def main(without: tuple[str, ...], output: Path) -> None:
    model = learn_prior(read_pairs(stem for stem in CORPORA if stem not in without))
    model.save(output)
    print(f"{len(model.counts.counts):,} entries, {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
