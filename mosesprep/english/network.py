"""The parser's network: embeddings, bidirectional LSTM layers, and scores for tags and arcs.

Each kernel works on a group of sentences, longest first. Sentence `s` owns the rows
`offsets[s]:offsets[s + 1]` of the arrays that have a row for each word.
"""

import numpy as np
from numpy.typing import NDArray

from mosesprep.english.dense import Dense, apply_dense, pack
from mosesprep.english.eisner import best_tree
from mosesprep.english.parses import DOUBTFUL_HEAD, DOUBTFUL_TAG, RELATIONS, TAGS
from mosesprep.kernels.arrays import Floats, Ints, Longs
from mosesprep.kernels.jit import kernel, lean_inline_kernel, lean_kernel

PART = 64
"""The vector that the network gives a word has five parts of this width, from these columns:"""

AS_DEPENDENT, AS_HEAD = 0, PART
"""An arc scores the dot product of its dependent's and its head's part."""

RELATION_OF_DEPENDENT, RELATION_OF_HEAD = 2 * PART, 3 * PART
"""The sum of an arc's two parts, rectified, is the input that chooses its relation."""

TAG_SCORES = 4 * PART
TAG_COUNT = 50

DISTANCE_SCORES = TAG_SCORES + TAG_COUNT
"""The word's learned scores for being the root, and for each class of distance to its head."""

WIDTH = 5 * PART

FARTHEST = 12
DISTANCE_CLASSES = np.array([12, 10, 10, 10, 10, 10, 8, 8, 8, 6, 4, 2, 0,
                             1, 3, 5, 7, 7, 7, 9, 9, 9, 9, 9, 11], np.int64)  # fmt: skip
"""The class of a head's position minus its dependent's, from -FARTHEST to FARTHEST; 0 is root."""


Offsets = Longs

_ROOT = RELATIONS.index("ROOT")
_RELATION_COUNT = len(RELATIONS)
_SCORE_STEPS = np.float32(4096)  # Arc scores become integers, with this many steps to 1.
_SCORE_LIMIT = np.float32(1 << 22)
_ZERO, _HALF = np.float32(0), np.float32(0.5)
_CLOSE_MARGIN = np.float32(1.7)  # In log odds. About a third of closer decisions are wrong.
_NOMINAL_TAGS = ("NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS", "VBN", "VBG", "CD")
_TAG_GROUPS = np.array([-1 if tag in _NOMINAL_TAGS else n for n, tag in enumerate(TAGS)], np.int32)


@kernel
def embed(features: Ints, table: NDArray[np.int8], scales: Floats) -> Floats:
    """Sum the scaled rows of `table` that each row of `features` names."""
    vectors = np.zeros((len(features), table.shape[1]), np.float32)
    for word in range(len(features)):
        for feature in range(features.shape[1]):
            row = features[word, feature]
            scale = scales[row]
            for column in range(table.shape[1]):
                vectors[word, column] += scale * np.float32(table[row, column])
    return vectors


@kernel
def run_lstm(
    inputs: Floats, offsets: Offsets, weights: Dense, backward: bool, states: Floats
) -> None:
    """Read the sentences in one direction, and fill that direction's half of `states`.

    They advance in step, so that the weights are fetched once for all of them. `weights` maps a
    word's input and the previous state to the input, forget, cell and output gates.
    """
    width, hidden = inputs.shape[1], states.shape[1] // 2
    active = len(offsets) - 1
    joined = np.zeros((active, width + hidden), np.float32)
    cells = np.zeros((active, hidden), np.float32)
    words = np.empty(active, np.int64)
    for step in range(offsets[1]):
        while offsets[active] - offsets[active - 1] <= step:
            active -= 1
        for lane in range(active):
            words[lane] = offsets[lane + 1] - 1 - step if backward else offsets[lane] + step
            _copy(inputs[words[lane]], joined[lane], width)
        gates = apply_dense(joined[:active], weights)
        for lane in range(active):
            state = joined[lane, width:]
            _update_cell(gates[lane], cells[lane], state)
            _copy(state, states[words[lane], hidden * backward :], hidden)


@lean_inline_kernel
def _copy(source: Floats, target: Floats, count: int) -> None:
    for index in range(count):
        target[index] = source[index]


@lean_kernel
def _update_cell(gates: Floats, cell: Floats, state: Floats) -> None:
    size = len(cell)
    input_gate, forget_gate = gates, gates[size:]
    cell_gate, output_gate = gates[2 * size :], gates[3 * size :]
    for unit in range(size):
        kept = _sigmoid(forget_gate[unit]) * cell[unit]
        cell[unit] = kept + _sigmoid(input_gate[unit]) * _tanh(cell_gate[unit])
    for unit in range(size):
        state[unit] = _sigmoid(output_gate[unit]) * _tanh(cell[unit])


