"""Writing ARPA files, without numba: loading it would take longer than writing a small model.

Lines are put together in a table of four-byte cells, where each field has a fixed width. Then the
padding is deleted.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Floats
from mosesprep.lm.ngrams import NgramLists, Ngrams
from mosesprep.text.atomic import PathLike, atomic_write
from mosesprep.text.lines import lines_block

Cells = NDArray[np.uint32]

_PADDING, _LONG_WORD = b"\xff", b"\xfe"  # UTF-8 has neither.
_WORD_BYTES = 16
_LARGEST = 999
_LINES_AT_ONCE = 2048  # Few enough to stay in the processor's cache.


def _cells(texts: Iterable[bytes], width: int = 4) -> Cells:
    return np.frombuffer(b"".join(text.ljust(width, _PADDING) for text in texts), np.uint32)


_TAB, _LF, _ZERO, _NOTHING = _cells([b"\t", b"\n", b"0", b""])
_WHOLE_PARTS = _cells(b"%s%d" % (sign, n) for sign in (b"", b"-") for n in range(_LARGEST + 1))
_FIRST_DECIMALS = _cells(b".%03d" % n for n in range(1000))
_LAST_DECIMALS = _cells(b"%04d" % n for n in range(10_000))


def write_arpa(model: NgramLists, path: PathLike) -> None:
    """Write a model atomically; a name that ends in `.gz` is compressed."""
    formatter = _Formatter(model.vocabulary)
    with atomic_write(path) as stream:
        counts = (f"ngram {n}={len(ngrams.words)}" for n, ngrams in enumerate(model.orders, 1))
        stream.write(lines_block(["\\data\\", *counts]))
        for length, ngrams in enumerate(model.orders, 1):
            stream.write(f"\n\\{length}-grams:\n".encode())
            for start in range(0, len(ngrams.words), _LINES_AT_ONCE):
                run = Ngrams._make(column[start : start + _LINES_AT_ONCE] for column in ngrams)
                stream.write(formatter.lines(run, has_backoffs=length < len(model.orders)))
        stream.write(b"\n\\end\\\n")


class _Formatter:
    """A word too long for its field leaves a mark there, and is put in last."""

    def __init__(self, vocabulary: list[str]) -> None:
        self._spellings = [word.encode() for word in vocabulary]
        fields = (b" " + (w if len(w) < _WORD_BYTES else _LONG_WORD) for w in self._spellings)
        self._fields = _cells(fields, _WORD_BYTES).reshape(len(vocabulary), -1)
        self._is_long = self._fields.view(np.uint8)[:, 1] == ord(_LONG_WORD)

    def lines(self, ngrams: Ngrams, has_backoffs: bool) -> bytes:
        words = self._fields.take(ngrams.words, axis=0).reshape(len(ngrams.words), -1)
        words.view(np.uint8)[:, 0] = ord("\t")
        columns = [*_number_cells(ngrams.log_probs), words]
        if has_backoffs:
            columns += [np.full(len(words), _TAB), *_number_cells(ngrams.backoffs)]
        table = np.column_stack([*columns, np.full(len(words), _LF)])
        text = table.tobytes().translate(None, _PADDING)
        if _LONG_WORD not in text:
            return text
        long_words = ngrams.words[self._is_long.take(ngrams.words)].tolist()
        pieces = [b""] * (2 * len(long_words) + 1)
        pieces[0::2] = text.split(_LONG_WORD)
        pieces[1::2] = map(self._spellings.__getitem__, long_words)
        return b"".join(pieces)


def _number_cells(values: Floats) -> list[Cells]:
    """Three columns that spell each value with seven decimals, or as `0` if it rounds to that."""
    units = (np.minimum(np.abs(values), _LARGEST, dtype=np.float64) * 1e7 + 0.5).astype(np.int64)
    whole, thousandths = units // 10**7, units // 10**4
    columns = [
        _WHOLE_PARTS.take(whole + (_LARGEST + 1) * (values < 0)),
        _FIRST_DECIMALS.take(thousandths - 1000 * whole),
        _LAST_DECIMALS.take(units - 10_000 * thousandths),
    ]
    zeros = np.flatnonzero(units == 0)
    for column, cell in zip(columns, (_ZERO, _NOTHING, _NOTHING), strict=True):
        column[zeros] = cell
    return columns
