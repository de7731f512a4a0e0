"""The text of an EPUB, in the form that `block_paragraphs` reads."""

from functools import cache

from mosesprep.books.files import decode_html
from mosesprep.books.formats.archive import Archive, open_archive, resolve
from mosesprep.books.formats.html import html_blocks
from mosesprep.books.formats.stylesheets import linked_sheets
from mosesprep.errors import MosesprepError

_ENCRYPTION = "META-INF/encryption.xml"


def epub_blocks(content: bytes, name: str) -> str:
    """Read every page of the spine."""
    with open_archive(content, name, "EPUB") as archive:
        chapters, contents = _pages(archive)
        if _ENCRYPTION in archive:
            entries = archive.xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
            locked = {archive.find(entry.get("URI", "")) for entry in entries} - {None}
            if locked.intersection(map(archive.find, chapters)):
                raise MosesprepError(f"{name} is locked by DRM; use a copy without it")
        sheet = cache(archive.read_if_present)

        def blocks(chapter: str) -> str:
            page, where = archive.read(chapter), f"{chapter} in {name}"
            sheets = linked_sheets(page, chapter, sheet)
            markup = decode_html(page, where)
            return html_blocks(markup, where, sheets, xhtml=True, has_contents=chapter in contents)

        return "\n\n".join(map(blocks, chapters))


def _pages(archive: Archive) -> tuple[list[str], set[str]]:
    """Return the pages in order, and those that are said to hold the list of contents."""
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
    contents = package.findall("{*}guide/{*}reference[@type='toc']")
    contents += (item for item in items.values() if "nav" in item.get("properties", "").split())
    # With a fragment, the list is in a page of text, whose headings may be links back to it.
    addresses = (entry.get("href", "") for entry in contents)
    # A spine may list each section of a page.
    return list(dict.fromkeys(pages)), {resolve(root, to) for to in addresses if "#" not in to}
