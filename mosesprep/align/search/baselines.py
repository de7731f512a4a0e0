"""The two baselines: Gale and Church's (1993) alignment by length, and the published measure.

That measure compares the English with a rough English translation of the Vietnamese. The similarity
of two spans is 0.7 times the Jaccard overlap of their sets of n-grams plus 0.3 times the ratio of
their lengths in words. A pair counts from 0.35. Here n is 1: with longer n-grams many true pairs
miss that threshold.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mosesprep.align.scores.length import Outline
from mosesprep.align.scores.table import TranslationTable
from mosesprep.align.scores.terms import Terms, read_terms
from mosesprep.align.search.anchors import find_anchors
from mosesprep.align.search.band import Band, band_around
from mosesprep.align.search.lattice import IMPOSSIBLE, SHAPES, Path, add_scores, highest_path
from mosesprep.books.book import Book
from mosesprep.kernels.arrays import (
    Doubles,
    Floats,
    Ints,
    Longs,
    Mask,
    offsets_of,
    ranges,
    row_numbers,
)
from mosesprep.kernels.jit import lean_inline_kernel, lean_kernel
from mosesprep.links.counts import LinkCounts, sum_counts
from mosesprep.links.terms import any_term, english_term

_SHAPE_COUNT = 6
"""Both methods make links of up to 2-2."""
_SHAPE_PRIORS = np.array([0.0099, 0.0099, 0.89, 0.089, 0.089, 0.011])
_VARIANCE = 6.8
"""This and the priors are Gale and Church's values."""

_OVERLAP_WEIGHT = 0.7
_THRESHOLD = 0.35
_UNRELATED = 0.25
"""About what unrelated neighbours score. A path gains each pair's excess over this."""
_SHARPNESS = 25.0
"""Turns similarity into log odds, for the confidences only."""
_LEAST_BOND = 0.2
_RAREST, _UNSEEN = 1e-5, 0.01
"""The share of a term, and the count of a link, that the lexicon does not have."""
_STOP_WORDS = "a an the of to in on at by for and is are was were be been 's that it \" ("
_STOP_STEMS = [english_term(word) for word in _STOP_WORDS.split()]


class _Words(NamedTuple):
    """Sentence `i` has the content words `ids[offsets[i] : offsets[i + 1]]`."""

    ids: Ints
    offsets: Longs
    lengths: Longs
    """The words of any kind before each sentence."""


class _Texts(NamedTuple):
    """Both sides, and a stamp for each word; the last one counts the stamps that were given out."""

    english: _Words
    rough: _Words
    stamps: Longs


def align_by_length(english: Book, vietnamese: Book) -> Path:
    """Return the cheapest path, searched around the diagonal."""
    en, vi = Outline.of(english).characters, Outline.of(vietnamese).characters
    band = band_around(np.zeros((0, 2), np.int64), (len(en) - 1, len(vi) - 1), slack=4, margin=2)
    scores = np.full((band.offsets[-1], len(SHAPES)), IMPOSSIBLE, np.float32)
    scores[:, :_SHAPE_COUNT] = np.log(_SHAPE_PRIORS)
    _add_lengths(band, (en.astype(float), vi * (en[-1] / vi[-1])), scores)
    return highest_path(band, scores)


@lean_inline_kernel
def _length_score(characters: tuple[Doubles, Doubles], i: int, j: int, a: int, b: int) -> float:
    """`characters` count what stands before each boundary of each book, on one scale."""
    english, vietnamese = characters
    en, vi = english[i] - english[i - a], vietnamese[j] - vietnamese[j - b]
    return math.log(math.erfc(abs(vi - en) / math.sqrt((en + vi) * _VARIANCE)) + 1e-300)


@lean_kernel
def _add_lengths(band: Band, characters: tuple[Doubles, Doubles], scores: Floats) -> None:
    add_scores(band, range(_SHAPE_COUNT), _length_score, characters, scores)


