"""The faults that show without a translation model: no prose, or not in the two languages."""

import re
from collections.abc import Sequence

import numpy as np

from mosesprep.kernels.arrays import Doubles, Longs, Mask
from mosesprep.pair_filter.classifier import chances_of_being_good
from mosesprep.pair_filter.language_id import ENGLISH, NAME_WEIGHT, VIETNAMESE, lead_of_others
from mosesprep.pair_filter.matching import LITERAL, Matched
from mosesprep.pair_filter.verdicts import Reason
from mosesprep.pair_filter.words import Kind, Lines
from mosesprep.text.language import ACCENTED_CAPITALS

_LEADER = re.compile(r"[.·…] ?(?:[.·…] ?){3}(?:\s*+(?:\d{1,4}|[ivxlc]{1,7})\s*+$|(?:[.·] ?){6})")
_ENTRY = re.compile(
    rf"\s*([A-Z\d]\d?(?:\.\d\d?)+)\.? [A-Z{ACCENTED_CAPITALS}].{{0,150}}\s\d{{1,4}}\s*"
)
_LABELLED = re.compile(r"[^\W\d][^\d.]{1,12} [A-Z]?[\d.]++ ?[.:]? (\S++ .+)")
_ENGLISH = [Kind.ENGLISH, Kind.RARE]
_ONE_WORD = 0.75
"""One telling word weighs more than this, and two names less."""
_MOST_COPIED = 6
"""Technical text keeps some English terms. More words than this are a passage."""
_MOST_UNACCENTED = 5
_FEWEST_SYMBOLS = 2
_PLAIN_LEAD = 3
"""So many usual words more than odd ones leave no doubt of a line's language."""
_LEAD_BY_CHANCE = 1.0
"""The likeliest of many other languages has this much in its favour anyway."""
_FEWEST_TELLING = 3
"""Fewer words without a translation than this may be rare terms, loans or names."""
_FEW_LINES, _FOREIGN_SENTENCES, _FOREIGN_TERMS = 3, 0.02, 2 / 3


def find_faults(
    pairs: Sequence[Sequence[str]], english: Matched, vietnamese: Matched
) -> dict[Reason, Mask]:
    """For each reason, mark the pairs that it applies to."""
    en, vi = _Counts(english), _Counts(vietnamese)
    en_vietnamese = en.own[Kind.VIETNAMESE] > np.maximum(en.own[_ENGLISH].sum(axis=0), _ONE_WORD)
    vi_english = vi.own[_ENGLISH].sum(axis=0) > vi.own[Kind.VIETNAMESE]
    stops = np.maximum(en.all[Kind.STOP], vi.all[Kind.STOP])
    faults = {
        Reason.CONTENTS: _contents(pairs, english.lines, stops),
        Reason.NO_WORDS: (en.words == 0) | (vi.words == 0),
        Reason.CODE: _code(en, vi),
        Reason.UNTRANSLATED: _untranslated(en, vi) | _copied_titles(pairs, en, vi),
        Reason.SWAPPED: en_vietnamese & vi_english,
        Reason.WRONG_LANGUAGE: en_vietnamese | _no_term(en, vi),
    }
    passed = ~np.any(list(faults.values()), axis=0)
    en_lead = 2 * en.own[Kind.ENGLISH] - en.own_words
    vi_lead = 2 * vi.own[Kind.VIETNAMESE] + vi.own[Kind.UNACCENTED] - vi.own_words
    sides = (ENGLISH, en, en_lead, _not_english(en)), (VIETNAMESE, vi, vi_lead, _not_vietnamese(vi))
    for side, counts, lead, wrong in sides:
        wrong &= passed
        plain = (lead >= _PLAIN_LEAD) | ((counts.unlinked == 0) & (counts.own_words > 0))
        wrong |= _third_language(pairs, side, passed & ~wrong & ~plain)
        term = counts.unlinked < _FEWEST_TELLING
        faults[Reason.WRONG_LANGUAGE] |= wrong & (~term | _has_other_language(wrong, term))
    return faults


class _Counts:
    """A row for each kind of token, and a column for each line.

    `own` weighs the tokens that the other side lacks, and `copied` those that it has too.
    """

    def __init__(self, side: Matched) -> None:
        lines, tokens = side.lines, side.lines.tokens
        size = len(lines.offsets) - 1
        name = tokens["capital"].copy()
        name[lines.offsets[:-1]] = False
        group = (side.matches["alike"] > 0) * 2 + name
        cells = (group * len(Kind) + tokens["kind"]) * size + lines.rows
        counts = np.bincount(cells, minlength=4 * len(Kind) * size).reshape(2, 2, len(Kind), size)
        self.all: Longs = counts.sum(axis=(0, 1))
        self.own: Doubles
        self.copied: Doubles
        self.own, self.copied = counts[:, 0] + NAME_WEIGHT * counts[:, 1]
        self.words: Longs = self.all[: Kind.NUMBER].sum(axis=0)
        self.own_words: Doubles = self.own[: Kind.NUMBER].sum(axis=0)
        word = tokens["kind"] < Kind.NUMBER
        self.spelling = lines.sums(tokens["spelling"] * word)
        self.unlinked = lines.sums(word & (side.matches["strength"] < LITERAL))


