"""Builds the documents that the tests read."""

import zipfile

from mosesprep.books.reading import read_book

NAMESPACES = """xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" """


def lines(path, language="en"):
    """Return the sentences parted by `|`, and the paragraphs by `||`."""
    return "|".join(read_book(path, language).presplit_lines())


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            if content is not None:
                zipped.writestr(name, content)
    return path


def write_epub(path, changes=(), second="text/b%20b.xhtml"):
    package = f"""<package xmlns="http://www.idpf.org/2007/opf"><manifest>
    <item id="b" href="{second}"/><item id="nav" href="nav.xhtml" properties="nav"/>
    <item id="a" href="text/../a.xhtml"/></manifest>
    <spine><itemref idref="nav"/><itemref idref="a"/><itemref idref="b"/></spine></package>"""
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/p.opf"/></container>',
        "OPS/p.opf": package,
        "OPS/text/b b.xhtml": '<p>Second<span epub:type="pagebreak">7</span> part.</p>',
        "OPS/nav.xhtml": "<p>Contents</p>",
        "OPS/a.xhtml": "<html><head><title/></head><body><p>First.</p></body></html>",
    }
    return write_zip(path, members | dict(changes))


def write_docx(path, body, parts=()):
    document = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    return write_zip(path, {"word/document.xml": document} | dict(parts))


def text_run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"
