"""Combining the links of two directions, by the heuristics of Koehn, Och and Marcu (2003)."""

from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Ints, Mask, Sentences, sorted_distinct
from mosesprep.kernels.jit import lean_kernel
from mosesprep.links.links import HEURISTICS, USUAL_HEURISTIC, Heuristic, Links


class DirectedLinks(NamedTuple):
    """For each token of each side, the position of its partner in its sentence, or -1 for none."""

    of_source: Sentences
    of_target: Sentences

    def swapped(self) -> "DirectedLinks":
        """Return the links of the same corpus with its sides exchanged."""
        return DirectedLinks(self.of_target, self.of_source)

    def combine(self, heuristic: str = USUAL_HEURISTIC) -> Links:
        """Symmetrise. The default suits phrase extraction; `intersect` gives few, sure links."""
        if heuristic not in HEURISTICS:
            raise MosesprepError(
                f"unknown heuristic {heuristic!r}; choose from {', '.join(HEURISTICS)}"
            )
        kept = (
            np.zeros(len(self.of_source.ids), np.bool_),
            np.zeros(len(self.of_target.ids), np.bool_),
        )
        _choose(self, HEURISTICS[heuristic], kept, (kept[0].copy(), kept[1].copy()))
        offsets = self.of_source.offsets
        keys = []
        for side, (partners, own_offsets) in enumerate(self):
            tokens = np.flatnonzero(kept[side])
            pairs = np.searchsorted(own_offsets, tokens, "right") - 1
            ends = tokens - own_offsets[pairs], partners[tokens]
            keys.append((offsets[pairs] + ends[side]) << 32 | ends[1 - side])
        links = sorted_distinct(np.concatenate(keys))
        link_offsets = np.searchsorted(links >> 32, offsets)
        source = (links >> 32) - np.repeat(offsets[:-1], np.diff(link_offsets))
        return Links(link_offsets, source.astype(np.int32), links.astype(np.int32))


@lean_kernel
def _choose(
    links: DirectedLinks, heuristic: Heuristic, kept: tuple[Mask, Mask], used: tuple[Mask, Mask]
) -> None:
    """Mark in `kept` the tokens whose link is taken; `used` marks the ends of those links."""
    for pair in range(len(links.of_source.offsets) - 1):
        top, bottom = links.of_source.offsets[pair], links.of_source.offsets[pair + 1]
        left, right = links.of_target.offsets[pair], links.of_target.offsets[pair + 1]
        partners = links.of_source.ids[top:bottom], links.of_target.ids[left:right]
        taken = kept[0][top:bottom], kept[1][left:right]
        ends = used[0][top:bottom], used[1][left:right]
        for i, j in enumerate(partners[0]):
            if j >= 0 and partners[1][j] == i:
                taken[0][i] = taken[1][j] = ends[0][i] = ends[1][j] = True
        growing = heuristic.grow
        while growing:
            growing = _add(partners, taken, ends, 1, True)
        _add(partners, taken, ends, heuristic.final, False)


@lean_kernel
def _add(
    partners: tuple[Ints, Ints],
    taken: tuple[Mask, Mask],
    ends: tuple[Mask, Mask],
    free_ends: int,
    beside_another: bool,
) -> bool:
    """Take the links that have enough free ends; tell whether there were any."""
    added = False
    for own in (1, 0):
        other = 1 - own
        for token, partner in enumerate(partners[own]):
            if partner < 0 or taken[own][token]:
                continue
            if (not ends[own][token]) + (not ends[other][partner]) < free_ends:
                continue
            if not beside_another or (
                _touches(partners[own], taken[own], token, partner)
                or _touches(partners[other], taken[other], partner, token)
            ):
                taken[own][token] = ends[own][token] = ends[other][partner] = added = True
    return added


@lean_kernel
def _touches(partners: Ints, taken: Mask, token: int, partner: int) -> bool:
    for near in range(max(token - 1, 0), min(token + 2, len(partners))):
        if taken[near] and abs(partners[near] - partner) <= 1:
            return True
    return False
