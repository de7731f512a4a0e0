"""A line of decoder input as words and marked spans, and back to a line in another order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mosesprep.reorder.whole_words import MAX_NESTING, WholeWords, find_whole_words
from mosesprep.text.lines import split_tokens
from mosesprep.text.tokens.markup import LINE_TAGS, TAG, split_markup

ZONE, SEGMENT, UNIT, WALL = range(4)
"""Kinds of span. A zone stays contiguous; a segment is a zone that also keeps its place; a unit
keeps its inner order; a wall is one word that nothing passes."""

INSERTED = -1
"""In an order, the position of a word that a rule inserted."""

_ABSOLUTE_SPAN = re.compile(r"[ \t]span=")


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


@dataclass
class _Element:
    """An element whose end has not been read yet; the line itself is the outermost."""

    name: str
    opening: str
    start: int
    walls: list[tuple[int, str]] = field(default_factory=list)
    inner: list[Span] = field(default_factory=list)

    def content(self, end: int) -> list[Span]:
        """The spans inside the element: a segment between each two walls, then the rest."""
        if not self.walls:
            return self.inner
        segments: list[Span] = []
        start, leading = self.start, ""
        for position, tag in [*self.walls, (end, "")]:
            if position > start:
                segments.append(Span(SEGMENT, start, position, leading))
                start, leading = position, ""
            if not segments:
                leading += f"{tag} "
            elif tag:
                segments[-1] = segments[-1]._replace(closing=f"{segments[-1].closing} {tag}")
        if len(segments) == 1:
            segments = [segments[0]._replace(kind=ZONE)]
        return segments + self.inner


def read_sentence(
    line: str, tokenize: Callable[[str], str] | None = None, *, rejoin: bool = True
) -> Sentence:
    """Find a line's words and markup. `tokenize` is applied to the text between the tags.

    Unless told not to `rejoin`, a torn word becomes one token, and inline tags become spans.
    """
    if "<" not in line:
        tokens = split_tokens(tokenize(line) if tokenize else line)
        whole = find_whole_words(tokens) if rejoin else None
        return _from_whole_words([tokens], [whole]) if whole else Sentence(tokens)
    parts = split_markup(line)
    texts = [split_tokens(tokenize(text) if tokenize else text) for text in parts[::2]]
    wholes = [find_whole_words(text) if rejoin else None for text in texts]
    sentence = _from_whole_words(texts, wholes)
    counts = [
        len(whole.words if whole else text) for text, whole in zip(texts, wholes, strict=True)
    ]
    spans = _read_spans(parts, counts)
    if spans is None or (len(parts) > 1 and not sentence.tokens):
        tokens = list(sentence.given or sentence.tokens)
        return Sentence(tokens, [Span(UNIT, 0, len(tokens))] if tokens else [], line)
    return sentence._replace(spans=[*spans, *sentence.spans])


def _from_whole_words(texts: list[list[str]], wholes: list[WholeWords | None]) -> Sentence:
    """One sentence of the stretches of text between a line's markup."""
    given = [token for text in texts for token in text]
    if not any(wholes):
        return Sentence(given)
    tokens: list[str] = []
    spans: list[Span] = []
    sources: list[range] = []
    done = 0
    for text, whole in zip(texts, wholes, strict=True):
        whole = whole or WholeWords(text, [range(n, n + 1) for n in range(len(text))], [], [])
        first = len(tokens)
        for start, end, *tags in whole.elements:
            opening, closing = (" ".join(text[tag.start : tag.stop]) for tag in tags)
            moved = (range(done + tag.start, done + tag.stop) for tag in tags)
            spans.append(
                Span(ZONE, first + start, first + end, f"{opening} ", f" {closing}", *moved)
            )
        spans += [Span(WALL, first + word, first + word + 1) for word in whole.lone_tags]
        sources += [range(done + source.start, done + source.stop) for source in whole.sources]
        tokens += whole.words
        done += len(text)
    return Sentence(tokens, spans, None, given, sources)


def _read_spans(parts: list[str], word_counts: list[int]) -> list[Span] | None:
    """The spans that the tags among `parts` mark; None if moving words could falsify them."""
    elements = [_Element("", "", 0)]
    position = word_counts[0]
    for index in range(1, len(parts), 2):
        tag = TAG.match(parts[index])
        if tag is None or _ABSOLUTE_SPAN.search(tag[0]) or len(elements) > MAX_NESTING:
            return None
        if tag["empty"] or tag["name"].lower() in LINE_TAGS:
            elements[-1].walls.append((position, tag[0]))
        elif not tag["closing"]:
            opening = tag[0] + " " * parts[index + 1][:1].isspace()
            elements.append(_Element(tag["name"], opening, position))
        else:
            element = elements.pop()
            if element.name != tag["name"] or element.start == position:
                return None
            closing = " " * parts[index - 1][-1:].isspace() + tag[0]
            kind = ZONE if element.name == "zone" else UNIT
            span = Span(kind, element.start, position, element.opening, closing)
            elements[-1].inner += [span, *element.content(position)]
        position += word_counts[index // 2 + 1]
    return elements[0].content(position) if len(elements) == 1 else None