def _contents(pairs: Sequence[Sequence[str]], english: Lines, stops: Longs) -> Mask:
    """A dot leader, or a section's number at the start and a page's at the end of both sides."""
    found = np.zeros(len(pairs), np.bool_)
    last = english.tokens["kind"][english.offsets[1:] - 2]
    for index in np.flatnonzero((stops >= 4) | (last == Kind.NUMBER)).tolist():
        pair = pairs[index]
        en, vi = map(_ENTRY.fullmatch, pair)
        found[index] = any(map(_LEADER.search, pair)) or (en and vi and en[1] == vi[1])
    return found


def _code(en: _Counts, vi: _Counts) -> Mask:
    """Both sides are dense with symbols, and they share more than they translate."""
    symbols = np.minimum(en.all[Kind.SYMBOL], vi.all[Kind.SYMBOL])
    copied = vi.copied[: Kind.NUMBER].sum(axis=0)
    dense = (symbols >= _FEWEST_SYMBOLS) & (4 * symbols > vi.words)
    code: Mask = dense & (copied > 0) & (symbols + copied > 2 * vi.own_words)
    return code


def _untranslated(en: _Counts, vi: _Counts) -> Mask:
    """A copy, English with a few translated words, or a translation with an English passage."""
    wholly = (vi.own_words == 0) & ((en.own_words == 0) | (vi.all[Kind.VIETNAMESE] == 0))
    respelled = (en.words == vi.words) & (en.words < _FEWEST_TELLING) & (en.spelling != vi.spelling)
    copied = vi.copied[Kind.ENGLISH]
    mostly = (vi.all[Kind.ENGLISH] > 2 * en.own_words + 2) & (copied > vi.own_words)
    partly = copied > np.maximum(0.7 * vi.own_words, _MOST_COPIED)
    untranslated: Mask = wholly & ~respelled | mostly | partly
    return untranslated


def _copied_titles(pairs: Sequence[Sequence[str]], en: _Counts, vi: _Counts) -> Mask:
    """Only the label is translated in `Chương 9. Unix Services`."""
    found: Mask = (vi.copied[Kind.NUMBER] > 0) & (en.own_words <= 1)
    for index in np.flatnonzero(found).tolist():
        first, second = map(_LABELLED.fullmatch, pairs[index])
        found[index] = first and second and first[1] == second[1]
    return found


def _third_language(pairs: Sequence[Sequence[str]], side: int, doubtful: Mask) -> Mask:
    """The model of languages is slower than the rules, so it sees only the doubtful lines."""
    leads = np.full(len(pairs), -np.inf)
    for index in np.flatnonzero(doubtful).tolist():
        leads[index] = lead_of_others(pairs[index][side], pairs[index][1 - side], side)
    return chances_of_being_good(leads - _LEAD_BY_CHANCE) < 0.5


def _has_other_language(wrong: Mask, term: Mask) -> bool:
    """Many a right term looks foreign, so it goes only where sentences or most terms do too."""
    sentences = (wrong & ~term).sum() > _FEW_LINES + _FOREIGN_SENTENCES * len(term)
    return bool(sentences or (wrong & term).sum() > _FEW_LINES + _FOREIGN_TERMS * term.sum())


def _no_term(en: _Counts, vi: _Counts) -> Mask:
    """However short, a side is wrong in another script, and the Vietnamese in plain English."""
    scripts = (2 * side.own[Kind.OTHER_SCRIPT] > side.words for side in (en, vi))
    english = (vi.own[Kind.ENGLISH] > 1) & (vi.all[Kind.VIETNAMESE] + vi.all[Kind.UNACCENTED] == 0)
    wrong: Mask = np.any([*scripts, english], axis=0)
    return wrong


def _not_english(en: _Counts) -> Mask:
    """Weigh the words that speak for another language against those that speak for English."""
    doubtful = en.own[Kind.UNACCENTED] + en.own[Kind.VIETNAMESE] + en.own[Kind.UNKNOWN] / 2
    foreign = en.own[Kind.FOREIGN] + en.own[Kind.OTHER_SCRIPT] + 0.4 * doubtful
    english = 0.7 * en.own[Kind.ENGLISH] + 0.2 * en.own[Kind.RARE]
    wrong: Mask = foreign > np.maximum(english, _ONE_WORD)
    return wrong


def _not_vietnamese(vi: _Counts) -> Mask:
    """Vietnamese typed without accents counts as wrong too."""
    syllables = vi.own[Kind.VIETNAMESE] + vi.own[Kind.UNACCENTED]
    others = vi.own_words - syllables
    bare = (vi.all[Kind.VIETNAMESE] == 0) & (vi.own_words > _MOST_UNACCENTED)
    wrong: Mask = bare | (
        others > np.maximum(vi.all[Kind.VIETNAMESE] + vi.own[Kind.UNACCENTED], _ONE_WORD)
    )
    return wrong
