"""The text of a Word document, in the form that `block_paragraphs` reads."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from mosesprep.books.files import decode, decode_html
from mosesprep.books.formats.archive import Archive, open_archive, resolve
from mosesprep.books.formats.docx_styles import Styles, local_name
from mosesprep.books.formats.docx_text import BodyReader
from mosesprep.errors import MosesprepError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class _Relation(NamedTuple):
    kind: str
    member: str


def docx_blocks(content: bytes, name: str) -> str:
    """Read the body and then the notes; headers, footers and the contents list are left out."""
    if content.startswith(_COMPOUND_FILE):
        raise MosesprepError(
            f"{name} has a password, or is an old .doc file; save it as DOCX without a password"
        )
    with open_archive(content, name, "DOCX") as archive:
        return _document(archive)


def _document(archive: Archive) -> str:
    main = dict(_relations(archive, "").values()).get("officeDocument", "word/document.xml")
    members = dict(_relations(archive, main).values())
    sheet = members.get("styles", resolve(main, "styles.xml"))
    styles = Styles(archive.xml(sheet) if sheet in archive else None)

    def paragraphs(part: str, elements: Element) -> list[str]:
        relations = _relations(archive, part)

        def embedded(chunk: Element) -> str:
            attributes = {local_name(name): value for name, value in chunk.items()}
            return _embedded(archive, relations[attributes["id"]].member)

        return BodyReader(styles, embedded).read(elements)

    if (body := archive.xml(main).find("{*}body")) is None:
        raise LookupError("it has no body")
    blocks = paragraphs(main, body)
    for part in filter(None, map(members.get, ("footnotes", "endnotes"))):
        if part in archive:
            blocks += paragraphs(part, archive.xml(part))
    return "\n\n".join(blocks)


def _relations(archive: Archive, part: str) -> dict[str, _Relation]:
    name = resolve(part, f"_rels/{part.rpartition('/')[2]}.rels")
    return {
        entry.get("Id", ""): _Relation(
            entry.get("Type", "").rpartition("/")[2], resolve(part, entry.get("Target", ""))
        )
        for entry in (archive.xml(name) if name in archive else ())
    }


def _embedded(archive: Archive, member: str) -> str:
    """Read a file that a program put in the document for Word to convert on opening."""
    content, name = archive.read(member), f"{member} in {archive.name}"
    if content.startswith(b"PK"):
        return _document(Archive(content, name, within=archive))
    if member.lower().endswith(".txt"):
        return decode(content, name).replace("\n", "\n\n")
    if content.startswith(b"{\\rtf") or member.lower().endswith(".xml"):
        raise MosesprepError(
            f"{name} is in a format that cannot be read; open the document in Word and save it"
        )
    from mosesprep.books.formats.html import html_blocks

    if member.lower().endswith((".mht", ".mhtml")) or content[:13].lower() == b"mime-version:":
        return html_blocks(_web_archive_page(content, name), name)
    return html_blocks(decode_html(content, name), name, xhtml=member.lower().endswith(".xhtml"))


def _web_archive_page(content: bytes, name: str) -> str:
    from email import message_from_bytes

    for part in message_from_bytes(content).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            return decode_html(page, name, part.get_content_charset())
    raise LookupError(f"{name} holds no page")
