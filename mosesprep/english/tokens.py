"""English tokens in Moses's conventions, by sacremoses, with atoms kept whole.

Typographic marks are cut as straight ones are. Text that is already tokenised or escaped comes
through unchanged.
"""

import re
from functools import cache
from itertools import groupby, islice
from typing import Any

from mosesprep.text.atoms import (
    APOSTROPHES,
    CUE,
    SIGNS,
    STANDING_ALONE,
    Kind,
    number_parts,
    split_tags,
    straighten,
    word_atoms,
)
from mosesprep.text.detokenizer import join_tokens
from mosesprep.text.escaping import UNDERSCORE, spellings, unescape, unescape_all
from mosesprep.text.markup import map_around_markup

CLITIC = re.compile(r"'(?:s|t|d|m|re|ve|ll)|n't", re.IGNORECASE)
_MAY_HOLD_ATOM = re.compile(CUE + rb"|[0-9][/:]|_|/[hs]\b|-[^-\w]")
_IN_NUMBER = re.compile(f"[{SIGNS}°²³/]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b]")
_DOTTED_END = re.compile(r"\.\S*+(?=[^\S\n]*+(\S?))")
_WORD_OR_NUMBER = re.compile("([A-Za-z]{2,}|[0-9]{2,})")
_ESCAPE_OR_CLITIC = re.compile(f"&|[{APOSTROPHES}][A-Za-z]{{2}}")
_EAST_ASIAN = re.compile(r"[^\x00-\u2e7f\W]")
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
        has_atoms = _MAY_HOLD_ATOM.search(piece.encode(errors="replace")) is not None
        if shape == piece or abbreviated or has_atoms or _ESCAPE_OR_CLITIC.search(piece):
            tokens = _tokenize_piece(piece, following if dotted else "A", has_atoms)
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
    text = _CONTROLS.sub("", text)
    if "<" not in text and "&lt;" not in text:
        return _tokenize_text(text)
    runs = groupby(text.split("\n"), lambda line: "<" in line or "&lt;" in line)
    return "\n".join(
        "\n".join(map(_tokenize_tagged, lines)) if tagged else _tokenize_text("\n".join(lines))
        for tagged, lines in runs
    )


def detokenize(text: str) -> str:
    """Undo `tokenize` and Moses's escapes, in one line or many."""
    return join_tokens(text, "en")


def _tokenize_text(text: str) -> str:
    text = _DOTTED_END.sub(lambda end: end[0] + _MARK + _stand_in(end[1]), text)
    return "\n".join(
        [
            " ".join([p if p.isalnum() and p.isascii() else _TOKENS[p] for p in line.split()])
            for line in text.split("\n")
        ]
    )


def _tokenize_tagged(line: str) -> str:
    return map_around_markup(_tokenize_around_tags, line)


def _tokenize_around_tags(text: str) -> str:
    parts = split_tags(text)
    parts[::2] = map(_tokenize_text, parts[::2])
    return " ".join(filter(None, parts))


def _stand_in(character: str) -> str:
    """Reduce the next word to what decides whether a full stop ends a sentence."""
    if character.islower():
        return "a"
    return "0" if character.isdigit() else character and "A"


def _tokenize_piece(piece: str, following: str, has_atoms: bool) -> str:
    # Escaped, an underscore is part of its word.
    plain = straighten(unescape(piece.replace(UNDERSCORE, "x")))
    if CLITIC.fullmatch(plain):
        return piece
    if has_atoms:
        plain = _mask_atoms(unescape_all(piece), plain)
    plain = _EAST_ASIAN.sub("x", plain)  # tokenizer.perl keeps their words whole.
    tokens = _tokenizer().tokenize(f"A {plain} {following}", escape=False)
    tokens = tokens[1 : -1 if following else None]
    if "".join(tokens) != plain.replace(" ", ""):  # sacremoses rewrites its marker, DOTMULTI.
        return piece
    characters = iter(spellings(piece))
    return " ".join("".join(islice(characters, len(token))) for token in tokens)


def _mask_atoms(piece: str, plain: str) -> str:
    """Spell the atoms in `plain` as Moses's rules would not tear them, and space some out."""
    parts = []
    done = 0
    for kind, start, end in word_atoms(piece):
        mask = ("0" if kind in (Kind.DATE, Kind.TIME) else "x") * (end - start)
        if kind == Kind.NUMBER:
            mask = _mask_number(piece[start:end])
        elif kind in STANDING_ALONE:
            mask = f" {mask} "
        elif plain.startswith(".", end) and not plain[end + 1 : end + 2].isalnum():
            mask += " "
        parts += [plain[done:start], mask]
        done = end
    return "".join([*parts, plain[done:]])


def _mask_number(number: str) -> str:
    """As in Moses, a currency and `%` are tokens of their own. A sign goes with what follows."""
    if number[0] in SIGNS and not number[1].isdigit():
        sign, currency, *rest = number_parts(number)
        return "x" * len(sign + currency) + " " + _mask_number("".join(rest))
    return _IN_NUMBER.sub("0", number)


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
