"""For each token of a pair, how well the other side accounts for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import Floats, Ints, Longs
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.pair_filter.lexicon import Lexicon
from mosesprep.pair_filter.words import Lines, Records, WordReader

MATCH = np.dtype(
    [
        ("generated", "f4"),
        ("near", "f4"),
        ("found", "f4"),
        ("strength", "f4"),
        ("partner", "i4"),
        ("alike", "f4"),
    ]
)
"""Of one token. `generated` sums its probability given each token of the other side, as in IBM
model 1, and `near` weighs those by closeness to the diagonal. `found` sums their probabilities
given this token. `partner` is the token of its strongest link, and `alike` is 1 if one of them is
spelled like it."""

LITERAL = 0.01
"""The least `strength` of a link between a word and a usual translation of it."""

_DIAGONAL_PULL = np.float32(12)
_ALIKE_BITS = 12
_NONE = -1


class Matched(NamedTuple):
    """One side of some pairs, with a `MATCH` for each token."""

    lines: Lines
    matches: Records


class _Side(NamedTuple):
    tokens: Records
    offsets: Longs
    shares: Floats
    matches: Records


class _Index(NamedTuple):
    """Chains of a Vietnamese line's tokens: the last with each key, and the one before each."""

    last: Ints
    previous: Ints


class PairReader:
    """Reads pairs of English and Vietnamese lines, and compares the sides of each."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._readers = WordReader(lexicon, english=True), WordReader(lexicon, english=False)

    def read(self, pairs: Sequence[Sequence[str]]) -> tuple[Matched, Matched]:
        """The time grows with the square of a line's length, if it repeats its words."""
        en, vi = (self._readers[side].read([pair[side] for pair in pairs]) for side in (0, 1))
        return _match_lines(en, vi, self.lexicon)


def _match_lines(english: Lines, vietnamese: Lines, lexicon: Lexicon) -> tuple[Matched, Matched]:
    en, vi = (
        _Side(lines.tokens, lines.offsets, side.shares, np.zeros(len(lines.tokens), MATCH))
        for lines, side in ((english, lexicon.english), (vietnamese, lexicon.vietnamese))
    )
    by_term, by_likeness = (
        _Index(np.full(keys, _NONE, np.int32), np.empty(len(vi.tokens), np.int32))
        for keys in (lexicon.vietnamese.unknown + 1, 1 << _ALIKE_BITS)
    )
    _match(en, vi, lexicon.offsets, lexicon.targets, by_term, by_likeness)
    return Matched(english, en.matches), Matched(vietnamese, vi.matches)


@lean_inline_kernel
def _closeness(distance: np.float32) -> np.float32:
    """Weigh a link by how far apart its tokens stand, as shares of their lines."""
    return np.float32(1) / (np.float32(1) + _DIAGONAL_PULL * distance * distance)


@lean_inline_kernel
def _note(
    match: np.void, other: int, generated: np.float32, found: np.float32, closeness: np.float32
) -> None:
    match["generated"] += generated
    match["near"] += generated * closeness
    match["found"] += found
    strength = generated * found * closeness
    if strength > match["strength"]:
        match["strength"], match["partner"] = strength, other


@lean_kernel
def _match(
    en: _Side, vi: _Side, rows: Longs, targets: Ints, by_term: _Index, by_likeness: _Index
) -> None:
    """A chain is never cleared: it ends at the first token of an earlier line."""
    one, mask = np.float32(1), (1 << _ALIKE_BITS) - 1
    for pair in range(len(en.offsets) - 1):
        top, bottom = en.offsets[pair], en.offsets[pair + 1]
        left, right = vi.offsets[pair], vi.offsets[pair + 1]
        for j in range(left, right):
            term, key = vi.tokens[j]["term"], vi.tokens[j]["likeness"] & mask
            by_term.previous[j], by_term.last[term] = by_term.last[term], j
            by_likeness.previous[j], by_likeness.last[key] = by_likeness.last[key], j
        step = one / np.float32(max(right - left, 1))
        for i in range(top, bottom):
            token, match = en.tokens[i], en.matches[i]
            place = np.float32((i - top + 0.5) / (bottom - top)) - step / 2
            for entry in range(rows[token["term"]], rows[token["term"] + 1]):
                j = by_term.last[np.uint32(targets[np.uint64(entry)])]
                while j >= left:
                    closeness = _closeness(np.float32(j - left) * step - place)
                    _note(match, j, vi.shares[entry], en.shares[entry], closeness)
                    _note(vi.matches[j], i, en.shares[entry], vi.shares[entry], closeness)
                    j = by_term.previous[j]
            j = by_likeness.last[token["likeness"] & mask]
            while j >= left:
                if vi.tokens[j]["likeness"] == token["likeness"]:
                    closeness = _closeness(np.float32(j - left) * step - place)
                    _note(match, j, one, one, closeness)
                    _note(vi.matches[j], i, one, one, closeness)
                    match["alike"] = vi.matches[j]["alike"] = one
                j = by_likeness.previous[j]
