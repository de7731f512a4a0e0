"""Beads, lists of them, and their files: `[0, 1]:[0]:0.98`, one a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines

_SIDE = r"\[\s*((?:\d{1,9}\s*,\s*)*\d{1,9})?\s*\]\s*"
_BEAD = re.compile(rf"{_SIDE}:\s*{_SIDE}(?::\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?))?")


class Bead(NamedTuple):
    """Units that translate each other, numbered from 0. An empty side means unmatched."""

    english: Sequence[int]
    vietnamese: Sequence[int]
    confidence: float = 1.0

    @property
    def sides(self) -> tuple[Sequence[int], Sequence[int]]:
        """The English numbers, and the Vietnamese."""
        return self.english, self.vietnamese

    @property
    def matched(self) -> bool:
        """Whether both sides have text."""
        return bool(self.english and self.vietnamese)

    def sentences(self) -> list[tuple[int, int]]:
        """Return the side and the number of each of its sentences."""
        return [(side, number) for side, numbers in enumerate(self.sides) for number in numbers]

    def __str__(self) -> str:
        return f"{list(self.english)}:{list(self.vietnamese)}:{self.confidence:.2f}"


def read_beads(path: PathLike) -> Iterator[Bead]:
    """Read a file of beads. The confidence may be left out; blank lines are skipped."""
    for number, line in enumerate(read_lines(path), 1):
        if bead := _BEAD.fullmatch(line.strip()):
            english, vietnamese = (
                tuple(map(int, side.split(","))) if side else () for side in bead.groups()[:2]
            )
            yield Bead(english, vietnamese, float(bead[3] or 1))
        elif line.strip():
            raise MosesprepError(
                f"{path}, line {number}: {line[:40]!r} is no bead; write it as [0, 1]:[0]"
            )


def with_fixed(beads: list[Bead], fixed: Sequence[Bead]) -> list[Bead]:
    """Put the fixed beads in place of those that share a sentence, whose rest stays unmatched."""
    if not fixed:
        return beads
    taken = {key for bead in fixed for key in bead.sentences()}
    starting = {bead.sentences()[0]: bead for bead in fixed}
    result = []
    for bead in beads:
        keys = bead.sentences()
        if taken.isdisjoint(keys):
            result.append(bead)
            continue
        for key, single in zip(keys, unmatched_beads(*bead.sides, 0.0), strict=True):
            if key in starting or key not in taken:
                result.append(starting.get(key, single))
    return result


def unmatched_beads(
    english: Iterable[int], vietnamese: Iterable[int], confidence: float
) -> list[Bead]:
    """Return a bead for each of these sentences alone."""
    singles = [Bead((number,), (), confidence) for number in english]
    return singles + [Bead((), (number,), confidence) for number in vietnamese]
