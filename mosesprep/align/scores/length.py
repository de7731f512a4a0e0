"""What a pair looks like apart from its words: its shape, its lengths and its paragraph breaks.

Translators differ in all three, so each is fitted to the book at hand.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable

from mosesprep.align.search.band import Band
from mosesprep.align.search.lattice import MAX_SPAN, SHAPES, add_scores
from mosesprep.books.book import Book
from mosesprep.kernels.arrays import Doubles, Floats, Longs, Mask
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel

_USUAL_SHAPES = np.array([3, 3, 74, 7, 7, 2, 1.2, 1.2, 0.3, 0.3, 0.1, 0.3, 0.3]) / 99.7
_USUAL_LOG_RATIO = 0.05
_USUAL_SPREAD = 0.17
_PRIOR_PAIRS = 30
"""The usual values count as much as this many pairs of the book."""
_SHORT = 50
"""Below about this many characters, a translation's length varies much more."""
_PADDING = 4
_BREAK_DOUBT = 0.1
"""Breaks are never trusted fully, so that a wrong one cannot outweigh the lexical score."""


class _ScoreData(NamedTuple):
    """Each book's `Outline.spans` and breaks, and a `LengthModel`'s numbers."""

    en_spans: Doubles
    vi_spans: Doubles
    en_breaks: Mask
    vi_breaks: Mask
    opening: Doubles
    log_ratio: float
    spread: float


class Outline(NamedTuple):
    """For each sentence boundary of a book: the characters before it, and if a paragraph opens."""

    characters: Longs
    breaks: Mask

    @classmethod
    def of(cls, book: Book) -> "Outline":
        """Measure a book."""
        breaks = np.zeros(len(book.sentences) + 1, np.bool_)
        breaks[book.paragraph_starts] = True
        return cls(np.cumsum([0, *(len(sentence) + 1 for sentence in book.sentences)]), breaks)

    def spans(self, inner_break: Doubles) -> Doubles:
        """Describe the `a` sentences before boundary `i` in `[i, a]`.

        The columns are log length, length, and the score that this side alone adds to a pair.
        """
        table = np.zeros((len(self.characters), MAX_SPAN + 1, 3))
        inner = np.cumsum(inner_break[self.breaks.astype(int)])
        for size in range(1, min(MAX_SPAN + 1, len(self.characters))):
            lengths = self.characters[size:] - self.characters[:-size] + _PADDING
            logs = np.log(lengths)
            squares = (logs - logs.mean()) ** 2
            variance = (squares.sum() + 5 * 0.4 / size) / (len(logs) + 5)
            by_chance = _student(squares, variance)
            breaks = inner[size - 1 : -1] - inner[:-size]
            table[size:, size] = np.column_stack((logs, lengths, breaks - by_chance / 2))
        return table


