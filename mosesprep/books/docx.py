"""The text of a Word document, changes accepted, in the form that `block_paragraphs` reads."""

from pathlib import Path
from xml.etree.ElementTree import Element

from mosesprep.books.archive import open_archive
from mosesprep.books.notes import is_note_mark

_CHARACTERS = {
    "tab": " ",
    "ptab": " ",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": "\xad",
}
# Text that was moved away, and the copy of a text box that is kept for old programs.
_UNREAD = {"moveFrom", "del", "Fallback", "pPr", "rPr"}


def docx_blocks(path: Path) -> str:
    """Read the body and its tables; headers, footers, notes and the contents list are left out."""
    with open_archive(path, "DOCX") as archive:
        main = "word/document.xml"
        if main not in archive:
            parts = archive.xml("_rels/.rels")
            main = {
                part.attrib["Type"].rpartition("/")[2]: part.attrib["Target"] for part in parts
            }["officeDocument"].lstrip("/")
        root = archive.xml(main)
    blocks: list[list[str]] = []
    unfinished = False
    # Each element comes with the text of its paragraph, since text boxes nest paragraphs.
    waiting = [(root, list[str]())]
    while waiting:
        element, pieces = waiting.pop()
        name = element.tag.rpartition("}")[2]
        if _is_unread(element, name, "".join(pieces[-1:])):
            continue
        if name == "p":
            if not unfinished:
                blocks.append([])
            pieces, unfinished = blocks[-1], _joins_next(element)
        if name == "t" or name in _CHARACTERS:
            pieces.append(_CHARACTERS.get(name, element.text or ""))
        else:
            waiting += [(child, pieces) for child in reversed(element)]
    return "\n\n".join(map("".join, blocks))


def _setting(element: Element, path: str, attribute: str = "val") -> str | None:
    """Return the value of a property such as `pPr/pStyle`, or None if it is not there."""
    namespace = element.tag[: element.tag.find("}") + 1]
    for name in path.split("/"):  # `find` is far slower on a whole path.
        if (child := element.find(namespace + name)) is None:
            return None
        element = child
    return element.get(namespace + attribute, "")


def _is_unread(element: Element, name: str, before: str) -> bool:
    if name == "p":
        return (_setting(element, "pPr/pStyle") or "").startswith("TOC")
    if name == "sdt":  # Word names its styles in the user's language, but not this.
        return _setting(element, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
    if name == "r":
        hidden = _setting(element, "rPr/vanish") in ("", "1", "true", "on")
        if hidden or _setting(element, "rPr/vertAlign") != "superscript":
            return hidden
        return is_note_mark("".join(element.itertext()), before, raised=True, linked=False)
    return name in _UNREAD


def _joins_next(paragraph: Element) -> bool:
    """A drop capital is a paragraph of its own, and a tracked change may delete a break."""
    dropped = _setting(paragraph, "pPr/framePr", "dropCap") in ("drop", "margin")
    return dropped or _setting(paragraph, "pPr/rPr/del") is not None
