"""Reading language models in the ARPA text format."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.byte_reading import LF, as_bytes, read_number, read_word, skip_blanks
from mosesprep.kernels.hash_table import Slots, find_slot, index_words
from mosesprep.kernels.jit import ZERO, kernel
from mosesprep.lm.ngrams import RESERVED_WORDS, UNKNOWN, NgramLists, Ngrams
from mosesprep.text.atomic import PathLike
from mosesprep.text.lines import block_lines, read_blocks, split_tokens

_MISSING_UNKNOWN_LOG_PROB = -100.0  # KenLM's choice for a model without <unk>.

_KENLM_BINARY = b"mmap lm "
_COUNT = re.compile(rb"ngram\s+(\d+)\s*=\s*(\d{1,18})")
_HEADING = re.compile(rb"^(\\(?:data\\|end\\|\d+-grams:))[ \t]*\n", re.MULTILINE)
_LOG_OF_ZERO = tuple(b"-inf")

Piece = tuple[bytes, int, bytes]
"""Lines of one section: its heading, the first line's number, and the text."""


def read_arpa(path: PathLike) -> NgramLists:
    """Read an ARPA file, gzipped or not."""
    _refuse_binary(Path(path))
    announced: list[int] = []
    vocabulary: list[str] = []
    orders: list[Ngrams] = []
    for heading, group in groupby(_read_pieces(path), lambda piece: piece[0]):
        if heading == b"\\data\\":
            announced = [int(count) for _, _, text in group for _, count in _COUNT.findall(text)]
        elif heading == b"\\end\\" and orders and len(orders) == len(announced):
            return NgramLists(vocabulary, [_with_unknown(orders[0]), *orders[1:]])
        elif heading == b"\\%d-grams:" % (len(orders) + 1) and len(orders) < len(announced):
            pieces: Iterable[Piece] = group
            if not orders:
                pieces = list(pieces)
                vocabulary = _read_vocabulary(pieces, path)
                index = index_words(vocabulary)
            orders.append(_read_ngrams(pieces, len(orders) + 1, index, path))
            found, expected = len(orders[-1].words), announced[len(orders) - 1]
            if found != expected:
                raise MosesprepError(
                    f"{path}: the header announces {expected} {len(orders)}-grams, "
                    f"but there are {found}; the file is cut short or damaged"
                )
        elif heading:
            break
    raise MosesprepError(
        f"{path} is not a whole ARPA language model, which has \\data\\, a section for each "
        "order, and \\end\\; `mosesprep build-lm` makes one"
    )


def _refuse_binary(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as stream:
            if stream.read(len(_KENLM_BINARY)) == _KENLM_BINARY:
                raise MosesprepError(f"{path} is a binary KenLM model; give its ARPA file")


def _read_pieces(path: PathLike) -> Iterator[Piece]:
    heading, line = b"", 1
    for block in read_blocks(path):
        parts = _HEADING.split(block) if b"\\" in block else [block]
        for number, part in enumerate(parts):
            if number % 2:
                heading, line = part, line + 1
            else:
                yield heading, line, part
                line += part.count(b"\n")


def _read_vocabulary(unigrams: list[Piece], path: PathLike) -> list[str]:
    lines = (split_tokens(line) for _, _, text in unigrams for line in block_lines(text))
    words = [fields[1] for fields in lines if len(fields) > 1]
    for word in RESERVED_WORDS[1:]:
        if word not in words:
            raise MosesprepError(f"{path}: the language model has no 1-gram {word}")
    return list(dict.fromkeys([*RESERVED_WORDS, *words]))


def _read_ngrams(pieces: Iterable[Piece], length: int, index: Slots, path: PathLike) -> Ngrams:
    parts = []
    for _, line, text in pieces:
        rows = text.count(b"\n")
        part = Ngrams(
            np.empty((rows, length), np.int32),
            np.empty(rows, np.float32),
            np.zeros(rows, np.float32),
        )
        rows, bad_line = _parse_ngrams(as_bytes(text), index, part)
        if bad_line >= 0:
            raise MosesprepError(
                f"{path}, line {line + bad_line}: expected a log probability, a {length}-gram of "
                "words that are among the 1-grams, and perhaps a back-off weight"
            )
        parts.append([column[:rows] for column in part])
    return Ngrams(*map(np.concatenate, zip(*parts, strict=True)))


@kernel
def _parse_ngrams(text: Bytes, index: Slots, ngrams: Ngrams) -> tuple[int, int]:
    """Fill `ngrams`; return the rows used, and the first malformed line or -1."""
    words, log_probs, backoffs = ngrams
    at = row = ZERO
    for line in range(len(words)):
        at = skip_blanks(text, at)
        if text[at] != LF:
            log_probs[row], at = _read_logarithm(text, at)
            for column in range(words.shape[1]):
                key, at = read_word(text, at)
                slot = index[find_slot(index, key)]
                if slot["key"] == 0:
                    return row, line
                words[row, column] = slot["value"]
            if text[at] != LF:
                backoffs[row], at = _read_logarithm(text, at)
            if text[at] != LF or not np.isfinite(log_probs[row] + backoffs[row]):
                return row, line
            row += 1
        at += 1
    return row, -1


@kernel
def _read_logarithm(text: Bytes, at: int) -> tuple[float, int]:
    """Like `read_number`, but `-inf`, which lmplz can write, is ARPA's usual -99."""
    for offset in range(len(_LOG_OF_ZERO)):
        if text[at + offset] != _LOG_OF_ZERO[offset]:
            return read_number(text, at)
    return -99.0, read_word(text, at)[1]


def _with_unknown(unigrams: Ngrams) -> Ngrams:
    if UNKNOWN in unigrams.words:
        return unigrams
    row = (UNKNOWN, _MISSING_UNKNOWN_LOG_PROB, 0.0)
    return Ngrams._make(
        np.insert(a, 0, value, axis=0) for a, value in zip(unigrams, row, strict=True)
    )
