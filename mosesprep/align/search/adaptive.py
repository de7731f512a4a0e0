"""The default method: align by the shipped lexicon, learn from the sure pairs, and align again."""

import numpy as np

from mosesprep.align.scores.length import LengthModel
from mosesprep.align.scores.lexical import Side, add_lexical_scores, ordered_lexical_scores
from mosesprep.align.scores.prediction import chance, prepare_side
from mosesprep.align.scores.table import TranslationTable
from mosesprep.align.scores.term_links import link_terms
from mosesprep.align.scores.terms import Terms
from mosesprep.align.scores.times import add_time_scores
from mosesprep.align.search.anchors import find_anchors
from mosesprep.align.search.band import Band, band_around
from mosesprep.align.search.encoded_book import EncodedBook
from mosesprep.align.search.lattice import IMPOSSIBLE, SHAPES, Path, likeliest_path, posteriors
from mosesprep.align.search.pins import apply_pins, with_pins
from mosesprep.kernels.arrays import Floats, Longs
from mosesprep.links.cells import WeightedLinks
from mosesprep.links.counts import no_counts

SURE = 0.9
LIKELY = 0.5
_POSSIBLE = 1e-4
_FIRST_TRUST, _SECOND_TRUST = 0.6, 0.75
"""A missing translation says less before the book's own words have been learned."""


class _Aligner:
    """The two books in the forms that the passes need. Each pass frees its scores as it ends."""

    def __init__(
        self, english: EncodedBook, vietnamese: EncodedBook, table: TranslationTable
    ) -> None:
        self.en, self.vi = english.terms, vietnamese.terms
        self.outlines = english.outline, vietnamese.outline
        self.times = english.times, vietnamese.times
        self.pins = english.pins, vietnamese.pins
        self.end = len(english), len(vietnamese)
        self.priors = table.link_counts(self.en, self.vi)
        usual = table.usual_shares(self.en, self.vi)
        self.chances = chance(self.en, usual[0]), chance(self.vi, usual[1])

    def first_pass(self) -> tuple[Path, LengthModel]:
        """Align by the table and the usual lengths; return the path, and lengths fitted to it."""
        breaks = self.outlines[0].breaks, self.outlines[1].breaks
        anchors = find_anchors(self.en, self.vi, breaks, self.priors[0])
        band = band_around(with_pins(anchors, *self.pins), self.end, slack=2, margin=2)
        scores = LengthModel.usual().scores(self.outlines, band)
        add_lexical_scores(*self.sides(WeightedLinks.none(), _FIRST_TRUST), band, scores)
        apply_pins(*self.pins, band, scores)
        path, shape_counts = likeliest_path(band, scores)
        return path, LengthModel.fit(self.outlines, path.pairs(LIKELY), shape_counts)

    def second_pass(self, first: Path, lengths: LengthModel) -> Path:
        """Learn from the first path, align near its sure pairs, then judge by word order too."""
        band = band_around(first.pairs(SURE)[:, ::2], self.end, slack=1, margin=1)
        links = link_terms(self.en, self.vi, first.pairs(LIKELY), self.priors)
        sides = self.sides(links, _SECOND_TRUST)
        length_scores = lengths.scores(self.outlines, band)
        add_time_scores(*self.times, first.pairs(LIKELY), band, length_scores)
        scores = length_scores.copy()
        add_lexical_scores(*sides, band, scores)
        apply_pins(*self.pins, band, scores)
        posteriors(band, scores)
        possible, pairs = _possible_pairs(band, scores)
        scores[:, :2], scores[:, 2:] = length_scores[:, :2], IMPOSSIBLE
        scores[possible] = length_scores[possible] + ordered_lexical_scores(*sides, pairs)
        apply_pins(*self.pins, band, scores)
        return likeliest_path(band, scores)[0]

    def sides(self, links: WeightedLinks, trust: float) -> tuple[Side, Side]:
        """Prepare both books to predict each other, knowing the table and these links."""
        en, vi, (at_en, at_vi, weights) = self.en, self.vi, links
        en_links, vi_links = (at_en, vi.ids[at_vi], weights), (at_vi, en.ids[at_en], weights)
        return (
            prepare_side(en, self.chances[0], self.priors[0], en_links, trust),
            prepare_side(vi, self.chances[1], self.priors[1], vi_links, trust),
        )


def align_adaptively(
    english: EncodedBook, vietnamese: EncodedBook, table: TranslationTable
) -> Path:
    """Return the likeliest path through two books."""
    aligner = _Aligner(english, vietnamese, table)
    path, lengths = aligner.first_pass()
    return aligner.second_pass(path, lengths)


def adapted_table(
    english: Terms, vietnamese: Terms, table: TranslationTable, pairs: Longs
) -> TranslationTable:
    """Return the table with what these pairs teach, for aligning other parts of the same books."""
    priors = table.link_counts(english, vietnamese)
    at_en, at_vi, weights = link_terms(english, vietnamese, pairs, priors)
    links = no_counts(len(english.words)).plus(english.ids[at_en], vietnamese.ids[at_vi], weights)
    return table.with_links(english.words, vietnamese.words, links)


def _possible_pairs(band: Band, probabilities: Floats) -> tuple[tuple[Longs, Longs], Longs]:
    """Return the nodes and shapes of the pairs that may be right, and their sentences."""
    nodes, shapes = np.nonzero(probabilities[:, 2:] > _POSSIBLE)
    shapes += 2
    i, j = band.boundaries(nodes)
    return (nodes, shapes), np.column_stack((i - SHAPES[shapes, 0], i, j - SHAPES[shapes, 1], j))
