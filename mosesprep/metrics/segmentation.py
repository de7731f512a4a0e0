"""Word precision, recall and F1 of a segmentation: of all words, and of the hard kinds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, compress, pairwise
from operator import add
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


class _Spelling(NamedTuple):
    """A word's folded syllables, and its letters without tone marks, counted by syllable."""

    syllables: tuple[str, ...]
    lengths: tuple[int, ...]
    letters: str
    capitalized: bool


class _Word(NamedTuple):
    """Offsets count characters but not gaps, so two tokenisations of a line can be compared."""

    start: int
    end: int
    spelling: _Spelling


@lru_cache(maxsize=1 << 16)
def _read_token(token: str) -> _Spelling:
    """Lower the case and put the tone mark last, so that `hòa` equals `Hoà`."""
    parts = token.replace("_", " ").split()
    decomposed = [unicodedata.normalize("NFD", part.lower()) for part in parts]
    letters = [_TONE.sub("", part) for part in decomposed]
    tones = map("".join, map(_TONE.findall, decomposed))
    syllables = tuple(map(add, letters, tones))
    capitalized = all(part[0].isupper() for part in parts)
    return _Spelling(syllables, tuple(map(len, letters)), "".join(letters), capitalized)


def _text(words: list[_Word]) -> str:
    return "".join([word.spelling.letters for word in words])


def _read_words(line: str) -> list[_Word]:
    tokens = unescape(normalize(line)).replace(UNDERSCORE, "_").split()
    spellings = [spelling for spelling in map(_read_token, tokens) if spelling.syllables]
    bounds = list(accumulate([len(spelling.letters) for spelling in spellings], initial=0))
    return list(map(_Word, bounds, bounds[1:], spellings))


def _contested_gaps(
    words: list[_Word], known: set[tuple[str, ...]], two_ways: set[tuple[str, ...]]
) -> tuple[set[int], set[int]]:
    """Return the offsets of the gaps in overlapping ambiguities, and in combining ones."""
    syllables = tuple([syllable for word in words for syllable in word.spelling.syllables])
    starts = list(accumulate([n for word in words for n in word.spelling.lengths], initial=0))
    matches = [
        (first, end)
        for first in range(len(syllables))
        for end in range(first + 2, min(first + _LONGEST_WORD, len(syllables)) + 1)
        if syllables[first:end] in known
    ]
    overlapping = {
        starts[token]
        for index, (first, end) in enumerate(matches)
        for second, later_end in matches[index + 1 : index + _LONGEST_WORD**2]
        if first < second < end < later_end
        for token in range(first + 1, later_end)
    }
    combining = set(compress(starts[1:], map(two_ways.__contains__, pairwise(syllables))))
    return overlapping, combining


def _kinds(
    word: _Word, known: set[tuple[str, ...]], contested: tuple[set[int], set[int]]
) -> list[str]:
    syllables = word.spelling.syllables
    compound = len(syllables) > 1
    offsets = range(word.start, word.end + 1)
    belongs = (
        True,
        len(syllables) >= 3,
        compound and word.spelling.capitalized,
        compound and syllables not in known,
        not contested[0].isdisjoint(offsets),
        not contested[1].isdisjoint(offsets),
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
    known = {_read_token(normalize(word)).syllables for word in lexicon}
    gold = [_read_words(line) for line in reference]
    two_ways = {word.spelling.syllables for words in gold for word in words} & {
        left.spelling.syllables + right.spelling.syllables
        for words in gold
        for left, right in pairwise(words)
    }
    in_reference, in_system, correct = Counter[str](), Counter[str](), Counter[str]()
    for number, (wanted, line) in enumerate(zip(gold, system, strict=True), 1):
        found = _read_words(line)
        if _text(found) != _text(wanted):
            raise MosesprepError(f"line {number} is not the same text as the reference's")
        contested = _contested_gaps(wanted, known, two_ways)
        unmatched = {word[:2]: word for word in found}
        kinds = [_kinds(word, known, contested) for word in wanted]
        in_reference.update(chain(*kinds))
        # A correct word is of the reference's kinds, whatever its case or its inner gaps.
        correct.update(chain(*compress(kinds, [unmatched.pop(word[:2], None) for word in wanted])))
        in_system.update(chain(*[_kinds(word, known, contested) for word in unmatched.values()]))
    in_system += correct
    return {kind: WordScore(in_reference[kind], in_system[kind], correct[kind]) for kind in KINDS}
