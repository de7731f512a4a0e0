"""The lines that a user has named to be left out of a book."""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from mosesprep.text.normalize import normalize

log = logging.getLogger(__name__)


class DroppedLines:
    """Each pattern is a whole line, or a regular expression that matches one."""

    def __init__(self, patterns: str | Iterable[str]) -> None:
        patterns = [patterns] if isinstance(patterns, str) else patterns
        self._texts = {_plain(pattern) for pattern in patterns}
        self._expressions = []
        for text in self._texts:
            with suppress(re.error):  # Such as `* * *`, which can only be meant as text.
                self._expressions.append(re.compile(text))

    def among(self, lines: Iterable[str], name: str) -> set[str]:
        """Return those of a document's lines that are to go, and say how many there are."""
        if not self._texts:
            return set()
        found = [line for line in lines if self._matches(_plain(line))]
        log.info("%s: named lines left out: %d", name, len(found))
        return set(found)

    def remove(self, text: str, name: str) -> str:
        """Return a text without these lines, but with their page breaks."""
        if not self._texts:
            return text
        pages = [page.split("\n") for page in text.split("\f")]
        unwanted = self.among(chain.from_iterable(pages), name)
        return "\f".join("\n".join(s for s in page if s not in unwanted) for page in pages)

    def _matches(self, line: str) -> bool:
        return bool(line) and (
            line in self._texts or any(each.fullmatch(line) for each in self._expressions)
        )


def _plain(text: str) -> str:
    return " ".join(normalize(text).split())
