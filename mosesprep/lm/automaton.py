"""The back-off scorer: an n-gram model as an automaton over sorted arrays.

An *arc* is an n-gram. Arcs are sorted by length, then by context, then by last word, so a word's
unigram is arc `word`. The n-gram of arc `i` is state `i + 1`, unless it has the highest order.
A state stands for the longest end of the text so far that can still change a later word's score,
so equal states may be recombined in a search.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Longs
from mosesprep.kernels.jit import int64, lean_inline_kernel, lean_kernel
from mosesprep.lm import START, Ngrams

NO_CONTEXT = 0
"""The state of an empty history."""

MAX_NGRAMS = 2**31 - 3

_MISSING = -1
_BLOCK_BITS, _LAST_BLOCK = 5, 255
_WORDS_WITH_BLOCKS = 8192
_ARCS_AT_ONCE = 1 << 22

States = NDArray[np.void]
Arcs = NDArray[np.void]


class Automaton(NamedTuple):
    """What `advance` needs, and the state at the start of a sentence."""

    states: States
    arcs: Arcs
    blocks: Ints
    """Common words have thousands of bigrams. By word, the first of each block of second words."""
    start: int


def record_types(score: DTypeLike = np.float32) -> tuple[np.dtype[np.void], np.dtype[np.void]]:
    """The types of a state and of an arc.

    `followers` has bit `word % 32` set for each word that extends the state, which settles most
    failing look-ups without a search. `shorter` is the state to back off to. An arc of the highest
    order has no `target`: finding them all would double the time to build a model.
    """
    state = [("followers", np.uint32), ("first_arc", np.int32), ("shorter", np.int32)]
    arc = [("word", np.int32), ("target", np.int32), ("log_prob", score)]
    return np.dtype([*state, ("backoff", score)], align=True), np.dtype(arc, align=True)


@lean_inline_kernel
def unigram_state(word: int) -> int:
    """The state after one word, in a model of order 2 or more."""
    return word + 1


@lean_inline_kernel
def _find_arc(lm: Automaton, state: int, word: int) -> int:
    """Return the last arc that leaves `state` with `word`, or _MISSING."""
    states, arcs, blocks, _ = lm
    record = states[np.uint64(state)]
    if not record["followers"] >> (word & 31) & 1:
        return _MISSING
    if state <= len(blocks):
        owner, block = np.uint64(state - 1), min(word >> _BLOCK_BITS, _LAST_BLOCK)
        row, stop = int64(blocks[owner, np.uint64(block)]), blocks[owner, np.uint64(block + 1)]
    else:
        row, stop = int64(record["first_arc"]), states[np.uint64(state + 1)]["first_arc"]
    count = stop - row
    while count > 1:
        half = count >> 1
        row += half * (arcs[np.uint64(row + half)]["word"] <= word)
        count -= half
    return row if count and arcs[np.uint64(row)]["word"] == word else _MISSING


@lean_inline_kernel
def advance(lm: Automaton, state: int, word: int) -> tuple[float, int]:
    """Return log p(word | state) and the next state."""
    score, scored = 0.0, False
    while True:
        row = int64(word) if state == NO_CONTEXT else _find_arc(lm, state, word)
        record = lm.states[np.uint64(state)]
        if row != _MISSING:
            arc = lm.arcs[np.uint64(row)]
            score, scored = score if scored else score + arc["log_prob"], True
            if arc["target"] != _MISSING:
                return score, int64(arc["target"])
        elif not scored:
            score += record["backoff"]
        state = int64(record["shorter"])


class MissingContextError(MosesprepError):
    """An n-gram is listed, but the one without its last word is not."""

    def __init__(self, words: list[int]) -> None:
        super().__init__("an n-gram is listed, but its context is not")
        self.words = words


class AutomatonBuilder:
    """Fills an automaton from n-grams, shortest first; `counts[n - 1]` of them have length n.

    `allocate` makes a named array of zeros, and `release` is called now and then. Sorted n-grams
    need no memory beyond those arrays.
    """

    def __init__(
        self,
        counts: Sequence[int],
        score: DTypeLike = np.float32,
        allocate: Callable[[str, int, Any], NDArray[Any]] | None = None,
        release: Callable[[], None] = lambda: None,
    ) -> None:
        if sum(counts) > MAX_NGRAMS:
            raise MosesprepError(f"a language model can have at most {MAX_NGRAMS:,} n-grams")
        allocate = allocate or (lambda _, count, dtype: np.zeros(count, dtype))
        state_type, arc_type = record_types(score)
        # One more state marks the end of the last one's arcs.
        self._states = allocate("states", sum(counts[:-1]) + 2, state_type)
        self._arcs = allocate("arcs", sum(counts), arc_type)
        shape = block_shape(counts)
        blocks = allocate("blocks", shape[0] * shape[1], np.int32).reshape(shape)
        self._lm = Automaton(self._states, self._arcs, blocks, NO_CONTEXT)
        self._release = release
        self._bounds: list[int] = np.cumsum([0, *counts]).tolist()
        self._linked_orders = self._rows = 0

    def add(self, ngrams: Ngrams) -> None:
        """Add more n-grams of one length."""
        count, length = ngrams.words.shape
        if not count:
            return
        if not self._bounds[length - 1] <= self._rows <= self._bounds[length] - count:
            raise ValueError("the n-grams do not come in the announced order and number")
        self._link_orders(length - 1)
        path = np.zeros(length, np.int64)
        row = _add_arcs(self._lm, ngrams, self._rows, path)
        if row != _MISSING:
            raise MissingContextError(ngrams.words[row].tolist())
        if (self._rows + count) // _ARCS_AT_ONCE > self._rows // _ARCS_AT_ONCE:
            self._release()
        self._rows += count

    def finish(self) -> Automaton:
        """Return the automaton, whose arrays are read-only."""
        states, arcs, words = self._states, self._arcs, self._bounds[1]
        if self._rows != len(arcs):
            raise ValueError("fewer n-grams came than were announced")
        self._link_orders(len(self._bounds) - 1)
        if not np.array_equal(arcs["word"][:words], np.arange(words)):
            raise ValueError("each word must have one unigram")
        for start, stop in self._parts(0, self._bounds[-2]):
            _skip_dead_ends(states, arcs[start:stop])
        states.flags.writeable = arcs.flags.writeable = self._lm.blocks.flags.writeable = False
        return automaton_of(states, arcs, self._lm.blocks)

    def _parts(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        for first in range(start, stop, _ARCS_AT_ONCE):
            yield first, min(first + _ARCS_AT_ONCE, stop)
            self._release()

    def _link_orders(self, longest: int) -> None:
        """Turn the arcs' contexts, which `_add_arcs` left in `target`, into links."""
        states, arcs = self._states, self._arcs
        while self._linked_orders < longest:
            first, last = self._bounds[self._linked_orders : self._linked_orders + 2]
            parts = self._parts(first + 1, last)
            if not all(_is_sorted(arcs[start - 1 : stop]) for start, stop in parts):
                self._sort(first, last)
            state = self._bounds[self._linked_orders - 1] + 1 if self._linked_orders else 0
            for start, stop in self._parts(first, last):
                state = _link_arcs(self._lm, start, stop, state)
            states["first_arc"][state : first + 2] = last
            self._linked_orders += 1
            if self._linked_orders == 2:
                _index_bigrams(self._lm)

    def _sort(self, first: int, last: int) -> None:
        arcs, backoffs = self._arcs[first:last], self._states["backoff"][first + 1 : -1]
        order = np.argsort(arcs["target"].astype(np.int64) << 32 | arcs["word"], kind="stable")
        for column in ("word", "target", "log_prob"):
            arcs[column] = arcs[column][order]
        if len(backoffs):
            backoffs[: len(order)] = backoffs[order]


