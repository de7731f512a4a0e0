"""Expectation maximisation over a text in memory: model 1, then the HMM."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from mosesprep.kernels.arrays import (
    Floats,
    Ints,
    Longs,
    Sentences,
    Vocabulary,
    ranges,
    row_numbers,
    sorted_distinct,
)
from mosesprep.links import hmm, model1
from mosesprep.links.cells import Cells, empty_cells, likely_links, pool_counts
from mosesprep.links.counts import LinkCounts
from mosesprep.links.estimates import SideEstimates
from mosesprep.links.model import LinkModel
from mosesprep.links.symmetrization import DirectedLinks
from mosesprep.links.terms import any_term, english_term, spelled_alike
from mosesprep.links.texts import Text
from mosesprep.links.windows import Windows, cut_windows

MAX_CELLS = 100_000_000
"""More than this is trained in parts, each from the prior alone."""
_SAME_SPELLING = 2.0
"""The links that two terms are worth for being spelled alike."""
_LEAST_CONFIDENCE = 0.35
_LEAST_COUNTED = 0.05


class Schedule(NamedTuple):
    """The iterations of each model. With `own_share` 1, a link is evidence for itself."""

    model1: int
    hmm: int
    own_share: float = 0.0


class _Part(NamedTuple):
    """Trained windows. Window `w` is pair `pairs[w]` of the cells, which hold no pair twice."""

    windows: Windows
    pairs: Longs
    cells: Cells
    sides: list[SideEstimates]


class Training:
    """A parallel text, with its terms numbered after those of a prior."""

    def __init__(self, source: Text, target: Text, prior: LinkModel) -> None:
        self._texts, self._prior = (source, target), prior
        self._terms = Vocabulary(), Vocabulary()
        for terms, known in zip(self._terms, (prior.source, prior.target), strict=True):
            terms.update(zip(known.terms, count()))
        source_term = english_term if prior.english else any_term
        source_ids = self._terms[0].encode([map(source_term, source.spellings)]).ids
        target_ids = self._terms[1].encode([map(any_term, target.spellings)]).ids
        self._ids = source_ids[source.units.ids], target_ids[target.units.ids]
        alike = spelled_alike(source.spellings, target.spellings)
        self._windows = cut_windows(source.units, target.units, alike)
        found = alike >= 0
        self._counts = self._with_alike(source_ids[alike[found]], target_ids[found])

    def links(self, schedule: Schedule) -> DirectedLinks:
        """Train, and give each token its likeliest partner, if that is likely enough."""
        partners = [np.zeros(len(ids), np.int64) for ids in self._ids]
        confidences = [np.zeros(len(ids), np.float32) for ids in self._ids]
        for windows in self._parts():
            part = self._train(windows, schedule)
            for side, estimates in enumerate(part.sides):
                assert estimates.expected
                spans, cores = windows.spans, windows.cores[:, side]
                units, offsets = ranges(cores[:, 0], cores[:, 1])
                window = row_numbers(offsets)
                text = (part.cells.source, part.cells.target)[side]
                trained = units + (text.offsets[part.pairs] - spans[:, side, 0])[window]
                confidences[side][units] = estimates.expected.confidences[trained]
                starts = spans[:, 1 - side, 0][window]
                partners[side][units] = starts + estimates.expected.partners[trained]
            del part
        source, target = self._texts
        return DirectedLinks(
            _token_partners(source, target, partners[0], confidences[0]),
            _token_partners(target, source, partners[1], confidences[1]),
        )

    def model(self, schedule: Schedule) -> LinkModel:
        """Train on as much as `MAX_CELLS` allows, and add what it shows to the prior."""
        for windows in self._parts():
            _, _, cells, sides = self._train(windows, schedule)
            source, target, weights = likely_links(cells, _LEAST_COUNTED)
            counts = self._known().plus(cells.source.ids[source], cells.target.ids[target], weights)
            return LinkModel(sides[0].counts(), sides[1].counts(), counts, self._prior.english)
        return self._prior

    def _known(self) -> LinkCounts:
        """The prior's counts, with room for the new terms."""
        counts = self._prior.counts
        room = 0, len(self._terms[0]) - len(counts.totals)
        offsets = np.pad(counts.offsets, room, "edge")
        return counts._replace(offsets=offsets, totals=np.pad(counts.totals, room))

    def _with_alike(self, source: Ints, target: Ints) -> LinkCounts:
        keys = sorted_distinct(source.astype(np.int64) << 32 | target)
        return self._known().plus(keys >> 32, keys & 0xFFFFFFFF, np.full(len(keys), _SAME_SPELLING))

    def _parts(self) -> Iterator[Windows]:
        spans, cores = self._windows
        parts = np.cumsum(np.diff(spans).prod(axis=1)) // MAX_CELLS
        for part in np.unique(parts):
            yield Windows(spans[parts == part], cores[parts == part])

    def _train(self, windows: Windows, schedule: Schedule) -> _Part:
        # A repeated pair would vouch for its own links.
        first_with: dict[tuple[bytes, bytes], int] = {}
        source, target = self._ids
        firsts = [
            first_with.setdefault((source[a:b].tobytes(), target[c:d].tobytes()), window)
            for window, (a, b, c, d) in enumerate(windows.spans.reshape(-1, 4).tolist())
        ]
        distinct, pairs = np.unique(firsts, return_inverse=True)
        texts, sides = [], []
        for side, prior in enumerate((self._prior.source, self._prior.target)):
            units, offsets = ranges(*windows.spans[distinct, side].T)
            texts.append(Sentences(self._ids[side][units], offsets))
            joined = self._texts[side].joined[units]
            sides.append(SideEstimates(texts[-1], joined, list(self._terms[side]), prior))
        cells = empty_cells(*texts)
        for _ in range(schedule.model1):
            pool_counts(cells, self._counts, schedule.own_share)
            linked = model1.expect(cells, sides[0].emissions(), sides[1].emissions())
            sides[0].linked, sides[1].linked = linked
        for _ in range(schedule.hmm):
            pool_counts(cells, self._counts, schedule.own_share)
            found = hmm.expect(cells, sides[0].direction(), sides[1].direction())
            for estimates, expected in zip(sides, found, strict=True):
                estimates.linked, estimates.expected = expected.linked, expected
        return _Part(windows, pairs, cells, sides)


def _token_partners(text: Text, other: Text, partners: Longs, confidences: Floats) -> Sentences:
    """A token of several units has the partner of its surest one."""
    best = np.full(text.token_offsets[-1], _LEAST_CONFIDENCE, np.float32)
    np.maximum.at(best, text.tokens, confidences)
    units = np.flatnonzero(confidences >= best[text.tokens])
    starts = np.repeat(other.token_offsets[:-1], np.diff(text.units.offsets))[units]
    positions = np.full(len(best), -1, np.int32)
    positions[text.tokens[units]] = other.tokens[partners[units]] - starts
    return Sentences(positions, text.token_offsets)
