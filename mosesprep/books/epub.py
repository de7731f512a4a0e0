"""The text of an EPUB, in the form that `block_paragraphs` reads."""

import posixpath
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from mosesprep.books.archive import Archive, open_archive
from mosesprep.books.files import decode
from mosesprep.books.markup import html_blocks
from mosesprep.errors import MosesprepError

_ENCRYPTION = "META-INF/encryption.xml"


def epub_blocks(path: Path) -> str:
    """Follow the spine, without the navigation page and items outside the linear order."""
    with open_archive(path, "EPUB") as archive:
        chapters = _chapters(archive)
        if _ENCRYPTION in archive:
            locked = archive.xml(_ENCRYPTION).iterfind(".//{*}CipherReference")
            if any(unquote(entry.get("URI", "")) in chapters for entry in locked):
                raise MosesprepError(f"{path} is locked by DRM; use a copy without it")
        return "\n\n".join(
            html_blocks(decode(archive.read(name), f"{name} in {path}")) for name in chapters
        )


def _chapters(archive: Archive) -> list[str]:
    root = archive.xml("META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
    package = archive.xml(root)

    def member(entry: Element) -> str:
        address = unquote(entry.attrib["href"].partition("#")[0])
        return posixpath.normpath(posixpath.join(posixpath.dirname(root), address))

    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    # With a fragment, the list of contents is only a part of a page that may hold the text too.
    contents = {
        member(entry)
        for entry in package.iterfind("{*}guide/{*}reference[@type='toc']")
        if "#" not in entry.attrib["href"]
    }
    spine = package.iterfind("{*}spine/{*}itemref")
    return [
        member(item)
        for item in (items[entry.get("idref")] for entry in spine if entry.get("linear") != "no")
        if "nav" not in item.get("properties", "").split()
        and "image" not in item.get("media-type", "")
        and member(item) not in contents
    ]
