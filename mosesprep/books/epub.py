"""The text of an EPUB, in the form that `block_paragraphs` reads."""

from functools import cache

from mosesprep.books.archive import Archive, open_archive, resolve
from mosesprep.books.files import decode_html
from mosesprep.books.html import html_blocks
from mosesprep.books.stylesheets import linked_sheets
from mosesprep.errors import MosesprepError

_ENCRYPTION = "META-INF/encryption.xml"


def epub_blocks(content: bytes, name: str) -> str:
    """Follow the spine, without the navigation page and items outside the linear order."""
    with open_archive(content, name, "EPUB") as archive:
        chapters = _chapters(archive)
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


def _chapters(archive: Archive) -> list[str]:
    root = archive.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package = archive.xml(root)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    # With a fragment, the list of contents is only a part of a page that may hold the text too.
    contents = {
        resolve(root, entry.attrib["href"])
        for entry in package.iterfind("{*}guide/{*}reference[@type='toc']")
        if "#" not in entry.attrib["href"]
    }
    spine = package.iterfind("{*}spine/{*}itemref")
    members = [
        resolve(root, item.attrib["href"])
        for item in (items[entry.get("idref")] for entry in spine if entry.get("linear") != "no")
        if "nav" not in item.get("properties", "").split()
        and "image" not in item.get("media-type", "")
    ]
    return [member for member in members if member not in contents]
