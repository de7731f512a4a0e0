import bz2
import gzip
import lzma
import textwrap

import pytest

from mosesprep.books.reading import read_book
from mosesprep.errors import MosesprepError
from tests.unit.books.samples import lines, text_run, write_docx, write_epub, write_zip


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


def test_a_legacy_paragraph_that_was_edited_in_unicode(tmp_path):
    runs = [
        (".VnTime", "Mét lµng "),
        ("Arial", "có mười "),
        ("VNI-Times", "ngo"),
        ("VNI-Times", "âi nhaø."),
    ]
    body = "".join(text_run(text, f'<w:rFonts w:ascii="{font}"/>') for font, text in runs)
    docx, page = write_docx(tmp_path / "a.docx", f"<w:p>{body}</w:p>"), tmp_path / "a.html"
    spans = (f"<span style='font-family:\"{font}\"'>{text}</span>" for font, text in runs)
    page.write_text("".join(spans), encoding="utf-8")
    assert lines(docx, "vi") == lines(page, "vi") == "Một làng có mười ngôi nhà."


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_every_format_may_be_compressed(tmp_path, ending, module):
    write_pdf(tmp_path / "a.pdf", [[(50, 500, "First. Second part.")]])
    write_docx(tmp_path / "b.docx", f"<w:p>{text_run('First. Second part.')}</w:p>")
    write_epub(tmp_path / "c.epub")
    (tmp_path / "d.md").write_text("*First.* Second part.")
    (tmp_path / "e.txt").write_text("First. Second part.")
    for path in list(tmp_path.iterdir()):
        packed = path.with_name(f"{path.name}.{ending}")
        packed.write_bytes(module.compress(path.read_bytes()))
        zipped = write_zip(path.with_suffix(".zip"), {path.name: path.read_bytes()})
        for book in packed, zipped, path.rename(f"{path}.zip") if path.stem in "bc" else path:
            assert read_book(book, "en").sentences == ["First.", "Second part."]
    assert read_book(tmp_path, "en").sentences == ["First.", "Second part."] * 15


def test_a_zip_archive_is_a_folder(tmp_path, caplog):
    members = {
        "book/3.doc": "Three.",
        "book/10.txt": "Ten.",
        "book/2.html": '<link rel="stylesheet" href="a.css">Two.<i>Hidden.</i>',
        "book/a.css": "i { display: none }",
        "__MACOSX/book/._2.html": "\0",
    }
    book = read_book(write_zip(tmp_path / "book.zip", members), "en")
    assert (book.sentences, book.document_starts) == (["Two.", "Ten."], [0, 1, 2])
    assert "cannot read book/3.doc" in caplog.text
    assert "skipped 1 files" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt.gz", gzip.compress(b"It rained. " * 50)[:-12], "damaged gzip"),
        ("a.zip", b"It rained.", "no zip file"),
        ("a.tar.gz", gzip.compress(b"a"), "unpack it first"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
    ],
    ids=["cut", "no zip", "tar", "password"],
)
def test_the_cause_of_a_refusal_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(MosesprepError, match=f"{name}.*{message}"):
        lines(tmp_path / name)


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
