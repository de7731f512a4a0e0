"""English tokens in Moses's conventions, by sacremoses, with atoms kept whole.

Typographic marks are cut as straight ones are. Text that is already tokenised or escaped comes
through unchanged.
"""

import re
from functools import cache, lru_cache
from itertools import groupby, islice
from typing import Any

from mosesprep.text.escaping import UNDERSCORE, spellings, unescape, unescape_all
from mosesprep.text.language import APOSTROPHES
from mosesprep.text.streaming import Memo
from mosesprep.text.tokens.atoms import STANDING_ALONE, Atom, plain_atoms, split_tags, straighten
from mosesprep.text.tokens.detokenizer import join_tokens
from mosesprep.text.tokens.markup import map_around_markup

CLITIC = re.compile(r"'(?:s|t|d|m|re|ve|ll)|n't", re.IGNORECASE)
# Moses takes `1.2bn.` for an abbreviation.
_AMOUNT_WITH_STOP = re.compile(r"([0-9]\.[0-9]++[A-Za-z]++)\.(?!\w)")
# Moses leaves `U.S.` its last stop, but sacremoses takes milliseconds to find that out.
_INITIALISM = re.compile(r"([A-Za-z]\.[A-Za-z]++)\.(?![\w.'`-])")
# A word and one mark, which need not wait for sacremoses to load. None is an abbreviation of its.
_PLAIN = re.compile(r"([A-Za-z]*+|[0-9]++)([,;:!?])|((?!rev\.)[a-z]{3,}+|[0-9]*+)(\.)\0[A0]?")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b]")
_DOTTED_END = re.compile(r"\.\S*+(?=[^\S\n]*+(\S?))")
_WORD_OR_NUMBER = re.compile("([A-Za-z]{2,}|[0-9]{2,})")
_ESCAPE_OR_CLITIC = re.compile(f"&|[{APOSTROPHES}][A-Za-z]{{2}}")
_EAST_ASIAN = re.compile(r"[^\x00-\u2e7f\W]")
_MARK = "\0"
_LONGEST_KEPT_PIECE = 100


def _piece_tokens(key: str) -> str:
    """The tokens of a space-free piece. One with a full stop ends in a mark and what follows.

    Moses's rules see no further than the next word's first character, so each piece can be done
    alone. They treat most words alike, so sacremoses, which is slow, sees only each new shape:
    `(xx-00),` for `(Apollo-11),`.
    """
    if plain := _PLAIN.fullmatch(key):
        return " ".join(filter(None, plain.groups()))
    piece, dotted, following = key.partition(_MARK)
    parts = _WORD_OR_NUMBER.split(piece)
    words = parts[1::2]
    abbreviated = dotted and not _abbreviations().isdisjoint(words)
    atoms = list(plain_atoms(unescape_all(piece)))
    following = following if dotted else "A"
    if abbreviated or atoms or len(key) > _LONGEST_KEPT_PIECE or _ESCAPE_OR_CLITIC.search(piece):
        return _tokenize_piece(piece, following, atoms)
    parts[1::2] = ["00" if word.isdigit() else "xx" for word in words]
    parts = _WORD_OR_NUMBER.split(_tokenize_shape("".join(parts), following))
    parts[1::2] = words
    return "".join(parts)


_TOKENS = Memo(_piece_tokens)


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


@lru_cache(1 << 14)
def _tokenize_shape(shape: str, following: str) -> str:
    return _tokenize_piece(shape, following, [])


def _tokenize_piece(piece: str, following: str, atoms: list[Atom]) -> str:
    # Escaped, an underscore is part of its word.
    plain = straighten(unescape(piece.replace(UNDERSCORE, "x")))
    if CLITIC.fullmatch(plain):
        return piece
    plain = _AMOUNT_WITH_STOP.sub(r"\1 .", _mask_atoms(plain, atoms))
    plain = _INITIALISM.sub(r"\1x", plain)
    plain = _EAST_ASIAN.sub("x", plain)  # tokenizer.perl keeps their words whole.
    tokens = (_cut_short if len(plain) <= _LONGEST_KEPT_PIECE else _cut)(plain, following)
    if "".join(tokens) != plain.replace(" ", ""):  # sacremoses rewrites its marker, DOTMULTI.
        return piece
    characters = iter(spellings(piece))
    return " ".join("".join(islice(characters, len(token))) for token in tokens)


def _cut(plain: str, following: str) -> list[str]:
    tokens: list[str] = _tokenizer().tokenize(f"A {plain} {following}", escape=False)
    return tokens[1 : -1 if following else None]


_cut_short = lru_cache(1 << 14)(_cut)  # Masked, most codes look alike.


def _mask_atoms(plain: str, atoms: list[Atom]) -> str:
    """Spell the atoms in `plain` as Moses's rules would not tear them, and space some out."""
    parts = []
    done = 0
    for kind, start, end in atoms:
        mask = "x" * (end - start)
        if kind in STANDING_ALONE:
            mask = f" {mask} "
        elif plain.startswith(".", end):
            mask += " "
        parts += [plain[done:start], mask]
        done = end
    return "".join([*parts, plain[done:]])


@cache
def _tokenizer() -> Any:
    from sacremoses import MosesTokenizer

    return MosesTokenizer("en")


@cache
def _abbreviations() -> frozenset[str]:
    from sacremoses import NonbreakingPrefixes

    return frozenset(entry.split()[0] for entry in NonbreakingPrefixes().words("en"))
