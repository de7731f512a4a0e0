"""Writing ARPA files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.byte_reading import LF, TAB
from mosesprep.kernels.byte_writing import MAX_NUMBER_BYTES, put_bytes, put_decimals
from mosesprep.kernels.jit import lean_kernel
from mosesprep.kernels.word_numbering import Spellings
from mosesprep.lm import Ngrams
from mosesprep.text.files.atomic import PathLike, atomic_write
from mosesprep.text.lines import lines_block

DECIMALS = 7


def ngram_lines(ngrams: Ngrams, spellings: Spellings, order: int) -> Bytes:
    """Spell n-grams of a model of this vocabulary and order."""
    count, length = ngrams.words.shape
    out = np.empty(spellings.size_of(ngrams.words) + 2 * (MAX_NUMBER_BYTES + 1) * count, np.uint8)
    return out[: _write_lines(ngrams, spellings, length < order, out)]


@contextmanager
def arpa_writer(path: PathLike, counts: Sequence[int]) -> Iterator[Callable[[int, Bytes], None]]:
    """Yield a function that takes a length and lines of such n-grams; every length, in order.

    The file appears atomically; a name that ends in `.gz` is compressed.
    """
    with atomic_write(path) as stream:
        sizes = (f"ngram {length}={count}" for length, count in enumerate(counts, 1))
        stream.write(lines_block(["\\data\\", *sizes]))
        section = 0

        def write(length: int, lines: Bytes) -> None:
            nonlocal section
            if length > section:
                stream.write(f"\n\\{length}-grams:\n".encode())
            stream.write(lines.data)
            section = length

        yield write
        stream.write(b"\n\\end\\\n")


@lean_kernel
def _write_lines(ngrams: Ngrams, spellings: Spellings, has_backoffs: bool, out: Bytes) -> int:
    (words, log_probs, backoffs), (text, offsets) = ngrams, spellings
    at = 0
    for row in range(len(words)):
        at = put_decimals(out, at, log_probs[row], DECIMALS) + 1
        out[at - 1] = TAB
        for column in range(words.shape[1]):
            word = words[row, column]
            at = put_bytes(out, at, text, offsets[word], offsets[word + 1])
        if has_backoffs:
            out[at - 1] = TAB
            at = put_decimals(out, at, backoffs[row], DECIMALS) + 1
        out[at - 1] = LF
    return at
