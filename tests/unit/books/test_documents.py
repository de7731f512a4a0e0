import textwrap
import zipfile

import pytest

from mosesprep.books import archive
from mosesprep.books.reading import read_book
from mosesprep.errors import MosesprepError


def lines(path, language="en"):
    return "|".join(read_book(path, language).presplit_lines())


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return path


def write_epub(path, **changes):
    package = """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
    <item id="b" href="text/b%20b.xhtml"/><item id="nav" href="nav.xhtml" properties="nav"/>
    <item id="a" href="text/../a.xhtml"/></manifest>
    <spine><itemref idref="nav"/><itemref idref="a"/><itemref idref="b"/></spine></package>"""
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/p.opf"/></container>',
        "OPS/p.opf": package,
        "OPS/text/b b.xhtml": '<p>Second<span epub:type="pagebreak">7</span> part.</p>',
        "OPS/nav.xhtml": "<p>Contents</p>",
        "OPS/a.xhtml": "<html><head><title/></head><body><p>First.</p></body></html>",
    }
    return write_zip(path, members | changes)


def write_docx(path, body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    return write_zip(path, {"word/document.xml": document})


def write_pdf(path, pages):
    """Each page is a list of lines as (x, y, text), or (x, y, text, size)."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for n, page in enumerate(pages):
        text = "\n".join(
            f"BT /F {size[0] if size else 10} Tf {x} {y} Td ({line}) Tj ET"
            for x, y, line, *size in page
        )
        objects += (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 420 600]/Contents {4 + 2 * n} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        )
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF"
    path.write_bytes((body + table + trailer).encode("cp1252"))
    return path


def test_epub_follows_the_spine_without_the_navigation_page(tmp_path):
    assert lines(write_epub(tmp_path / "book.epub")) == "First.||Second part."


def test_epub_with_drm_or_too_much_text_is_refused(tmp_path, monkeypatch):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.xhtml"/></e>'}
    with pytest.raises(MosesprepError, match="DRM"):
        lines(write_epub(tmp_path / "book.epub", **lock))
    monkeypatch.setattr(archive, "MAX_TEXT_BYTES", 5000)
    with pytest.raises(MosesprepError, match="limit"):
        lines(write_epub(tmp_path / "book.epub", **{"OPS/a.xhtml": "Word. " * 1000}))


def test_docx_accepts_changes_and_reads_tables(tmp_path):
    body = """<w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr><w:r><w:t>Contents</w:t></w:r></w:p>
    <w:p><w:r><w:t>It ra</w:t></w:r><w:ins><w:r><w:t>ined.</w:t></w:r></w:ins>
    <w:del><w:r><w:delText>n.</w:delText></w:r></w:del><w:r><w:tab/><w:t>We left.</w:t></w:r></w:p>
    <w:tbl><w:tr><w:tc><w:p><w:r><w:t>A cell.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"""
    assert lines(write_docx(tmp_path / "book.docx", body)) == "It rained.|We left.||A cell."


def test_docx_as_word_saves_it(tmp_path):
    def run(text, style=""):
        return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"

    raised = '<w:vertAlign w:val="superscript"/>'
    body = f"""<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/>
    </w:docPartObj></w:sdtPr><w:sdtContent><w:p>{run("Rain 3")}</w:p></w:sdtContent></w:sdt>
    <w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("I")}</w:p>
    <w:p>{run("t rained.")}{run("1", raised)}{run("Secret", "<w:vanish/>")}
    {run(" On 5 m", '<w:vanish w:val="0"/>')}{run("2", raised)}</w:p>
    <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run("We ")}</w:p><w:p>{run("left.")}</w:p>"""
    assert lines(write_docx(tmp_path / "book.docx", body)) == "It rained.|On 5 m2||We left."


def test_html_as_word_saves_it(tmp_path):
    page = """<html><head><meta http-equiv=Content-Type content="text/html; charset=windows-1258">
    <xml><w:View>Print</w:View></xml></head><body><p class=MsoToc1>Mưa 3</p>
    <p class=MsoNormal>Trời mưa.<a href="#_ftn1"><span class=MsoFootnoteReference>
    <![if !supportFootnotes]>[1]<![endif]></span></a> Tôi <del>ra</del><ins>đi</ins>.<span
    style='display:none'>Kín</span><a class=msocomanchor href="#_msocom_1">[A1]</a><o:p></o:p></p>
    <p class=MsoFootnoteText>Chú thích.</p><p class=MsoCommentText>Xem lại.</p>"""
    (tmp_path / "book.htm").write_bytes(page.encode("cp1258", "xmlcharrefreplace"))
    assert lines(tmp_path / "book.htm", "vi") == "Trời mưa.|Tôi đi."


def test_marks_of_notes_go_and_other_numbers_stay(tmp_path):
    (tmp_path / "book.html").write_text(
        '<p>It rained.<sup>1</sup> We<a href="n.html#2"><sup>2</sup></a> left.<a href="#3">[3]</a> '
        'See <a href="#c">4</a> and <a href="#e">(5)</a> on m<sup>2</sup>.'
    )
    assert lines(tmp_path / "book.html") == "It rained.|We left.|See 4 and (5) on m2."


@pytest.mark.parametrize("line_end", ["</p><p>", "<br>"])
def test_a_converted_book_is_unwrapped(tmp_path, sample, line_end):
    paragraphs = (sample / "story.en.txt").read_text(encoding="utf-8").strip().split("\n\n")
    page = "".join(f"<p>{line_end.join(textwrap.wrap(part, 60))}</p>" for part in paragraphs)
    (tmp_path / "book.html").write_text(page, encoding="utf-8")
    source = read_book(sample / "story.en.txt", "en")
    assert read_book(tmp_path / "book.html", "en").sentences == source.sentences


def test_legacy_fonts_in_documents(tmp_path):
    text = "mét lµng nhá"
    docx = write_docx(tmp_path / "vi.docx", f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
    pdf = write_pdf(tmp_path / "vi.pdf", [[(50, 500, text)]])
    (tmp_path / "vi.html").write_text("<p>m&eacute;t l&micro;ng nh&aacute;</p>")
    assert {lines(path, "vi") for path in (docx, pdf, tmp_path / "vi.html")} == {"một làng nhỏ"}


def test_html(tmp_path):
    (tmp_path / "book.htm").write_text(
        "<title>T</title><style>p{}</style><nav><p>Home</p></nav><h1>A &amp; B</h1>"
        "<p>It <i>ra</i>ined\nhard<a role='doc-noteref'>1</a>.<p>We<br>left.<br>Then more."
        "<script>if (a<b) c()</script><pre><code>x = 1</code></pre><div hidden><div>a</div>b</div>"
        "<ul><li hidden>a<b>b</b></ul>" + "<font>" * 3000 + "Deep."
    )
    assert lines(tmp_path / "book.htm") == "A & B||It rained hard.||We left.||Then more.||Deep."


def test_markdown(tmp_path):
    (tmp_path / "book.md").write_text(
        "---\ntitle: T\n---\n# Rain\nIt *rained* on\n[Hue](hue.md). We left.\n\n"
        "```\ncode()\n```\n\n- One\n- Two\n"
    )
    assert lines(tmp_path / "book.md") == "Rain||It rained on Hue.|We left.||One||Two"


@pytest.mark.parametrize(("indent", "space"), [(0, 6), (15, 0)])
def test_pdf_reads_as_its_text(tmp_path, sample, indent, space):
    pages, y = [], 0
    for paragraph in (sample / "story.en.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        for n, line in enumerate(textwrap.wrap(paragraph, 60)):
            if y < 380:
                pages.append([(150, 570, "A Tale"), (200, 30, len(pages) + 1)])
                y = 540
            pages[-1].insert(-1, (50 + indent * (n == 0), y, line))
            y -= 12
        y -= space
    book = read_book(write_pdf(tmp_path / "book.pdf", pages), "en")
    source = read_book(sample / "story.en.txt", "en")
    assert book.sentences == source.sentences
    # One paragraph fills a page's last line, and only an indent can show that it ends there.
    assert len(set(book.paragraph_starts) ^ set(source.paragraph_starts)) == (indent == 0)


def test_pdf_hyphenation(tmp_path):
    page = [(50, 500, "It was a most wonder-"), (50, 488, "ful day.")]
    assert lines(write_pdf(tmp_path / "book.pdf", [page])) == "It was a most wonderful day."


@pytest.mark.parametrize(("initial", "rest", "whole"), [("T", "om", "Tom"), ("I", "too", "I too")])
def test_pdf_drop_capital(tmp_path, initial, rest, whole):
    left = {"T": 70, "I": 60}[initial]
    page = [
        (left, 500, f"{rest} went down to the"),
        (left, 488, "river, and then"),
        (50, 476, "home."),
    ]
    pdf = write_pdf(tmp_path / "book.pdf", [[*page, (50, 488, initial, 30)]])
    assert lines(pdf) == f"{whole} went down to the river, and then home."


def test_a_scan_is_named(tmp_path):
    with pytest.raises(MosesprepError, match=r"scan\.pdf has no text.*OCR"):
        lines(write_pdf(tmp_path / "scan.pdf", [[], [(200, 30, "2")]]))


@pytest.mark.parametrize("name", ["a.pdf", "a.epub", "a.docx", "a.doc"])
def test_damaged_and_foreign_files(run, tmp_path, name):
    for write in (lambda path: path.write_text("No."), lambda path: write_zip(path, {"a": "b"})):
        write(tmp_path / name)
        outcome = run("split", "-l", "en", tmp_path / name)
        assert (outcome.status, outcome.out) == (1, "")
        assert name in outcome.err
