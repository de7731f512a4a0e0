"""The CSS cascade, for the few properties that change which text a page shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from mosesprep.books.formats.stylesheets import for_media

_PROPERTIES = ("display", "visibility", "vertical-align", "float", "font-family")
_OF_INTEREST = re.compile(r"display|visibility|vertical-align|float|symbol|dings|\.vn|vni-", re.I)
_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen|not amzn-mobi|)\s*(?:,|$)", re.I)
_INLINE_SPECIFICITY = (1 << 30, 0, 0)

Style = dict[str, str]


class _Declaration(NamedTuple):
    important: bool
    specificity: tuple[int, int, int]
    name: str
    value: str


def element_styles(page: LexborHTMLParser, linked: Sequence[str]) -> dict[int, Style]:
    """Return what sheets and `style` attributes declare for each element, by its `mem_id`."""
    embedded = [
        for_media(element.text(), element.attrs.get("media"))
        for element in page.css("style:not(noscript *)")
    ]
    declared: dict[int, list[_Declaration]] = {}
    for sheet in filter(_OF_INTEREST.search, (*linked, *embedded)):
        for selector, declarations in _rules(sheet):
            with suppress(SelectolaxError):  # Browsers skip a selector that they do not know.
                for element in page.css(selector):
                    declared.setdefault(element.mem_id, []).extend(declarations)
    for element in page.css("[style]"):
        if _OF_INTEREST.search(style := element.attrs["style"] or ""):
            declared.setdefault(element.mem_id, []).extend(_inline(style))
    return {
        element: {each.name: each.value for each in sorted(found, key=lambda each: each[:2])}
        for element, found in declared.items()
    }


@lru_cache(maxsize=1024)
def _inline(style: str) -> list[_Declaration]:
    return _declarations(style, _INLINE_SPECIFICITY)


@lru_cache(maxsize=64)
def _rules(sheet: str) -> list[tuple[str, list[_Declaration]]]:
    """The chapters of a book share their sheets, hence the cache."""
    import tinycss2

    rules = []
    with suppress(RecursionError):
        for rule, always in _style_rules(tinycss2.parse_stylesheet(sheet)):
            for selector in _split_at_commas(rule.prelude):
                found = _declarations(rule.content, _specificity(selector))
                if declarations := [each for each in found if always or _shows(each)]:
                    # The HTML parser has no namespaces: `epub|type` is an attribute `epub:type`.
                    text = re.sub(r"(?<=\w)\|(?=\w)", r"\\:", tinycss2.serialize(selector))
                    rules.append((text.strip(), declarations))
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


def _split_at_commas(tokens: list[Any]) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _specificity(selector: list[Any]) -> tuple[int, int, int]:
    ids = sum(token.type == "hash" for token in selector)
    prefixed = sum(token in (".", ":") for token in selector)
    names = sum(token.type in ("ident", "function") for token in selector)
    return ids, prefixed + sum(token.type == "[] block" for token in selector), names - prefixed


def _declarations(source: Any, specificity: tuple[int, int, int]) -> list[_Declaration]:
    import tinycss2

    return [
        _Declaration(entry.important, specificity, entry.lower_name, _first_value(entry.value))
        for entry in tinycss2.parse_blocks_contents(source)
        if entry.type == "declaration" and entry.lower_name in _PROPERTIES
    ]


def _first_value(tokens: list[Any]) -> str:
    words = [
        token.value for token in _split_at_commas(tokens)[0] if token.type in ("ident", "string")
    ]
    return " ".join(words).lower()
