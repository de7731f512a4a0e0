"""Train the classifier of `filter-pairs`, on clean pairs and on pairs spoilt by a program.

    python -m tools.models.train_pair_filter

It reads MOSESPREP_DATA. The shipped link model has seen nearly all of the open corpora, and would
find their pairs easier than a user's. So a link model is first learned from a part of them, and
the classifier from the rest. Some pairs get words replaced, to stand for free translation.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from mosesprep.kernels.arrays import Floats, Longs
from mosesprep.pair_filter.classifier import (
    PARTIAL,
    SHIPPED_CLASSIFIER,
    TRANSLATION,
    UNRELATED,
    Classifier,
    pooling_weights,
)
from mosesprep.pair_filter.features import Features, pair_features
from mosesprep.pair_filter.lexicon import Lexicon
from mosesprep.pair_filter.matching import PairReader
from tools.data.corpora import Pair, data_folder, read_corpus
from tools.data.options import output_option
from tools.models.adamw import AdamW
from tools.models.train_link_model import learn_prior, tokenized

SEEN_NEWS = 11_000
TOKEN_UNITS, HIDDEN_UNITS = 12, 32
COPIES, EPOCHS, BATCH = 3, 6, 256
RATE, DECAY = 0.02, 0.02
LABEL_NOISE = 0.002

Batch = tuple[Features, Longs]


def split_corpora() -> tuple[list[Pair], list[list[Pair]]]:
    """Return the pairs for the link model, and the corpora that it must not see."""
    news, spoken, software, *others = (
        read_corpus(data_folder() / stem)
        for stem in ("alt/train", "tatoeba/all", "libreoffice/all", "xquad/questions", "d2l/lines")
    )
    # Runs keep Tatoeba's near copies together.
    halves = [[p for n, p in enumerate(spoken) if n // 100 % 2 == half] for half in (0, 1)]
    return news[:SEEN_NEWS] + halves[0] + software, [news[SEEN_NEWS:], halves[1], *others]


def examples(pairs: list[Pair], rng: random.Random) -> Iterator[tuple[str, str, int]]:
    """Yield each pair of a corpus in document order, and a spoilt one."""
    words = [" ".join(side).split() for side in zip(*pairs, strict=True)]
    for index in range(len(pairs)):
        for pair, label in (_clean(pairs, index, rng), _spoilt(pairs, index, rng)):
            if rng.random() < 0.25:
                side, share = rng.randrange(2), rng.uniform(0.1, 0.35)
                pair[side] = _reworded(pair[side], words[side], share, rng)
            if (draw := rng.random()) < 0.15:
                pair = [side.lower() for side in pair]
            elif draw < 0.2:
                case = rng.choice((str.upper, str.title))
                pair = [case(pair[0]), rng.choice((case, str))(pair[1])]
            if rng.random() < 0.15:
                side = rng.randrange(2)
                pair[side] = pair[side].rstrip(" .") or pair[side]
            yield pair[0], pair[1], label


def _passage(pairs: list[Pair], start: int, count: int) -> list[str]:
    chosen = (pairs[(start + step) % len(pairs)] for step in range(count))
    return [" ".join(side) for side in zip(*chosen, strict=True)]


def _size(rng: random.Random) -> int:
    return rng.choices((1, 2, 4), (0.88, 0.09, 0.03))[0]


def _clean(pairs: list[Pair], index: int, rng: random.Random) -> tuple[list[str], int]:
    return _passage(pairs, index, _size(rng)), TRANSLATION


def _spoilt(pairs: list[Pair], index: int, rng: random.Random) -> tuple[list[str], int]:
    size, side, draw = _size(rng), rng.randrange(2), rng.random()
    pair = _passage(pairs, index, size)
    words = pair[side].split()
    if draw < 0.2 and len(words) > 5:
        kept = max(round(len(words) * rng.uniform(0.2, 0.5)), 1)
        pair[side] = " ".join([*words[:kept], "."] if rng.random() < 0.65 else words[-kept:])
        return pair, PARTIAL
    if 0.2 <= draw < 0.4:
        count, before = size, rng.random() < 0.35
        while True:
            count += rng.randint(1, 2)
            longer = _passage(pairs, index - (count - size) * before, count)[side]
            if len(longer) > 1.8 * len(pair[side]):
                pair[side] = longer
                return pair, PARTIAL
    starts = [index + size * rng.choice((-1, 1, 1, 2))]
    if draw > 0.75:  # From anywhere, and of like length.
        starts = rng.sample(range(len(pairs)), 8)
    others = (_passage(pairs, start, size) for start in starts)
    other = min(others, key=lambda other: abs(len(other[side]) - len(pair[side])))
    if other[0] == pair[0] or other[1] == pair[1]:
        return _spoilt(pairs, rng.randrange(len(pairs)), rng)
    pair[side] = other[side]
    return pair, UNRELATED


def _reworded(line: str, words: list[str], share: float, rng: random.Random) -> str:
    """Replace, drop or add some words."""
    result: list[str] = []
    for word in line.split():
        if rng.random() < share:
            result += rng.choices(words, k=rng.choice((0, 1, 1, 2)))
        else:
            result.append(word)
    return " ".join(result) or line


def batches(corpora: list[list[Pair]], lexicon: Lexicon) -> list[Batch]:
    rng = random.Random(0)
    rows = [row for pairs in corpora for _ in range(COPIES) for row in examples(pairs, rng)]
    rng.shuffle(rows)
    reader, data = PairReader(lexicon), []
    for start in range(0, len(rows), BATCH):
        chosen = rows[start : start + BATCH]
        features = pair_features(*reader.read([row[:2] for row in chosen]), lexicon)
        data.append((features, np.array([row[2] for row in chosen])))
    return data


def gradients(model: Classifier, features: Features, labels: Longs) -> list[Floats]:
    """Of the cross-entropy, allowing that a few labels are wrong: no corpus is quite clean."""
    values = model.activations(features)
    errors = np.exp(values.logits - values.logits.max(axis=0))
    errors /= errors.sum(axis=0)
    right = errors[labels, np.arange(len(labels))]
    errors[labels, np.arange(len(labels))] -= 1
    errors *= right / (right + LABEL_NOISE)
    hidden = (model.output.T @ errors) * (values.hidden > 0)
    pooled = np.split(model.hidden.T @ hidden, [TOKEN_UNITS, 2 * TOKEN_UNITS])
    sides = [
        (np.repeat(sums * pooling_weights(side), np.diff(side.offsets), axis=1) * (units > 0))
        @ side.tokens.T
        for sums, side, units in zip(pooled[:2], features[:2], values[:2], strict=True)
    ]
    return [*sides, hidden @ values.pooled.T, errors @ values.hidden.T]


def fit(data: list[Batch]) -> Classifier:
    """Train by AdamW."""
    rng = np.random.default_rng(0)
    first = data[0][0]
    tokens = TOKEN_UNITS, len(first.english.tokens)
    pooled = 2 * TOKEN_UNITS + len(first.lengths) + 1
    shapes = [tokens, tokens, (HIDDEN_UNITS, pooled), (3, HIDDEN_UNITS)]
    model = Classifier(*(rng.normal(0, s[1] ** -0.5, s).astype(np.float32) for s in shapes))
    order = np.concatenate([rng.permutation(len(data)) for _ in range(EPOCHS)])
    optimizer = AdamW(model, len(order), RATE, DECAY)
    for index in order:
        optimizer.step(gradients(model, *data[index]))
    return model


@click.command(help=__doc__)
@output_option(SHIPPED_CLASSIFIER)
def main(output: Path) -> None:
    seen, unseen = split_corpora()
    fit(batches(unseen, Lexicon(learn_prior(tokenized(seen))))).save(output)
    print(f"{output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
