"""English tokens in Moses's conventions, by sacremoses.

Text that is already tokenised or escaped comes through unchanged.
"""

import re
from functools import cache
from typing import Any

from mosesprep.text.escaping import ESCAPE, UNDERSCORE, unescape
from mosesprep.text.markup import PLACEHOLDER

CLITIC = re.compile(r"'(?:s|t|d|m|re|ve|ll)|n't", re.IGNORECASE)
_CHARACTER = re.compile(f"{ESCAPE.pattern}|.")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b]")
_DOTTED_END = re.compile(r"\.\S*+(?=[^\S\n]*+(\S?))")
_WORD_OR_NUMBER = re.compile("([A-Za-z]{2,}|[0-9]{2,})")
_ESCAPE_OR_CLITIC = re.compile("&|'[A-Za-z]{2}")
_SPACE_BETWEEN_WORDS = re.compile(" (?<=[A-Za-z0-9] )(?=[A-Za-z0-9])")
_MARK = "\0"
_MOST_PIECES = 1 << 17
_LONGEST_KEPT_PIECE = 100


class _Pieces(dict[str, str]):
    """The tokens of each space-free piece. One with a full stop ends in a mark and what follows.

    Moses's rules see no further than the next word's first character, so each piece can be done
    alone. They treat most words alike, so sacremoses, which is slow, sees only each new shape:
    `(xx-00),` for `(Apollo-11),`.
    """

    def __missing__(self, key: str) -> str:
        piece, dotted, following = key.partition(_MARK)
        parts = _WORD_OR_NUMBER.split(piece)
        words = parts[1::2]
        parts[1::2] = ["00" if word.isdigit() else "xx" for word in words]
        shape = "".join(parts)
        abbreviated = dotted and not _abbreviations().isdisjoint(words)
        if shape == piece or abbreviated or _ESCAPE_OR_CLITIC.search(piece):
            tokens = _tokenize_piece(piece, following if dotted else "A")
        else:
            parts = _WORD_OR_NUMBER.split(self[shape + dotted + following])
            parts[1::2] = words
            tokens = "".join(parts)
        if len(self) >= _MOST_PIECES:
            self.clear()
        if len(key) <= _LONGEST_KEPT_PIECE:
            self[key] = tokens
        return tokens


_TOKENS = _Pieces()


def tokenize(text: str) -> str:
    """Tokenise one line or many. Nothing is normalised or escaped."""
    text = _DOTTED_END.sub(lambda end: end[0] + _MARK + _stand_in(end[1]), _CONTROLS.sub("", text))
    return "\n".join(
        [
            " ".join([p if p.isalnum() and p.isascii() else _TOKENS[p] for p in line.split()])
            for line in text.split("\n")
        ]
    )


def detokenize(text: str) -> str:
    """Undo `tokenize` and Moses's escapes, in one line or many."""
    # sacremoses takes its time over each token, and treats a run of plain words as it would one.
    glue = " " if _MARK in text else _MARK
    lines = _SPACE_BETWEEN_WORDS.sub(glue, unescape(text)).split("\n")
    detokenizer = _detokenizer()
    text = "\n".join([detokenizer.detokenize(line.split(), unescape=False) for line in lines])
    return text.replace(glue, " ").replace(" n't", "n't")


def _stand_in(character: str) -> str:
    """Reduce the next word to what decides whether a full stop ends a sentence."""
    if character.islower():
        return "a"
    return "0" if character.isdigit() else character and "A"


def _tokenize_piece(piece: str, following: str) -> str:
    plain = unescape(piece.replace(UNDERSCORE, "x"))  # Escaped, it is part of its word.
    if CLITIC.fullmatch(plain) or PLACEHOLDER.fullmatch(plain):
        return piece
    tokens = _tokenizer().tokenize(f"A {plain} {following}", escape=False)
    tokens = tokens[1 : -1 if following else None]
    if "".join(tokens) != plain:  # sacremoses rewrites its own marker word, DOTMULTI.
        return piece
    spellings = iter(_CHARACTER.findall(piece))
    return " ".join("".join(next(spellings) for _ in token) for token in tokens)


@cache
def _tokenizer() -> Any:
    from sacremoses import MosesTokenizer

    tokenizer = MosesTokenizer("en")
    # Its own two tests build these sets again at each call.
    tokenizer.islower = frozenset(tokenizer.IsLower).issuperset
    letters = frozenset(tokenizer.IsAlpha)
    tokenizer.isanyalpha = lambda text: not letters.isdisjoint(text)
    return tokenizer


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(_tokenizer().NONBREAKING_PREFIXES + _tokenizer().NUMERIC_ONLY_PREFIXES)


@cache
def _detokenizer() -> Any:
    from sacremoses import MosesDetokenizer

    return MosesDetokenizer("en")
