"""What tables and translation memories call a language."""

import re
import unicodedata
from functools import lru_cache

_CODES = {
    **dict.fromkeys(["eng", "english", "tiếng anh", "tieng anh", "anh"], "en"),
    **dict.fromkeys(["vie", "vn", "vietnamese", "tiếng việt", "tieng viet", "việt"], "vi"),
}
_WITH_REGION = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|latn|\d{3}))+")


def language_code(name: str) -> str:
    """Return `en` for `English`, `eng` or `en-US`, and so on; other names in lower case."""
    name = unicodedata.normalize("NFC", " ".join(name.lower().split()))
    if tag := _WITH_REGION.fullmatch(name):
        name = tag[1]
    return _CODES.get(name, name)


@lru_cache
def assumed_languages(source: str, target: str) -> tuple[str, str]:
    """Return the codes of a file's two languages. Unnamed ones are English and Vietnamese."""
    source, target = language_code(source), language_code(target)
    source = source or ("vi" if target == "en" else "en")
    return source, target or ("en" if source == "vi" else "vi")
