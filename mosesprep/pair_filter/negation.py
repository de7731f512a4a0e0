"""Finds the pairs in which one side denies what the other says.

A negation is often rightly rendered without a negator: `not easy` as `khó`. So it counts as lost
only if the word that it denies is translated literally, and nothing there can do its work.
"""

import numpy as np

from mosesprep.kernels.arrays import Mask
from mosesprep.pair_filter.matching import LITERAL, Matched
from mosesprep.pair_filter.roles import Role
from mosesprep.pair_filter.words import Kind

_TAKEN = 0.15
"""With a link this strong, a word has other work to do: `mới` for `new`."""
_MOST_AUXILIARIES = 2


def lost_negations(negated: Matched, other: Matched) -> Mask:
    """Questions are passed over, since `không` ends them, and so is `never happier than`."""
    lines, matches = negated
    roles, other_roles = lines.tokens["role"], other.lines.tokens["role"]
    negators = np.flatnonzero((roles == Role.NEGATOR) & (matches["alike"] == 0))
    denied = negators + 1
    for _ in range(_MOST_AUXILIARIES):
        denied += roles[denied] == Role.AUXILIARY
    words, links = lines.tokens[denied], matches[denied]
    literal = (words["kind"] <= Kind.NUMBER) & (words["role"] == Role.NONE) & ~words["capital"]
    literal &= (links["strength"] >= LITERAL) & (links["alike"] == 0)
    found = np.zeros(len(lines.offsets) - 1, np.bool_)
    found[lines.rows[negators[literal]]] = True
    excuses = (other_roles == Role.NEGATIVE) & (other.matches["strength"] < _TAKEN)
    excuses |= (other_roles == Role.NEGATOR) | (other_roles == Role.QUESTION)
    return (
        found
        & ~other.lines.any(excuses)
        & ~lines.any((roles == Role.QUESTION) | (roles == Role.THAN))
    )