@dataclass(frozen=True)
class LengthModel:
    """The shapes, lengths and paragraph breaks of one translation's pairs."""

    shapes: Doubles
    """The probability of each of `SHAPES`."""
    log_ratio: float
    """The typical log of Vietnamese over English length."""
    spread: float
    """How far long pairs stray from that."""
    opening: Doubles
    """Log odds for a pair by whether it opens a paragraph in English, and in Vietnamese."""
    inner: Doubles
    """Log odds for a boundary inside a pair, by language and by whether it is a break."""

    @classmethod
    def usual(cls) -> "LengthModel":
        """Return what is assumed before any pair is known."""
        opening = np.array([[0.0, -0.5], [-0.5, 0.5]])
        inner = np.array([[0.0, -1.5], [0.0, -1.5]])
        return cls(_USUAL_SHAPES, _USUAL_LOG_RATIO, _USUAL_SPREAD, opening, inner)

    @classmethod
    def fit(
        cls, outlines: tuple[Outline, Outline], pairs: Longs, shape_counts: Doubles
    ) -> "LengthModel":
        """Fit to `pairs`: rows of English start and end, Vietnamese start and end."""
        shapes = shape_counts + _PRIOR_PAIRS * _USUAL_SHAPES
        sides = (outlines[0], pairs[:, 0], pairs[:, 1]), (outlines[1], pairs[:, 2], pairs[:, 3])
        en, vi = (o.characters[end] - o.characters[start] + _PADDING for o, start, end in sides)
        logs = np.log(vi / en)
        log_ratio = _towards(_USUAL_LOG_RATIO, logs)
        misses = np.abs(logs - log_ratio) / np.sqrt(1 + 2 * _SHORT / (en + vi))
        # 0.73 is the median miss of Student's t with 5 degrees of freedom.
        spread = max(0.05, _towards(_USUAL_SPREAD, misses / 0.73))

        rates: list[Doubles] = []
        inner: list[Doubles] = []
        for outline, start, end in sides:
            rate = np.clip(outline.breaks.mean(), 1e-3, 1 - 1e-3)
            rates.append(np.array([1 - rate, rate]))
            so_far = np.cumsum(outline.breaks)
            broken = int((so_far[end - 1] - so_far[start]).sum())
            inside = np.array([(end - start - 1).sum() - broken, broken])
            inner.append(_log_odds(inside, rates[-1], cls.usual().inner[0]))
        kinds = 2 * outlines[0].breaks[pairs[:, 0]] + outlines[1].breaks[pairs[:, 2]]
        seen = np.bincount(kinds, minlength=4).reshape(2, 2)
        opening = _log_odds(seen, np.outer(*rates), cls.usual().opening)
        return cls(shapes / shapes.sum(), log_ratio, spread, opening, np.array(inner))

    def scores(self, outlines: tuple[Outline, Outline], band: Band) -> Floats:
        """Score every bead in the band, as `lattice` wants it."""
        scores = np.empty((band.offsets[-1], len(SHAPES)), np.float32)
        scores[:] = np.log(self.shapes)
        en, vi = outlines
        spans = en.spans(self.inner[0]), vi.spans(self.inner[1])
        data = _ScoreData(*spans, en.breaks, vi.breaks, self.opening, self.log_ratio, self.spread)
        _add_length_scores(band, data, scores)
        return scores


def _towards(usual: float, values: Doubles) -> float:
    """Return the median, drawn towards the usual value while there are few."""
    median = float(np.sort(values)[len(values) // 2]) if len(values) else usual
    return (_PRIOR_PAIRS * usual + len(values) * median) / (_PRIOR_PAIRS + len(values))


def _log_odds(counts: Longs, by_chance: Doubles, usual: Doubles) -> Doubles:
    prior = by_chance * np.exp(usual)
    shares = (counts + 10 * prior / prior.sum()) / (counts.sum() + 10)
    odds: Doubles = np.log((1 - _BREAK_DOUBT) * shares / by_chance + _BREAK_DOUBT)
    return odds


@register_jitable
def _student(squares: Any, variance: float) -> Any:
    """Return the log density of Student's t (5 degrees) but for a constant, in kernels too."""
    return -0.5 * np.log(variance * (1 + squares / variance / 5) ** 6)


@lean_inline_kernel
def _length_score(data: _ScoreData, i: int, j: int, a: int, b: int) -> float:
    en_spans, vi_spans, en_breaks, vi_breaks, opening, log_ratio, spread = data
    miss = vi_spans[j, b, 0] - en_spans[i, a, 0] - log_ratio
    length = (en_spans[i, a, 1] + vi_spans[j, b, 1]) / 2
    return float(
        en_spans[i, a, 2]
        + vi_spans[j, b, 2]
        + opening[int(en_breaks[i - a]), int(vi_breaks[j - b])]
        + _student(miss * miss, spread * spread * (1 + _SHORT / length))
    )


@lean_kernel
def _add_length_scores(band: Band, data: _ScoreData, scores: Floats) -> None:
    add_scores(band, range(2, len(SHAPES)), _length_score, data, scores)
