"""The text of an EPUB, in the form that `block_paragraphs` reads."""

from functools import cache

from mosesprep.books.files import decode_html
from mosesprep.books.formats.archive import Archive, open_archive, resolve
from mosesprep.books.formats.css import linked_sheets
from mosesprep.books.formats.html import html_blocks
from mosesprep.errors import MosesprepError

_ENCRYPTION = "META-INF/encryption.xml"


def epub_blocks(content: bytes, name: str) -> str:
    """Read every page of the spine."""
    with open_archive(content, name, "EPUB") as archive:
        chapters = _pages(archive)
        if _ENCRYPTION in archive:
            entries = archive.xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
            locked = {archive.find(entry.get("URI", "")) for entry in entries} - {None}
            if locked.intersection(map(archive.find, chapters)):
                raise MosesprepError(f"{name} is locked by DRM; use a copy without it")
        sheet = cache(archive.read_if_present)

        def blocks(chapter: str) -> str:
            page, where = archive.read(chapter), f"{chapter} in {name}"
            sheets = linked_sheets(page, chapter, sheet)
            return html_blocks(decode_html(page, where), where, sheets, xhtml=True)

        return "\n\n".join(map(blocks, chapters))


def _pages(archive: Archive) -> list[str]:
    """Return the pages in order."""
    root = archive.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package = archive.xml(root)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    pages = []
    for entry in package.iterfind("{*}spine/{*}itemref"):
        optional = entry.get("linear") == "no"
        if optional and entry.get("idref") not in items:
            continue
        item = items[entry.get("idref")]
        page = resolve(root, item.attrib["href"])
        if "image" not in item.get("media-type", "") and (page in archive or not optional):
            pages.append(page)
    return list(dict.fromkeys(pages))  # A spine may list each section of a page.
