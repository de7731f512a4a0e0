"""Read a line as a parser should see it: torn words rejoined, and markup and tags set aside."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, chain

from mosesprep.reorder.sentence import SEGMENT, UNIT, WALL, ZONE, Sentence, Span
from mosesprep.text.escaping import escape, unescape_all
from mosesprep.text.lines import split_tokens
from mosesprep.text.tokens.atoms import Kind, find_escaped_atoms
from mosesprep.text.tokens.markup import LINE_TAGS, TAG, split_markup
from mosesprep.text.tokens.torn import Torn, find_torn

MAX_NESTING = 64

_ABSOLUTE_SPAN = re.compile(r"[ \t]span=")


def read_sentence(
    line: str, tokenize: Callable[[str], str] | None = None, *, rejoin: bool = True
) -> Sentence:
    """Find a line's words and markup. `tokenize` is applied to the text between the tags.

    Unless told not to `rejoin`, a torn word becomes one token, and inline tags become spans.
    """
    parts = split_markup(line)
    texts = [split_tokens(tokenize(text) if tokenize else text) for text in parts[::2]]
    groups = [[*find_torn(text), *_find_tags(text)] if rejoin else [] for text in texts]
    if any(groups):
        sentence, word_counts = _whole_words(texts, groups)
    else:
        sentence, word_counts = Sentence([*chain(*texts)]), [*map(len, texts)]
    if len(parts) == 1:
        return sentence
    spans = _read_spans(parts, word_counts)
    if spans is None or not sentence.tokens:
        tokens = list(sentence.given or sentence.tokens)
        return Sentence(tokens, [Span(UNIT, 0, len(tokens))] if tokens else [], line)
    return sentence._replace(spans=[*spans, *sentence.spans])


def _whole_words(texts: list[list[str]], groups: list[list[Torn]]) -> tuple[Sentence, list[int]]:
    """One sentence of the stretches of text between a line's markup, and each one's word count."""
    given: list[str] = []
    words: list[str] = []
    spans: list[Span] = []
    sources: list[range] = []
    word_counts = []
    for text, found in zip(texts, groups, strict=True):
        runs = _runs(len(text), found)
        places = [range(len(given) + start, len(given) + end) for start, end, _ in runs]
        closer_of = _pair_tags(runs)
        paired = {*closer_of, *closer_of.values()}
        first, words_before, walls = len(words), [], []
        for index, (start, _, word) in enumerate(runs):
            words_before.append(len(words))
            if index not in paired:
                if _has_lone_tag(word):
                    walls.append(Span(WALL, len(words), len(words) + 1))
                words.append(escape(TAG.sub("", word) or word) or text[start])
                sources.append(places[index])
        for tags in sorted(closer_of.items()):
            start, end = (words_before[tag] for tag in tags)
            opening, closing = (" ".join(text[runs[tag].start : runs[tag].end]) for tag in tags)
            tag_places = (places[tag] for tag in tags)
            spans.append(Span(ZONE, start, end, f"{opening} ", f" {closing}", *tag_places))
        spans += walls
        given += text
        word_counts.append(len(words) - first)
    return Sentence(words, spans, None, given, sources), word_counts


def _runs(token_count: int, groups: list[Torn]) -> list[Torn]:
    """The groups from the left, and between them a run without a word for each other token."""
    starting_at = {group.start: group for group in groups}
    runs = []
    position = 0
    while position < token_count:
        runs.append(starting_at.get(position) or Torn(position, position + 1, ""))
        position = runs[-1].end
    return runs


def _has_lone_tag(word: str) -> bool:
    closes = [bool(tag["closing"]) for tag in TAG.finditer(word)]
    return bool(closes) and (not TAG.sub("", word) or 2 * sum(closes) != len(closes))


def _find_tags(tokens: list[str]) -> list[Torn]:
    """The tokens that each tag covers. Tags that share a token make one run."""
    line = " ".join(tokens)
    if "<" not in line and "&lt;" not in line:
        return []
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    spans: list[tuple[int, int]] = []
    for _, start, end in find_escaped_atoms(line, Kind.TAG):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1)
        if spans and first < spans[-1][1]:
            first = spans.pop()[0]
        spans.append((first, last))
    return [Torn(start, end, unescape_all(" ".join(tokens[start:end]))) for start, end in spans]


def _pair_tags(runs: list[Torn]) -> dict[int, int]:
    """Map each opening tag to its closing one, if they nest well and hold something."""
    closer_of = {}
    opened: list[tuple[int, str]] = []
    for index, run in enumerate(runs):
        tag = TAG.fullmatch(run.word)
        if tag is None or tag["empty"]:
            continue
        name = tag["name"].lower()
        if not tag["closing"]:
            opened += [(index, name)] * (len(opened) < MAX_NESTING)
        elif any(name == other for _, other in opened):
            opener, other = opened.pop()
            while other != name:  # Such as `<br>`.
                opener, other = opened.pop()
            if opener + 1 < index:
                closer_of[opener] = index
    return closer_of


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
