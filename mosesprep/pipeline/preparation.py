"""Users' text as the tokens that the engines read, and their output as readable text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from mosesprep.english import tokens as english
from mosesprep.segment import desegment
from mosesprep.text.escaping import UNDERSCORE, escape
from mosesprep.text.lines import split_tokens
from mosesprep.text.normalize import normalize
from mosesprep.vietnamese import tokens as vietnamese

LANGUAGES = {"en": english, "vi": vietnamese}

_STRAIGHT_QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}
_SPACES = re.compile("  +")
_WITH_UNDERSCORE = re.compile(r"\b\w*_\w*")
_INNER_HYPHEN = re.compile(r"(?<=[^\W_])-(?=[^\W_])")
_NEGATION = re.compile(r"(?<=\w)(n) (&apos;t)(?!\S)", re.IGNORECASE)
_BEFORE_CLITIC = re.compile(rf" (?<=\w )(?=(?:{english.CLITIC.pattern})(?![\w']))")
_TREEBANK_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "&#91;": "-LSB-", "&#93;": "-RSB-"}


def prepare(text: str, language: str, *, tokenized: bool = False, source: bool = False) -> str:
    """Normalise, tokenise and escape one line or many. Decoder markup becomes plain text.

    Underscores are escaped too, so that only the segmenter's stand for joins. `source` text also
    gets straight quotes, since their shape tells a translator nothing.
    """
    text = normalize(text)
    if source:
        for curly, straight in _STRAIGHT_QUOTES.items():
            text = text.replace(curly, straight)
    if language == "en":  # Moses's rules would tear `max_len` apart.
        text = text.replace("_", UNDERSCORE)
    if not tokenized:
        text = LANGUAGES[language].tokenize(text)
    lines = _SPACES.sub(" ", escape(text).replace("_", UNDERSCORE).replace("\t", " ")).split("\n")
    return "\n".join(line.strip(" ") for line in lines)


def make_readable(text: str, language: str) -> str:
    """Desegment, detokenise and unescape one line or many."""
    return join_tokens(desegment(text), language)


def join_tokens(text: str, language: str) -> str:
    """Detokenise a translation, which in any language may have copied `McDonald 's`."""
    return _BEFORE_CLITIC.sub("", LANGUAGES[language].detokenize(text))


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
        line = _INNER_HYPHEN.sub(self.hyphen, line)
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
