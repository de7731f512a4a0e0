"""Moses's escapes for the characters that its files and its decoder reserve."""

import re

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_CHARACTERS = {code: character for character, code in _ESCAPES.items()} | {
    "&bar;": "|",
    "&bra;": "[",
    "&ket;": "]",
}

UNDERSCORE = "&#95;"
"""An underscore that joins no syllables. Only `desegment` restores it."""

ESCAPE = re.compile("|".join([*_CHARACTERS, UNDERSCORE]))
_CHARACTER = re.compile(f"{ESCAPE.pattern}|.", re.DOTALL)
_BARE_AMPERSAND = re.compile(f"(?!{ESCAPE.pattern})&")


def escape(text: str) -> str:
    """Escape what is not yet escaped, so that doing it twice changes nothing."""
    if "&" in text:
        text = _BARE_AMPERSAND.sub("&amp;", text)
    for character, code in _ESCAPES.items():
        if character != "&":
            text = text.replace(character, code)
    return text


def unescape(text: str) -> str:
    """Undo one level of Moses's escapes, the old `&bar;`, `&bra;` and `&ket;` too."""
    if "&" not in text:
        return text
    return ESCAPE.sub(lambda match: _CHARACTERS.get(match[0], match[0]), text)


def unescape_all(text: str) -> str:
    """As `unescape`, and `&#95;` too: a character for each of the text's `spellings`."""
    return unescape(text.replace(UNDERSCORE, "_"))


def spellings(text: str) -> list[str]:
    """The characters of a text, each escape being one."""
    return _CHARACTER.findall(text)
