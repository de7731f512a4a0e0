"""Train the model by which `filter-pairs` tells other languages, on wordfreq's frequencies.

pip install wordfreq==3.1.1
python -m tools.models.train_language_id
"""

from pathlib import Path

import click
import numpy as np

from mosesprep.kernels.adagrad import adagrad_step
from mosesprep.kernels.arrays import Floats, offsets_of
from mosesprep.pair_filter.language_id import FEATURES, SHIPPED_MODEL, save_weights, word_features
from tools.data.options import output_option

LANGUAGES = "en vi fr de es it pt nl pl cs tr sv da fi hu id fil ro ca sh".split()  # noqa: SIM905
WORDS = 15_000
FLATTENING = 0.6
"""Words are drawn by this power of their frequency."""
STEPS, BATCH, RATE = 500, 2048, 0.25


def word_frequencies() -> tuple[list[str], Floats]:
    """Return each language's most frequent words, and a row of frequencies for each word."""
    import wordfreq

    words = sorted(
        {
            word
            for language in LANGUAGES
            for word in wordfreq.top_n_list(language, WORDS)
            if word.replace("'", "").isalpha()
        }
    )
    columns = []
    for language in LANGUAGES:
        known = wordfreq.get_frequency_dict(language, "small")
        columns.append([known.get(word, 0) for word in words])
    return words, np.array(columns, np.float32).T


def fit(words: list[str], frequencies: Floats) -> Floats:
    """Learn each word's shares among the languages, by AdaGrad on the cross-entropy."""
    rng, features = np.random.default_rng(0), [np.array(word_features(word)) for word in words]
    totals = frequencies.sum(axis=1, dtype=float) + 1e-12
    chances = totals**FLATTENING / (totals**FLATTENING).sum()
    weights = np.zeros((FEATURES, len(LANGUAGES)), np.float32)
    squares = np.full_like(weights, 0.1)
    for batch in rng.choice(len(words), (STEPS, BATCH), p=chances):
        sizes = np.array([len(features[word]) for word in batch])
        rows = np.concatenate([features[word] for word in batch])
        scores = np.add.reduceat(weights[rows], offsets_of(sizes)[:-1])
        scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = (
            scores / scores.sum(axis=1, keepdims=True) - frequencies[batch] / totals[batch, None]
        )
        gradient = np.array([np.bincount(rows, e.repeat(sizes), FEATURES) for e in errors.T]).T
        weights -= adagrad_step(squares, slice(None), gradient, RATE)
    return weights


@click.command(help=__doc__)
@output_option(SHIPPED_MODEL)
def main(output: Path) -> None:
    save_weights(output, fit(*word_frequencies()))
    print(f"{output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
