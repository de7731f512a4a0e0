"""A user's corrections: their file, and what they make of the beads.

The file has one JSON object a line:

    {"decision": "accept", "en": ["It rained. We left."], "vi": ["Trời mưa nên chúng tôi về."]}

`accept` makes a pair of the passages, `reject` leaves them unmatched, and `withdraw` hands them
back to the aligner. A passage is its text, or an object with the fields of `Passage`. Each sentence
follows the last line that names it, and a pair that loses a sentence is withdrawn. The review
page's script draws its rows by the same rule.

The page writes version 2, whose lines have the `time` of their action. A line that `undoes` a time
cancels the lines that have it. `saved` is the time of the download that a line came in.
"""

import json
import logging
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mosesprep.align.output.beads import Bead, unmatched_beads
from mosesprep.align.output.passages import Passage, PassageFinder
from mosesprep.books.book import Book
from mosesprep.errors import MosesprepError
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import read_lines

log = logging.getLogger(__name__)

ENDING = "corrections"
VERSION = 2
_ACCEPTED = {"accept": True, "reject": False, "withdraw": None, "undo": None}
_TIMES = range(2**52)
"""Milliseconds that the page's script can count on from."""
_LISTED = 5

Sides = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class Correction:
    """One decision, and its line."""

    accepted: bool | None
    """None leaves the passages to the aligner."""
    english: tuple[Passage, ...]
    vietnamese: tuple[Passage, ...]
    line: str = field(compare=False)
    time: int = 0
    undoes: int = 0
    saved: int = field(default=0, compare=False)
    branch: int = field(default=0, compare=False)
    """1 or 2, if it was in only one of two files that were joined."""

    @property
    def identity(self) -> Hashable:
        """Pages of different runs quote one decision with other numbers, but keep its time."""
        return (self.time, self.accepted) if self.time else self

    def __str__(self) -> str:
        return repr(" / ".join(each.text[:40] for each in self.english[:1] + self.vietnamese[:1]))


def read_corrections(path: PathLike) -> list[Correction]:
    """Read a file of corrections; blank lines are skipped."""
    corrections = []
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        try:
            corrections += [_correction(json.loads(line), path)] if line else []
        except (ValueError, TypeError, RecursionError):
            raise MosesprepError(
                f"{path}, line {number}: {line[:40]!r} is no correction; write it as "
                '{"decision": "accept", "en": ["Yes."], "vi": ["Vâng."]}, or with "reject"'
            ) from None
    return corrections


def _correction(fields: Any, path: PathLike) -> Correction:
    match fields:
        case {"version": int(version)} if version > VERSION:
            raise MosesprepError(f"{path} has version {version}, and needs a newer mosesprep")
        case {"decision": str(decision), "en": [*en], "vi": [*vi]} if decision in _ACCEPTED:
            times = [fields.get(name, 0) for name in ("time", "undoes", "saved")]
            complete = {"accept": en and vi, "undo": times[1]}.get(decision, en or vi)
            if complete and all(type(time) is int and time in _TIMES for time in times):
                fields.pop("saved", None)
                line = json.dumps(fields, ensure_ascii=False)
                line.encode()  # An escape may have stood for half a character.
                english, vietnamese = (tuple(map(_passage, side)) for side in (en, vi))
                return Correction(_ACCEPTED[decision], english, vietnamese, line, *times)
    raise ValueError


def _passage(value: Any) -> Passage:
    passage = Passage(value) if isinstance(value, str) else Passage(**value)
    if list(map(type, passage)) != [str, int, str, str] or not passage.text.strip():
        raise ValueError
    return passage


def not_undone(corrections: Sequence[Correction]) -> list[Correction]:
    """Leave out the lines that another one undoes."""
    undone = {each.undoes for each in corrections if each.undoes}
    return [each for each in corrections if each.time not in undone]


def locate(corrections: Sequence[Correction], english: Book, vietnamese: Book) -> list[Sides]:
    """Return the sentences that each correction decides on. A pair needs both of its sides."""
    if not corrections:
        return []
    finders = PassageFinder(english), PassageFinder(vietnamese)
    places: list[Sides] = []
    for each in corrections:
        en, vi = finders[0].find(each.english) or (), finders[1].find(each.vietnamese) or ()
        places.append((en, vi) if (en and vi) or not each.accepted else ((), ()))
    return places


def fixed_beads(corrections: Sequence[Correction], english: Book, vietnamese: Book) -> list[Bead]:
    """Find the corrections in the books: a bead for each accepted pair and rejected sentence."""
    corrections = not_undone(corrections)
    decided: list[tuple[Correction, Bead]] = []
    missed = []
    for each, (en, vi) in zip(corrections, locate(corrections, english, vietnamese), strict=True):
        if (each.english and not en) or (each.vietnamese and not vi):
            missed.append(each)
        beads = [Bead(en, vi)] if each.accepted and en else unmatched_beads(en, vi, 1.0)
        decided += [(each, bead) for bead in beads]
    if missed:
        log.warning(
            "%d of %d corrections name text that the books no longer have; they stay in their "
            "file: %s",
            *(len(missed), len(corrections), listed(missed)),
        )
    last = {key: rank for rank, (_, bead) in enumerate(decided) for key in bead.sentences()}
    fixed, overruled = [], {}
    for rank, (each, bead) in enumerate(decided):
        later = [decided[last[key]] for key in bead.sentences() if last[key] != rank]
        if each.accepted is None:
            continue
        if not later:
            fixed.append(bead)
        for other, other_bead in later:
            differs = (other.accepted, other_bead) != (each.accepted, bead)
            if differs and {each.branch, other.branch} == {1, 2}:
                overruled[each] = other
    if overruled:
        log.warning(
            "two files of corrections disagree, and the later decision counts; overruled: %s",
            listed(list(overruled)),
        )
    return fixed


def listed(corrections: Sequence[Correction]) -> str:
    """Quote the first few, for a message."""
    more = f" and {len(corrections) - _LISTED} more" if corrections[_LISTED:] else ""
    return ", ".join(map(str, corrections[:_LISTED])) + more
