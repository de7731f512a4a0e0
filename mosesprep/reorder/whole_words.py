"""Tokens as the words that a parser should see: torn ones rejoined, and inline tags set aside."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from mosesprep.text.escaping import escape, unescape_all
from mosesprep.text.tokens.atoms import Kind, find_escaped_atoms
from mosesprep.text.tokens.markup import TAG
from mosesprep.text.tokens.torn import Torn, find_torn

MAX_NESTING = 64


class Element(NamedTuple):
    """The words `start:end`, and the tokens of the inline tags around them."""

    start: int
    end: int
    opening: range
    closing: range


class WholeWords(NamedTuple):
    """Words, and for each the positions of its tokens."""

    words: list[str]
    sources: list[range]
    elements: list[Element]
    """Outer ones first."""
    lone_tags: list[int]
    """The words that hold a tag without a partner."""


def find_whole_words(tokens: list[str]) -> WholeWords | None:
    """Group the tokens; None if each is a word of its own, as in most lines."""
    groups = {group.start: group for group in [*find_torn(tokens), *_find_tags(tokens)]}
    if not groups:
        return None
    runs = []
    position = 0
    while position < len(tokens):
        runs.append(groups.get(position) or Torn(position, position + 1, ""))
        position = runs[-1].end
    closer_of = _pair_tags(runs)
    closers = set(closer_of.values())
    whole = WholeWords([], [], [], [])
    words_before = []
    for index, (start, end, word) in enumerate(runs):
        words_before.append(len(whole.words))
        if index in closer_of or index in closers:
            continue
        tags = list(TAG.finditer(word))
        if tags and (
            not TAG.sub("", word) or 2 * sum(bool(t["closing"]) for t in tags) != len(tags)
        ):
            whole.lone_tags.append(len(whole.words))
        whole.words.append(escape(TAG.sub("", word) or word) or tokens[start])
        whole.sources.append(range(start, end))
    for opener, closer in sorted(closer_of.items()):
        opening, closing = range(*runs[opener][:2]), range(*runs[closer][:2])
        whole.elements.append(Element(words_before[opener], words_before[closer], opening, closing))
    return whole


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
