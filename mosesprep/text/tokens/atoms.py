"""What stays whole in either language: tags, emoji and codes, and the kinds that have a name.

Tokenisers, detokenisers, the segmenter, the reorderer and the translator all take it from here.
`codes` decides where a code starts and ends, so a kind needs no pattern to stay whole.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from mosesprep.text.escaping import spellings, unescape_all
from mosesprep.text.language import APOSTROPHES, DOUBLE_QUOTES, SINGLE_QUOTES
from mosesprep.text.normalize import PICTURES
from mosesprep.text.tokens.amounts import CURRENCY, DIGITS, SIGNS, UNITS
from mosesprep.text.tokens.codes import CLITIC, find_codes, is_code
from mosesprep.text.tokens.markup import PLACEHOLDER, TAG


class Kind(StrEnum):
    """Kinds of atom. Of two that start at one place, the first here wins."""

    TAG = "tag"
    """`<b>`, `<a href="x">`, and the tags that Moses reads, which `split_markup` tells apart."""
    PLACEHOLDER = "placeholder"
    """Moses's `@num@` and `@-@`."""
    EMAIL = "email"
    URL = "url"
    FORMAT = "format"
    """`%1$s`, `%(name)s`, `{count}`, `${x}`."""
    DATE = "date"
    """In digits: `12/05/2031`, `2031-05-12`. `12/05` may be a fraction, and is two numbers."""
    TIME = "time"
    NUMBER = "number"
    """With its sign, currency and unit."""
    EMOTICON = "emoticon"
    EMOJI = "emoji"
    CODE = "code"
    """Any run that is no prose: `max_len`, `a->b`. It has no pattern."""


class Atom(NamedTuple):
    """The characters `start:end` of a text. Only a tag, or a number with a unit, holds a space."""

    kind: Kind
    start: int
    end: int


_UNIT = "|".join(sorted(UNITS, key=lambda unit: (-len(unit), unit)))
_SIGN = rf"(?<![^\s(\[=:~\"“])[{SIGNS}]"

_LABEL = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_DOMAIN_ENDS = "com|org|net|edu|gov|info|io|vn|uk|au"
_URL_STOPS = r"\s<>\"“”‘’«»()\[\]|…—"
# The punctuation at its end belongs to the sentence.
_URL_REST = rf"(?:[.,;:!?'*]*+(?:[^{_URL_STOPS}.,;:!?'*]|\([^{_URL_STOPS}]*+\)))"

_PICTURE = f"[{PICTURES}]"
_MODIFIERS = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*+"

PATTERNS = {
    Kind.TAG: re.sub(r"\?P<\w+>", "?:", TAG.pattern),
    Kind.PLACEHOLDER: PLACEHOLDER.pattern,
    Kind.EMAIL: rf"(?<![\w%+])(?:mailto:)?[A-Za-z0-9][\w.%+-]{{0,63}}+@{_LABEL}(?:\.{_LABEL})++",
    Kind.URL: (
        rf"(?<![^\W_])(?:(?:[A-Za-z]{{2,12}}+://|(?:www|WWW)\.(?=\w)){_URL_REST}++"
        rf"|(?<![.@-])(?:{_LABEL}\.){{1,6}}(?:{_DOMAIN_ENDS})(?![\w-]|\.[a-z])(?:/{_URL_REST}*+)?)"
    ),
    Kind.FORMAT: (
        r"(?<![0-9])%(?:(?:[0-9]+\$|\(\w+\))?[-+#]?[0-9]{0,3}(?:\.[0-9]+)?(?:ll?|z)?[sdifuxegcr@]"
        r"|[A-Z][A-Z_]++%?|[0-9]{1,2})(?![^\W_])"
        r"|\{\{[\w.]++\}\}|[$%]?\{[\w.]*+(?:![rs])?(?::[^\s{}]{1,12}+)?\}|\$\(\w++\)|\$\[\w++\]"
    ),
    Kind.DATE: (
        r"(?<![\w/.-])(?:[0-9]{4}(?:-[01]?[0-9]-|/[01]?[0-9]/)[0-3]?[0-9]"
        r"|[0-3]?[0-9](?:/[0-3]?[0-9]/(?:[0-9]{2}){1,2}|(?:-[0-3]?[0-9]-|\.[0-3]?[0-9]\.)[0-9]{4})"
        r"|[01]?[0-9]/[12][0-9]{3})(?![^\W_]|[/.-][0-9])"
    ),
    Kind.TIME: r"(?<![\w:.])[0-9]{1,2}(?::[0-5][0-9]){1,2}(?:\.[0-9]++)?(?![0-9]|:[0-9])",
    Kind.NUMBER: (
        rf"(?:{_SIGN})?(?:(?<!\w)(?:{CURRENCY}))?(?<![^\W_])(?<![^\W\d_]-)(?<![0-9][.,]){DIGITS}"
        rf"(?:(?! %[-+#.(]\w) ?(?:{_UNIT})(?![^\W_])|(?![^\W_]|\ufe0f?\u20e3))"
    ),
    Kind.EMOTICON: (
        r"(?:(?<![\d:;(\[]):['-]?\)++|(?<!\S)(?:[;=]-?\)++|[:=]['-]?\(++|[:;]-?[DPpOv3*]"
        r"|</?3|\^[_.-]?\^|-_-|T_T|>[_.]<|@_@))(?![^\s.,!?\"”])"
    ),
    Kind.EMOJI: (
        "[\U0001f1e6-\U0001f1ff]{2}|[0-9#*]\ufe0f?\u20e3"
        f"|{_PICTURE}{_MODIFIERS}(?:\u200d{_PICTURE}{_MODIFIERS})*+"
    ),
}

