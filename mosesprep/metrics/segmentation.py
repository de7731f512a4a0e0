"""Word precision, recall and F1 of a segmentation: of all words, and of the hard kinds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, pairwise
from typing import NamedTuple

from mosesprep.errors import MosesprepError
from mosesprep.text.escaping import UNDERSCORE, unescape
from mosesprep.text.normalize import normalize

KINDS = ("all", "long", "names", "unknown", "overlapping", "combining")
_LONGEST_WORD = 4
_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")


@dataclass(frozen=True)
class WordScore:
    """Counts of one kind of word, and the percentages that follow from them."""

    reference: int
    system: int
    correct: int

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(1, self.system)

    @property
    def recall(self) -> float:
        return 100 * self.correct / max(1, self.reference)

    @property
    def f1(self) -> float:
        return 200 * self.correct / max(1, self.reference + self.system)


class _Word(NamedTuple):
    """Offsets count characters but not gaps, so two tokenisations of a line can be compared."""

    start: int
    end: int
    syllables: tuple[str, ...]
    capitalized: bool


@lru_cache(maxsize=1 << 16)
def _fold(syllable: str) -> str:
    """Lower the case and put the tone mark last, so that `hòa` equals `Hoà`."""
    decomposed = unicodedata.normalize("NFD", syllable.lower())
    return _TONE.sub("", decomposed) + "".join(_TONE.findall(decomposed))


def _letters(syllables: Iterable[str]) -> str:
    return _TONE.sub("", "".join(syllables))


def _text(words: list[_Word]) -> str:
    return _letters(syllable for word in words for syllable in word.syllables)


def _read_words(line: str) -> list[_Word]:
    words = []
    start = 0
    for token in unescape(normalize(line)).replace(UNDERSCORE, "_").split():
        parts = token.replace("_", " ").split()
        syllables = tuple(map(_fold, parts))
        end = start + len(_letters(syllables))
        if parts:
            words.append(_Word(start, end, syllables, all(part[0].isupper() for part in parts)))
        start = end
    return words


def _syllable_spans(words: list[_Word]) -> Iterator[tuple[str, int, int]]:
    for word in words:
        start = word.start
        for syllable in word.syllables:
            end = start + len(_letters([syllable]))
            yield syllable, start, end
            start = end


def _contested_gaps(
    words: list[_Word], known: set[tuple[str, ...]], two_ways: set[tuple[str, ...]]
) -> tuple[set[int], set[int]]:
    """Return the offsets of the gaps in overlapping ambiguities, and in combining ones."""
    spans = list(_syllable_spans(words))
    syllables = tuple(syllable for syllable, _, _ in spans)
    matches = [
        (first, end)
        for first in range(len(spans))
        for end in range(first + 2, min(first + _LONGEST_WORD, len(spans)) + 1)
        if syllables[first:end] in known
    ]
    overlapping = {
        spans[token][1]
        for index, (first, end) in enumerate(matches)
        for second, later_end in matches[index + 1 : index + _LONGEST_WORD**2]
        if first < second < end < later_end
        for token in range(first + 1, later_end)
    }
    combining = {right[1] for left, right in pairwise(spans) if (left[0], right[0]) in two_ways}
    return overlapping, combining


def _kinds(
    word: _Word, known: set[tuple[str, ...]], contested: tuple[set[int], set[int]]
) -> list[str]:
    compound = len(word.syllables) > 1
    offsets = range(word.start, word.end + 1)
    belongs = (
        True,
        len(word.syllables) >= 3,
        compound and word.capitalized,
        compound and word.syllables not in known,
        *(not gaps.isdisjoint(offsets) for gaps in contested),
    )
    return list(compress(KINDS, belongs))


def _without_blank_end(lines: Sequence[str]) -> Sequence[str]:
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    return lines[:end]


def score_segmentation(
    reference: Sequence[str], system: Sequence[str], lexicon: Iterable[str] = ()
) -> dict[str, WordScore]:
    """Compare segmented lines, for each of `KINDS`. A word is right if both its ends are.

    Long words have three syllables or more; names, two or more, all capitalised. Unknown words are
    the compounds that `lexicon` lacks. The ambiguous words are those at a gap where two words of
    `lexicon` overlap, or between two syllables that the reference has as one word and as two.
    """
    reference, system = _without_blank_end(reference), _without_blank_end(system)
    if len(reference) != len(system):
        raise MosesprepError(f"{len(system)} lines, but the reference has {len(reference)}")
    known = {tuple(map(_fold, normalize(word).replace("_", " ").split())) for word in lexicon}
    gold = [_read_words(line) for line in reference]
    two_ways = {word.syllables for words in gold for word in words} & {
        left.syllables + right.syllables for words in gold for left, right in pairwise(words)
    }
    in_reference, in_system, correct = Counter[str](), Counter[str](), Counter[str]()
    for number, (wanted, line) in enumerate(zip(gold, system, strict=True), 1):
        found = _read_words(line)
        if _text(found) != _text(wanted):
            raise MosesprepError(f"line {number} is not the same text as the reference's")
        contested = _contested_gaps(wanted, known, two_ways)
        unmatched = {(word.start, word.end): word for word in found}
        for word in wanted:
            kinds = _kinds(word, known, contested)
            in_reference.update(kinds)
            # A correct word is of the reference's kinds, whatever its case or its inner gaps.
            if unmatched.pop((word.start, word.end), None):
                correct.update(kinds)
        for word in unmatched.values():
            in_system.update(_kinds(word, known, contested))
    in_system += correct
    return {kind: WordScore(in_reference[kind], in_system[kind], correct[kind]) for kind in KINDS}
