"""Keeps normalising off the path of the lines that need none."""

from itertools import groupby
from operator import itemgetter

import numpy as np

from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.kernels.jit import item, lean_kernel
from mosesprep.text.normalize import is_plain, normalize

_PLAIN_END = 0x2100
_STATE_BITS, _MOST_STATES = 6, 10
_REJECTED = 63


def _plain_automaton() -> Longs:
    """Accept UTF-8 of plain characters: of all but a few rare ones, for which states run out.

    A byte's row has a field for each state, and a state is the place of its field. So a step is
    one shift.
    """
    characters = filter(is_plain, map(chr, range(_PLAIN_END)))
    # A state stands for the byte strings that would finish a character.
    states = [frozenset(character.encode() for character in characters)]
    rows = [(1 << _STATE_BITS * _MOST_STATES) - 1] * 256
    for number, endings in enumerate(states):
        for byte, group in groupby(sorted(endings), itemgetter(0)):
            rest = frozenset(ending[1:] for ending in group if len(ending) > 1) or states[0]
            if rest not in states and len(states) < _MOST_STATES:
                states.append(rest)
            if rest in states:
                rows[byte] ^= (_REJECTED ^ _STATE_BITS * states.index(rest)) << _STATE_BITS * number
    return np.array(rows, np.int64)


_AUTOMATON = _plain_automaton()


@lean_kernel
def _find_unusual(data: Bytes, start: int, automaton: Longs) -> int:
    """Return a position in the next character that may not be plain, or -1."""
    state = 0
    for at in range(start, len(data)):
        state = item(automaton, item(data, at)) >> (state & 63)
        if state & 63 == _REJECTED:
            return at
    return -1


def normalize_block(block: bytes) -> bytes:
    """As `normalize`, on LF-ended lines of UTF-8."""
    data = np.frombuffer(block, np.uint8)
    pieces = []
    done = 0
    while (found := _find_unusual(data, done, _AUTOMATON)) >= 0:
        start, end = block.rfind(b"\n", 0, found) + 1, block.index(b"\n", found)
        pieces += [block[done:start], normalize(block[start:end].decode()).encode()]
        done = end
    return b"".join([*pieces, block[done:]]) if pieces else block
