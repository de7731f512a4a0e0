"""A set of words as a trie of syllable keys, laid out in a hash table.

A key is the hash of some syllables. Its value is the word that they spell, or 0, with a bit that
says that a longer word begins with them.
"""

import logging
from collections.abc import Iterable

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.kernels.arrays import Bytes, Longs
from mosesprep.kernels.hash_table import Slots as Slots
from mosesprep.kernels.hash_table import find_slot, new_slots
from mosesprep.kernels.jit import int64, lean_inline_kernel, lean_kernel
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import lines_block, read_lines
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese.scanner import LINE_END, MARKUP, PUNCTUATION, SPACED, scan, write

CONTINUES = 1 << 23
WORD_MASK = CONTINUES - 1
_MIXER = 0x2545F4914F6CDD1D
_SLOT = np.dtype([("key", np.int64), ("value", np.int32)])


log = logging.getLogger(__name__)


@lean_inline_kernel
def extend(prefix: int, key: int) -> int:
    """Return the hash of the syllables of `prefix` and one more. No syllables are 0."""
    mixed = (prefix + key + 1) * _MIXER
    return (mixed ^ mixed >> 32 & 0xFFFFFFFF) * _MIXER


@lean_inline_kernel
def look_up(slots: Slots, hashed: int) -> int:
    """Return the word's number, plus CONTINUES if it begins a longer one."""
    return int64(slots[np.uint64(find_slot(slots, hashed))]["value"])


@lean_kernel
def _insert_lines(keys: Longs, shapes: Bytes, slots: Slots) -> None:
    word, hashed = 0, 0
    for token in range(1, len(keys)):
        if shapes[token] == LINE_END:
            word, hashed = word + 1, 0
            continue
        hashed = extend(hashed, keys[token])
        slot = slots[find_slot(slots, hashed)]
        slot["key"] = hashed
        if shapes[token + 1] != LINE_END:
            slot["value"] |= CONTINUES
        elif not slot["value"] & WORD_MASK:
            slot["value"] |= word


def build_lexicon(words: bytes) -> Slots:
    """Index LF-ended lines of tokens; a word's number is its line's, and line 0 is left blank."""
    tokens = scan(words, tokenized=True)
    slots = new_slots(int(np.count_nonzero(tokens.shapes != LINE_END)), _SLOT)
    _insert_lines(tokens.keys, tokens.shapes, slots)
    return slots


def read_words(path: PathLike) -> list[str]:
    """Read a user's words, one a line. `#` lines, and all from a tab on, are comments."""
    lines = map(str.strip, read_lines(path, cr_ends=True))
    return [line.split("\t")[0] for line in lines if line and not line.startswith("#")]


def index_words(words: Iterable[str]) -> Slots:
    """Index words whose syllables are parted by spaces or underscores."""
    if isinstance(words, str):
        raise TypeError("words must be a list of words, not one string")
    # Quotes and separators at the edges come from spreadsheets.
    lines = [" ".join(normalize(word).replace("_", " ").split()).strip('",; ') for word in words]
    if len(lines) >= WORD_MASK:
        raise MosesprepError(f"{len(lines):,} words are too many; the limit is {WORD_MASK - 1:,}")
    tokens = scan(lines_block(lines))
    line_numbers = np.cumsum(tokens.shapes == LINE_END) - 1
    broken = np.unique(line_numbers[np.isin(tokens.shapes, (MARKUP, PUNCTUATION))])
    if len(broken):
        log.warning(
            "ignoring %d of your words, such as %r: a word cannot reach across punctuation",
            len(broken),
            lines[broken[0]],
        )
    spaced = write(tokens, np.where(tokens.gaps > 1, SPACED, tokens.gaps).astype(np.uint8))
    entries = spaced.split(b"\n")
    for number in broken:
        entries[number] = b""
    return build_lexicon(b"\n" + b"\n".join(entries))
