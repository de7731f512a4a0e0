"""Trains the spell checker's context model to tell a window's own syllable from random ones.

This is negative sampling (Mikolov et al., "Distributed Representations of Words and Phrases and
their Compositionality"), with a hidden layer and the same negatives for a whole batch.
"""

from itertools import chain

import numpy as np

from mosesprep.kernels.arrays import Floats
from mosesprep.lexicon.spelling.context_model import SIDE, ContextModel, windows, without_names
from mosesprep.lexicon.spelling.inventory import FIRST_SYLLABLE, FOREIGN, Inventory, Numbers
from mosesprep.lm import UNKNOWN
from mosesprep.text.lines import lines_block
from mosesprep.vietnamese.scanner import scan
from tools.models.adamw import AdamW
from tools.models.lexicon.spelling_text import Genres

WIDTH, UNITS, SIZE = 40, 192, 64
BATCH, NEGATIVES, NEGATIVE_WEIGHT = 2048, 128, 0.1
REPEATS = (2, 4, 1)
"""How often each of the genres is drawn."""
COMMON = 1e-3
"""Syllables with a larger share of the text are drawn less often."""
_LINES_AT_ONCE = 2000


def new_context_model(entries: int) -> ContextModel:
    random = np.random.default_rng(0)

    def draw(spread: float, *shape: int) -> Floats:
        return random.normal(0, spread, shape).astype(np.float32)

    inputs = 2 * SIDE * WIDTH
    return ContextModel(
        draw(0.1, entries, WIDTH),
        draw(inputs**-0.5, inputs, UNITS),
        np.full(UNITS, 0.1, np.float32),
        draw(UNITS**-0.5, UNITS, SIZE),
        draw(0.05, entries, SIZE),
    )


def _number(lines: list[str], inventory: Inventory) -> Numbers:
    parts = []
    for start in range(0, len(lines), _LINES_AT_ONCE):
        tokens = scan(lines_block(lines[start : start + _LINES_AT_ONCE]))
        parts.append(without_names(inventory.number(tokens), tokens))
    numbers = np.concatenate(parts)
    return np.where(numbers == UNKNOWN, FOREIGN, numbers)


def train_context_model(
    start: ContextModel, text: Genres, inventory: Inventory, examples: int, rate: float
) -> ContextModel:
    """Return the model after so many more examples."""
    random, model = np.random.default_rng(examples), ContextModel(*map(np.copy, start))
    genres = ([_number(lines, inventory)] * n for lines, n in zip(text, REPEATS, strict=True))
    numbers = np.concatenate(list(chain(*genres)))
    chances = np.sqrt(COMMON * len(numbers) / (np.bincount(numbers) + 1))
    chances[:FIRST_SYLLABLE] = 0
    places = random.permutation(np.flatnonzero(random.random(len(numbers)) < chances[numbers]))
    batches = np.resize(places, (examples // BATCH, BATCH))
    optimizer = AdamW(model, len(batches), rate, decay=0.01)
    for batch in batches:
        negatives = numbers[random.choice(places, NEGATIVES)]
        optimizer.step(_gradients(model, windows(numbers, batch), numbers[batch], negatives))
    return model


def _gradients(
    model: ContextModel, around: Numbers, syllables: Numbers, negatives: Numbers
) -> ContextModel:
    inputs = model.neighbours[around].reshape(len(around), -1)
    units = np.maximum(inputs @ model.hidden + model.hidden_bias, 0)
    vectors, own, others = (
        units @ model.projection,
        model.targets[syllables],
        model.targets[negatives],
    )
    own_errors = _chance(np.einsum("ij,ij->i", vectors, own))[:, None] - 1
    other_errors = NEGATIVE_WEIGHT * _chance(vectors @ others.T)
    by_vector = own_errors * own + other_errors @ others
    by_unit = by_vector @ model.projection.T * (units > 0)
    by_target = np.vstack([own_errors * vectors, other_errors.T @ vectors])
    return ContextModel(
        _add_rows(model.neighbours, around.ravel(), by_unit @ model.hidden.T),
        inputs.T @ by_unit,
        by_unit.sum(axis=0),
        units.T @ by_vector,
        _add_rows(model.targets, np.append(syllables, negatives), by_target),
    )


def _chance(scores: Floats) -> Floats:
    """The chance that a syllable is the window's own, and not one of the negatives."""
    return np.asarray(1 / (1 + NEGATIVE_WEIGHT * NEGATIVES * np.exp(-scores.clip(-20, 20))))


def _add_rows(table: Floats, rows: Numbers, values: Floats) -> Floats:
    """Sum `values` into these rows of a table of zeros."""
    sums, width = np.zeros(table.size, np.float32), table.shape[1]
    np.add.at(sums, (rows[:, None] * width + np.arange(width)).ravel(), values.ravel())
    return sums.reshape(table.shape)
