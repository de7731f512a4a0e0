"""The shipped English tagger and dependency parser. Its model file holds these arrays:

words: the vocabulary, as UTF-8 lines.
embeddings, embedding_scales: 8-bit rows, numbered as in `features`, and a factor for each.
cases (since format 2): a vector for each class of letter case.
layers, forwardN, backwardN: the number of LSTM layers, and each one's weights. Rows stand for
    the input, the state and the bias; columns for the input, forget, cell and output gates.
output, relation: inputs by outputs, with the bias as the last row.
"""

from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mosesprep.english import network
from mosesprep.english.dense import Dense, apply_dense, pack
from mosesprep.english.features import (
    CASES,
    FEATURES,
    UNKNOWN_ROW,
    feature_rows,
    letter_case,
    mark_caseless,
    word_rows,
)
from mosesprep.english.parses import RELATIONS, Parses
from mosesprep.english.treebank import Sentences, parse_tokens
from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Vocabulary, ranges
from mosesprep.model_file import Arrays, load_model, shipped_model, unpack_strings
from mosesprep.text.files.atomic import PathLike

MODEL_KIND = "English parser"
FORMAT_VERSION = 2

_GROUP = 24  # Sentences that go through the network together; their states stay in the cache.
_REMEMBERED_TOKENS = 1 << 16


class Parser:
    """Tags and parses tokenised English, escaped for Moses or not. Capitals help, if it has any.

    >>> Parser.load().parse([["the", "dog", "barks"]]).heads.tolist()
    [1, 2, -1]
    """

    def __init__(self, arrays: Arrays) -> None:
        """Take the arrays of a model file; `load` is the usual way in."""
        words = unpack_strings(arrays["words"])
        arrays = with_cases(arrays)
        _check_arrays(arrays, len(words))
        self._vocabulary = word_rows(words)
        self._table = np.ascontiguousarray(arrays["embeddings"], np.int8)
        self._scales = arrays["embedding_scales"].astype(np.float32)
        self._cases = arrays["cases"].astype(np.float32)
        self._hidden = arrays["forward0"].shape[1] // 4
        self._layers = [
            (_layer(arrays[f"forward{layer}"]), _layer(arrays[f"backward{layer}"]))
            for layer in range(int(arrays["layers"]))
        ]
        self._output, self._relation = _layer(arrays["output"]), _layer(arrays["relation"])
        self._features: dict[str, tuple[int, ...]] = {}

    @classmethod
    def load(cls, path: PathLike | None = None) -> Self:
        """Load a model file, by default the shipped one."""
        path = shipped_model("english-parser.npz") if path is None else path
        arrays = load_model(path, MODEL_KIND, FORMAT_VERSION)
        try:
            return cls(arrays)
        except (KeyError, IndexError, TypeError, ValueError):
            raise MosesprepError(
                f"{path} is damaged: its weights are missing or unusable"
            ) from None

    def parse(self, sentences: Sentences) -> Parses:
        """Give each list of tokens one projective tree, with a node for each token.

        A sentence may be empty or of any length, and its tree does not depend on the others.
        """
        return parse_tokens(sentences, self._parse_pieces)

    def _parse_pieces(self, pieces: Sentences) -> Parses:
        spellings = Vocabulary()
        words, offsets = spellings.encode(pieces)
        table = self._feature_table(spellings)
        features, cases = table[:, :FEATURES], mark_caseless(table[words, FEATURES], offsets)

        # Sentences of like length make full groups.
        lengths = offsets[1:] - offsets[:-1]
        order = np.argsort(-lengths, kind="stable")
        places, bounds = ranges(offsets[order], offsets[order + 1])

        tags, heads, relations, doubts = np.empty((4, len(words)), np.int32)
        for first in range(0, len(pieces), _GROUP):
            group = bounds[first : first + _GROUP + 1]
            here = places[group[0] : group[-1]]
            found = self._parse_group(features[words[here]], cases[here], group - group[0])
            tags[here], heads[here], relations[here], doubts[here] = found
        return Parses(offsets, tags, heads, relations, doubts)

    def _feature_table(self, tokens: Vocabulary) -> Ints:
        """A row for each token: its rows in the embedding table, then its letter case."""
        if len(self._features) > _REMEMBERED_TOKENS:
            self._features = {}
        known = self._features
        for token in tokens:
            if token not in known:
                known[token] = (*feature_rows(token, self._vocabulary), letter_case(token))
        rows = chain.from_iterable(map(known.__getitem__, tokens))
        return np.fromiter(rows, np.int32, (FEATURES + 1) * len(tokens)).reshape(-1, FEATURES + 1)

    def _parse_group(
        self, features: Ints, cases: Ints, offsets: network.Offsets
    ) -> tuple[Ints, Ints, Ints, Ints]:
        count = len(features)
        states = network.embed(features, self._table, self._scales)
        states += self._cases[cases]
        for forward, backward in self._layers:
            inputs, states = states, np.empty((count, 2 * self._hidden), np.float32)
            network.run_lstm(inputs, offsets, forward, False, states)
            network.run_lstm(inputs, offsets, backward, True, states)
        vectors = apply_dense(states, self._output)
        doubts = np.zeros(count, np.int32)
        heads = network.choose_heads(vectors, offsets, doubts)
        tags, relations = network.choose_labels(vectors, offsets, heads, self._relation, doubts)
        return tags, heads, relations, doubts


def with_cases(arrays: Arrays) -> Arrays:
    """Give a model of format 1, which ignores letter case, zeros for its vectors of case."""
    if arrays.get("format_version") != 1:
        return arrays
    return {**arrays, "cases": np.zeros((len(CASES), arrays["embeddings"].shape[1]))}


def _layer(matrix: NDArray[Any]) -> Dense:
    """Prepare a model file's matrix: inputs by outputs, with the bias as the last row."""
    return pack(np.ascontiguousarray(matrix[:-1].T, np.float32), matrix[-1].astype(np.float32))


def _check_arrays(arrays: Arrays, word_count: int) -> None:
    """The kernels check no bounds, so a file that does not fit must not reach them."""
    rows, width = UNKNOWN_ROW + 1 + word_count, arrays["embeddings"].shape[1]
    hidden = arrays["forward0"].shape[1] // 4
    if not hidden or hidden % 2 or width % 2:
        raise ValueError("a dense layer takes its inputs in pairs")
    wanted: dict[str, tuple[int, ...]] = {
        "embeddings": (rows, width),
        "embedding_scales": (rows,),
        "cases": (len(CASES), width),
        "relation": (network.PART + 1, len(RELATIONS)),
    }
    for layer in range(int(arrays["layers"])):
        wanted[f"forward{layer}"] = wanted[f"backward{layer}"] = (width + hidden + 1, 4 * hidden)
        width = 2 * hidden
    wanted["output"] = (width + 1, network.WIDTH)
    if any(arrays[name].shape != shape for name, shape in wanted.items()):
        raise ValueError("the model's arrays do not fit together")
    if not all(np.isfinite(arrays[name]).all() for name in wanted if name != "embeddings"):
        raise ValueError("the model has weights that are not numbers")
