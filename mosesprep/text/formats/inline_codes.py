"""What a reader would see in place of the inline codes of TMX and XLIFF: the original markup."""

import html
import re
from collections.abc import Mapping

# Controls that XML cannot hold: a gap between words, and a code whose content is not given.
_GAP, _UNKNOWN = "\x00", "\x01"
_MARKUP = re.compile(r"\s*(?:<|\{?\\|\}\s*$)")
_BREAK = re.compile(
    r"</?(?:\w+:)?(?:br|p|div|li|t[dhr]|h[1-6r]|tab|cr|line-?break|lb)\b"
    r"|\\(?:[nrt~]|line|par|tab|cell)(?![a-z])",
    re.IGNORECASE,
)
_FORMATTING = re.compile(
    r"</?(?:(?:text:)?(?:[abiu]|span)|em|strong|font|su[bp]|cf|g|(?:[a-z]|run)\d+|w:\w+"
    r"|bookmark\w*)\b|\{?\\|\}",
    re.IGNORECASE,
)
_SHOWN_AS = re.compile(r"""<[^<>]*?\s(?:equiv-text|equiv|displaytext)=(["'])(.+?)\1""")
_ESCAPED_TWICE = re.compile(r"&lt;.+&gt;|&amp;#?\w+;")
_BREAK_TYPES = {"lb", "pb", "cb", "x-lb", "x-br", "x-tab"}
_AS_WORD = re.compile(rf"(?<![^\s(\"“]){_UNKNOWN}(\w*){_UNKNOWN}(?![^\s.,:;!?)\"”])")
_NAME = re.compile(r"\w[\w.-]*")
_NOT_WORDS = re.compile(r"(?s)\W*|[<{%$\[\\&#].*")
_GAPS = re.compile(rf"(?:{_GAP}|{_UNKNOWN}\w*{_UNKNOWN})+([.,:;!?)”]?)")


def code_text(element: str, attributes: Mapping[str, str], content: str) -> str:
    """Return a placeholder as it is, a gap for a break, and nothing for formatting."""
    if _ESCAPED_TWICE.fullmatch(content):
        content = html.unescape(content)
    if shown := _SHOWN_AS.match(content):
        content = placeholder(html.unescape(shown[2]), attributes.get("x", ""))
    if attributes.get("type") in _BREAK_TYPES or (
        _MARKUP.match(content) and _BREAK.search(content)
    ):
        return _GAP
    if element not in ("ph", "ut"):
        return ""
    if content and not _MARKUP.match(content):
        return html.unescape(content)
    if _FORMATTING.match(content.lstrip()):
        return ""
    if content and not content.rstrip().endswith("/>"):
        return _GAP
    return _UNKNOWN + re.sub(r"\W", "", attributes.get("x", "")) + _UNKNOWN


def placeholder(hint: str, number: str) -> str:
    """Mark the name that a tool gives a code, or a program's expression, so that it is no word."""
    if _NOT_WORDS.fullmatch(hint.strip()):
        return hint
    return f"{{{hint if _NAME.fullmatch(hint) else number}}}"


def segment_text(pieces: list[str]) -> str:
    """Join text and `code_text`s. An empty code in a word's place becomes `{1}`, by its number."""
    text = "".join(pieces)
    if _GAP in text or _UNKNOWN in text:
        if not _GAPS.fullmatch(text.strip()):
            text = _AS_WORD.sub(r"{\1}", text)
        text = _GAPS.sub(lambda gap: gap[1] or " ", text)
    return text
