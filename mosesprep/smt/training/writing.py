"""Scored phrase pairs as the lines of Moses's tables."""

import numpy as np

from mosesprep.kernels.arrays import Bytes, Doubles, Ints, Longs
from mosesprep.kernels.byte_writing import MAX_NUMBER_BYTES, put_bytes, put_number
from mosesprep.kernels.jit import kernel
from mosesprep.smt.training import MAX_PHRASE_LENGTH
from mosesprep.smt.training.corpus import Side
from mosesprep.smt.training.extraction import Spans
from mosesprep.smt.training.scoring import ScoredPairs

_DIGITS = 6
_SPACE, _NEWLINE, _ZERO, _DASH, _BAR = b" \n0-|"
# Everything in a line but its words: seven numbers, the links and the separators.
_FIXED_BYTES = 7 * (MAX_NUMBER_BYTES + 1) + 4 * MAX_PHRASE_LENGTH**2 + 6 * 4


def table_lines(f: Side, e: Side, pairs: ScoredPairs) -> tuple[Bytes, Bytes]:
    """Return the pairs' lines in the phrase table, and in the reordering table."""
    size = _FIXED_BYTES * len(pairs.scores) + _text_size(f, pairs.f) + _text_size(e, pairs.e)
    phrases, reordering = np.empty(size, np.uint8), np.empty(size, np.uint8)
    phrases_end, reordering_end = _write_lines(f, e, pairs, phrases, reordering)
    return phrases[:phrases_end], reordering[:reordering_end]


@kernel
def _text_size(side: Side, spans: Spans) -> int:
    size = 0
    for pair in range(len(spans.starts)):
        for position in range(spans.starts[pair], spans.starts[pair] + spans.lengths[pair]):
            word = side.ids[position]
            size += side.spelling_offsets[word + 1] - side.spelling_offsets[word]
    return size


@kernel
def _write_lines(
    f: Side, e: Side, pairs: ScoredPairs, phrases: Bytes, reordering: Bytes
) -> tuple[int, int]:
    at = reordering_at = 0
    for pair in range(len(pairs.scores)):
        line_start = at
        f_start, e_start = pairs.f.starts[pair], pairs.e.starts[pair]
        f_end, e_end = f_start + pairs.f.lengths[pair], e_start + pairs.e.lengths[pair]
        at = _put_phrase(phrases, at, f.ids, f_start, f_end, f.spellings, f.spelling_offsets)
        at = _put_phrase(phrases, at, e.ids, e_start, e_end, e.spellings, e.spelling_offsets)

        reordering_at = put_bytes(reordering, reordering_at, phrases, line_start, at)
        reordering_at = _put_numbers(reordering, reordering_at, pairs.orientations, pair)
        reordering[reordering_at - 1] = _NEWLINE

        at = _put_separator(phrases, _put_numbers(phrases, at, pairs.scores, pair))
        for position in range(e_start, e_end):
            for link in range(e.link_offsets[position], e.link_offsets[position + 1]):
                phrases[at], phrases[at + 1] = _ZERO + e.partners[link] - f_start, _DASH
                phrases[at + 2], phrases[at + 3] = _ZERO + position - e_start, _SPACE
                at += 4
        at = _put_numbers(phrases, _put_separator(phrases, at), pairs.counts, pair)
        at = _put_separator(phrases, _put_separator(phrases, at))
        phrases[at - 1] = _NEWLINE
    return at, reordering_at


@kernel
def _put_phrase(
    out: Bytes,
    at: int,
    ids: Ints,
    start: int,
    end: int,
    spellings: Bytes,
    offsets: Longs,
) -> int:
    for position in range(start, end):
        at = put_bytes(out, at, spellings, offsets[ids[position]], offsets[ids[position] + 1])
    return _put_separator(out, at)


@kernel
def _put_numbers(out: Bytes, at: int, table: Doubles, row: int) -> int:
    for column in range(table.shape[1]):
        at = put_number(out, at, table[row, column], _DIGITS) + 1
        out[at - 1] = _SPACE
    return at


@kernel
def _put_separator(out: Bytes, at: int) -> int:
    out[at] = out[at + 1] = out[at + 2] = _BAR
    out[at + 3] = _SPACE
    return at + 4