def align_by_translation(
    english: Book, vietnamese: Book, translation: Sequence[str] | None, table: TranslationTable
) -> Path:
    """Return the path of highest similarity. Without a translation, `table` makes a gloss."""
    size = len(english.sentences)
    if translation is None:
        en, rough = _gloss(english, vietnamese, table)
    else:
        both = read_terms([*english.sentences, *translation], english_term)
        cut = both.offsets[size]
        en = Terms(both.ids[:cut], both.offsets[: size + 1], both.words)
        rough = Terms(both.ids[cut:], both.offsets[size:] - cut, both.words)
    words = np.arange(len(en.words))
    same = sum_counts(words, words, np.ones(len(words)), np.ones(len(words)))
    breaks = Outline.of(english).breaks, Outline.of(vietnamese).breaks
    anchors = find_anchors(en, rough, breaks, same)
    band = band_around(anchors, (size, len(vietnamese.sentences)), slack=3, margin=2)
    scores = np.full((band.offsets[-1], len(SHAPES)), IMPOSSIBLE, np.float32)
    scores[:, :_SHAPE_COUNT] = 0
    content = ~np.isin(en.words, _STOP_STEMS)
    stamps = np.zeros(len(words) + 1, np.int64)
    _add_similarity(band, _Texts(_only(en, content), _only(rough, content), stamps), scores)
    return highest_path(band, scores)


def _gloss(english: Book, vietnamese: Book, table: TranslationTable) -> tuple[Terms, Terms]:
    """Replace each Vietnamese word by its likeliest translation among the book's English terms."""
    en, vi = read_terms(english.sentences, english_term), read_terms(vietnamese.sentences, any_term)
    ids = vi.ids.astype(np.int64)
    bonds = np.r_[0, table.bonds(vi, ids[:-1], ids[1:]), 0]
    bonds[vi.offsets] = 0
    # Two syllables are a word if their bond is stronger than those with their other neighbours.
    inner = bonds[1:-1]
    joined = np.flatnonzero((inner > np.maximum(bonds[:-2], _LEAST_BOND)) & (inner >= bonds[2:]))
    ends = ids.copy()
    ends[joined] = ids[joined + 1]
    words, places = np.unique(np.delete(ids << 32 | ends, joined + 1), return_inverse=True)
    # Of several translations, the one that this book favours is the likeliest.
    favour = np.sqrt(en.shares() / (table.usual_shares(en, vi)[0] + _RAREST))
    links = table.link_counts(en, vi)[1]
    links = links._replace(counts=(links.counts * favour[links.targets]).astype(np.float32))
    best = _translate(words >> 32, words & 0xFFFFFFFF, links)
    rough = np.where(best >= 0, best, len(en.words) + (words >> 32)).astype(np.int32)
    terms = en.words + vi.words
    offsets = vi.offsets - np.searchsorted(joined, vi.offsets)
    return en._replace(words=terms), Terms(rough[places], offsets, terms)


def _translate(first: Longs, last: Longs, links: LinkCounts) -> Longs:
    """For each word, find the term that has most links with both of its syllables, or else -1."""
    entries, offsets = ranges(links.offsets[first], links.offsets[first + 1])
    words, targets = row_numbers(offsets), links.targets[entries]
    keys, wanted = links.sources() << 32 | links.targets, last[words] << 32 | targets
    others = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    shared = links.counts[entries] * (links.counts[others] * (keys[others] == wanted) + _UNSEEN)
    best = np.full(len(first), -1)
    known = np.diff(offsets) > 0
    best[known] = targets[np.lexsort((-shared, words))[offsets[:-1][known]]]
    return best


def _only(book: Terms, wanted: Mask) -> _Words:
    kept = wanted[book.ids]
    return _Words(book.ids[kept], offsets_of(kept)[book.offsets], book.offsets)


@lean_inline_kernel
def _similarity_score(texts: _Texts, i: int, j: int, a: int, b: int) -> float:
    english, rough, stamps = texts
    in_english, in_rough = stamps[-1] + 1, stamps[-1] + 2
    stamps[-1] = in_rough
    shared = union = 0
    for word in english.ids[english.offsets[i - a] : english.offsets[i]]:
        union += stamps[word] < in_english
        stamps[word] = in_english
    for word in rough.ids[rough.offsets[j - b] : rough.offsets[j]]:
        union += stamps[word] < in_english
        shared += stamps[word] == in_english
        stamps[word] = in_rough
    en, vi = english.lengths[i] - english.lengths[i - a], rough.lengths[j] - rough.lengths[j - b]
    similarity: float = _OVERLAP_WEIGHT * shared / max(union, 1)
    similarity += (1 - _OVERLAP_WEIGHT) * min(en, vi) / max(en, vi, 1)
    return _SHARPNESS * (similarity - _UNRELATED) if similarity >= _THRESHOLD else IMPOSSIBLE


@lean_kernel
def _add_similarity(band: Band, texts: _Texts, scores: Floats) -> None:
    add_scores(band, range(2, _SHAPE_COUNT), _similarity_score, texts, scores)
