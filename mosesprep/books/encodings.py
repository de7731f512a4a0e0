"""Brings a Vietnamese book that is in TCVN3, VNI or VISCII to Unicode."""

import logging
import re

from mosesprep.errors import MosesprepError
from mosesprep.vietnamese import legacy

log = logging.getLogger(__name__)

_SAMPLE_CHARACTERS = 30_000
_WESTERN_LETTER = re.compile("[À-ÖØ-öø-ÿ]")


def in_unicode(text: str, name: str) -> str:
    """Convert the text if it needs it. Do this first: normalising drops TCVN3's `ư`."""
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)
    sample = text[start : start + _SAMPLE_CHARACTERS]
    if encoding := legacy.detect(sample):
        log.warning("%s is in %s; converted to Unicode", name, encoding.upper())
        return legacy.to_unicode(text, encoding)
    accents = len(_WESTERN_LETTER.findall(sample))
    if accents > max(20, len(sample) / 25) and not legacy.UNICODE_ONLY.search(sample):
        raise MosesprepError(
            f"{name} does not read as Vietnamese in Unicode, TCVN3, VNI or VISCII; "
            "save it as UTF-8, or name its --encoding, such as cp1258"
        )
    return text