def block_shape(counts: Sequence[int]) -> tuple[int, int]:
    """The shape of `blocks` in a model with so many n-grams of each length."""
    owners = min(counts[0], _WORDS_WITH_BLOCKS) if len(counts) > 1 else 0
    return owners, min(counts[0] >> _BLOCK_BITS, _LAST_BLOCK) + 2


def automaton_of(states: States, arcs: Arcs, blocks: Ints) -> Automaton:
    """The automaton in the arrays that a builder filled."""
    return Automaton(states, arcs, blocks, int(arcs[START]["target"]))


def build_automaton(orders: Sequence[Ngrams]) -> Automaton:
    """Build in memory, with the precision of the given scores."""
    builder = AutomatonBuilder([len(each.words) for each in orders], orders[0].log_probs.dtype)
    for ngrams in orders:
        builder.add(ngrams)
    return builder.finish()


@lean_kernel
def _add_arcs(lm: Automaton, ngrams: Ngrams, first_arc: int, path: Longs) -> int:
    """Return a row whose context is not listed, or _MISSING.

    `path[k]` holds the state after the row's first `k` words.
    """
    states, arcs, (words, log_probs, backoffs) = lm.states, lm.arcs, ngrams
    last = words.shape[1] - 1
    for row in range(len(words)):
        shared = 0
        while row > 0 and shared < last and words[row, shared] == words[row - 1, shared]:
            shared += 1
        for column in range(shared, last):
            found = word = int64(words[row, column])
            if column:
                found = _find_arc(lm, path[column], word)
            if found == _MISSING:
                return row
            path[column + 1] = found + 1
        arc = arcs[first_arc + row]
        arc["word"], arc["target"], arc["log_prob"] = words[row, last], path[last], log_probs[row]
        if first_arc + row + 2 < len(states):
            states[first_arc + row + 1]["backoff"] = backoffs[row]
    return _MISSING


