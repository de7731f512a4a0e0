"""Takes the book out of a file from Project Gutenberg."""

import logging
import re

log = logging.getLogger(__name__)

_MARKER = re.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG")
_ITALICS = re.compile(r"_(?<!\w_)(?=[^\s_])([^_]+)_(?!_)")


def without_gutenberg_matter(paragraphs: list[str], name: str) -> list[str]:
    """Drop the header, the licence and the underscores for italics. Other books stay whole."""
    if not any(found[1] == "START" for found in map(_MARKER.match, paragraphs) if found):
        return paragraphs
    log.info("%s: left out what is outside Project Gutenberg's START and END lines", name)
    kept, inside = [], False
    for paragraph in paragraphs:
        if marker := _MARKER.match(paragraph):
            inside = marker[1] == "START"
            paragraph = paragraph[marker.end() :].partition("***")[2].strip()
        if inside and paragraph:
            kept.append(_ITALICS.sub(r"\1", paragraph))
    return kept
