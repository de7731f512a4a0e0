"""A language model's binary file: the automaton, and a hash table of its words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Floats
from mosesprep.kernels.byte_writing import decimals_as_written
from mosesprep.kernels.hash_table import index_words
from mosesprep.kernels.jit import kernel
from mosesprep.lm import Ngrams
from mosesprep.lm.arpa import DECIMALS
from mosesprep.lm.arpa_reading import open_arpa
from mosesprep.lm.automaton import AutomatonBuilder, MissingContextError
from mosesprep.mapped_file import ArrayWriter, Format, binarize, binary_writer, text_in_use
from mosesprep.text.files.atomic import PathLike

FORMAT = Format("language model", 1)


@contextmanager
def binary_lm_writer(
    arpa: PathLike, vocabulary: Sequence[str], counts: Sequence[int]
) -> Iterator[Callable[[Ngrams], None]]:
    """Yield a function that adds n-grams, shortest first, to the binary of the file `arpa`.

    Scores are rounded as in that file, which is either absent or complete when the block ends.
    """
    with binary_writer(FORMAT, [Path(arpa)]) as writer:
        builder = _start(writer, vocabulary, counts)
        yield lambda ngrams: builder.add(
            Ngrams(
                np.ascontiguousarray(ngrams.words, np.int32),
                _as_written(ngrams.log_probs),
                _as_written(ngrams.backoffs),
            )
        )
        builder.finish()


def binarize_lm(arpa: PathLike) -> None:
    """Write the binary of an ARPA file, unless it is current."""
    text = text_in_use(Path(arpa))
    binarize(FORMAT, [text], partial(convert_arpa, text))


def convert_arpa(path: PathLike, writer: ArrayWriter) -> None:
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
