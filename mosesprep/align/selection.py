"""Chooses the pairs of an alignment that are fit for a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mosesprep.align.output.alignment import DEFAULT_THRESHOLD, Alignment, Pair
from mosesprep.align.output.marks import mark_alike

if TYPE_CHECKING:
    from mosesprep.pair_filter.verdicts import Verdict

_SURE = 0.9


@dataclass(frozen=True)
class Selection:
    """The pairs that reach `threshold`, by their places among the alignment's beads."""

    alignment: Alignment
    threshold: float
    kept: dict[int, Pair]
    dropped: dict[int, "Verdict"]

    def left_out(self) -> Iterator[tuple[int, str, str, str]]:
        """Yield the place, the reason and the sides of each pair that is not kept."""
        english, vietnamese = self.alignment.english, self.alignment.vietnamese
        for place, bead in enumerate(self.alignment.beads):
            if verdict := self.dropped.get(place):
                yield place, str(verdict.reason), verdict.english, verdict.vietnamese
            elif bead.matched and place not in self.kept:
                reason = f"below confidence {self.threshold:g}"
                yield place, reason, english.text(bead.english), vietnamese.text(bead.vietnamese)


def select_pairs(
    alignment: Alignment,
    threshold: float = DEFAULT_THRESHOLD,
    *,
    filtered: bool = True,
) -> Selection:
    """If `filtered`, mark the sides alike and drop what `filter_pairs` does, unless accepted."""
    places = {bead: place for place, bead in enumerate(alignment.beads)}
    pairs = {places[pair.bead]: pair for pair in alignment.pairs(threshold)}
    if not filtered:
        return Selection(alignment, threshold, pairs, {})
    from mosesprep.pair_filter.pairs import filter_pairs

    # A whole row or entry is its file's pair: it has its own marks, and no evidence behind it.
    units = {tuple(unit) for unit in alignment.english.units}
    given = {place for place, pair in pairs.items() if tuple(pair.bead.english) in units}
    opening = alignment.vietnamese.paragraph_opening
    texts = (
        (en, vi) if place in given else mark_alike(en, vi, opening(bead.vietnamese[0]))
        for place, (en, vi, bead) in pairs.items()
    )
    sure = (
        alignment.calibrated and pair.bead.confidence >= _SURE and place not in given
        for place, pair in pairs.items()
    )
    kept, dropped = {}, {}
    for (place, pair), verdict in zip(pairs.items(), filter_pairs(texts, sure=sure), strict=True):
        if verdict.reason and pair.bead not in alignment.fixed:
            dropped[place] = verdict
        else:
            kept[place] = Pair(verdict.english, verdict.vietnamese, pair.bead)
    return Selection(alignment, threshold, kept, dropped)
