"""The marks that refer to footnotes, which would hide the end of a sentence."""

import re

_MARK = re.compile(r"\s*[\[(]?(?:\d{1,3}|[*†‡]{1,3})[\])]?\s*")
_PUNCTUATION = tuple('.,;:!?…"”’»')


def is_note_mark(text: str, before: str, *, raised: bool, linked: bool) -> bool:
    """Tell whether a run of text is such a mark. The 2 of `m²` is raised too, but after a word."""
    if not ((raised or linked) and _MARK.fullmatch(text)):
        return False
    bare_number = text.strip().isdigit()
    if raised:
        return linked or not bare_number or before.endswith(_PUNCTUATION)
    return not bare_number and before.strip() != "" and not before.endswith(" ")
