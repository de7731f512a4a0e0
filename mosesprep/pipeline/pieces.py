"""Word links for a system whose engine reads *pieces*: what a reversible filter makes of words.

Values are masked before such a filter, and restored after it is undone. Both need links between
whole words, while the engine's are between pieces.
"""

import re
from bisect import bisect_right
from itertools import accumulate

from mosesprep.text.escaping import UNDERSCORE, unescape
from mosesprep.text.lines import split_tokens
from mosesprep.values.corpus import links_of_pair
from mosesprep.values.negators import Link

# A placeholder, a word with an underscore of its own, the decoder's markup, or its links.
_KEPT = re.compile(rf"(?<![^ ])(@[a-z]+@|(?=[^ ]*?{UNDERSCORE})[^ ]+|<[^<>]*>|\|\|\|.*)(?![^ ])")


def split_at_values(line: str) -> list[str]:
    """Return by turns the words that a filter may change, perhaps none, and what it may not."""
    return [part.strip(" ") for part in _KEPT.split(line)]


def link_pieces(words: tuple[str, str], links: str, pieces: tuple[str, str], found: str) -> str:
    """Join a masked pair's `links` with those that were `found` between its pieces.

    The words' links hold wherever no word was cut, and for placeholders, which must stay paired.
    Raises ValueError if links do not fit.
    """
    sources, targets = (_Cut(*side) for side in zip(words, pieces, strict=True))

    def is_settled(f: int, e: int) -> bool:
        whole = len(sources.pieces[f]) == len(targets.pieces[e]) == 1
        return whole or f in sources.kept or e in targets.kept

    joined = {
        (i, j)
        for f, e in links_of_pair(links, len(sources.pieces), len(targets.pieces))
        if is_settled(f, e)
        for i in sources.pieces[f]
        for j in targets.pieces[e]
    }
    joined.update(
        link for link, (f, e) in _of_words(found, sources, targets) if not is_settled(f, e)
    )
    return _format(joined)


def link_words(source: str, source_pieces: str, decoded: str, undone: str) -> str:
    """Give the translation `undone` the links of `decoded`, which ends in `||| LINKS`, by words."""
    (pieces, _, links), words = decoded.partition("|||"), undone.partition("|||")[0].strip(" ")
    found = _of_words(links, _Cut(source, source_pieces), _Cut(words, pieces))
    return f"{words} ||| {_format({link for _, link in found})}"


class _Cut:
    """Which pieces of a line belong to which of its words."""

    def __init__(self, words: str, pieces: str) -> None:
        self.words: list[int | None] = []
        """For each piece; none for one that stands among no words."""
        self.pieces: list[list[int]] = []
        self.kept: set[int] = set()
        parts = split_at_values(words), split_at_values(pieces)
        if len(parts[0]) != len(parts[1]):  # The filter wrote something like a placeholder.
            parts = [words], [pieces]
        for number, (whole, cut) in enumerate(zip(*parts, strict=True)):
            first, tokens = len(self.pieces), split_tokens(unescape(whole))
            self.pieces += [[] for _ in tokens]
            if number % 2:
                self.kept.update(range(first, len(self.pieces)))
            for word in _owners(tokens, split_tokens(unescape(cut))):
                if tokens:
                    self.pieces[first + word].append(len(self.words))
                self.words.append(first + word if tokens else None)


def _owners(words: list[str], pieces: list[str]) -> list[int]:
    """Find each piece's word by how far into the text it lies. A filter's marks take no room."""
    if len(words) == len(pieces):
        return list(range(len(words)))
    letters, ends = set("".join(words)), list(accumulate(map(len, words)))
    sizes = [sum(map(letters.__contains__, piece)) for piece in pieces]
    if not any(sizes):
        sizes = list(map(len, pieces))
    scale = sum(map(len, words)) / max(sum(sizes), 1)
    middles = (end - size / 2 for end, size in zip(accumulate(sizes), sizes, strict=True))
    return [min(bisect_right(ends, middle * scale), len(words) - 1) for middle in middles]


def _of_words(links: str, sources: _Cut, targets: _Cut) -> list[tuple[Link, Link]]:
    """Pair each link between pieces with the link between their words."""
    return [
        ((i, j), (f, e))
        for i, j in links_of_pair(links, len(sources.words), len(targets.words))
        if (f := sources.words[i]) is not None and (e := targets.words[j]) is not None
    ]


def _format(links: set[Link]) -> str:
    return " ".join(f"{f}-{e}" for f, e in sorted(links))
