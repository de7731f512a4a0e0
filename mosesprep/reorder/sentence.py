"""A line of decoder input as words and marked spans, and back to a line in another order."""

from collections.abc import Sequence
from typing import NamedTuple

ZONE, SEGMENT, UNIT, WALL = range(4)
"""Kinds of span. A zone stays contiguous; a segment is a zone that also keeps its place; a unit
keeps its inner order; a wall is one word that nothing passes."""

INSERTED = -1
"""In an order, the position of a word that a rule inserted."""


class Span(NamedTuple):
    """The words `start:end`, with the markup that stands before and after them."""

    kind: int
    start: int
    end: int
    opening: str = ""
    closing: str = ""
    opening_tokens: Sequence[int] = ()
    """Where an inline tag stood in the input: unlike markup, it is made of tokens."""
    closing_tokens: Sequence[int] = ()


class Sentence(NamedTuple):
    """Tokens as the parser and the rules see them, and the spans of markup, outer ones first."""

    tokens: list[str]
    spans: Sequence[Span] = ()
    fixed_line: str | None = None
    """The whole line, if its markup is broken or counts positions: it must not change."""
    given: Sequence[str] = ()
    """The input's tokens, if some were rejoined or set aside."""
    sources: Sequence[range] = ()
    """For each of `tokens`, its positions in `given`."""

    def write(
        self, order: list[int], spelled: list[str], insertable: list[str]
    ) -> tuple[str, list[int]]:
        """Return the line in `order`, with its markup, and the order of the input's tokens.

        `spelled` has `tokens` as the rules left them, with spaces in those that they split. A
        negative position counts from the end of `insertable`.
        """
        tokens = spelled
        if self.given:
            tokens = [
                " ".join(self.given[span.start : span.stop]) if new == old else new
                for span, old, new in zip(self.sources, self.tokens, spelled, strict=True)
            ]
        tokens = tokens + self._with_factors(insertable) if insertable else tokens
        words = [tokens[position] for position in order]
        if insertable:
            order = [position if position >= 0 else INSERTED for position in order]
        splits = spelled is not self.tokens and " " in "".join(spelled)
        if self.spans or self.given or splits:
            order = self._restore(order, spelled, words)
        return " ".join(words) if self.fixed_line is None else self.fixed_line, order

    def _with_factors(self, words: list[str]) -> list[str]:
        """Moses wants as many factors in each token. A new word is its own value for all."""
        bars = self.tokens[0].count("|") if self.tokens else 0
        if not bars or any(token == "|" or token.count("|") != bars for token in self.tokens):
            return words
        return [word if "|" in word else "|".join([word] * (bars + 1)) for word in words]

    def _restore(self, order: list[int], spelled: list[str], words: list[str]) -> list[int]:
        """Put the tags back around `words`, and return the order of the input's tokens."""
        sources: Sequence[Sequence[int]] = self.sources or [(at,) for at in range(len(spelled))]
        parts = [
            1 if new == old else new.count(" ") + 1
            for old, new in zip(self.tokens, spelled, strict=True)
        ]
        groups = [[*sources[at]] * parts[at] if at >= 0 else [at] for at in order]
        places = {position: place for place, position in enumerate(order)}
        for span in reversed(self.spans):
            held = [places[word] for word in range(span.start, span.end) if word in places]
            if held:
                first, last = min(held), max(held)
                # New words at an end of the line stay inside `<seg>`.
                if span.kind == SEGMENT or (span.kind == ZONE and span[1:3] == (0, len(spelled))):
                    first = first if span.start else 0
                    last = last if span.end < len(spelled) else len(words) - 1
                words[first] = span.opening + words[first]
                words[last] += span.closing
                groups[first][:0] = span.opening_tokens
                groups[last] += span.closing_tokens
        return [position for group in groups for position in group]
