"""Knowing a sentence again, whatever its case, spacing, punctuation, escapes and accents."""

import re
import string
import unicodedata

from mosesprep.text.escaping import UNDERSCORE, unescape

_OTHER_BYTES = bytes(set(range(128)) - set((string.ascii_letters + string.digits).encode()))
_SENTENCE_END = re.compile(r"[.!?]\S*\s")
_SHORTEST_PART = 30


def sentence_key(line: str) -> bytes:
    """Return a line's Latin letters and digits."""
    plain = unicodedata.normalize("NFKD", unescape(line).replace(UNDERSCORE, ""))
    return plain.encode("ascii", "ignore").translate(None, _OTHER_BYTES).lower()


def sentence_keys(line: str) -> list[bytes]:
    """Return the key of a line, and of each long sentence in it if it has several."""
    parts = _SENTENCE_END.split(line)
    if len(parts) == 1:
        return [sentence_key(line)]
    keys = list(map(sentence_key, parts))
    return [sentence_key(line), *(key for key in keys if len(key) >= _SHORTEST_PART)]
