"""Aligns two folders: their documents in one order, cut into parts that workers can share."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from mosesprep.align.output.beads import Bead
from mosesprep.align.scores.table import TranslationTable
from mosesprep.align.search.adaptive import LIKELY, SURE, align_adaptively
from mosesprep.align.search.documents import NOWHERE, locate_documents
from mosesprep.align.search.encoded_book import EncodedBook
from mosesprep.align.search.lattice import Path
from mosesprep.align.search.moves import align_moved
from mosesprep.kernels.arrays import Longs, Mask, ranges
from mosesprep.links.windows import heaviest_chain
from mosesprep.text.parallel import ordered_map

PART_SENTENCES = 4000
"""Short documents are aligned together, so that there is this much to learn from."""
_SEAM_PAIRS = 3
"""A seam reaches over this many sure pairs on each side of a cut."""


def align_folders(
    books: tuple[EncodedBook, EncodedBook],
    starts: tuple[Longs, Longs],
    table: TranslationTable,
    workers: int,
    scheduler: str | None,
) -> list[Bead]:
    """Return the beads in the order of the English documents, which begin at `starts`."""
    places = locate_documents(*books, starts, table)
    folders = _Folders(*books, starts, table, workers, scheduler)
    path, numbers = folders.align(places)

    # Short documents can be placed wrongly. If moving lost more than it won, try without.
    sizes = np.diff(starts[1])
    moved = _out_of_order(places, sizes)
    paired = np.zeros(len(numbers), bool)
    paired[numbers[ranges(*path.pairs(LIKELY)[:, 2:].T)[0]]] = True
    if moved.any() and paired[np.repeat(moved, sizes)].sum() < (~paired).sum():
        unmoved = folders.align(np.where(moved, NOWHERE, places))
        path, numbers = max(unmoved, (path, numbers), key=lambda each: each[0].expected_pairs())

    path, order = align_moved(
        (books[0], books[1].select(numbers)),
        table,
        path,
        lambda order, nodes: folders.align_parts(numbers[order], nodes),
    )
    return path.beads(numbers[order].tolist())


def _out_of_order(places: Longs, sizes: Longs) -> Mask:
    """Tell which documents have to move, if as few sentences as possible are to."""
    placed = np.flatnonzero(places != NOWHERE)
    ranks = np.argsort(np.argsort(places[placed], kind="stable"))
    moved = np.zeros(len(places), bool)
    moved[placed] = ~heaviest_chain(ranks, sizes[placed].astype(np.float32))
    return moved


@dataclass(frozen=True)
class _Folders:
    english: EncodedBook
    vietnamese: EncodedBook
    starts: tuple[Longs, Longs]
    table: TranslationTable
    workers: int
    scheduler: str | None

    def align(self, places: Longs) -> tuple[Path, Longs]:
        """Return a path, and the Vietnamese sentences in the order in which it passes them.

        A document that has no place stays behind the one before it.
        """
        leaders = np.maximum.accumulate(np.where(places != NOWHERE, np.arange(len(places)), 0))
        order = np.argsort(places[leaders], kind="stable")
        en_starts, vi_starts = self.starts
        numbers, offsets = ranges(vi_starts[order], vi_starts[order + 1])
        partners = en_starts.searchsorted(places[leaders[order]].clip(0), "right") - 1
        first = np.flatnonzero(np.diff(partners, prepend=0))
        nodes = np.column_stack((en_starts[partners[first]], offsets[first]))
        return self.align_parts(numbers, nodes), numbers

    def align_parts(self, numbers: Longs, nodes: Longs) -> Path:
        """Pass the Vietnamese sentences in the order of `numbers`, cutting at some of `nodes`."""
        cuts = _spaced(nodes, np.array([len(self.english), len(numbers)]))
        parts = self._paths(list(pairwise(cuts)), numbers)
        path = Path.joined(parts)

        seams = _seams(path, np.cumsum([len(part.confidences) for part in parts])[:-1])
        mended = self._paths([(path.nodes[a], path.nodes[b]) for a, b in seams], numbers)
        pieces, done = [], 0
        for seam, (start, end) in zip(mended, seams, strict=True):
            old = path.between(start, end)
            pieces += [path.between(done, start), max(old, seam, key=Path.expected_pairs)]
            done = end
        return Path.joined([*pieces, path.between(done, len(path.confidences))])

    def _paths(self, boxes: list[tuple[Longs, Longs]], numbers: Longs) -> list[Path]:
        """Align what lies between each two nodes; the largest first, so workers end together."""
        if not boxes:
            return []
        order = np.argsort([(start - end).sum() for start, end in boxes])
        texts = (
            (
                self.english.select(np.arange(start[0], end[0])),
                self.vietnamese.select(numbers[start[1] : end[1]]),
            )
            for start, end in (boxes[box] for box in order)
        )
        align, workers = partial(_align_part, self.table), min(self.workers, len(boxes))
        paths = list(ordered_map(align, texts, workers, self.scheduler))
        return [paths[rank] for rank in np.argsort(order)]


def _align_part(table: TranslationTable, books: tuple[EncodedBook, EncodedBook]) -> Path:
    return align_adaptively(*books, table)


def _spaced(nodes: Longs, end: Longs) -> list[Longs]:
    """Return the origin, the nodes that leave enough sentences to each part, and the end."""
    cuts = [np.zeros(2, np.int64)]
    for node in nodes:
        if min(*(node - cuts[-1]), *(2 * (end - node))) >= PART_SENTENCES:
            cuts.append(node)
    return [*cuts, end]


def _seams(path: Path, cuts: Longs) -> list[tuple[int, int]]:
    """Return the runs of beads to align again, around the cuts that may have parted a pair.

    The files of two editions need not end at the same sentence. Then one language is left over
    before the cut, and the other after it.
    """
    steps = np.diff(path.nodes, axis=0)
    sure = path.is_pair() & (path.confidences >= SURE)
    ends = np.r_[0, np.flatnonzero(sure), len(steps)]
    paired = np.vstack(([0, 0], np.cumsum(steps * sure[:, None], axis=0)))
    loose = path.nodes - paired
    seams: list[tuple[int, int]] = []
    for cut, rank in zip(cuts, ends.searchsorted(cuts), strict=True):
        start, end = ends.take([rank - _SEAM_PAIRS, rank + _SEAM_PAIRS], mode="clip").tolist()
        before, after = loose[cut] - loose[start], loose[end] - loose[cut]
        if (before * after[::-1]).any():
            seams.append((seams.pop()[0] if seams and start < seams[-1][1] else start, end))
    return seams
