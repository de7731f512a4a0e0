"""Users' text as the tokens that the engines read, and their output as readable text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mosesprep.english import tokens as english
from mosesprep.segment import desegment
from mosesprep.text.atoms import Kind, atom_pattern, split_tags, straighten
from mosesprep.text.detokenizer import join_tokens
from mosesprep.text.escaping import ESCAPE, UNDERSCORE, escape
from mosesprep.text.lines import split_tokens
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese import tokens as vietnamese

LANGUAGES = {"en": english, "vi": vietnamese}

_SPACES = re.compile("  +")
_COUNTRY = re.compile(r"\b[A-Z]+\Z")
_WITH_UNDERSCORE = re.compile(r"\b\w*_\w*")
_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W_])")
_NEGATION = re.compile(r"(?<=\w)(n) (&apos;t)(?!\S)", re.IGNORECASE)
_TREEBANK_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "&#91;": "-LSB-", "&#93;": "-RSB-"}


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


@dataclass(frozen=True)
class TokenStyle:
    """Where a corpus that came tokenised departs from the conventions of `prepare`."""

    treebank_negation: bool
    treebank_brackets: bool
    treebank_quotes: bool
    hyphen: str

    @classmethod
    def of(cls, prepared_lines: Iterable[str]) -> "TokenStyle":
        """Read the style off the corpus."""
        seen = Counter(token for line in prepared_lines for token in split_tokens(line.lower()))
        joined = sum(count for token, count in seen.items() if _INNER_HYPHEN.search(token))
        # A lone hyphen is also a dash, so it must far outnumber the joined ones to count.
        hyphens = {"-": joined, " @-@ ": seen["@-@"], " - ": seen["-"] // 20}
        return cls(
            treebank_negation=seen["n&apos;t"] > seen["&apos;t"],
            treebank_brackets=seen["-lrb-"] > seen["("],
            treebank_quotes=seen["``"] > seen["&quot;"],
            hyphen=max(hyphens, key=hyphens.__getitem__),
        )

    def apply(self, line: str) -> str:
        """Rewrite a line from `prepare` in this style."""
        parts = split_tags(line)
        parts[::2] = (" ".join(map(self._with_hyphens, split_tokens(text))) for text in parts[::2])
        line = " ".join(filter(None, parts))
        if self.treebank_negation:
            line = _NEGATION.sub(r" \1\2", line)
        tokens = split_tokens(line)
        if self.treebank_brackets:
            tokens = [_TREEBANK_BRACKETS.get(token, token) for token in tokens]
        if self.treebank_quotes:
            quotes = [index for index, token in enumerate(tokens) if token == "&quot;"]
            for rank, index in enumerate(quotes):
                tokens[index] = "&apos;&apos;" if rank % 2 else "``"
        return " ".join(tokens)

    def _with_hyphens(self, token: str) -> str:
        from mosesprep.values.masking import is_copied  # `prepare` starts sooner without it.

        return token if is_copied(token) else _INNER_HYPHEN.sub(self.hyphen, token)
