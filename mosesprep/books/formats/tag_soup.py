"""Prepares markup for an HTML5 parser, which knows no XML and is slow on tags that never close.

At most tags the parser searches all open elements. So that its time stays linear, they are all
closed when `MAX_DEPTH` of them are open. No text is lost.
"""

import re
from collections import Counter
from html import escape

MAX_DEPTH = 256
_MAX_FORMATTING = 8
"""The parser opens all unclosed formatting tags again in each paragraph; so many of a name stay."""


def tag_set(names: str) -> frozenset[str]:
    """Return the names in a list that is parted by white space."""
    return frozenset(names.split())


BLOCKS = tag_set(
    """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing
    main menu ol p pre search section summary table td th tr ul xmp"""
)
_VOID = tag_set("area base br col embed hr img input link meta param source track wbr")
_FORMATTING = tag_set("a b big code em font i nobr s small strike strong tt u")
_TABLE_PARTS = tag_set("caption td th tr")
_NO_END_NEEDED = _TABLE_PARTS | tag_set("body dd dt li p")
_TOKEN = re.compile(
    r"""<(?: !--.*?(?:-->|\Z)
    | !\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)
    | (?P<raw>script|style)\b[^>]*+(?<!/)>.*?(?:</(?P=raw)|\Z)
    | (?P<end>/)?(?P<name>[a-z][^\s/>]*+)(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>? )""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


class _OpenElements:
    """Follows the parser's stack of open elements closely enough to bound it."""

    def __init__(self) -> None:
        self._stack: list[str] = []
        self._blocks = [-1]
        """The places of the block elements in the stack."""
        self._counts: Counter[str] = Counter()

    def start(self, name: str) -> str:
        """Open an element, and return the end tags that must come first."""
        if name in _FORMATTING:
            if self._counts[name] == _MAX_FORMATTING:
                return f"</{name}>"
            self._counts[name] += 1
            return ""
        if name in _TABLE_PARTS and not self._counts["table"]:
            return ""  # The parser ignores it.
        if name in _NO_END_NEEDED:
            while self._blocks[-1] >= 0 and self._stack[self._blocks[-1]] in _NO_END_NEEDED:
                self._close_through(self._stack[self._blocks[-1]])
        end_tags = ""
        if len(self._stack) == MAX_DEPTH:
            end_tags = "".join(f"</{each}>" for each in reversed(self._stack))
            while self._stack:
                self._close_through(self._stack[-1])
        if name in BLOCKS:
            self._blocks.append(len(self._stack))
        self._stack.append(name)
        self._counts[name] += 1
        return end_tags

    def end(self, name: str) -> None:
        """Close an element. The end tag of an inline one does not reach out of a block."""
        if not self._counts[name]:
            return
        if name in _FORMATTING:
            self._counts[name] -= 1
        elif name in BLOCKS or name in self._stack[self._blocks[-1] + 1 :]:
            self._close_through(name)

    def _close_through(self, name: str) -> None:
        closed = None
        while closed != name:
            closed = self._stack.pop()
            self._counts[closed] -= 1
            if closed in BLOCKS:
                self._blocks.pop()


def as_html5(markup: str, *, xhtml: bool) -> str:
    """Close `<title/>` and its like, bound the depth, and in XHTML turn CDATA into text."""
    elements = _OpenElements()

    def rewritten(token: re.Match[str]) -> str:
        data, _, end, name = token.groups()
        if name is None:
            return escape(data) if xhtml and data is not None else token[0]
        name, tag = name.lower(), token[0]
        if end:
            elements.end(name)
        elif name not in _VOID:
            return f"{tag[:-2]}></{name}>" if tag.endswith("/>") else elements.start(name) + tag
        return tag

    return _TOKEN.sub(rewritten, markup)
