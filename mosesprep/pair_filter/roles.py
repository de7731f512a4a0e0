"""The few words whose meaning the filter has to know: those of negation and of number."""

from enum import IntEnum

from mosesprep.text.tokens.amounts import SCALES
from mosesprep.text.tokens.negation import PLAIN_NEGATORS, VIETNAMESE_NEGATIVES
from mosesprep.text.tokens.number_words import CARDINALS, ORDINALS


class Role(IntEnum):
    """What a token does to its sentence."""

    NONE = 0
    PUNCTUATION = 1
    """A mark that changes no value, as `+` in `C++` and `€` do."""
    QUESTION = 2
    NEGATOR = 3
    NEGATIVE = 4
    """A Vietnamese word that can stand for a negation: `khó` for `not easy`."""
    AUXILIARY = 5
    """It stands between a negator and the word that is denied."""
    DEGREE = 6
    """After a negator it denies nothing: `not only`, `no matter`."""
    THAN = 7
    NUMERAL = 8
    MILLION = 9
    BILLION = 10


NUMERALS = CARDINALS | ORDINALS
_PUNCTUATION = """. , ; : ! ' " ( ) [ ] * ¶ ` •"""
_ENGLISH = {
    Role.NEGATOR: " ".join(PLAIN_NEGATORS["en"]),
    Role.AUXILIARY: "be been have a an the any to yet even very really",
    Role.DEGREE: "only just least matter longer",
    Role.THAN: "than",
    Role.NUMERAL: f"{' '.join(NUMERALS)} hundred thousand",
}
_VIETNAMESE = {
    Role.NEGATOR: " ".join(PLAIN_NEGATORS["vi"]),
    Role.NEGATIVE: " ".join(VIETNAMESE_NEGATIVES),
}
_SCALE_ROLES = {10**6: Role.MILLION, 10**9: Role.BILLION}
_SCALES = {
    name: _SCALE_ROLES[value]
    for name, value in (SCALES | {"bn": 10**9}).items()
    if value in _SCALE_ROLES
}


def word_roles(*, english: bool) -> dict[str, Role]:
    """Return the roles of one side's tokens, in lower case."""
    marks = {Role.PUNCTUATION: _PUNCTUATION, Role.QUESTION: "?"}
    roles = marks | (_ENGLISH if english else _VIETNAMESE)
    return {word: role for role, words in roles.items() for word in words.split()} | _SCALES
