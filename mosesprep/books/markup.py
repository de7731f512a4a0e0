"""The text of HTML and of Markdown, in the form that `block_paragraphs` reads."""

import re
from collections import Counter
from html.parser import HTMLParser

from mosesprep.books.lines import text_lines
from mosesprep.books.notes import is_note_mark
from mosesprep.books.reflow import rebuild_paragraphs

_BLOCKS = """address article aside blockquote body caption center dd details div dl dt figcaption
figure footer form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul"""
_UNREAD = """title script style nav noscript template svg select button textarea rt annotation del
xml"""
_VOID = "area base br col embed hr img input link meta source track wbr"
_BLOCK_TAGS, _UNREAD_TAGS, _VOID_TAGS = (set(tags.split()) for tags in (_BLOCKS, _UNREAD, _VOID))
_UNREAD_ROLES = {"pagebreak", "noteref", "toc", "navigation"}
# As Project Gutenberg and Word name them.
_UNREAD_CLASS = re.compile(
    r"(?<!\S)(?:pagenum\b|fnanchor|mso(?:toc\d|footnote|endnote|comment|comanchor))", re.IGNORECASE
)
_HIDING_STYLE = re.compile(r"display: *none", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:).{0,5000}?\n(?:---|\.\.\.)\n", re.DOTALL)


class _ParagraphParser(HTMLParser):
    """Keeps no tree, so tags may nest to any depth or never close."""

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self._lines: list[list[str]] = [[]]
        self._preformatted = False
        self._unread: Counter[str] = Counter()
        """The tags that are open since, and with, the start of an element that is not read."""
        self._inside: set[str] = set()
        """Which of `a` and `sup` are open."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCK_TAGS and self._unread == {"p": 1}:
            self._unread.clear()  # A paragraph needs no end tag.
        listing = tag == "code" and self._preformatted
        if self._unread or listing or tag in _UNREAD_TAGS or _is_apparatus(dict(attrs)):
            if tag not in _VOID_TAGS:
                self._unread[tag] += 1
        elif tag == "sup" or (tag == "a" and "href" in dict(attrs)):
            self._inside.add(tag)
        elif tag == "br":
            self._lines.append([])
        elif tag in _BLOCK_TAGS:
            self.end_paragraph()
            self._preformatted = tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if self._unread[tag]:
            outermost = next(iter(self._unread))
            self._unread[tag] -= 1
            if not self._unread[outermost]:
                self._unread.clear()
        elif tag in _BLOCK_TAGS:
            # The end of a parent ends whatever was left open inside it.
            self._unread.clear()
            self.end_paragraph()
            self._preformatted = False
        else:
            self._inside.discard(tag)

    def handle_data(self, data: str) -> None:
        pieces, inside = self._lines[-1], self._inside
        if not self._unread and not is_note_mark(
            data, "".join(pieces[-1:]), raised="sup" in inside, linked="a" in inside
        ):
            pieces.append(data)

    def end_paragraph(self) -> None:
        lines = ["".join(pieces) for pieces in self._lines]
        self._lines = [[]]
        self._inside.clear()
        if self._preformatted:
            self.paragraphs += rebuild_paragraphs(text_lines("\n".join(lines)))
        else:
            self.paragraphs.append("\n".join(line.replace("\n", " ") for line in lines))


def _is_apparatus(attributes: dict[str, str | None]) -> bool:
    """Tell whether an element is hidden, or a page number, note, comment or list of contents."""
    roles = f"{attributes.get('epub:type')} {attributes.get('role')}".replace("doc-", "").split()
    return bool(
        "hidden" in attributes
        or _HIDING_STYLE.search(attributes.get("style") or "")
        or _UNREAD_CLASS.search(attributes.get("class") or "")
        or _UNREAD_ROLES.intersection(roles)
    )


def html_blocks(html: str) -> str:
    """Return the text that a reader sees, without navigation and code listings."""
    parser = _ParagraphParser()
    # The parser gives up at a `<![` that it does not know.
    parser.feed(re.sub(r"<!\[(?!CDATA\[|(?:if|else|endif)[ \]])", "&lt;![", html))
    parser.close()
    parser.end_paragraph()
    return "\n\n".join(parser.paragraphs)


def markdown_blocks(markdown: str) -> str:
    """Read CommonMark with tables, after any front matter."""
    from markdown_it import MarkdownIt

    if front_matter := _FRONT_MATTER.match(markdown):
        markdown = markdown[front_matter.end() :]
    return html_blocks(MarkdownIt().enable("table").render(markdown))
