"""Finds the style sheets that a page links to."""

import posixpath
import re
from collections.abc import Callable

_LINK = re.compile(rb"<link\s[^<>]*+>|<style\b[^<>]*+>[^<]*+", re.IGNORECASE)
_HREF = re.compile(rb"""\bhref\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))""", re.IGNORECASE)
_MEDIA = re.compile(rb"""\smedia\s*=\s*["']?([^"'>]*)""", re.IGNORECASE)
_IMPORT = re.compile(
    rb"""/\*.*?(?:\*/|\Z)|@import\s*+(?:url\()?["']?([^"'();]{1,500}+)["']?\)?\s*+(?:screen|all)?;""",
    re.DOTALL,
)
_MOST_SHEETS = 50


def for_media(sheet: str, media: str | None) -> str:
    """Put into a sheet the condition under which its element applies it."""
    return f"@media {media} {{{sheet}}}" if media else sheet


def linked_sheets(page: bytes, name: str, read: Callable[[str], bytes]) -> tuple[str, ...]:
    """Return the sheets in the order in which they apply.

    `read` gets the path of a `.css` file, made from the page's `name`. Nothing is downloaded.
    """
    sheets: list[str] = []
    seen: set[str] = set()

    def add(base: str, address: bytes, media: str) -> None:
        relative = re.split("[?#]", address.decode(errors="replace"))[0]
        path = posixpath.normpath(posixpath.join(posixpath.dirname(base), relative))
        local = ":" not in relative and not relative.startswith("/")
        if local and path.lower().endswith(".css") and path not in seen:
            seen.add(path)
            sheet = read(path) if len(seen) <= _MOST_SHEETS else b""
            add_imports(path, sheet, media)
            sheets.append(for_media(sheet.decode("utf-8-sig", "replace"), media))

    def add_imports(base: str, sheet: bytes, media: str) -> None:
        for address in filter(None, _IMPORT.findall(sheet)):
            add(base, address, media)

    for element in _LINK.findall(page):
        tag, _, content = element.partition(b">")
        if b"alternate" not in _HREF.sub(b"", tag).lower():
            media = b",".join(_MEDIA.findall(tag)).decode(errors="replace")
            add_imports(name, content, media)
            if link := _HREF.search(tag):
                add(name, b"".join(link.groups(b"")), media)
    return tuple(sheets)
