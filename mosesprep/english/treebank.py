"""From Moses's tokens to the words that a treebank parser knows, and from its trees back."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from mosesprep.english.parses import RELATIONS, TAGS, Parses
from mosesprep.text.escaping import unescape_all
from mosesprep.text.language import APOSTROPHES
from mosesprep.text.tokens.atoms import Kind, kind_of, straighten

Sentences = Sequence[Sequence[str]]

LONGEST_PIECE = 120
"""A line of more tokens is parsed in pieces, which keeps time linear."""

SENTENCE_LINK = RELATIONS.index("parataxis")
"""How a line's later sentences and pieces depend on the root of its first."""

HYPHEN = "@-@"

_SYMBOLS = {
    "``": '"', "''": '"', "@/@": "/", "@,@": ",", "@.@": ".", "…": "...",
    "-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}",
}  # fmt: skip
_VALUE = re.compile(
    r"[0-9]+(?:[:/][0-9]+)+|[−+±][0-9.,]+|@(?i:num|date|time)\w*@|%(?:[0-9$.]*|\(\w+\))[diuf]"
    r"|\$?\{+(?i:n|\w*(?:count|num|number|total|amount)\w*|\w*:.*[df])\}+"
)
_NAMING_KINDS = (Kind.URL, Kind.EMAIL, Kind.FORMAT, Kind.PLACEHOLDER, Kind.CODE)
_CLITICS = frozenset(["s", "t", "d", "m", "re", "ve", "ll"])
_NEGATIONS = frozenset(mark + t for mark in (*APOSTROPHES, "&apos;", "&APOS;") for t in "tT")
_CONTRACTION_SIGNS = _NEGATIONS | {"’"}
_CUTS = (frozenset(".?!"), frozenset(";:"), frozenset(","))
_CLOSERS = frozenset(['"', "'", ")", "]"])


def plain_word(token: str) -> str:
    """Undo escapes, and spell quotation marks and brackets in one way. `@-@` stays.

    A common word stands in for an atom that no treebank has, such as a URL or `{count}`.
    """
    word = straighten(unescape_all(token))
    if word.lower() in _SYMBOLS or word == HYPHEN:
        return _SYMBOLS.get(word.lower(), word)
    if _VALUE.fullmatch(word):
        return "10"
    return "Smith" if kind_of(word) in _NAMING_KINDS else word


def parse_tokens(sentences: Sentences, parse_pieces: Callable[[Sentences], Parses]) -> Parses:
    """Parse Moses's tokens with a function that needs short pieces and treebank contractions."""
    pieces: list[Sequence[str]] = []
    pieced: list[tuple[int, int]] = []  # The range of pieces of each line that was cut.
    apostrophes: list[int] = []
    if any(isinstance(tokens, str) for tokens in sentences):
        raise TypeError("each sentence must be a list of tokens, not a string")
    offsets = [0, *accumulate(map(len, sentences))]
    for number, words in enumerate(sentences):
        if not _CONTRACTION_SIGNS.isdisjoint(words):
            words, dropped = respell_contractions(words)
            apostrophes += [offsets[number] + position for position in dropped]
        if len(words) > LONGEST_PIECE:
            first_piece = len(pieces)
            pieces += _cut(words)
            pieced.append((first_piece, len(pieces)))
        elif words:
            pieces.append(words)
    parses = parse_pieces(pieces)
    for first_piece, end_piece in pieced:
        _join_pieces(parses, first_piece, end_piece)
    parses = parses._replace(offsets=np.array(offsets, np.int64))
    return _restore_apostrophes(parses, apostrophes) if apostrophes else parses


def respell_contractions(tokens: Sequence[str]) -> tuple[list[str], list[int]]:
    """Turn `don 't` into `do n't`, and `it ’ s` into `it 's`; also list the tokens dropped."""
    words: list[str] = []
    dropped = []
    for position, token in enumerate(tokens):
        if len(words) > 1 and words[-1] == "’" and token.lower() in _CLITICS:
            words.pop()
            dropped.append(position - 1)
            token = f"'{token}"
        if token in _NEGATIONS and words and words[-1][1:].endswith(("n", "N")):
            words[-1], token = words[-1][:-1], "n't"
        words.append(token)
    return words, dropped


def _cut(words: Sequence[str]) -> list[Sequence[str]]:
    pieces, start = [], 0
    while len(words) - start > LONGEST_PIECE:
        window = [plain_word(word.lower()) for word in words[start : start + LONGEST_PIECE]]
        end = start + _best_cut(window)
        pieces.append(words[start:end])
        start = end
    return [*pieces, words[start:]]


def _best_cut(window: list[str]) -> int:
    """Cut after the last mark of the strongest kind, but not so early that time grows."""
    for marks in _CUTS:
        for end in range(len(window) - 1, len(window) // 8, -1):
            if window[end - 1] in marks:
                quote_open = window[:end].count('"') % 2 == 1
                return end + (window[end] in _CLOSERS and (quote_open or window[end] != '"'))
    return len(window)


def _join_pieces(parses: Parses, first_piece: int, end_piece: int) -> None:
    """Make the trees of neighbouring pieces one tree, in place."""
    bounds = parses.offsets[first_piece : end_piece + 1]
    heads = parses.heads[bounds[0] : bounds[-1]]
    roots = np.flatnonzero(heads == -1)
    heads += np.repeat(bounds[:-1] - bounds[0], np.diff(bounds)).astype(np.int32)
    heads[roots[1:]] = roots[0]
    parses.relations[bounds[0] + roots[1:]] = SENTENCE_LINK


def _restore_apostrophes(parses: Parses, apostrophes: list[int]) -> Parses:
    """Hang each dropped apostrophe from the clitic after it. Offsets already count them."""
    count = int(parses.offsets[-1])
    kept = np.delete(np.arange(count), apostrophes)
    starts = np.repeat(parses.offsets[:-1], np.diff(parses.offsets))
    heads = (np.arange(count) - starts + 1).astype(np.int32)
    first_kept = np.searchsorted(kept, starts[kept])
    heads[kept] = np.where(parses.heads < 0, -1, kept[first_kept + parses.heads] - starts[kept])
    tags = np.full(count, TAGS.index("''"), np.int32)
    relations = np.full(count, RELATIONS.index("punct"), np.int32)
    tags[kept], relations[kept] = parses.tags, parses.relations
    doubts = None
    if parses.doubts is not None:
        doubts = np.zeros(count, np.int32)
        doubts[kept] = parses.doubts
    return Parses(parses.offsets, tags, heads, relations, doubts)
