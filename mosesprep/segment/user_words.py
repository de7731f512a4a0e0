"""The words that a user wants kept together."""

import logging
from collections.abc import Iterable

import numpy as np

from mosesprep.errors import MosesprepError
from mosesprep.segment.lexicon import WORD_MASK, Slots, build_lexicon
from mosesprep.text.files.atomic import PathLike
from mosesprep.text.lines import lines_block, read_lines
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese.scanner import LINE_END, MARKUP, PUNCTUATION, SPACED, scan, write

log = logging.getLogger(__name__)


def read_words(path: PathLike) -> list[str]:
    """Read one word a line. Lines that start with `#`, and all from a tab on, are comments."""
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