STANDING_ALONE = (Kind.PLACEHOLDER, Kind.EMOTICON, Kind.EMOJI)
"""They are tokens of their own, as tags are, even where they touch a word."""

_STRAIGHT = dict.fromkeys(SINGLE_QUOTES[1:], "'") | dict.fromkeys(DOUBLE_QUOTES[1:], '"')
_ODD_APOSTROPHE = re.compile(
    rf"[{APOSTROPHES[1:]}](?:(?<=\w.)(?={CLITIC}\b)|(?<!\S.)(?={CLITIC}(?!\S)))"
)


@cache
def atom_pattern(*kinds: Kind) -> re.Pattern[str]:
    """Match an atom of these kinds, by default of any. `lastgroup` of a match is its kind."""
    chosen = [kind for kind in Kind if kind in PATTERNS and (kind in kinds or not kinds)]
    return re.compile("|".join(f"(?P<{kind}>{PATTERNS[kind]})" for kind in chosen))


def find_atoms(text: str, *kinds: Kind) -> Iterator[Atom]:
    """Yield the atoms of unescaped text, from left to right. None spans a line end."""
    for match in atom_pattern(*kinds).finditer(text):
        yield Atom(Kind(match.lastgroup or ""), *match.span())


def find_escaped_atoms(text: str, *kinds: Kind) -> Iterable[Atom]:
    """As `find_atoms`, in text that may hold Moses's escapes. Offsets are those of `text`."""
    return _through_escapes(lambda plain: find_atoms(plain, *kinds), text)


def word_atoms(word: str) -> list[Atom]:
    """The codes, and what stands alone, in text without spaces or tags, escaped or not."""
    return list(_through_escapes(plain_atoms, word))


def plain_atoms(word: str) -> Iterator[Atom]:
    """As `word_atoms`, in unescaped text."""
    done = 0
    for alone in [*find_atoms(word, *STANDING_ALONE), None]:
        for start, end in find_codes(word[done : alone and alone.start]):
            yield Atom(Kind.CODE, done + start, done + end)
        if alone:
            yield alone
            done = alone.end


def _through_escapes(find: Callable[[str], Iterable[Atom]], text: str) -> Iterable[Atom]:
    plain = unescape_all(text)
    if len(plain) == len(text):
        return find(text)
    offsets = [0, *accumulate(map(len, spellings(text)))]
    return [Atom(kind, offsets[start], offsets[end]) for kind, start, end in find(plain)]


def split_tags(line: str) -> list[str]:
    """Return text, tag, text, ..., text, as `split_markup` does, for any tag, escaped or not."""
    if "<" not in line and "&lt;" not in line:
        return [line]
    cuts = [cut for _, *span in find_escaped_atoms(line, Kind.TAG) for cut in span]
    return [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]


def is_atom(text: str, kind: Kind) -> bool:
    """Tell whether all of an unescaped text is one atom of that kind."""
    return atom_pattern(kind).fullmatch(text) is not None


def kind_of(token: str) -> Kind | None:
    """The kind of an unescaped token that is one atom with a symbol in it; else None."""
    if token.isalpha() or (token.isascii() and (token.isalnum() or len(token) == 1)):
        return None
    if match := atom_pattern().fullmatch(token):
        return Kind(match.lastgroup or "")
    return Kind.CODE if is_code(token) else None


def straighten(text: str) -> str:
    """Write apostrophes and quotation marks of every shape as `'` and `"`. Offsets are kept."""
    text = _ODD_APOSTROPHE.sub("'", text)
    if not text.isascii():
        for shaped, straight in _STRAIGHT.items():
            text = text.replace(shaped, straight)
    return text
