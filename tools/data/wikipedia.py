"""Reading Vietnamese Wikipedia, a text file for each article; docs/data.md names its source."""

import re
from collections.abc import Iterator
from pathlib import Path

from mosesprep.text.normalize import normalize

SYLLABLES_PER_ARTICLE = 4000
_FOOTNOTE = re.compile(r"\[\d+\]")


def _articles(folder: Path) -> Iterator[list[str]]:
    return (path.read_text("utf-8").split("\n") for path in sorted(folder.glob("*.txt")))


def read_wikipedia(folder: Path) -> list[str]:
    """Return all distinct paragraphs of Vietnamese prose, article by article."""
    paragraphs = []
    for article in _articles(folder):
        for paragraph in (_FOOTNOTE.sub("", line) for line in article):
            words = paragraph.split()
            if len(words) >= 8 and sum(map(str.isascii, words)) < 0.55 * len(words):
                paragraphs.append(normalize(paragraph))
    return list(dict.fromkeys(paragraphs))


def opening_paragraphs(folder: Path) -> Iterator[str]:
    """Yield the opening prose of each article, so that long articles do not dominate."""
    for article in _articles(folder):
        size = 0
        for paragraph in article:
            words = paragraph.split()
            accented = sum(not word.isascii() for word in words)
            if len(words) >= 15 and paragraph.endswith(".") and accented > 0.55 * len(words):
                yield _FOOTNOTE.sub("", paragraph)
                size += len(words)
            if size > SYLLABLES_PER_ARTICLE:
                break
