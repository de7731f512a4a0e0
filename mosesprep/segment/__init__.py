"""Vietnamese word segmentation. Here is what needs no numba; `segmenter.py` has the rest."""

import re

from mosesprep.text.escaping import UNDERSCORE
from mosesprep.text.tokens.atoms import Kind, find_escaped_atoms, split_tags
from mosesprep.text.tokens.markup import split_markup

METHODS = ("context", "forward", "backward", "best-path", "bigram", "hmm", "bigram-hmm")
"""The ways to choose a path through the lattice."""
DEFAULT_METHOD = "context"

_JOIN = re.compile(r"_(?<=[^\s_]_)(?=[^\s_])")
# Whatever an atom with an underscore in it must have; far quicker to find than its cue.
_SIGNS = ("<", "&lt;", "@", "/", "{", "%(", "$", "^", "-_", "T_T", "www.")
_KEPT_KINDS = (Kind.PLACEHOLDER, Kind.EMAIL, Kind.URL, Kind.FORMAT, Kind.EMOTICON)


def desegment(text: str) -> str:
    """Turn the joins of one line or many into spaces, and `&#95;` into an underscore.

    Atoms and markup stay whole, and so does an underscore at the edge of a token.
    """
    if "_" not in text and UNDERSCORE not in text:
        return text
    parts = []
    done = 0
    for start, end in _suspect_lines(text):
        parts += [_part(text[done:start]), _desegment_line(text[start:end])]
        done = end
    return "".join([*parts, _part(text[done:])])


def _suspect_lines(text: str) -> list[tuple[int, int]]:
    spans = set()
    for sign in _SIGNS:
        found = text.find(sign)
        while found >= 0:
            end = text.find("\n", found)
            end = len(text) if end < 0 else end
            spans.add((text.rfind("\n", 0, found) + 1, end))
            found = text.find(sign, end)
    return sorted(spans)


def _part(text: str) -> str:
    return _JOIN.sub(" ", text).replace(UNDERSCORE, "_")


def _desegment_line(line: str) -> str:
    parts = split_markup(line)
    for index in range(0, len(parts), 2):
        pieces = split_tags(parts[index])
        pieces[::2] = [" ".join(map(_part_token, piece.split(" "))) for piece in pieces[::2]]
        parts[index] = "".join(pieces).replace(UNDERSCORE, "_")
    return "".join(parts)


def _part_token(token: str) -> str:
    if "_" not in token:
        return token
    if any(sign in token for sign in _SIGNS):
        atoms = find_escaped_atoms(token, *_KEPT_KINDS)
        if any("_" in token[start:end] for _, start, end in atoms):
            return token
    return _JOIN.sub(" ", token)
