"""The columns of a feature vector, and their names in moses.ini and n-best lists."""

import math

import numpy as np

from mosesprep.kernels.arrays import Doubles
from mosesprep.smt import config
from mosesprep.smt.config import Weights

Vector = Doubles

BEFORE, AFTER = 0, 3  # Orientations towards the previous and the next phrase: three columns each.
DISTORTION, LANGUAGE_MODEL, WORD_PENALTY, PHRASE_PENALTY, UNKNOWN_PENALTY, TABLE = range(6, 12)

LOWEST_SCORE = -100.0  # Of a table's entry, and the score of an unknown word.
LN_10 = math.log(10)

# In the order of Moses's n-best lists.
COLUMNS = {
    config.REORDERING: slice(BEFORE, DISTORTION),
    config.DISTORTION: slice(DISTORTION, DISTORTION + 1),
    config.LANGUAGE_MODEL: slice(LANGUAGE_MODEL, LANGUAGE_MODEL + 1),
    config.WORD_PENALTY: slice(WORD_PENALTY, WORD_PENALTY + 1),
    config.PHRASE_PENALTY: slice(PHRASE_PENALTY, PHRASE_PENALTY + 1),
    config.UNKNOWN_PENALTY: slice(UNKNOWN_PENALTY, UNKNOWN_PENALTY + 1),
    config.TABLE: slice(TABLE, None),
}


def weight_vector(weights: Weights) -> Vector:
    """Lay weights out as a vector, with 0 for the features that are not in use."""
    vector = np.zeros(TABLE + len(weights[config.TABLE]))
    for name, values in weights.items():
        vector[COLUMNS[name]] = values
    return vector


def named_values(vector: Vector, in_use: Weights) -> Weights:
    """Undo `weight_vector`, for the features that `in_use` has."""
    return {name: tuple(vector[COLUMNS[name]].tolist()) for name in in_use}
