"""Scored phrase pairs as the lines of Moses's tables."""

from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Bytes, Doubles, Sentences
from mosesprep.kernels.byte_reading import EMPTY, mix
from mosesprep.kernels.byte_writing import MAX_NUMBER_BYTES, put_bytes, put_number
from mosesprep.kernels.jit import int64, item, kernel, lean_inline_kernel, put
from mosesprep.kernels.word_numbering import Spellings
from mosesprep.smt.decoder.table import LINK_BITS
from mosesprep.smt.decoder.table_writing import TEXT_DIGITS
from mosesprep.smt.training.scoring import ScoredPairs

_SPACE, _NEWLINE, _ZERO, _DASH, _BAR = b" \n0-|"
_LINK_BYTES = 4
# Everything in a line but its words and links: seven numbers and the separators.
_FIXED_BYTES = 7 * (MAX_NUMBER_BYTES + 1) + 6 * 4
_RECENT, _CELL = 1 << 12, MAX_NUMBER_BYTES


class _Recent(NamedTuple):
    """Numbers that were spelled before, by their hashes. Most numbers of a table repeat."""

    values: Doubles
    texts: Bytes
    """A cell for each value, whose last byte is the length of the text."""


def table_lines(scored: ScoredPairs, f: Spellings, e: Spellings) -> tuple[Bytes, Bytes]:
    """Return the pairs' lines in the phrase table, and in the reordering table."""
    pairs = scored.pairs
    size = f.size_of(pairs.sources.ids) + e.size_of(pairs.targets.ids)
    size += _FIXED_BYTES * len(pairs.scores) + _LINK_BYTES * len(pairs.links.ids)
    phrases, reordering = np.empty(size, np.uint8), np.empty(size, np.uint8)
    phrases_end, reordering_end = _write_lines(scored, f, e, phrases, reordering)
    return phrases[:phrases_end], reordering[:reordering_end]


@kernel
def _write_lines(
    scored: ScoredPairs, f: Spellings, e: Spellings, phrases: Bytes, reordering: Bytes
) -> tuple[int, int]:
    (sources, targets, scores, orientations, links), counts = scored
    at = reordering_at = 0
    recent = _Recent(np.full(_RECENT, np.nan), np.empty(_RECENT * _CELL, np.uint8))
    for pair in range(len(scores)):
        line_start = at
        at = _put_phrase(phrases, _put_phrase(phrases, at, sources, pair, f), targets, pair, e)

        reordering_at = put_bytes(reordering, reordering_at, phrases, line_start, at)
        reordering_at = _put_numbers(reordering, reordering_at, orientations, pair, recent)
        reordering[reordering_at - 1] = _NEWLINE

        at = _put_separator(phrases, _put_numbers(phrases, at, scores, pair, recent))
        for row in range(links.offsets[pair], links.offsets[pair + 1]):
            f_place, e_place = divmod(links.ids[row], 1 << LINK_BITS)
            phrases[at], phrases[at + 1] = _ZERO + f_place, _DASH
            phrases[at + 2], phrases[at + 3] = _ZERO + e_place, _SPACE
            at += _LINK_BYTES
        at = _put_numbers(phrases, _put_separator(phrases, at), counts, pair, recent)
        at = _put_separator(phrases, _put_separator(phrases, at))
        phrases[at - 1] = _NEWLINE
    return at, reordering_at


@lean_inline_kernel
def _put_phrase(out: Bytes, at: int, phrases: Sentences, row: int, spellings: Spellings) -> int:
    text, offsets = spellings
    for position in range(phrases.offsets[row], phrases.offsets[row + 1]):
        word = phrases.ids[position]
        at = put_bytes(out, at, text, offsets[word], offsets[word + 1])
    return _put_separator(out, at)


@lean_inline_kernel
def _put_numbers(out: Bytes, at: int, table: Doubles, row: int, recent: _Recent) -> int:
    for column in range(table.shape[1]):
        value = table[row, column]
        slot = int64(mix(EMPTY, np.float64(value).view(np.uint64)) >> np.uint64(40)) % _RECENT
        cell = slot * _CELL
        if recent.values[slot] != value:
            recent.values[slot] = value
            recent.texts[cell + _CELL - 1] = (
                put_number(recent.texts, cell, value, TEXT_DIGITS) - cell
            )
        for place in range(_CELL):
            put(out, at + place, item(recent.texts, cell + place))
        at += item(recent.texts, cell + _CELL - 1) + 1
        out[at - 1] = _SPACE
    return at


@lean_inline_kernel
def _put_separator(out: Bytes, at: int) -> int:
    out[at] = out[at + 1] = out[at + 2] = _BAR
    out[at + 3] = _SPACE
    return at + 4
