"""Brings a Vietnamese book that is in TCVN3, VNI or VISCII, wholly or in part, to Unicode."""

import logging
import re
from collections import Counter

from mosesprep.errors import MosesprepError
from mosesprep.text.files import legacy
from mosesprep.text.files.encodings import LEGACY_ENCODINGS, encoding_name

log = logging.getLogger(__name__)

_SAMPLE_CHARACTERS = 30_000
_SAMPLE_LINES = 200
_LEAST_WORDS = 5
_WESTERN_LETTER = re.compile("[À-ÖØ-öø-ÿ]")
# Latin-1 without Vietnamese letters: few lines in a legacy encoding lack all of these.
_SIGN_OF_GARBLING = re.compile("[¡-¿Ä-ÇËÎÏÑÖ-ØÛÜÞßä-çëî-ñö-øûüþ]")


def in_unicode(text: str, name: str, encoding: str | None = None) -> str:
    """Convert the lines that need it. Do this first: normalising drops TCVN3's `ư`."""
    named = encoding_name(encoding) if encoding else None
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)
    sample = text[start : start + _SAMPLE_CHARACTERS]
    found = legacy.detect(sample, named) or (named if named in LEGACY_ENCODINGS else None)
    if found:
        text = _convert(text, name, found)
    for other in _encodings_of_parts(text):
        if other != found:
            text = _convert(text, name, other)
    sample = text[start : start + _SAMPLE_CHARACTERS]
    accents = len(_WESTERN_LETTER.findall(sample))
    if accents > max(20, len(sample) / 25) and not legacy.UNICODE_ONLY.search(sample):
        raise MosesprepError(
            f"{name} does not read as Vietnamese in Unicode, TCVN3, VNI or VISCII; "
            "save it as UTF-8, or name its --encoding, such as cp1258"
        )
    return text


def _encodings_of_parts(text: str) -> list[str]:
    """Let the lines that may be garbled vote, each by itself."""
    suspects = [
        line[:500]
        for line in text.split("\n")
        if not legacy.UNICODE_ONLY.search(line)
        and _SIGN_OF_GARBLING.search(line)
        and len(line.split(maxsplit=_LEAST_WORDS)) >= _LEAST_WORDS
    ]
    votes = Counter(map(legacy.detect, suspects[:: 1 + len(suspects) // _SAMPLE_LINES]))
    return [encoding for encoding, _ in votes.most_common() if encoding]


def _convert(text: str, name: str, encoding: str) -> str:
    converted = legacy.to_unicode(text, encoding)
    if changed := sum(map(str.__ne__, text.split("\n"), converted.split("\n"))):
        log.warning("%s: converted %d lines from %s to Unicode", name, changed, encoding.upper())
    return converted
