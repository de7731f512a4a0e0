"""Word precision, recall and F1 of a segmentation: of all words, and of the hard kinds."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Longs, Mask, offsets_of, run_starts, sorted_distinct
from mosesprep.text.escaping import UNDERSCORE, unescape
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.syllables import TONE_MARK

KINDS = ("all", "long", "names", "unknown", "overlapping", "combining")
_COMPOUND_SIZES = (2, 3, 4)
# Controls, which normalised text lacks.
_WORD_END, _LINE_END = "\x01", "\x02"
_HASH_BASE = np.int64(0x2545F4914F6CDD1D)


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


class _Text(NamedTuple):
    """Segmented lines as arrays. A line's end counts as a word of one syllable.

    Offsets count letters but not gaps or tone marks, so two tokenisations can be compared.
    """

    letters: str
    syllables: Longs
    """A hash of each, in lower case and with its tone mark last, so that `hòa` equals `Hoà`."""
    offsets: Longs
    capitalized: Mask
    word_starts: Longs
    """The first syllable of each word, and the number of all."""

    @classmethod
    def read(cls, lines: Iterable[str]) -> "_Text":
        text = unescape(normalize("\n".join([*lines, ""]))).replace(UNDERSCORE, "_")
        text = re.sub(r"[^\S\n ]", " ", text).replace("\n", f" {_LINE_END} ")
        pieces = text.replace(" ", f" {_WORD_END} ").replace("_", " ").split()
        numbers = {
            piece: number for number, piece in enumerate({_WORD_END: 0, **dict.fromkeys(pieces)})
        }
        ids = np.fromiter(map(numbers.__getitem__, pieces), np.int64, len(pieces))
        words, ids = np.cumsum(ids == 0)[ids > 0], ids[ids > 0]

        decomposed = [unicodedata.normalize("NFD", piece.lower()) for piece in numbers]
        letters = [TONE_MARK.sub("", piece) for piece in decomposed]
        tones = map("".join, map(TONE_MARK.findall, decomposed))
        hashes = np.array([hash(bare + tone) for bare, tone in zip(letters, tones, strict=True)])
        return cls(
            "".join(np.array(letters, object)[ids].tolist()),
            hashes[ids],
            offsets_of(np.array(list(map(len, letters)))[ids]),
            np.array([piece[0].isupper() for piece in numbers])[ids],
            np.append(np.flatnonzero(run_starts(words)), len(ids)),
        )

    def word_keys(self) -> Longs:
        """Hash each word as `run_keys` hashes its syllables."""
        starts = self.word_starts[:-1]
        places = np.arange(len(self.syllables)) - np.repeat(starts, np.diff(self.word_starts))
        keys: Longs = np.add.reduceat(self.syllables * _HASH_BASE**places, starts)
        return keys

    def run_keys(self, size: int) -> Longs:
        """Hash the `size` syllables from each one on."""
        powers = _HASH_BASE ** np.arange(size)
        keys: Longs = np.sum([np.roll(self.syllables, -n) * powers[n] for n in range(size)], axis=0)
        return keys

    def spans(self) -> Longs:
        """Give each word one number for its two ends."""
        bounds = self.offsets[self.word_starts]
        return bounds[:-1] << 32 | bounds[1:]


def _among(keys: Longs, ordered: Longs) -> Mask:
    if not len(ordered):
        return np.zeros(len(keys), bool)
    found: Mask = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return found


def _overlapping_gaps(text: _Text, known: Longs) -> Longs:
    """Return the offsets of the gaps inside two known words that overlap."""
    starts_word = {size: _among(text.run_keys(size), known) for size in _COMPOUND_SIZES}
    inside = np.zeros(len(text.syllables), bool)
    for first, second in product(_COMPOUND_SIZES, repeat=2):
        for shift in range(max(1, first - second + 1), first):
            starts = np.flatnonzero(starts_word[first] & np.roll(starts_word[second], -shift))
            inside[starts[:, None] + np.arange(1, shift + second)] = True
    return text.offsets[:-1][inside]


def _combining_gaps(text: _Text) -> Longs:
    """Return the offsets of the gaps between two syllables that are one word and also two."""
    pairs, starts, sizes = text.run_keys(2), text.word_starts[:-1], np.diff(text.word_starts)
    apart = pairs[starts[:-1][(sizes[:-1] == 1) & (sizes[1:] == 1)]]
    return text.offsets[1:][_among(pairs, np.intersect1d(pairs[starts[sizes == 2]], apart))]


def _kinds(text: _Text, known: Longs, contested: Sequence[Longs]) -> Mask:
    """Tell for each of `KINDS` which words are of it."""
    starts, sizes = text.word_starts[:-1], np.diff(text.word_starts)
    bounds = text.offsets[text.word_starts]
    is_word = text.syllables[starts] != hash(_LINE_END)
    kinds = [
        is_word,
        sizes >= 3,
        (sizes > 1) & np.logical_and.reduceat(text.capitalized, starts),
        (sizes > 1) & ~_among(text.word_keys(), known),
        *(
            gaps.searchsorted(bounds[:-1]) < gaps.searchsorted(bounds[1:], "right")
            for gaps in contested
        ),
    ]
    return np.asarray(np.array(kinds) & is_word)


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
    # A first, empty line keeps every array from being empty.
    gold, found = _Text.read(["", *reference]), _Text.read(["", *system])
    if gold.letters != found.letters:
        lines = zip(gold.letters.split(_LINE_END), found.letters.split(_LINE_END), strict=True)
        number = next(number for number, (one, other) in enumerate(lines) if one != other)
        raise MosesprepError(f"line {number} is not the same text as the reference's")
    known = sorted_distinct(
        _Text.read(["", *(word.replace(" ", "_") for word in lexicon)]).word_keys()
    )
    contested = _overlapping_gaps(gold, known), _combining_gaps(gold)
    wanted, given = _kinds(gold, known, contested), _kinds(found, known, contested)
    # A correct word is of the reference's kinds, whatever its case or its inner gaps.
    correct = wanted[:, _among(gold.spans(), found.spans())].sum(axis=1)
    wrong = given[:, ~_among(found.spans(), gold.spans())].sum(axis=1)
    counts = np.column_stack((wanted.sum(axis=1), correct + wrong, correct)).tolist()
    return {kind: WordScore(*row) for kind, row in zip(KINDS, counts, strict=True)}
