"""A corpus in three bytes a token: its syllables, and what the known words make of them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Bytes, Longs, Mask
from mosesprep.lexicon.keys import join_keys, split_keys
from mosesprep.segment.counting import spelling_traits
from mosesprep.segment.gaps import OPEN, settle_gaps
from mosesprep.segment.lattice import OPENING
from mosesprep.segment.patterns import find_patterns
from mosesprep.segment.plain import normalize_block
from mosesprep.segment.segmenter import Segmenter
from mosesprep.text.lines import lines_block
from mosesprep.text.streaming import Memo, line_batches
from mosesprep.text.tokens.syllables import is_syllable, place_tone_marks
from mosesprep.vietnamese.scanner import (
    JOINED,
    LOWER,
    PUNCTUATION,
    SPACED,
    TITLE,
    UPPER,
    Tokens,
    scan,
)

BREAK, OTHER, FIRST_SYLLABLE = range(3)
"""Numbers of tokens: a line end or punctuation, any other that is no syllable, and the rest."""

_LINKED, _IN_WORD, _CAPITAL, _PATTERN_SHIFT = 1, 2, 4, 3
_CHUNK_CHARACTERS = 1 << 20
_CAPITAL_CASES = (TITLE, UPPER, OPENING)


class Chunk(NamedTuple):
    """Whole lines, between two line ends. A gap belongs to the token after it."""

    numbers: NDArray[np.uint16]
    flags: Bytes

    @property
    def linked(self) -> Mask:
        """The gaps between two syllables that a word could reach across."""
        return np.asarray(self.flags & _LINKED != 0)

    @property
    def in_word(self) -> Mask:
        """The gaps inside known words, names and numbers."""
        return np.asarray(self.flags & _IN_WORD != 0)

    @property
    def alone(self) -> Mask:
        """The syllables that are a word by themselves."""
        return ~self.in_word & ~np.roll(self.in_word, -1) & (self.numbers >= FIRST_SYLLABLE)

    @property
    def capital(self) -> Mask:
        """The tokens with a capital that is not owed to their place."""
        return np.asarray(self.flags & _CAPITAL != 0)

    @property
    def patterns(self) -> Bytes:
        """The segmenter's pattern at each gap."""
        return np.asarray(self.flags >> _PATTERN_SHIFT, np.uint8)

    def runs(self, starts: Longs, length: int) -> Longs:
        """Return the tokens from each start on as one key, the last in its lowest bits."""
        return join_keys([self.numbers[starts + step] for step in range(length)])


class SyllableCorpus:
    """Reads lines once. Spellings that the segmenter treats alike get one number."""

    def __init__(self, lines: Iterable[str], segmenter: Segmenter) -> None:
        self.segmenter = segmenter
        self._numbers: dict[int, int] = {}
        self._votes: list[Counter[str]] = [Counter([""]) for _ in range(FIRST_SYLLABLE)]
        self._well_formed = Memo(is_syllable)
        self.chunks = [self._read(batch) for batch in line_batches(lines, _CHUNK_CHARACTERS)]
        self.syllables = [place_tone_marks(votes.most_common(1)[0][0]) for votes in self._votes]
        """By number, in the corpus's usual spelling."""
        self.size = sum(int((chunk.numbers >= FIRST_SYLLABLE).sum()) for chunk in self.chunks)

    def number(self, syllable: str) -> int:
        """Return a syllable's number, or OTHER if the corpus does not have it."""
        return self._numbers.get(int(scan(lines_block([syllable])).keys[1]), OTHER)

    def spell(self, key: int, length: int) -> str:
        """Return the text of a key from `Chunk.runs`."""
        return " ".join(self.syllables[number] for number in split_keys(np.array(key), length))

    def _read(self, lines: list[str]) -> Chunk:
        tokens = scan(normalize_block(lines_block(lines)))
        tokens.gaps[tokens.gaps == JOINED] = SPACED
        lattice = self.segmenter.model.lattice(tokens)
        numbers = self._number_tokens(tokens)
        syllable = numbers >= FIRST_SYLLABLE
        # The lexicon gives no sounds to the syllables that it lacks, and the patterns need them.
        new = np.flatnonzero(syllable & (lattice.words[:, 0] == 0))
        distinct, inverse = np.unique(numbers[new], return_inverse=True)
        spellings = [next(iter(self._votes[number])) for number in distinct]
        lattice.traits[new] = spelling_traits(["", *spellings])[1:][inverse]
        linked = (settle_gaps(tokens, lattice) == OPEN) & syllable & np.roll(syllable, 1)
        in_word = self.segmenter.choose_gaps(tokens, lattice) == JOINED
        capital = np.isin(lattice.cases, _CAPITAL_CASES)
        flags = linked * _LINKED | in_word * _IN_WORD | capital * _CAPITAL
        return Chunk(numbers, flags.astype(np.uint8) | find_patterns(lattice) << _PATTERN_SHIFT)

    def _number_tokens(self, tokens: Tokens) -> NDArray[np.uint16]:
        """One occurrence of each key in a chunk votes for its spelling."""
        places = np.flatnonzero(tokens.shapes >= LOWER)
        keys, inverse = np.unique(tokens.keys[places], return_inverse=True)
        examples = np.empty(len(keys), np.int64)
        examples[inverse] = places
        for key, place in zip(keys.tolist(), examples.tolist(), strict=True):
            text = tokens.text(place).lower()
            if self._well_formed[text]:
                if self._numbers.setdefault(key, len(self._votes)) == len(self._votes):
                    self._votes.append(Counter())
                self._votes[self._numbers[key]][text] += 1
        numbers = np.where(tokens.shapes <= PUNCTUATION, BREAK, OTHER).astype(np.uint16)
        known = [self._numbers.get(key, OTHER) for key in keys.tolist()]
        numbers[places] = np.array(known, np.uint16)[inverse]
        return numbers
