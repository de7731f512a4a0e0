"""The text of Markdown, in the form that `block_paragraphs` reads."""

import re

from markdown_it import MarkdownIt

from mosesprep.books.formats.html import html_blocks
from mosesprep.books.layout.lines import ends_sentence

_FRONT_MATTER = re.compile(
    r"\s*+(?:--- *\n(?=[\w-]+:).{0,5000}?\n(?:---|\.\.\.)|\+\+\+ *\n.{0,5000}?\n\+\+\+) *\n",
    re.DOTALL,
)
_NOTE_LABEL = re.compile(r"^\[\^[\w-]{1,40}\]: *|(?<=\S)\[\^[\w-]{1,40}\]", re.MULTILINE)
_SIGN_OF_CODE = re.compile(r"[=<>{}\\|]|\w\(|\w_\w|(?<!\S)(?:[$#] |--?[a-z]|[.~]?/\w)")
_WORDS_A_SIGN, _WORDS_A_SIGN_IN_SENTENCE = 10, 4
"""Prose has at least so many words for each sign of code."""
_MAX_NESTING = 200


def markdown_blocks(markdown: str, name: str) -> str:
    """Read CommonMark with tables, after any front matter."""
    if front_matter := _FRONT_MATTER.match(markdown):
        markdown = markdown[front_matter.end() :]
    parser = MarkdownIt(options_update={"maxNesting": _MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    references: dict[str, object] = {}
    tokens = parser.parse(_NOTE_LABEL.sub(_without_label, markdown), references)
    for token in tokens:
        # Writers indent paragraphs and quotations, which Markdown takes for code.
        if token.type == "code_block":
            prose = filter(_is_prose, re.split(r"\n\s*\n", token.content.strip()))
            text = "\n\n".join("\n".join(map(str.strip, part.split("\n"))) for part in prose)
            token.type, token.content = "html_block", parser.render(text, references)
    return html_blocks(parser.renderer.render(tokens, parser.options, references), name)


def _without_label(label: re.Match[str]) -> str:
    """A note's text becomes a paragraph of its own."""
    return "\n" if ":" in label[0] else ""


def _is_prose(text: str) -> bool:
    signs, words = len(_SIGN_OF_CODE.findall(text)), len(text.split())
    finished = ends_sentence(text) and text[-1] != ":"
    return words >= (_WORDS_A_SIGN_IN_SENTENCE if finished else _WORDS_A_SIGN) * signs
