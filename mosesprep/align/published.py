"""The published measure: English against a rough English translation of the Vietnamese.

The similarity of two spans is 0.7 times the Jaccard overlap of their sets of n-grams plus 0.3 times
the ratio of their lengths in words. A pair counts from 0.35. Here n is 1: with longer n-grams many
true pairs miss that threshold.
"""

from collections.abc import Sequence

import numpy as np

from mosesprep.align.anchors import find_anchors
from mosesprep.align.band import band_around
from mosesprep.align.form import Outline
from mosesprep.align.lattice import IMPOSSIBLE, SHAPES, Path, highest_path
from mosesprep.align.lexicon import build_lexicon
from mosesprep.align.table import Table
from mosesprep.align.terms import Terms, english_terms, stem, vietnamese_terms
from mosesprep.arrays import Floats, Longs, Mask
from mosesprep.books.book import Book
from mosesprep.jit import kernel
from mosesprep.text.ragged import row_numbers

_OVERLAP_WEIGHT = 0.7
_THRESHOLD = 0.35
_UNRELATED = 0.25
"""About what unrelated neighbours score. A path gains each pair's excess over this."""
_SHARPNESS = 25.0
"""Turns similarity into log odds, for the confidences only."""
_STOP_WORDS = 'a an the of to in on at by for and is are was were be been s that it " ('
_STOP_STEMS = [stem(word) for word in _STOP_WORDS.split()]


def align_by_translation(
    english: Book, vietnamese: Book, translation: Sequence[str] | None, table: Table
) -> Path:
    """Return the path of highest similarity. Without a translation, `table` makes a gloss."""
    size = len(english.sentences)
    if translation is None:
        en, rough = _gloss(english, vietnamese, table)
    else:
        both = english_terms([*english.sentences, *translation])
        cut = both.offsets[size]
        en = Terms(both.ids[:cut], both.offsets[: size + 1], both.words)
        rough = Terms(both.ids[cut:], both.offsets[size:] - cut, both.words)
    words = np.arange(len(en.words))
    same = build_lexicon(words, words, np.ones(len(words)), np.ones(len(words)))
    breaks = Outline.of(english).breaks, Outline.of(vietnamese).breaks
    anchors = find_anchors(en, rough, breaks, same)
    band = band_around(anchors, (size, len(vietnamese.sentences)), slack=3, margin=2)
    scores = np.full((band.offsets[-1], len(SHAPES)), IMPOSSIBLE, np.float32)
    scores[:, :2] = 0
    content = ~np.isin(en.words, _STOP_STEMS)
    _score(
        *band,
        SHAPES,
        en.offsets,
        rough.offsets,
        *_word_sets(en, content),
        *_word_sets(rough, content),
        np.full(len(words), -9),
        np.full(len(words), -9),
        scores,
    )
    return highest_path(band, scores)


def _gloss(english: Book, vietnamese: Book, table: Table) -> tuple[Terms, Terms]:
    """Replace each Vietnamese term by its likeliest translation among the book's English terms."""
    en = english_terms(english.sentences)
    vi = vietnamese_terms(vietnamese.sentences, table.compounds())
    lexicon = table.lexicons(en, vi)[1]
    best = np.arange(len(vi.words), dtype=np.int32) + len(en.words)
    order = np.lexsort((-lexicon.counts, lexicon.sources()))
    known = np.diff(lexicon.offsets) > 0
    best[known] = lexicon.targets[order[lexicon.offsets[:-1][known]]]
    words = en.words + vi.words
    return en._replace(words=words), Terms(best[vi.ids], vi.offsets, words)


def _word_sets(book: Terms, wanted: Mask) -> tuple[Longs, Longs]:
    """Return each sentence's distinct wanted words, and the offsets of those sets."""
    owners = row_numbers(book.offsets)
    keys = np.unique((owners << 32 | book.ids)[wanted[book.ids]])
    return keys & 0xFFFFFFFF, np.searchsorted(keys >> 32, np.arange(len(book.offsets)))


@kernel
def _score(
    low: Longs,
    high: Longs,
    offsets: Longs,
    shapes: Longs,
    en_words: Longs,
    vi_words: Longs,
    en_grams: Longs,
    en_offsets: Longs,
    vi_grams: Longs,
    vi_offsets: Longs,
    last_english: Longs,
    counted: Longs,
    scores: Floats,
) -> None:
    """Score links of up to 2-2. `last_english` is the latest English sentence with each n-gram."""
    stamp = 0
    for i in range(1, len(low)):
        repeated = 0
        for gram in en_grams[en_offsets[i - 1] : en_offsets[i]]:
            repeated += last_english[gram] == i - 2
            last_english[gram] = i - 1
        for j in range(low[i], high[i]):
            for shape in range(2, 6):
                a, b = shapes[shape, 0], shapes[shape, 1]
                if a > i or b > j:
                    continue
                stamp += 1
                shared, union = 0, en_offsets[i] - en_offsets[i - a] - repeated * (a - 1)
                for gram in vi_grams[vi_offsets[j - b] : vi_offsets[j]]:
                    if counted[gram] != stamp:
                        counted[gram] = stamp
                        shared += last_english[gram] >= i - a
                        union += last_english[gram] < i - a
                en, vi = en_words[i] - en_words[i - a], vi_words[j] - vi_words[j - b]
                similarity = _OVERLAP_WEIGHT * shared / max(union, 1)
                similarity += (1 - _OVERLAP_WEIGHT) * min(en, vi) / max(en, vi, 1)
                if similarity >= _THRESHOLD:
                    scores[offsets[i] + j - low[i], shape] = _SHARPNESS * (similarity - _UNRELATED)
