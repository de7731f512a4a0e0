"""Lines as words and marks, the same whether they are raw, tokenised, escaped or segmented."""

import re
import struct
import zlib
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosesprep.kernels.arrays import Longs, Mask, ranges, row_numbers
from mosesprep.kernels.word_numbering import WordNumbering
from mosesprep.links.terms import any_term, cut_words, english_term, plain_spelling
from mosesprep.pair_filter.lexicon import Lexicon
from mosesprep.pair_filter.roles import Role, word_roles
from mosesprep.text.escaping import unescape_all
from mosesprep.text.language import ONLY_VIETNAMESE
from mosesprep.text.normalize import is_plain, normalize
from mosesprep.text.streaming import Memo
from mosesprep.text.tokens import atoms
from mosesprep.text.tokens.syllables import parse_syllable, unaccented

Records = NDArray[np.void]


class Kind(IntEnum):
    """What a token is. The words come first."""

    ENGLISH = 0
    RARE = 1
    """A single letter, or a word that begins like an infrequent English one."""
    VIETNAMESE = 2
    """A syllable or a loan word, with an accent."""
    UNACCENTED = 3
    """A syllable without one, which is more usual in Vietnamese than in English."""
    UNKNOWN = 4
    FOREIGN = 5
    """Any other word with accents."""
    OTHER_SCRIPT = 6
    NUMBER = 7
    ATOM = 8
    """An address, a tag or a placeholder."""
    SYMBOL = 9
    """A character that is frequent in code and rare in prose."""
    STOP = 10
    MARK = 11


TOKEN = np.dtype(
    [
        ("term", "=i4"),
        ("spelling", "=u4"),
        ("likeness", "=u4"),
        ("letters", "u1"),
        ("kind", "u1"),
        ("role", "u1"),
        ("capital", "?"),
    ]
)
"""`term` is the lexicon's. `spelling` is a checksum in lower case, and `likeness` one that a name
or a number shares with its form in the other language."""
_pack = struct.Struct("=iIIBBB?").pack

_ATOMS = "|".join(
    atoms.PATTERNS[atoms.Kind[name]] for name in ("TAG", "PLACEHOLDER", "EMAIL", "URL", "FORMAT")
)
_ATOM = re.compile(f"({_ATOMS})")
_ATOM_CUE = re.compile(r"[<@%{]|\$[(\[]|\.[a-z]{2}|://")
_SYMBOLS = frozenset("=\\{}<>|#$^~`+")
_LATIN = re.compile("[a-z\u00df-\u02af\u1e00-\u1eff']")
_ONLY_VIETNAMESE = re.compile(f"[{ONLY_VIETNAMESE}]")
_LINE_END = " ¶\n"
"""No line is then without a token, which spares every later step that case."""
_FREQUENT = 3
"""About 20 uses in the link model's training text."""
_LONGEST_WORD = 100


class Lines(NamedTuple):
    """Line `i` is `tokens[offsets[i] : offsets[i + 1]]`. `rows` has the line of each token."""

    tokens: Records
    offsets: Longs
    rows: Longs

    def sums(self, values: NDArray[np.generic]) -> Longs:
        """Add up a whole number for each token, line by line. Overflow wraps around."""
        totals = np.zeros(len(values) + 1, np.int64)
        np.cumsum(values, out=totals[1:])
        return np.diff(totals[self.offsets])

    def any(self, marked: Mask) -> Mask:
        """Tell for each line whether it has one of these tokens."""
        return np.logical_or.reduceat(marked, self.offsets[:-1])


class WordReader:
    """Reads one side of a corpus, and analyses each frequent word only once."""

    def __init__(self, lexicon: Lexicon, *, english: bool) -> None:
        self._lexicon, self._english = lexicon, english
        self._unknown = (lexicon.english if english else lexicon.vietnamese).unknown
        self._roles = word_roles(english=english)
        self._chunks, self._tokens = Memo(self._analyse_chunk), Memo(self._analyse_token)

    def read(self, lines: Sequence[str]) -> Lines:
        """Cut at spaces, and each distinct chunk into tokens. Each line ends in a mark."""
        text = "".join([line.replace("\n", " ") + _LINE_END for line in lines])
        if self._english:  # Moses cuts `don 't`, and the treebank `do n't`.
            text = text.replace("n 't ", "n't ").replace("n &apos;t ", "n't ")
        numbering = WordNumbering([])
        chunks = numbering.encode(text.encode(errors="replace"))
        analysed = list(map(self._chunks.__getitem__, numbering.words))
        sizes = np.fromiter(map(len, analysed), np.int64, len(analysed)) // TOKEN.itemsize
        ends = np.cumsum(sizes)
        positions, offsets = ranges((ends - sizes).take(chunks.ids), ends.take(chunks.ids))
        offsets = offsets[chunks.offsets]
        tokens = np.frombuffer(b"".join(analysed), TOKEN).take(positions)
        return Lines(tokens, offsets, row_numbers(offsets))

    def _analyse_chunk(self, chunk: str) -> bytes:
        if chunk.isalpha() and is_plain(chunk):
            return self._tokens[chunk]
        text = normalize(unescape_all(chunk))
        parts = _ATOM.split(text) if _ATOM_CUE.search(text) else [text]
        tokens: list[bytes] = []
        for index, part in enumerate(parts):
            if index % 2 == 0:
                tokens += map(self._tokens.__getitem__, cut_words(part))
            elif part != "@-@":
                key = zlib.crc32(part.encode())
                tokens.append(_pack(self._unknown, key, key, 1, Kind.ATOM, Role.NONE, False))
        return b"".join(tokens)

    def _analyse_token(self, token: str) -> bytes:
        written = token.lower()[:_LONGEST_WORD]
        word = plain_spelling(written)
        capital, role = token[0].isupper(), self._roles.get(word, Role.NONE)
        en, vi = self._lexicon.english, self._lexicon.vietnamese
        stem, syllable = english_term(word), any_term(word)
        terms = en.numbers.get(stem, en.unknown), vi.numbers.get(syllable, vi.unknown)
        kind = _kind(word, en.tokens[terms[0]], vi.tokens[terms[1]])
        if not word.isascii() and (capital or kind != Kind.VIETNAMESE):
            stem = english_term(unaccented(word))
        if len(syllable) == len(written):  # `hòa` is `hoà`.
            written = syllable
        spelling, likeness = zlib.crc32(written.encode()), zlib.crc32(stem.encode())
        return _pack(terms[not self._english], spelling, likeness, len(word), kind, role, capital)


def _kind(word: str, in_english: float, in_vietnamese: float) -> Kind:
    """Tell a lower-case token's kind, given how often the lexicon saw it on either side."""
    if not word[-1].isalpha():
        if word[0].isdecimal():
            return Kind.NUMBER
        return Kind.STOP if word == "." else Kind.SYMBOL if word in _SYMBOLS else Kind.MARK
    if not word.isascii():
        if not _LATIN.match(word):
            return Kind.OTHER_SCRIPT
        usual = in_vietnamese > 2 * in_english or _ONLY_VIETNAMESE.search(word)
        return Kind.VIETNAMESE if usual or parse_syllable(word) else Kind.FOREIGN
    if in_vietnamese > 2 * in_english and parse_syllable(word):
        return Kind.UNACCENTED
    if in_english >= _FREQUENT and len(word) > 1:
        return Kind.ENGLISH
    return Kind.RARE if in_english else Kind.UNKNOWN
