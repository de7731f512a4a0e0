"""Reading language models in the ARPA text format."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes
from mosesprep.kernels.byte_reading import (
    LF,
    as_bytes,
    hash_words,
    read_number,
    read_word,
    skip_blanks,
)
from mosesprep.kernels.hash_table import Slots, find_slot, index_words, insert
from mosesprep.kernels.jit import lean_kernel
from mosesprep.lm import RESERVED_WORDS, UNKNOWN, Ngrams
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.files.compression import open_input
from mosesprep.text.lines import block_lines, lines_block, read_blocks, split_tokens

_MISSING_UNKNOWN_LOG_PROB = -100.0  # KenLM's choice for a model without <unk>.
_OTHER_UNKNOWN = "<UNK>"  # KenLM takes it for <unk>.

_KENLM_BINARY = b"mmap lm "
_IRSTLM_BINARY = (b"blmt", b"Qblmt")
_IRSTLM_TEXT = re.compile(rb"^[ \t]*([iq]ARPA)\b", re.MULTILINE)
_COUNT = re.compile(rb"ngram\s+(\d+)\s*=\s*(\d{1,18})")
_HEADING = re.compile(rb"^(\\(?:data\\|end\\|\d+-grams:))[ \t]*\n", re.MULTILINE)
_LOG_OF_ZERO = tuple(b"-inf")

Piece = tuple[bytes, int, bytes]
"""Lines of one section: its heading, the first line's number, and the text."""


class ArpaStream(NamedTuple):
    """A model that is being read: its n-grams come in parts, shortest first."""

    vocabulary: list[str]
    counts: list[int]
    parts: Iterator[Ngrams]


def open_arpa(path: PathLike) -> ArpaStream:
    """Start to read an ARPA file, compressed or not."""
    _refuse_other_formats(path)
    sections = groupby(_read_pieces(path), lambda piece: piece[0])
    header = _section(sections, b"\\data\\", path)
    counts = [int(count) for _, _, text in header for _, count in _COUNT.findall(text)]
    pieces = list(_section(sections, b"\\1-grams:", path))
    if not counts:
        raise _not_whole(path)
    vocabulary = _read_vocabulary(pieces, path)
    index = index_words(vocabulary)
    insert(index, hash_words(lines_block([_OTHER_UNKNOWN]))[0], np.array([UNKNOWN], np.int32))
    unigrams = _by_word(_read_ngrams(pieces, 1, counts[0], index, path), len(vocabulary))

    def parts() -> Iterator[Ngrams]:
        yield unigrams
        for length, count in enumerate(counts[1:], 2):
            pieces = _section(sections, b"\\%d-grams:" % length, path)
            yield from _read_ngrams(pieces, length, count, index, path)
        _section(sections, b"\\end\\", path)

    return ArpaStream(vocabulary, [len(vocabulary), *counts[1:]], parts())


def _not_whole(path: PathLike) -> MosesprepError:
    return MosesprepError(
        f"{path} is not a whole ARPA language model, which has \\data\\, a section for each "
        "order, and \\end\\; `mosesprep build-lm` makes one"
    )


def _section(
    sections: Iterator[tuple[bytes, Iterator[Piece]]], heading: bytes, path: PathLike
) -> Iterator[Piece]:
    found, pieces = next((section for section in sections if section[0]), (b"", iter(())))
    if found != heading:
        raise _not_whole(path)
    return pieces


def _refuse_other_formats(path: PathLike) -> None:
    if Path(path).is_file():
        with open_input(path) as stream:
            start = stream.read(len(_KENLM_BINARY))
        if start == _KENLM_BINARY:
            raise MosesprepError(f"{path} is a binary KenLM model; give its ARPA file")
        if start.startswith(_IRSTLM_BINARY):
            raise _irstlm_error(path, "a binary model")


def _irstlm_error(path: PathLike, what: str) -> MosesprepError:
    return MosesprepError(
        f"{path} is {what} of IRSTLM, not ARPA; convert it with `compile-lm --text yes`"
    )


def _read_pieces(path: PathLike) -> Iterator[Piece]:
    heading, line = b"", 1
    for block in read_blocks(path, "utf-8"):
        parts = _HEADING.split(block) if b"\\" in block else [block]
        for number, part in enumerate(parts):
            if number % 2:
                heading, line = part, line + 1
                continue
            # These look like ARPA, but their numbers mean something else.
            if not heading and (other := _IRSTLM_TEXT.search(part)):
                raise _irstlm_error(path, f"in the format {other[1].decode()}")
            yield heading, line, part
            line += part.count(b"\n")


def _read_vocabulary(unigrams: list[Piece], path: PathLike) -> list[str]:
    lines = (split_tokens(line) for _, _, text in unigrams for line in block_lines(text))
    words = [fields[1] for fields in lines if len(fields) > 1 and fields[1] != _OTHER_UNKNOWN]
    for word in RESERVED_WORDS[1:]:
        if word not in words:
            raise MosesprepError(f"{path}: the language model has no 1-gram {word}")
    return list(dict.fromkeys([*RESERVED_WORDS, *words]))


def _read_ngrams(
    pieces: Iterable[Piece], length: int, expected: int, index: Slots, path: PathLike
) -> Iterator[Ngrams]:
    found = 0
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
                f"{path}, line {line + bad_line}: expected a log probability of at most 0, a "
                f"{length}-gram of words that are among the 1-grams, and perhaps a back-off weight"
            )
        found += rows
        if found <= expected:
            yield Ngrams._make(column[:rows] for column in part)
    if found != expected:
        raise MosesprepError(
            f"{path}: the header announces {expected} {length}-grams, "
            f"but there are {found}; the file is cut short or damaged"
        )


def _by_word(parts: Iterable[Ngrams], size: int) -> Ngrams:
    """One unigram for each word, in their order. Of two, the later counts, as in KenLM."""
    words = np.arange(size, dtype=np.int32)[:, None]
    log_probs = np.full(size, _MISSING_UNKNOWN_LOG_PROB, np.float32)
    backoffs = np.zeros(size, np.float32)
    for part in parts:
        log_probs[part.words[:, 0]], backoffs[part.words[:, 0]] = part.log_probs, part.backoffs
    return Ngrams(words, log_probs, backoffs)


@lean_kernel
def _parse_ngrams(text: Bytes, index: Slots, ngrams: Ngrams) -> tuple[int, int]:
    """Fill `ngrams`; return the rows used, and the first malformed line or -1."""
    words, log_probs, backoffs = ngrams
    at = row = 0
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
            finite = np.isfinite(log_probs[row] + backoffs[row])
            if text[at] != LF or not finite or log_probs[row] > 0:
                return row, line
            row += 1
        at += 1
    return row, -1


@lean_kernel
def _read_logarithm(text: Bytes, at: int) -> tuple[float, int]:
    """Like `read_number`, but `-inf`, which lmplz can write, is ARPA's usual -99."""
    for offset in range(len(_LOG_OF_ZERO)):
        if text[at + offset] != _LOG_OF_ZERO[offset]:
            return read_number(text, at)
    return -99.0, read_word(text, at)[1]
