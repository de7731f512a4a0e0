"""Scoring text with a back-off model."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Self, SupportsIndex

import numpy as np

from mosesprep.kernels.arrays import Doubles, Ints, Sentences
from mosesprep.kernels.byte_reading import Hashes, hash_words
from mosesprep.kernels.hash_table import SLOT, Slots, find_slot, index_words
from mosesprep.kernels.jit import int64, lean_inline_kernel, lean_kernel
from mosesprep.lm import END, UNKNOWN, NgramLists
from mosesprep.lm.automaton import (
    NO_CONTEXT,
    Automaton,
    advance,
    automaton_of,
    block_shape,
    build_automaton,
    record_types,
)
from mosesprep.lm.binary import FORMAT, convert_arpa
from mosesprep.mapped_file import MappedFile, map_model, text_in_use
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import lines_block


class LanguageModel:
    """Scores tokenised text. Logarithms are to base 10, as in ARPA files and KenLM."""

    def __init__(self, source: NgramLists | MappedFile) -> None:
        self._source = source if isinstance(source, MappedFile) else None
        if isinstance(source, MappedFile):
            state_type, arc_type = record_types()
            states, arcs = source.array("states", state_type), source.array("arcs", arc_type)
            counts = source.facts["counts"]
            blocks = source.array("blocks", np.int32).reshape(block_shape(counts))
            self.order, self.automaton = len(counts), automaton_of(states, arcs, blocks)
            self.word_index = source.array("words", SLOT)
        else:
            self.order = len(source.orders)
            self.automaton = build_automaton(source.orders)
            self.word_index = index_words(source.vocabulary)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Load an ARPA file, compressed or not. A current binary beside it is mapped instead."""
        text = text_in_use(Path(path))
        return cls(map_model(FORMAT, [text], partial(convert_arpa, text)))

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return (type(self), (self._source,)) if self._source else super().__reduce_ex__(protocol)

    def release(self) -> None:
        """Leave the pages of a large model to the system's cache, until they are used again."""
        if self._source:
            self._source.release()

    def reading(self) -> AbstractContextManager[None]:
        """As in `MappedFile`."""
        return self._source.reading() if self._source else nullcontext()

    def number_words(self, hashes: Hashes) -> Ints:
        """The model's numbers for hashed words."""
        words = np.empty(len(hashes), np.int32)
        _number_words(self.word_index, hashes, words)
        return words

    def encode(self, lines: Iterable[str]) -> Sentences:
        """Number the words of tokenised lines, for `advance`."""
        if isinstance(lines, str):
            raise TypeError("give a list of lines, not one string")
        hashes, offsets = hash_words(lines_block(line.replace("\n", " ") for line in lines))
        return Sentences(self.number_words(hashes), offsets)

    def score(self, text: Iterable[str] | Sentences, *, whole_sentences: bool = True) -> Doubles:
        """Return each line's log probability, between `<s>` and `</s>` if `whole_sentences`."""
        with self.reading():
            sentences = text if isinstance(text, Sentences) else self.encode(text)
            scores = np.zeros(len(sentences.offsets) - 1)
            _score(self.automaton, sentences, whole_sentences, scores)
        return scores


@lean_inline_kernel
def word_number(word_index: Slots, hashed: np.uint64) -> int:
    """The model's number for a hashed word. A literal `<s>` or `</s>` is an unknown word."""
    word = int64(word_index[find_slot(word_index, hashed)]["value"])
    return word if word > END else UNKNOWN


@lean_kernel
def _number_words(word_index: Slots, hashes: Hashes, words: Ints) -> None:
    for position in range(len(hashes)):
        words[position] = word_number(word_index, hashes[position])


@lean_kernel
def _score(automaton: Automaton, sentences: Sentences, whole: bool, scores: Doubles) -> None:
    words, offsets = sentences
    for line in range(len(scores)):
        state = automaton.start if whole else NO_CONTEXT
        for position in range(offsets[line], offsets[line + 1] + whole):
            word = words[position] if position < offsets[line + 1] else END
            score, state = advance(automaton, state, word)
            scores[line] += score
