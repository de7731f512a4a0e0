"""Closes up the places where lines were wrapped, and the words that were divided there."""

import re
from collections import Counter

WRAP = "\r"

_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)[-‐]\r([^\W\d_]+)")
_TIGHT_WRAP = re.compile(r"\r(?:(?<=\w[-‐–—]\r)|(?<=\w--\r)|(?<=\w\r)(?=—\w))")
# An address or a path that was wrapped after a dot, and goes on as one.
_WRAPPED_PATH = re.compile(r"\r(?<=\w\.\r)(?=[a-z])")
_PATH_BEFORE = re.compile(r"(?:(?:https?|ftp):/|www\.|(?<![\w/])/\w)[^ ]*$")
_WRAPPED_AT_SLASH = re.compile(r"/\r(?=([\w~-]++)(/|\.\w)?)")
_FOLDER = re.compile(r"[\w-]*$")
_FOLDER_AND_NAME = re.compile(r"(?<![\w-])([\w-]++)/(?=([\w-]+))")
_LONGEST_PATH, _LONGEST_FOLDER = 200, 40
_SHORTEST_WORD = 3
_HYPHENATED_PREFIXES = frozenset(
    "self well half ill non twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
)


def mend_wraps(text: str) -> str:
    """Turn each `WRAP` into a space, or into nothing after a hyphen or a dash and in a path."""
    if WRAP not in text:
        return text
    if "-\r" in text or "‐\r" in text:
        text = _rejoin_words(text)
    if "/\r" in text:
        text = _rejoin_at_slashes(text)
    text = _WRAPPED_PATH.sub(_inside_path, text)
    return _TIGHT_WRAP.sub("", text).replace(WRAP, " ")


def _inside_path(wrap: re.Match[str]) -> str:
    before = wrap.string[max(0, wrap.start() - _LONGEST_PATH) : wrap.start()]
    return "" if _PATH_BEFORE.search(before) else WRAP


def _rejoin_at_slashes(text: str) -> str:
    """`debian/` goes on with `rules` if the book has that path, and with `a.txt` in any case."""
    known = set(_FOLDER_AND_NAME.findall(" ".join(word for word in text.split() if "/" in word)))

    def rejoined(wrap: re.Match[str]) -> str:
        folder = _FOLDER.findall(text[max(0, wrap.start() - _LONGEST_FOLDER) : wrap.start()])[0]
        return "/" if wrap[2] or "_" in wrap[1] or (folder, wrap[1]) in known else wrap[0]

    return _WRAPPED_AT_SLASH.sub(rejoined, text)


def _rejoin_words(text: str) -> str:
    parts = _BROKEN_WORD.split(text)
    chunks = set(" ".join(parts[::3]).lower().split())
    words = set(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", " ".join(chunks)))
    hyphens = [_has_hyphen(*word, words) for word in zip(parts[1::3], parts[2::3], strict=True)]
    # Some books never divide a word, and wrap only at hyphens that belong to the spelling.
    votes = Counter(hyphens)
    undivided = votes[True] > 2 * votes[False] + 1
    parts[1::3] = [
        head + "-" * (undivided if hyphen is None else hyphen)
        for head, hyphen in zip(parts[1::3], hyphens, strict=True)
    ]
    return "".join(parts)


def _has_hyphen(head: str, tail: str, words: set[str]) -> bool | None:
    """Tell whether a broken word is spelled with its hyphen; None if nothing shows it."""
    first, second = head.lower(), tail.lower()
    if first + second in words:
        return False
    return (
        f"{first}-{second}" in words
        # Vietnamese syllables are never divided, so a hyphen between them is spelling.
        or not (first + second).isascii()
        or (tail[0].isupper() and not head.isupper())
        or first in _HYPHENATED_PREFIXES
        or (min(len(first), len(second)) >= _SHORTEST_WORD and {first, second} <= words)
    ) or None