@lean_kernel
def _is_sorted(arcs: Arcs) -> bool:
    for row in range(1, len(arcs)):
        before, arc = arcs[row - 1], arcs[row]
        if (before["target"], before["word"]) > (arc["target"], arc["word"]):
            return False
    return True


@lean_kernel
def _link_arcs(lm: Automaton, start: int, stop: int, state: int) -> int:
    """`state` is the first that does not know its arcs yet; return the next such."""
    states, arcs = lm.states, lm.arcs
    for row in range(start, stop):
        arc = arcs[row]
        context, word = int64(arc["target"]), int64(arc["word"])
        while state <= context:
            states[state]["first_arc"] = row
            state += 1
        states[context]["followers"] |= 1 << (word & 31)
        has_state = row + 2 < len(states)
        if has_state and context != NO_CONTEXT:
            shorter = int64(states[context]["shorter"])
            states[row + 1]["shorter"] = advance(lm, shorter, word)[1]
        if has_state or context != NO_CONTEXT:
            arc["target"] = row + 1 if has_state else _MISSING
    return state


@lean_kernel
def _index_bigrams(lm: Automaton) -> None:
    states, arcs, blocks, _ = lm
    for word in range(len(blocks)):
        row, stop = states[word + 1]["first_arc"], states[word + 2]["first_arc"]
        for block in range(blocks.shape[1] - 1):
            while row < stop and arcs[row]["word"] >> _BLOCK_BITS < block:
                row += 1
            blocks[word, block] = row
        blocks[word, -1] = stop


@lean_kernel
def _skip_dead_ends(states: States, arcs: Arcs) -> None:
    """Point arcs past states that nothing extends and that cost nothing to leave."""
    for row in range(len(arcs)):
        target = arcs[row]["target"]
        while states[target]["followers"] == 0 and states[target]["backoff"] == 0:
            target = states[target]["shorter"]
            arcs[row]["target"] = target
