"""A language model's binary file, which holds the automaton and a hash table of its words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Doubles, Floats, Ints, Sentences
from mosesprep.kernels.byte_reading import Hashes
from mosesprep.kernels.byte_writing import decimals_as_written
from mosesprep.kernels.hash_table import SLOT, Slots, find_slot, index_words
from mosesprep.kernels.jit import int64, kernel, lean_inline_kernel, lean_kernel
from mosesprep.lm import END, UNKNOWN, Ngrams
from mosesprep.lm.arpa import DECIMALS
from mosesprep.lm.arpa_reading import open_arpa
from mosesprep.lm.automaton import (
    NO_CONTEXT,
    Automaton,
    AutomatonBuilder,
    MissingContextError,
    advance,
    automaton_of,
    block_shape,
    record_types,
)
from mosesprep.mapped_file import (
    ArrayWriter,
    Format,
    MappedFile,
    binary_writer,
    map_model,
    text_in_use,
)
from mosesprep.text.files.atomic import PathLike

FORMAT = Format("language model", 1)


class LanguageModel:
    """The arrays of a mapped `file`."""

    def __init__(self, file: MappedFile) -> None:
        state_type, arc_type = record_types()
        states, arcs = file.array("states", state_type), file.array("arcs", arc_type)
        blocks = file.array("blocks", np.int32).reshape(block_shape(file.facts["counts"]))
        self.file, self.automaton = file, automaton_of(states, arcs, blocks)
        self.word_index = file.array("words", SLOT)

    @classmethod
    def load(cls, path: PathLike, keep: bool = False) -> Self:
        """Map the binary of an ARPA file, compressed or not, as `map_model` does."""
        text = text_in_use(Path(path))
        return cls(map_model(FORMAT, [text], partial(_convert, text), keep))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.file,)

    def number_words(self, hashes: Hashes) -> Ints:
        """The model's numbers for hashed words."""
        words = np.empty(len(hashes), np.int32)
        _number_words(self.word_index, hashes, words)
        return words


def log_probs_of(automaton: Automaton, sentences: Sentences, whole: bool = True) -> Doubles:
    """Each sentence's log probability to base 10, between `<s>` and `</s>` if it is `whole`."""
    scores = np.zeros(len(sentences.offsets) - 1)
    _score(automaton, sentences, whole, scores)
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


@contextmanager
def binary_lm_writer(
    arpa: PathLike, vocabulary: Sequence[str], counts: Sequence[int]
) -> Iterator[Callable[[Ngrams], None]]:
    """Yield a function that adds n-grams, shortest first, to the binary of the file `arpa`.

    Scores are rounded as in that file, which is either absent or complete when the block ends.
    """
    with binary_writer(FORMAT, [Path(arpa)]) as writer:
        builder = _start(writer, vocabulary, counts)
        yield lambda ngrams: builder.add(Ngrams(ngrams.words, *map(_as_written, ngrams[1:])))
        builder.finish()


def _convert(path: PathLike, writer: ArrayWriter) -> None:
    """Write the arrays of the model in an ARPA file."""
    vocabulary, counts, parts = open_arpa(path)
    builder = _start(writer, vocabulary, counts)
    try:
        for ngrams in parts:
            builder.add(ngrams)
    except MissingContextError as error:
        words = " ".join(vocabulary[word] for word in error.words)
        raise MosesprepError(
            f"{path}: the n-gram {words!r} is listed, but its context is not"
        ) from None
    builder.finish()


def _start(
    writer: ArrayWriter, vocabulary: Sequence[str], counts: Sequence[int]
) -> AutomatonBuilder:
    writer.facts["counts"] = list(map(int, counts))
    writer.append("words", index_words(vocabulary))
    return AutomatonBuilder(counts, allocate=writer.allocate, release=writer.release)


@kernel
def _as_written(values: Floats) -> Floats:
    rounded = np.empty(len(values), np.float32)
    for row in range(len(values)):
        rounded[row] = decimals_as_written(values[row], DECIMALS)
    return rounded