@lean_kernel
def _tanh(x: np.float32) -> np.float32:
    """A Padé approximant, right to 0.0001. Unlike the library's function, it vectorises."""
    x = min(max(x, np.float32(-4.97)), np.float32(4.97))
    y = x * x
    above = ((y + np.float32(378)) * y + np.float32(17325)) * y + np.float32(135135)
    below = ((np.float32(28) * y + np.float32(3150)) * y + np.float32(62370)) * y
    return np.float32(np.divide(x * above, below + np.float32(135135)))


@lean_kernel
def _sigmoid(x: np.float32) -> np.float32:
    return _HALF + _HALF * _tanh(_HALF * x)


@kernel
def choose_heads(vectors: Floats, offsets: Offsets, doubts: Ints) -> Ints:
    """Return each word's head within its sentence, from vectors laid out as above.

    Close decisions are noted in `doubts`.
    """
    heads = np.empty(len(vectors), np.int32)
    for sentence in range(len(offsets) - 1):
        start, end = offsets[sentence], offsets[sentence + 1]
        arcs = _score_arcs(vectors[start:end])
        best_tree(arcs, heads[start:end])
        for word in range(end - start):
            head = heads[start + word]
            if head > word:
                rival = arcs[word, 0]
                for other in range(1, word + 1):
                    rival = max(rival, arcs[word, other])
                if arcs[word, head] - rival < _CLOSE_MARGIN * _SCORE_STEPS:
                    doubts[start + word] |= DOUBTFUL_HEAD
    return heads


@kernel
def _score_arcs(vectors: Floats) -> Ints:
    count = len(vectors)
    as_dependents = np.empty((count, PART), np.float32)
    as_heads = np.empty((count, PART), np.float32)
    for word in range(count):
        _copy(vectors[word, AS_DEPENDENT:], as_dependents[word], PART)
        _copy(vectors[word, AS_HEAD:], as_heads[word], PART)
    products = apply_dense(as_dependents, pack(as_heads, np.zeros(count, np.float32)))

    arcs = np.empty((count, count), np.int32)
    for word in range(count):
        products[word, word] = 0
        for head in range(count):
            distance = DISTANCE_CLASSES[min(max(head - word, -FARTHEST), FARTHEST) + FARTHEST]
            score = products[word, head] + vectors[word, DISTANCE_SCORES + distance]
            arcs[word, head] = min(max(score * _SCORE_STEPS, -_SCORE_LIMIT), _SCORE_LIMIT)
    return arcs


@kernel
def choose_labels(
    vectors: Floats, offsets: Offsets, heads: Ints, weights: Dense, doubts: Ints
) -> tuple[Ints, Ints]:
    """Return each word's tag, and its relation to its head. Close tags are noted in `doubts`."""
    count = len(vectors)
    pairs = np.empty((count, PART), np.float32)
    for sentence in range(len(offsets) - 1):
        for word in range(offsets[sentence], offsets[sentence + 1]):
            head = offsets[sentence] + max(heads[word], 0)
            for unit in range(PART):
                total = vectors[word, RELATION_OF_DEPENDENT + unit]
                pairs[word, unit] = max(total + vectors[head, RELATION_OF_HEAD + unit], _ZERO)
    scores = apply_dense(pairs, weights)

    tags, relations = np.empty(count, np.int32), np.empty(count, np.int32)
    for word in range(count):
        tags[word] = _best(vectors[word, TAG_SCORES:], TAG_COUNT)
        if _has_rival(vectors[word, TAG_SCORES:], tags[word]):
            doubts[word] |= DOUBTFUL_TAG
        scores[word, _ROOT] = np.inf if heads[word] == -1 else -np.inf
        relations[word] = _best(scores[word], _RELATION_COUNT)
    return tags, relations


@lean_inline_kernel
def _has_rival(scores: Floats, tag: int) -> bool:
    least, group, rivals = scores[tag] - _CLOSE_MARGIN, _TAG_GROUPS[tag], 0
    for other in range(TAG_COUNT):
        rivals += (scores[other] > least) & (_TAG_GROUPS[other] != group)
    return rivals > 0


@lean_inline_kernel
def _best(scores: Floats, count: int) -> int:
    best, top = 0, scores[0]
    for index in range(1, count):
        if scores[index] > top:
            best, top = index, scores[index]
    return best
