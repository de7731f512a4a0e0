"""A page's style sheets, and their cascade for the few properties that change its text."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product, takewhile
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

_LINK = re.compile(rb"<link\s[^<>]*+>", re.IGNORECASE)
_HREF = re.compile(rb"""\bhref\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))""", re.IGNORECASE)
_MEDIA = re.compile(rb"""\smedia\s*=\s*["']?([^"'>]*)""", re.IGNORECASE)
_MOST_SHEETS = 50
_PROPERTIES = ("display", "visibility", "vertical-align", "float", "font-family")
_OF_INTEREST = re.compile(r"display|visibility|vertical-align|float|symbol|dings|\.vn|vni-", re.I)
_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen|not amzn-mobi|)\s*(?:,|$)", re.I)
_SELECTOR = re.compile(r"(?:\([^()]*\)|\[[^\]]*\]|[^,])+")
# A selector's weight: its ids, its classes and their like, and its names of elements.
_WEIGHED = re.compile("#"), re.compile(r"[.\[:]"), re.compile(r"(?:^|[\s>+~])[a-zA-Z]")

Style = dict[str, str]


class _Declaration(NamedTuple):
    """Of two for one property, the one that is greater in the first three fields holds."""

    important: bool
    inline: bool
    specificity: list[int]
    name: str
    value: str


def linked_sheets(page: bytes, name: str, read: Callable[[str], bytes]) -> tuple[str, ...]:
    """Return the sheets that a page links to. Nothing is downloaded.

    `read` gets the path of a `.css` file, made from the page's `name`.
    """
    media = {}
    for tag in _LINK.findall(page):
        if (link := _HREF.search(tag)) and b"alternate" not in _HREF.sub(b"", tag).lower():
            address = re.split("[?#]", b"".join(link.groups(b"")).decode(errors="replace"))[0]
            if address.lower().endswith(".css") and ":" not in address and address[0] != "/":
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), address))
                media[path] = b",".join(_MEDIA.findall(tag)).decode(errors="replace")
    paths = list(media)[:_MOST_SHEETS]
    return tuple(_for_media(read(p).decode("utf-8-sig", "replace"), media[p]) for p in paths)


def _for_media(sheet: str, media: str | None) -> str:
    return f"@media {media} {{{sheet}}}" if media else sheet


def element_styles(page: LexborHTMLParser, linked: Sequence[str]) -> dict[int, Style]:
    """Return what sheets and `style` attributes declare for each element, by its `mem_id`."""
    embedded = [
        _for_media(e.text(), e.attrs.get("media")) for e in page.css("style:not(noscript *)")
    ]
    declared: list[tuple[_Declaration, LexborNode]] = []
    for sheet in filter(_OF_INTEREST.search, (*linked, *embedded)):
        for selector, declarations in _rules(sheet):
            with suppress(SelectolaxError):  # Browsers skip a selector that they do not know.
                declared += product(declarations, page.css(selector))
    for element in page.css("[style]"):
        if _OF_INTEREST.search(style := element.attrs["style"] or ""):
            declared += product(_declarations(style), [element])
    styles: dict[int, Style] = {}
    for declaration, element in sorted(declared, key=lambda each: each[0][:3]):
        styles.setdefault(element.mem_id, {})[declaration.name] = declaration.value
    return styles


@lru_cache(maxsize=64)
def _rules(sheet: str) -> list[tuple[str, list[_Declaration]]]:
    """The chapters of a book share their sheets, hence the cache."""
    import tinycss2

    rules = []
    with suppress(RecursionError):
        for rule, always in _style_rules(tinycss2.parse_stylesheet(sheet, skip_comments=True)):
            for selector in _SELECTOR.findall(tinycss2.serialize(rule.prelude)):
                found = _declarations(tinycss2.serialize(rule.content), selector)
                if declarations := [each for each in found if always or _shows(each)]:
                    # The HTML parser has no namespaces: `epub|type` is an attribute `epub:type`.
                    rules.append(
                        (re.sub(r"(?<=\w)\|(?=\w)", r"\\:", selector.strip()), declarations)
                    )
    return rules


def _style_rules(rules: Iterable[Any], always: bool = True) -> Iterator[tuple[Any, bool]]:
    """Tell of each rule whether it holds on every screen, or only in print or at some sizes."""
    import tinycss2

    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule, always
        elif rule.type == "at-rule" and rule.content:
            query = tinycss2.serialize(rule.prelude)
            holds = always and rule.lower_at_keyword == "media" and bool(_SCREEN.search(query))
            yield from _style_rules(tinycss2.parse_rule_list(rule.content), holds)


def _shows(declaration: _Declaration) -> bool:
    """A rule that holds only at times may show text, but does not hide it."""
    return declaration.value == "visible" or (
        declaration.name == "display" and declaration.value != "none"
    )


@lru_cache(maxsize=1024)
def _declarations(block: str, selector: str = "") -> list[_Declaration]:
    """With no selector, the block is a `style` attribute."""
    import tinycss2

    specificity = [len(pattern.findall(selector)) for pattern in _WEIGHED]
    return [
        _Declaration(each.important, not selector, specificity, each.lower_name, _first(each.value))
        for each in tinycss2.parse_blocks_contents(block)
        if each.type == "declaration" and each.lower_name in _PROPERTIES
    ]


def _first(value: list[Any]) -> str:
    tokens = takewhile(lambda token: token != ",", value)
    return " ".join(token.value for token in tokens if token.type in ("ident", "string")).lower()
