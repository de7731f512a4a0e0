"""Putting tags and emoji back into a translation, by its word links."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_TAG_START = re.compile(r"&lt;(/?)([^\s/&]+(?:&#95;[^\s/&]*)*)")


@dataclass
class _Element:
    """A pair of tags, or a lone tag or emoji, which has no `closing` and holds no words."""

    opening: str
    source: range
    closing: str = ""
    children: list["_Element"] = field(default_factory=list)
    target: range = range(0)


def insert_hidden(
    words: Sequence[str], hidden: Sequence[tuple[int, str]], targets: Sequence[Sequence[int]]
) -> list[str]:
    """Return `words` with the `hidden` pieces of their source among them.

    `targets` has the positions in `words` that each source piece is linked to. A pair of tags
    goes around the translation of its words, and tags that were well nested stay so.
    """
    root = _nest(hidden, len(targets))
    root.target = range(len(words))
    linked = {place for places in targets for place in places}
    result: list[str] = []
    pending: list[_Element | Sequence[str]] = [root]
    while pending:
        element = pending.pop()
        if not isinstance(element, _Element):
            result += element
            continue
        _place_children(element, targets, linked)
        parts: list[_Element | Sequence[str]] = [[element.opening]]
        done = element.target.start
        for child in sorted(element.children, key=lambda c: (c.target.start, len(c.target))):
            start = max(child.target.start, done)  # A lone piece waits for a pair to close.
            child.target = range(start, start + len(child.target))
            parts += [words[done:start], child]
            done = child.target.stop
        pending += reversed([*parts, words[done : element.target.stop], [element.closing]])
    return [word for word in result if word]


def _nest(hidden: Sequence[tuple[int, str]], length: int) -> _Element:
    waiting: list[_Element] = []
    open_tags: list[tuple[str, int]] = []
    for place, text in hidden:
        tag = _TAG_START.match(text)
        name = tag[2].lower() if tag else ""
        if tag and tag[1] and any(name == opened for opened, _ in reversed(open_tags)):
            while (last := open_tags.pop())[0] != name:
                pass
            element = waiting[last[1]]
            element.source, element.closing = range(element.source.start, place), text
            element.children = waiting[last[1] + 1 :]
            del waiting[last[1] + 1 :]
            continue
        if tag and not tag[1] and not text.endswith("/&gt;"):
            open_tags.append((name, len(waiting)))
        waiting.append(_Element(text, range(place, place)))
    return _Element("", range(length), children=waiting)


def _place_children(parent: _Element, targets: Sequence[Sequence[int]], linked: set[int]) -> None:
    taken: set[int] = set()
    for child in parent.children:
        if len(child.source) == len(parent.source) > 0:
            child.target = parent.target
            continue
        own = {place for index in child.source for place in targets[index]}
        free = {place for place in own if place in parent.target and place not in taken}
        child.target = _best_run(free, linked, taken)
        taken.update(child.target)
        if not child.target:
            gap = _gap(child.source.start, parent, targets)
            child.target = range(gap, gap)


def _best_run(own: set[int], linked: set[int], taken: set[int]) -> range:
    """Find the run of words with the most of its `own`, less half of those linked elsewhere."""
    best, best_score = range(0), 0.0
    start, score = 0, 0.0
    for place in range(min(own, default=0), max(own, default=-1) + 1):
        if place in own:
            start = start if score > 0 else place
            score = max(score, 0) + 1
            if score > best_score:
                best, best_score = range(start, place + 1), score
        elif place in taken:
            score = 0
        elif place in linked:
            score -= 0.5
    return best


def _gap(index: int, parent: _Element, targets: Sequence[Sequence[int]]) -> int:
    """Stay at the parent's edge, or else follow the translation of the word before."""
    if index == parent.source.stop:
        return parent.target.stop
    for before in range(index - 1, parent.source.start - 1, -1):
        if places := [place for place in targets[before] if place in parent.target]:
            return max(places) + 1
    return parent.target.start
