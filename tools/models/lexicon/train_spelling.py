"""Rebuilds the shipped spelling model, in about four CPU minutes.

python -m tools.models.lexicon.train_spelling --wikipedia CLONE/viwiki --clones FOLDER

The trigrams and the context model first learn from the main part of the text. The two networks
then learn how far to trust them, from errors seeded into the held-out part. Last, the trigrams and
the context model take in that part too, and a sample of laws for their official terms. The networks
read the segmenter's lexicon, so rebuild the model when that changes. Settings were chosen on `alt`
dev, and on novels, news and manuals that are in no part.
"""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from mosesprep.lexicon.network import Network
from mosesprep.lexicon.spelling.error_model import ErrorModel
from mosesprep.lexicon.spelling.inventory import Inventory
from mosesprep.lexicon.spelling.learning import count_spellings
from mosesprep.lexicon.spelling.model import (
    FEATURE_COUNT,
    RERANKER_FEATURE_COUNT,
    SHIPPED_MODEL,
    SpellingModel,
)
from mosesprep.segment.model import Model
from tools.data.laws import read_laws
from tools.data.open_text import clones_option
from tools.data.options import output_option, wikipedia_option
from tools.models.lexicon import spelling_counts
from tools.models.lexicon.context_training import new_context_model, train_context_model
from tools.models.lexicon.ranker_training import fit_rankers
from tools.models.lexicon.spelling_text import Genres, read_genres


def _unfitted(columns: int) -> Network:
    return Network(np.zeros((columns + 1, 1), np.float32), np.zeros(2, np.float32))


def build(text: Genres) -> SpellingModel:
    """Return a model whose two networks are still to be fitted."""
    counts = count_spellings(text.lines())
    entries = spelling_counts.list_syllables(counts)
    error_model = ErrorModel(entries)
    foreign = spelling_counts.list_foreign_words(counts, entries, error_model)
    inventory = Inventory(entries, foreign)
    confusions = spelling_counts.list_confusions(entries, error_model)
    untrained = new_context_model(len(entries))
    return SpellingModel(
        entries,
        foreign,
        spelling_counts.syllable_trigrams(text, inventory, confusions),
        spelling_counts.letter_trigrams([word for word in foreign if word.isascii()]),
        confusions,
        _unfitted(FEATURE_COUNT),
        _unfitted(RERANKER_FEATURE_COUNT),
        train_context_model(untrained, text, inventory, examples=12_000_000, rate=0.008),
        spelling_counts.genre_odds(text, inventory),
    )


def as_stored(model: SpellingModel) -> SpellingModel:
    """Round the model as its file does, so that the networks learn from what they will see."""
    with TemporaryDirectory() as folder:
        model.save(Path(folder, SHIPPED_MODEL))
        return SpellingModel.load(Path(folder, SHIPPED_MODEL))


def with_more_text(model: SpellingModel, text: Genres) -> SpellingModel:
    """Return the model after learning from `text`, which includes what it has learned from."""
    inventory, context = model.inventory, model.context
    context = train_context_model(context, text, inventory, examples=3_000_000, rate=0.003)
    return replace(
        model,
        syllables=spelling_counts.syllable_trigrams(text, inventory, model.confusions),
        context=context,
    )


@click.command(help=__doc__)
@wikipedia_option()
@clones_option
@output_option(SHIPPED_MODEL)
def main(wikipedia: Path, clones: Path, output: Path) -> None:
    text, held_out = read_genres(wikipedia, clones)
    model = fit_rankers(as_stored(build(text)), Model.load(), held_out)
    laws = Genres(news=[], fiction=[], reference=read_laws(clones)[::4])
    with_more_text(model, text.join(held_out).join(laws)).save(output)
    print(f"{output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
