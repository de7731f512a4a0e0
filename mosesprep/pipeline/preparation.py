"""Users' text as the tokens that the engines read, and their output as readable text."""

import re
from collections.abc import Iterable

from mosesprep.english import tokens as english
from mosesprep.segment import desegment
from mosesprep.text.escaping import ESCAPE, UNDERSCORE, escape
from mosesprep.text.normalize import normalize
from mosesprep.text.tokens.atoms import Kind, atom_pattern, split_tags, straighten
from mosesprep.text.tokens.detokenizer import join_tokens
from mosesprep.vietnamese import tokens as vietnamese

LANGUAGES = {"en": english, "vi": vietnamese}

_SPACES = re.compile("  +")
_COUNTRY = re.compile(r"\b[A-Z]+\Z")
_WITH_UNDERSCORE = re.compile(r"\b\w*_\w*")


def prepare(text: str, language: str, *, tokenized: bool = False, source: bool = False) -> str:
    """Normalise, tokenise and escape one line or many. Decoder markup becomes plain text.

    Underscores are escaped too, so that only the segmenter's stand for joins. `source` text also
    gets straight quotes, since their shape tells a translator nothing.
    """
    text = normalize(text)
    if source:
        text = straighten(text)
    if not tokenized:
        if "<" in text or ESCAPE.search(text):
            raw = text.split("\n")
            text = "\n".join([_as_plain_text(x) if "<" in x or "&" in x else x for x in raw])
        text = _with_whole_signs(LANGUAGES[language].tokenize(text), text)
    lines = _SPACES.sub(" ", escape(text).replace("_", UNDERSCORE).replace("\t", " ")).split("\n")
    return "\n".join(line.strip(" ") for line in lines)


def _with_whole_signs(tokens: str, raw: str) -> str:
    """Moses's tokens make `A$5` and `A $5 bill` look alike, so join the first again."""
    if "$" not in raw:
        return tokens
    from mosesprep.values.names import is_country_code

    parts = tokens.split("$")
    for index, before in enumerate(raw.split("$")[: len(parts) - 1]):
        if (country := _COUNTRY.search(before[-4:])) and is_country_code(country[0]):
            parts[index] = parts[index].removesuffix(" ")
    return "$".join(parts)


def _as_plain_text(line: str) -> str:
    """Part all tags from their neighbours, and keep the `&amp;` of an address or a tag."""
    if ESCAPE.search(line):
        line = atom_pattern(Kind.TAG, Kind.URL).sub(lambda m: m[0].replace("&", "&amp;"), line)
    return " ".join(split_tags(line))


def make_readable(text: str, language: str) -> str:
    """Desegment, detokenise and unescape one line or many."""
    return join_tokens(desegment(text), language)


def make_scorable(output: Iterable[str], references: Iterable[str], language: str) -> list[str]:
    """`make_readable` for lines that may be readable already, as the references' `max_len` is."""
    joined = (line.lower() for line in references if "_" in line)
    literal = {token for line in joined for token in _WITH_UNDERSCORE.findall(line)}

    def protect(match: re.Match[str]) -> str:
        return match[0].replace("_", UNDERSCORE) if match[0].lower() in literal else match[0]

    if literal:
        output = (_WITH_UNDERSCORE.sub(protect, line) for line in output)
    return [make_readable(line, language) for line in output]
