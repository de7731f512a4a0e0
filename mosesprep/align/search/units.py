"""Keeps pairs inside the units of a file that has paired its text: rows, entries or segments.

The search may cut a unit into sentences. Where it fails to, the file's own pair stands.
"""

from collections.abc import Sequence

from mosesprep.align.beads import Bead
from mosesprep.align.corrections import with_fixed
from mosesprep.books.book import Book

_LIKELY = 0.5
_LONGEST_WHOLE = 4
"""With more sentences than this on both sides, a unit is a passage, and may have omissions."""


def within_units(
    beads: list[Bead], english: Book, vietnamese: Book, fixed: Sequence[Bead]
) -> list[Bead]:
    """Replace the beads that cross the edge of a unit, or leave a part of a short one unpaired."""
    if not english.units:
        return beads
    en_units, vi_units = (
        {number: unit for unit, numbers in enumerate(book.units) for number in numbers}
        for book in (english, vietnamese)
    )
    inside: list[list[Bead]] = [[] for _ in english.units]
    replacements: list[Bead] = []
    for bead in beads:
        unit, *others = {*map(en_units.get, bead.english), *map(vi_units.get, bead.vietnamese)}
        if others:
            replacements += [Bead((number,), (), 0.0) for number in bead.english]
            replacements += [Bead((), (number,), 0.0) for number in bead.vietnamese]
        elif unit is not None and bead.matched and bead.confidence >= _LIKELY:
            inside[unit].append(bead)
    decided = [{number for bead in fixed for number in bead.sides[side]} for side in (0, 1)]
    wholes = []
    for en, vi, pairs in zip(english.units, vietnamese.units, inside, strict=True):
        unpaired = any(
            set(numbers).difference(*(pair.sides[side] for pair in pairs)) - decided[side]
            for side, numbers in enumerate((en, vi))
        )
        shorter = min(len(en), len(vi))
        if shorter == 1 or not pairs or (unpaired and shorter <= _LONGEST_WHOLE):
            wholes.append(Bead(tuple(en), tuple(vi)))
    return with_fixed(with_fixed(beads, replacements), wholes)
