"""How raw text spells what is not to be translated: Markdown, HTML, ICU and Moses's markup.

Every pattern that looks for a closing mark gives up after `_REACH` characters, so that time stays
linear in a line of opening ones.
"""

import re

from mosesprep.errors import MosesprepError
from mosesprep.text.escaping import unescape
from mosesprep.text.tokens.atoms import PATTERNS, Kind

_REACH = "{0,500}"
_BULLET = r"#{1,6}|[-*+•]|[0-9]{1,3}[.)]|\[[ xX]\]"
_OPERAND = r"(?:[A-Za-z]|[A-Za-z]{0,3}[-−]?[0-9²³](?:[.,]?[0-9²³])*+[A-Za-z]?)(?![\w'’%-])"
_ICU_ARGUMENT = r"\{ *+\w++ *+"
_ADDRESS = rf"(?:[^()]|\([^()]{_REACH}+\)){_REACH}+"

MAY_BE_MARKED = re.compile(
    r"[<>&*_`\[\]{|$=+×÷~\\/\t→⇒»]|%\S|   |#\Z|\((?:(?<=\w\()|[0-9]{2,4}\) ?[0-9])|q[0-9]"
    r"|\A(?:\W|[0-9]+[.)] )|\s\Z"
)
"""A quick test, which most lines of prose fail."""

_PREFIX = re.compile(rf"(?:\s|>(?![0-9=])|(?:{_BULLET})\s)*+(?:\[[^\]]++\]: ++\S*[/.#].*)?")

_SPANS = {
    "choice": rf"{_ICU_ARGUMENT}, *+(?:plural|selectordinal|select) *+,",
    "term": rf"<(?P<name>[A-Za-z][\w.:-]*+)(?=[^<>]{_REACH}?\s(?:translation|english|entity)=\")",
    "zone": rf"<zone>(?P<block>(?:(?!</?zone>).){_REACH}+)</zone>",
    "wall": r"<wall ?/>",
    "comment": rf"<!--.{_REACH}?-->",
    "code": (
        rf"(?<![`\w])(?P<ticks>`++)(?!%\w')(?:(?!'').){_REACH}?(?<!`)(?P=ticks)(?!`)"
        rf"|<(?P<element>code|kbd|samp|tt|pre|script|style)\b[^<>]*+>.{_REACH}?</(?P=element)>"
    ),
    "tag": rf"{PATTERNS[Kind.TAG]}|&lt;/?[A-Za-z](?:(?!&[lg]t;).){_REACH}+&gt;",
    "template": (
        rf"\{{\{{[^{{}}]{_REACH}+\}}\}}|\{{%.{_REACH}?%\}}"
        rf"|\$?\{{ ++\w++ *+\}}|{_ICU_ARGUMENT},[^{{}}]{_REACH}+\}}"
    ),
    # As in Pandoc, TeX touches its dollar signs, and no digit follows it.
    "tex": (
        rf"\$\$[^$]{_REACH}+\$\$"
        rf"|(?<![\w$])\$(?=[^\s$])[^$]{_REACH}+(?<![\s(/-])\$(?![\w$])(?<![A-Z]{{2}}\$)"
    ),
    "formula": rf"(?<![^\s(]){_OPERAND}(?: [=<>≤≥≠≈+×÷*^] {_OPERAND})++",
    "telephone": r"(?<!\S)(?:\+[0-9]{1,3} )?\([0-9]{2,4}\) ?[0-9]{3,4}(?:[ -][0-9]{3,4})++",
    "call": rf"(?<![\w.=])=?[A-Za-z_][\w.]*+\((?=[^()]{_REACH}?[,;=\"]){_ADDRESS}\)",
}
SPAN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _SPANS.items()))
"""What may hold spaces and other marks. `lastgroup` of a match says which it is."""


def _emphasis(mark: str) -> str:
    one = mark[:2] if mark[0] == "\\" else mark[0]
    return (
        rf"(?<![\w\\/{one}])(?P<opening>{mark})(?![\s.,{one}])(?P<words>.{_REACH}?)"
        rf"(?<![\s\\/{one}])(?P<closing>{mark})(?![^\W_])"
    )


_LINK_TEXT = rf"(?P<words>[^\[\]]{_REACH}+)"
PAIRS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<opening>!\[){_LINK_TEXT}(?P<closing>\]\({_ADDRESS}\)|\]\[[^\[\]]*+\])",
        rf"(?<![^\W_]|[\]\\])(?P<opening>\[){_LINK_TEXT}(?P<closing>\]\({_ADDRESS}\)|\]\[[^\[\]]*+\])",
        _emphasis(r"\*\*\*"),
        _emphasis(r"\*\*"),
        _emphasis(r"\*"),
        r"(?!__[a-z]++__)" + _emphasis("__"),
        _emphasis("_") + "(?!_)",
        _emphasis("~~"),
    )
]
"""Markdown's marks around words, inner ones first."""

