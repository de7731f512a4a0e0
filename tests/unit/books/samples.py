"""Builds the documents that the tests read."""

import math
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
        "OPS/nav.xhtml": "<nav><h1>Contents</h1><p>1. <a href='a.xhtml'>One</a></p></nav>",
        "OPS/a.xhtml": "<html><head><title/></head><body><p>First.</p></body></html>",
    }
    return write_zip(path, members | dict(changes))


def write_docx(path, body, parts=()):
    document = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    return write_zip(path, {"word/document.xml": document} | dict(parts))


def _shown(x, y, text, size=10, angle=0, font="Helvetica", spacing=0):
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    matrix = f"{cos:.3f} {sin:.3f} {-sin:.3f} {cos:.3f} {x} {y}"
    return f"BT /{font} {size} Tf {spacing} Tc {matrix} Tm ({text}) Tj ET"


def write_pdf(path, pages, boxes=()):
    """Each page is a list of the arguments of `_shown`: (x, y, text), and perhaps more.

    `boxes` are the pages' crop boxes.
    """
    fonts = "".join(
        f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for name in ("Helvetica", "Helvetica-Bold", "Courier")
    )
    for name in "SymbolMT", "Wingdings":
        fonts += f"/{name} <</Type/Font/Subtype/Type1/BaseFont/ABCDEE+{name}/FirstChar 110"
        fonts += f"/Widths[600 600]/Encoding/WinAnsiEncoding/ToUnicode {3 + 2 * len(pages)} 0 R>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for n, page in enumerate(pages):
        text = "\n".join(_shown(*line) for line in page)
        objects += (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 600]/Contents {4 + 2 * n} 0 R"
            f"/CropBox[{boxes[n] if boxes else '0 0 420 600'}]"
            f"/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        )
    codes = "2 beginbfchar <6E> <006E> <6F> <F0A3> endbfchar"  # As Word codes ≤.
    objects.append(f"<</Length {len(codes)}>>stream\n{codes}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    path.write_bytes((body + table + trailer).encode("cp1252"))
    return path


def text_run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"
