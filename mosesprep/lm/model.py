"""Scoring with a back-off model, from Python and from kernels.

The model is an automaton. A state is one number, which stands for the longest end of the text so
far that can still change a later word's score; so equal states may be recombined in a search.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Doubles, Ints, Longs
from mosesprep.kernels.byte_reading import Hashes, hash_words
from mosesprep.kernels.hash_table import Slots, find_slot, index_words, look_up, new_slots
from mosesprep.kernels.jit import inline_kernel, int64, kernel
from mosesprep.kernels.vocabulary import Sentences
from mosesprep.lm.arpa_reading import read_arpa
from mosesprep.lm.ngrams import END, START, UNKNOWN, NgramLists, Ngrams
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import lines_block

NO_CONTEXT = 0
"""The state of an empty history."""

# `shorter` is the state to back off to. `followers` has bit `word % 64` set for each word that
# extends the state, which settles most failing look-ups without a visit to the large table.
_STATE = np.dtype(
    [("followers", np.uint64), ("shorter", np.int32), ("backoff", np.float32)], align=True
)
_ARC = np.dtype([("key", np.uint64), ("value", np.int32), ("score", np.float32)], align=True)
States = NDArray[np.void]


class Automaton(NamedTuple):
    """What `advance` needs. `arcs` maps a state and a word to a score and the next state."""

    states: States
    arcs: Slots
    start: int


@inline_kernel
def _arc_key(state: int, word: int) -> np.uint64:
    return np.uint64(((int64(state) + 1) << 32) | word)


@inline_kernel
def _follower_bit(word: int) -> np.uint64:
    return np.uint64(1) << np.uint64(word & 63)


@kernel
def advance(states: States, arcs: Slots, state: int, word: int) -> tuple[float, int]:
    """Return log10 p(word | state) and the next state. `word` is a number from `encode`."""
    score = 0.0
    while True:
        record = states[state]
        if record["followers"] & _follower_bit(word):
            arc = arcs[find_slot(arcs, _arc_key(state, word))]
            if arc["key"] != 0:
                return score + arc["score"], int64(arc["value"])
        score += record["backoff"]
        state = record["shorter"]


class LanguageModel:
    """Scores tokenised text. Logarithms are to base 10, as in ARPA files and KenLM."""

    def __init__(self, ngrams: NgramLists) -> None:
        self.order = len(ngrams.orders)
        self.automaton = _build_automaton(ngrams)
        self._index = index_words(ngrams.vocabulary)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read an ARPA file, gzipped or not."""
        ngrams = read_arpa(path)
        try:
            return cls(ngrams)
        except MosesprepError as error:
            raise MosesprepError(f"{path}: {error}") from None

    def number_words(self, hashes: Hashes) -> Ints:
        """The model's numbers for hashed words. A literal `<s>` or `</s>` is an unknown word."""
        words = np.empty(len(hashes), np.int32)
        look_up(self._index, hashes, words)
        words[words <= END] = UNKNOWN
        return words

    def encode(self, lines: Iterable[str]) -> Sentences:
        """Number the words of tokenised lines, for `advance`."""
        hashes, offsets = hash_words(lines_block(line.replace("\n", " ") for line in lines))
        return Sentences(self.number_words(hashes), offsets)

    def score(self, text: Iterable[str] | Sentences, *, whole_sentences: bool = True) -> Doubles:
        """Return each line's log probability, between `<s>` and `</s>` if `whole_sentences`."""
        sentences = text if isinstance(text, Sentences) else self.encode(text)
        scores = np.zeros(len(sentences.offsets) - 1)
        _score(self.automaton, sentences, whole_sentences, scores)
        return scores


@kernel
def _score(automaton: Automaton, sentences: Sentences, whole: bool, scores: Doubles) -> None:
    states, arcs, start = automaton
    words, offsets = sentences
    for line in range(len(scores)):
        state = start if whole else NO_CONTEXT
        for position in range(offsets[line], offsets[line + 1] + whole):
            word = words[position] if position < offsets[line + 1] else END
            score, state = advance(states, arcs, state, word)
            scores[line] += score


def _build_automaton(model: NgramLists) -> Automaton:
    sizes = [len(ngrams.words) for ngrams in model.orders]
    states = np.zeros(1 + sum(sizes[:-1]), _STATE)
    arcs = new_slots(sum(sizes), _ARC)
    for length, ngrams in enumerate(model.orders, 1):
        first_state = 1 + sum(sizes[: length - 1])
        row = _add_ngrams(states, arcs, ngrams, first_state, np.zeros(length, np.int64))
        if row >= 0:
            words = " ".join(model.vocabulary[word] for word in ngrams.words[row])
            raise MosesprepError(f"the n-gram {words!r} is listed, but its context is not")
    _skip_dead_ends(states, arcs)
    return Automaton(states, arcs, advance(states, arcs, NO_CONTEXT, START)[1])


@kernel
def _add_ngrams(states: States, arcs: Slots, ngrams: Ngrams, first_state: int, path: Longs) -> int:
    """Add n-grams one word longer than any so far; return a row without a context, or -1.

    Row `i` becomes state `first_state + i`, except in the highest order, which has no states.
    `path[k]` holds the state after the row's first `k` words.
    """
    words, log_probs, backoffs = ngrams
    last = words.shape[1] - 1
    for row in range(len(words)):
        shared = 0
        while row > 0 and shared < last and words[row, shared] == words[row - 1, shared]:
            shared += 1
        for column in range(shared, last):
            arc = arcs[find_slot(arcs, _arc_key(path[column], words[row, column]))]
            if arc["key"] == 0:
                return row
            path[column + 1] = arc["value"]
        context, word = path[last], int64(words[row, last])
        target = NO_CONTEXT
        if last > 0:
            target = advance(states, arcs, int64(states[context]["shorter"]), word)[1]
        if first_state < len(states):
            state = states[first_state + row]
            state["shorter"], state["backoff"] = target, backoffs[row]
            target = first_state + row
        states[context]["followers"] |= _follower_bit(word)
        key = _arc_key(context, word)
        arc = arcs[find_slot(arcs, key)]
        arc["key"], arc["value"], arc["score"] = key, target, log_probs[row]
    return -1


@kernel
def _skip_dead_ends(states: States, arcs: Slots) -> None:
    """Point arcs past states that nothing extends and that cost nothing to leave."""
    for slot in range(len(arcs)):
        target = arcs[slot]["value"]
        while states[target]["followers"] == 0 and states[target]["backoff"] == 0:
            target = states[target]["shorter"]
        arcs[slot]["value"] = target
