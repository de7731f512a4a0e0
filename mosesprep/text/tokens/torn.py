"""Finds the atoms and contractions that a tokeniser such as Moses's tokenizer.perl tore apart."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mosesprep.text.escaping import spellings, unescape_all
from mosesprep.text.tokens.atoms import Kind, is_atom

_WORD = r"[\w.~-]*[\w-]"
_LEADS_ON = "and|or|to|for|in|on|is|if|the|và|hoặc|để|là"
_PATH = rf"(?: (?:/ ~|[/=&#_%+:]|\?(?= {_WORD} =)) (?!(?:{_LEADS_ON}) (?![/=_])){_WORD})"
_ATTRIBUTE = r""" [\w-]+ = (?:" (?:[^\s"]+ ){0,50}"|' (?:[^\s']+ ){0,50}'|\w+)"""
_PICTURE = r"[^\w\s\x00-\x7f]"

# Each shape is only a guess, until its tokens prove to be an atom when they are closed up.
_SHAPES = {
    Kind.TAG: rf"< (?:/ )?[A-Za-z][\w.-]*(?:{_ATTRIBUTE})*+(?: /)? >",
    Kind.EMAIL: rf"{_WORD}(?: [_+] {_WORD}){{0,8}} @ {_WORD}",
    Kind.URL: rf"[a-z]+ : / / {_WORD}{_PATH}*+(?: /)?|www\.{_WORD}{_PATH}++(?: /)?",
    Kind.FORMAT: (
        r"(?<![0-9] )% (?:[0-9]+ \$ |\( \w+(?: _ \w+)* \) )?[\w.-]+"
        r"|\{ \{ [\w.]+ \} \}|(?:\$ )?\{ [\w.]+(?: _ \w+)* \}"
    ),
    Kind.DATE: r"[0-9]+ / [0-9]+(?: / [0-9]+)?",
    Kind.TIME: r"[0-9]+ : [0-9]{2}(?: : [0-9]{2})?",
    Kind.NUMBER: r"-?[0-9][0-9.,]* ° [CF]",
    Kind.EMOTICON: r"[:;] (?:- )?\)(?: \))*",
    Kind.EMOJI: (
        "[\U0001f1e6-\U0001f1ff] [\U0001f1e6-\U0001f1ff]"
        f"|{_PICTURE}(?: [\ufe0f\U0001f3fb-\U0001f3ff]| \u200d {_PICTURE})++"
    ),
}
_UNIT = r"(?<=[0-9] )(?:km / h|m / s|[kc]?m [²³])"
_CLITIC = r"(?<=[\w.] )(?:[’´]|(?<=\. )') (?i:s|t|d|m|re|ve|ll)|(?<=\b[Oo] )’ (?:clock|[A-Z]\w+)"
_MAY_BE_TORN = re.compile(
    "[/<@{%’´':;°²³\u200d\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]"
    r"(?:(?<=[/<@{’´°]) |(?<=m [²³])|(?<=%)(?<![0-9] %) |(?<=\. ') "
    r"|(?<=[:;]) (?:[0-9]{2}\b|(?:- )?\))"
    "|(?<=[\u200d\ufe0f\U0001f1e6-\U0001f3ff])(?<= .))"
)
_IN_TAG = re.compile(r"""(?<=[</]) | (?=/? ?>)| (=) (?:(["']) (.*?) ?(\2))?""")
_IN_VALUE = re.compile(r" ?([/:=?&#%_@]) ?")


class Torn(NamedTuple):
    """The tokens `start:end`, and the unescaped word that they were."""

    start: int
    end: int
    word: str


def may_be_torn(text: str) -> bool:
    """A quick test of unescaped tokens, which most lines fail."""
    return _MAY_BE_TORN.search(text) is not None


def find_torn(tokens: list[str]) -> Iterator[Torn]:
    """Yield the runs of tokens, escaped or not, that were one word, from left to right."""
    line = unescape_all(" ".join(tokens))
    if not may_be_torn(line):
        return
    position = done = 0
    for match in _torn_pattern().finditer(line):
        word = _close_up(match)
        if word:
            position += line.count(" ", done, match.start())
            done = match.start()
            yield Torn(position, position + match[0].count(" ") + 1, word)


def mend_atoms(line: str) -> str:
    """Rejoin what was torn in a line of tokens. Escapes, and all other tokens, stay as they are."""
    tokens = line.split(" ")
    for start, end, word in reversed(list(find_torn(tokens))):
        characters = iter(spellings("".join(tokens[start:end])))
        tokens[start:end] = ["".join(" " if each == " " else next(characters) for each in word)]
    return " ".join(tokens)


@cache
def _torn_pattern() -> re.Pattern[str]:
    shapes = [f"(?P<{kind}>{shape})" for kind, shape in _SHAPES.items()]
    return re.compile(rf"(?<!\S)(?:{'|'.join(shapes)}|{_UNIT}|{_CLITIC})(?!\S)")


def _close_up(match: re.Match[str]) -> str:
    """Return the word that a match was; an empty one if the guess is wrong."""
    word = match[0].replace(" ", "")
    if match.lastgroup is None:
        return word
    kind = Kind(match.lastgroup)
    if kind == Kind.TAG:
        word = _IN_TAG.sub(_close_up_attribute, match[0])
    elif kind == Kind.EMOTICON and "(" in match.string:
        return ""
    return word if is_atom(word, kind) else ""


def _close_up_attribute(match: re.Match[str]) -> str:
    equals, opening, value, closing = match.groups("")
    return equals + opening + _IN_VALUE.sub(r"\1", value) + closing
