"""The text that a browser shows of HTML, in the form that `block_paragraphs` reads."""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mosesprep.books.files import check_tags
from mosesprep.books.formats.css import Style, element_styles
from mosesprep.books.formats.spans import Position, Span, as_drawn, join_spans
from mosesprep.books.layout.lines import CELL_START, ROW_END, ROW_START
from mosesprep.books.layout.reflow import text_paragraphs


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
_NO_END_NEEDED = tag_set("body caption dd dt li p td th tr")
MAX_OPEN, _MAX_OPEN_FORMATTING = 64, 8
"""Of one name. The parser searches all open elements at most tags, and opens the formatting ones
again in each paragraph, so its time stays linear only if they are few."""
_TOKEN = re.compile(
    r"""<(?: !--.*?(?:-->|\Z)
    | !\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)
    | (?P<raw>script|style)\b[^>]*+(?<!/)>.*?(?:</(?P=raw)|\Z)
    | (?P<end>/)?(?P<name>[a-z][^\s/>]*+)(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>? )""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_UNREAD_TAGS = tag_set(
    """annotation annotation-xml audio canvas datalist del iframe nav noembed noframes
    rp rt script select style svg template textarea title video xml"""
)
# Page numbers, note marks, comments and lists of contents, as the
# standards, Project Gutenberg, DocBook and Word mark them.
_APPARATUS = ", ".join(
    [
        *(
            rf'[epub\:type~="{role}"], [role~="doc-{role}"]'
            for role in ("pagebreak", "noteref", "backlink", "toc")
        ),
        '[role~="navigation"], div.toc, dialog:not([open])',
        "div.navheader, div.navfooter, ul.docnav",
    ]
)
_APPARATUS_CLASS = re.compile(
    r"(?<!\S)(?:pagenum\b|fnanchor|mso(?:toc\d|(?:foot|end)noteref|comment|comanchor))",
    re.IGNORECASE,
)
# A page may hide itself until its scripts have run, and a note until its mark is touched.
_SHOWN_LATER = r'body, aside[epub\:type*="note"], aside[role*="note"]'
_BOXES = tag_set("block flex flow-root grid list-item table table-caption table-cell table-row")
_SETS_CHILDREN_APART = tag_set("flex grid inline-flex inline-grid")
_TABLE_MARKS = {"tr": ROW_START, "td": CELL_START, "th": CELL_START}
_INITIAL = re.compile(r"\D{0,3}")
_POSITIONS = {"sup": Position.RAISED, "super": Position.RAISED, "sub": Position.LOWERED}
_PREFORMATTED = tag_set("listing pre xmp")
_LISTING_CLASSES = tag_set("programlisting screen")
"""As DocBook names them."""
_SETS_FORMAT = _PREFORMATTED | tag_set("a font sub sup")
_INVISIBLE = ("hidden", "collapse")
_NO_STYLE: Style = {}


class _Format(NamedTuple):
    """What an element passes on to the text inside it."""

    position: Position = Position.BASELINE
    linked: bool = False
    visible: bool = True
    preformatted: bool = False
    font: str = ""
    sets_apart: bool = False
    """Whether each child is a box of its own."""


class _Paragraphs:
    """Collects text, and where lines and paragraphs end."""

    def __init__(self) -> None:
        self.finished: list[str] = []
        self._spans: list[Span] = []
        self._preformatted = False
        self._line_filled = False

    def add(self, text: str, form: _Format) -> None:
        if form.visible and (self._line_filled or form.preformatted or not text.isspace()):
            self._preformatted, self._line_filled = form.preformatted, True
            text = text if form.preformatted else text.replace("\n", " ")
            text = as_drawn(text, form.font) if form.font else text
            self._spans.append(Span(text, form.position, form.linked, form.font))

    def break_line(self, *, unless_empty: bool = False) -> None:
        if self._line_filled or not unless_empty:
            self._spans.append(Span("\n"))
        self._line_filled = False

    def end(self) -> None:
        if not self._spans:
            return
        text = join_spans(self._spans)
        self.finished += text_paragraphs(text) if self._preformatted else [text]
        self._spans = []
        self._preformatted = self._line_filled = False


def html_blocks(html: str, name: str, sheets: Sequence[str] = (), *, xhtml: bool = False) -> str:
    """Return the text that a reader sees, without navigation and code listings."""
    check_tags(html.count("<"), name)
    page = LexborHTMLParser(as_html5(html, xhtml=xhtml))
    styles = _styles(page, sheets)
    paragraphs = _Paragraphs()
    # Each open element, with the format outside it and its display.
    parents: list[tuple[LexborNode, _Format, str]] = []
    node, form = page.body, _Format()
    while node is not None or parents:
        if node is None:
            node, form, display = parents.pop()
            _mark_edge(paragraphs, display, "”")
            if display == "block" and node.tag == "tr":
                paragraphs.finished.append(ROW_END)
        elif (tag := node.tag) == "-text":
            paragraphs.add(node.text_content or "", form)
        elif tag == "br":
            paragraphs.break_line(unless_empty=node.mem_id in styles)
        elif tag is not None and node.is_element_node:
            style = styles.get(node.mem_id, _NO_STYLE)
            if (display := _display(node, tag, style, form)) != "none":
                _mark_edge(paragraphs, display, "“")
                if display == "block" and tag in _TABLE_MARKS:
                    paragraphs.finished.append(_TABLE_MARKS[tag])
                parents.append((node, form, display))
                if style or tag in _SETS_FORMAT or form.sets_apart:
                    form = _format(node, style, form)
                node = node.first_child
                continue
        node = node.next
    paragraphs.end()
    return "\n\n".join(paragraphs.finished)


def as_html5(markup: str, *, xhtml: bool) -> str:
    """Close `<title/>` and tags that never close, and in XHTML turn CDATA into text."""
    # For each open element of a name, the number of blocks around it.
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    blocks = 0

    def rewritten(token: re.Match[str]) -> str:
        nonlocal blocks
        data, _, end, name = token.groups()
        if name is None:
            return escape(data) if xhtml and data is not None else token[0]
        name, tag = name.lower(), token[0]
        if name in _VOID or (tag.endswith("/>") and not end):
            return tag if name in _VOID else f"{tag[:-2]}></{name}>"
        blocks += (name in BLOCKS) * (-1 if end else 1)
        opened = unclosed[name]
        if end:
            # The end tag of an inline element does not reach out of a block.
            if opened and (name in BLOCKS or name in _FORMATTING or blocks <= opened[-1]):
                opened.pop()
        elif len(opened) == (_MAX_OPEN_FORMATTING if name in _FORMATTING else MAX_OPEN):
            return f"</{name}>{tag}"
        elif name not in _NO_END_NEEDED:
            opened.append(blocks)
        return tag

    return _TOKEN.sub(rewritten, markup)


def _styles(page: LexborHTMLParser, sheets: Sequence[str]) -> dict[int, Style]:
    styles = element_styles(page, sheets)
    for selector, name, value in (
        ('[hidden]:not([hidden="until-found"])', "display", "none"),
        # `:nth-child` would count the siblings of every paragraph.
        ("msup > * + *, msubsup > * + * + *", "vertical-align", "super"),
        ("msub > * + *, msubsup > * + *", "vertical-align", "sub"),
    ):
        for element in page.css(selector):
            styles.setdefault(element.mem_id, {}).setdefault(name, value)
    named = (e for e in page.css("[class]") if _APPARATUS_CLASS.search(e.attrs["class"] or ""))
    for element in (*page.css(_APPARATUS), *named):
        styles[element.mem_id] = {"display": "none"}
    for element in page.css(_SHOWN_LATER):
        styles.pop(element.mem_id, None)
    return styles


def _display(element: LexborNode, tag: str, style: Style, outer: _Format) -> str:
    """Return `none`, `block`, `line`, `quote` or `inline`."""
    display = style.get("display", "")
    if tag in _UNREAD_TAGS or display == "none":
        return "none"
    if tag == "pre" and _is_listing(element):
        return "none"
    if tag in BLOCKS:
        return "inline" if display == "inline" and not outer.sets_apart else "block"
    if style.get("float", "none") != "none":  # A drop capital belongs to its word.
        return "inline" if _INITIAL.fullmatch(element.text(strip=True)) else "line"
    if display in _BOXES or outer.sets_apart or tag == "button":
        return "line"
    return "quote" if tag == "q" and not _has_quotation_marks(element) else "inline"


def _is_listing(block: LexborNode) -> bool:
    """Preformatted text may be prose too, with a word of code here and there."""
    code = sum(len(part.text()) for part in block.iter() if part.tag in ("code", "kbd", "samp"))
    classes = (block.attrs.get("class") or "").split()
    return not _LISTING_CLASSES.isdisjoint(classes) or (code > 0 and 2 * code > len(block.text()))


def _has_quotation_marks(quotation: LexborNode) -> bool:
    """A book that types the marks itself turns off those that browsers add."""
    before, inside = quotation.prev, quotation.first_child
    while inside is not None and inside.is_element_node:
        inside = inside.first_child
    last = "" if before is None else (before.text_content or "")[-1:]
    first = "" if inside is None else (inside.text_content or "")[:1]
    return any(mark in "\"'“‘«" for mark in last + first)


def _mark_edge(paragraphs: _Paragraphs, display: str, quotation_mark: str) -> None:
    if display == "block":
        paragraphs.end()
    elif display == "line":
        paragraphs.break_line(unless_empty=True)
    elif display == "quote":
        paragraphs.add(quotation_mark, _Format())


def _format(element: LexborNode, style: Style, outer: _Format) -> _Format:
    tag = element.tag or ""
    # In a table's cell, `vertical-align` places the whole content.
    shift = "" if tag in BLOCKS else style.get("vertical-align", "")
    face = (element.attrs.get("face") or "").partition(",")[0] if tag == "font" else ""
    visibility = style.get("visibility")
    return _Format(
        position=_POSITIONS.get(tag) or _POSITIONS.get(shift) or outer.position,
        linked=outer.linked or (tag == "a" and "href" in element.attrs),
        visible=visibility == "visible" or (outer.visible and visibility not in _INVISIBLE),
        preformatted=outer.preformatted or tag in _PREFORMATTED,
        font=style.get("font-family") or face or outer.font,
        sets_apart=style.get("display") in _SETS_CHILDREN_APART,
    )