LONE_MARK = re.compile(rf"\[\^[\w-]++\]|\](?=\([^()\s]{_REACH}?[/.#])\({_ADDRESS}\)")
"""A footnote's mark, and the end of a link that began on the line before."""
ENTITY = re.compile(r"&(?:amp;)*(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
TORN_CODE = re.compile(
    r"(?<![^\s(\"“'])(?:[*_]++[^\W_]\w*+\**+|[^\W_]++[*_]++(?!\w)"
    r"|(?<![0-9] )(?!(?:and|or|either|s?he|his|her|him|yes)/)"
    r"[a-z]++/[a-z]++(?=[.,;:!?)\"”']*+(?!\S)))"
)
"""`*args` and `src/main`, which the tokeniser cuts as it does `*so very*` and `and/or`."""
WALL = re.compile(
    r"((?<! ) *+<wall ?/> *+|\t| {3,}+|(?<!\S)(?:[|>=→⇒»]|[-=]>)(?!\S)|(?<=%[a-z]):(?= )"
    r"|(?<![\\:])(?<!\\n)(?:\\n)++(?!\S)|(?<!\S)#++\Z)"
)
"""No word passes these: the passages between them are translated one by one."""
ARGUMENT = re.compile(r"(?<![0-9%])%[-+#0-9.*]{0,8}+[hlzjt]{0,2}+[A-Za-z](?![A-Z])|\{\}")
"""A placeholder without a name or a number."""
COUNT = re.compile(r"(?<![&'])#")

_TAG_NAME = re.compile(r"(?:<|&lt;)(/?)([\w.:-]*)")
_BRACE = re.compile(r"'[{}][^']{0,500}+'|[{}]")
_TAG = re.compile(PATTERNS[Kind.TAG])
_ATTRIBUTE = re.compile(r'\s(\w++)="((?:\\"|[^"])*+)"')


def split_prefix(line: str) -> tuple[str, str]:
    """Part a line's indentation, bullets and heading marks from its text."""
    prefix = _PREFIX.match(line)
    end = prefix.end() if prefix else 0
    return line[:end], line[end:]


def tag_name(tag: str) -> tuple[bool, str]:
    """Tell whether a tag, escaped or not, closes an element, and return that element's name."""
    found = _TAG_NAME.match(tag)
    return (bool(found[1]), tag[0] + found[2].lower()) if found else (False, "")


def read_choice(text: str, head: re.Match[str]) -> tuple[list[str], int]:
    """Return an ICU choice as syntax, message, ..., syntax, and its end.

    One that is never closed is all syntax, to the end of the text.
    """
    cuts = [head.start()]
    depth = 1
    for brace in _BRACE.finditer(text, head.end()):
        step = {"{": 1, "}": -1}.get(brace[0], 0)
        depth += step
        if depth == 0:
            ends = [*cuts[1:], brace.end()]
            return [text[start:end] for start, end in zip(cuts, ends, strict=True)], brace.end()
        if (depth, step) in ((2, 1), (1, -1)):
            cuts.append(brace.end() if step > 0 else brace.start())
    return [text[head.start() :]], len(text)


def read_term(text: str, head: re.Match[str]) -> tuple[str, str, int]:
    """Return the translation that an element of Moses's gives, its words, and its end."""
    tag = _TAG.match(text, head.start())
    closing = f"</{head['name']}>"
    stop = text.find(closing, tag.end()) if tag and not tag[0].endswith("/>") else -1
    given = dict(_ATTRIBUTE.findall(tag[0])) if tag else {}
    quoted = tag[0] if tag else text[head.start() :][:60]
    if tag is None or stop < 0 or "span" in given:
        raise MosesprepError(f"{quoted} must stand before its words, and {closing} after them")
    choices = "||".join(filter(None, map(given.get, ("translation", "english")))).split("||")
    try:
        scores = (
            [*map(float, given["prob"].split("||"))] if given.get("prob") else [1.0] * len(choices)
        )
        best = max(zip(choices, scores, strict=True), key=lambda choice: choice[1])[0]
    except ValueError:
        raise MosesprepError(f"{quoted} needs one number in prob for each translation") from None
    term = unescape(given.get("entity") or best).replace('\\"', '"').strip()
    return term, text[tag.end() : stop].strip(), stop + len(closing)
