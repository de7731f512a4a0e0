"""Example sentences, with the words marked that preprocessing or a system changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

import regex

from mosesprep.text.escaping import unescape

Marked = list[tuple[str, str]]
"""Pieces that join to a sentence, each with its mark: `moved`, `changed` or none."""

_TOKEN = regex.compile(r"\s*(?:\w+|\S)")
_WORD = regex.compile(r"\s*\S+")


@dataclass(frozen=True)
class Translation:
    """What one system made of a sentence."""

    system: str
    given: str | None
    """The tokens that it read, if it was trained here."""
    output: str


@dataclass(frozen=True)
class Example:
    """A test sentence whose BLEU differs between two systems."""

    line: int
    change: float
    source: str
    tokens: str
    """The source before any system's preprocessing."""
    reference: str
    before: Translation
    after: Translation

    def given(self, translation: Translation) -> Marked:
        """Mark a system's input against the source's tokens. An outside system's is unknown."""
        if translation.given is None:
            return []
        return _mark(*(_WORD.findall(unescape(text)) for text in (translation.given, self.tokens)))

    def output(self, translation: Translation) -> Marked:
        """Mark a system's output against the other's."""
        other = self.before if translation is self.after else self.after
        return _mark(_TOKEN.findall(translation.output), _TOKEN.findall(other.output))


def _mark(tokens: Sequence[str], others: Sequence[str]) -> Marked:
    """Outside the runs that both share, a token has moved if the other text has it to spare."""
    keys, other_keys = ([token.strip().lower() for token in text] for text in (tokens, others))
    blocks = SequenceMatcher(None, keys, other_keys, autojunk=False).get_matching_blocks()
    shared = {index for block in blocks for index in range(block.a, block.a + block.size)}
    spare = Counter(other_keys) - Counter(keys[index] for index in shared)
    marks = []
    for index, key in enumerate(keys):
        marks.append("" if index in shared else "moved" if spare[key] > 0 else "changed")
        spare[key] -= index not in shared
    pieces = []
    for mark, run in groupby(zip(tokens, marks, strict=True), lambda entry: entry[1]):
        text = "".join(token for token, _ in run)
        pieces += [(text.removesuffix(text.lstrip()), ""), (text.lstrip(), mark)]
    return [piece for piece in pieces if piece[0]]
