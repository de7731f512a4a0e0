import tracemalloc

import pytest

from mosesprep.books import files
from mosesprep.errors import MosesprepError
from tests.unit.books.samples import NAMESPACES, lines, write_docx
from tests.unit.books.samples import text_run as run

RAISED, LOWERED = (f'<w:vertAlign w:val="{name}script"/>' for name in ("super", "sub"))
SYMBOL = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'
STYLES = f"""<w:styles {NAMESPACES}>
<w:style w:type="paragraph" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>
<w:style w:type="paragraph" w:styleId="Open"><w:basedOn w:val="Heir"/>
  <w:rPr><w:vanish w:val="0"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:type="paragraph" w:styleId="Mucluc1"><w:name w:val="toc 1"/></w:style>
<w:style w:type="character" w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style></w:styles>"""


def paragraph(*content, style="", settings=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{settings}</w:pPr>{"".join(content)}</w:p>'


def styled(text, style):
    return run(text, f'<w:rStyle w:val="{style}"/>')


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def code(text):
    return f"{mark('begin')}<w:r><w:instrText>{text}</w:instrText></w:r>"


def formula(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


BOX = f"<w:txbxContent>{paragraph(run('A box.'))}</w:txbxContent>"
CASES = {
    "changes and tables": (
        paragraph(run("It ra"), f"<w:ins>{run('ined.')}</w:ins><w:del>{run('n.')}</w:del>")
        + paragraph(run("We "), settings="<w:rPr><w:del/></w:rPr>")
        + paragraph(f"<w:moveFrom>{run('a')}</w:moveFrom><w:moveTo>{run('left.')}</w:moveTo>")
        + f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(run('Gone.'))}</w:tc></w:tr>"
        + f"<w:tr><w:tc>{paragraph(run('A cell.'))}</w:tc></w:tr></w:tbl>",
        "It rained.||We left.||A cell.",
    ),
    "contents": (
        paragraph(run("Rain 3"), style="TOC1")
        + paragraph(run("Rain 3"), style="Mucluc1")
        + '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/>'
        + f"</w:docPartObj></w:sdtPr><w:sdtContent>{paragraph(run('a'))}</w:sdtContent></w:sdt>"
        + paragraph(code(" TOC \\o"), mark("separate"), run("Rain 3"))
        + paragraph(run("Snow 4"), mark("end"), style="TOC1")
        + paragraph(run("One.")),
        "One.",
    ),
    "drop capital and note marks": (
        paragraph(run("I"), settings='<w:framePr w:dropCap="drop"/>')
        + paragraph(
            run("t rained."),
            run("1", RAISED),
            '<w:r><w:footnoteReference w:customMarkFollows="1"/><w:t>a</w:t></w:r>',
            "<w:r><w:tab/><w:t>We left.</w:t></w:r>",
        ),
        "It rained.|We left.",
    ),
    "symbols": (
        paragraph(
            run("5 "),
            '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>',
            run("g "),
            run("a \uf0b3 \uf0f2", SYMBOL),
            '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>',
            code('SYMBOL 176 \\f "Symbol"') + mark("end"),
        ),
        "5 µg α ≥ ∫→°",
    ),
    "hidden": (
        paragraph(run("One."), run("a", "<w:vanish/>"), styled("b", "Aside"))
        + paragraph(run("c"), style="Heir")
        + paragraph(run("Two."), style="Open")
        + paragraph(run("Three. ", '<w:vanish w:val="0"/>'), styled("Four ", "Aside"), style="Heir")
        + paragraph(run("Five."), style="Loop"),
        "One.||Two.||Three.|Four Five.",
    ),
    "raised and lowered": (
        paragraph(run("10"), run("-", RAISED), styled("6", "Up"), run(" H"), run("2", LOWERED)),
        "10⁻⁶ H₂",
    ),
    "fields": (
        paragraph(
            run("Dear "),
            code("IF ") + code("MERGEFIELD x") + mark("separate") + run("a") + mark("end"),
            mark("separate") + run("Lan") + mark("end"),
            code('XE "b"') + mark("end"),
            f'<w:fldSimple w:instr="PAGE">{run(" 2")}</w:fldSimple>',
        ),
        "Dear Lan 2",
    ),
    "text box": (
        paragraph(
            run("It "),
            f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice>"
            f"<mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>",
            run("rained."),
        ),
        "It rained.||A box.",
    ),
    "formula": (
        paragraph(
            f"<m:oMath><m:f><m:num>{formula('a+1')}</m:num><m:den><m:sSup><m:e><m:d><m:e>"
            f"{formula('b')}</m:e></m:d></m:e><m:sup>{formula(2)}</m:sup></m:sSup></m:den></m:f>"
            "</m:oMath>"
        ),
        "(a+1)/(b)²",
    ),
}


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_what_word_shows(tmp_path, body, expected):
    assert lines(write_docx(tmp_path / "a.docx", body, {"word/styles.xml": STYLES})) == expected


def with_chunk(path, name, content):
    relations = f'<Relationships><Relationship Id="c" Target="/word/{name}"/></Relationships>'
    body = f'{paragraph(run("One."))}<w:altChunk r:id="c"/>{paragraph(run("Three."))}'
    parts = {"word/_rels/document.xml.rels": relations, f"word/{name}": content}
    return write_docx(path, body, parts)


def test_notes_follow_the_body(tmp_path):
    kinds = {"endnote": "At the end.", "footnote": "At the foot."}
    entries = (f'<Relationship Id="{k}" Type="a/{k}s" Target="{k}s.xml"/>' for k in kinds)
    parts = {"word/_rels/document.xml.rels": f"<Relationships>{''.join(entries)}</Relationships>"}
    for kind, text in kinds.items():
        note = paragraph(f"<w:r><w:{kind}Ref/></w:r>", run(text))
        parts[f"word/{kind}s.xml"] = f"<w:all {NAMESPACES}><w:{kind}>{note}</w:{kind}></w:all>"
    path = write_docx(tmp_path / "a.docx", paragraph(run("One.")), parts)
    assert lines(path) == "One.||At the foot.||At the end."


def test_embedded_files_are_read_in_place(tmp_path):
    chunks = {
        "a.html": "<p>Café.<i hidden>a</i>",
        "a.txt": "Café.",
        "a.mht": "MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n"
        "Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9.",
        "a.docx": write_docx(tmp_path / "inner.docx", paragraph(run("Café."))).read_bytes(),
    }
    for name, content in chunks.items():
        assert lines(with_chunk(tmp_path / "a.docx", name, content)) == "One.||Café.||Three."
    with pytest.raises(MosesprepError, match=r"a\.rtf in .* open the document in Word"):
        lines(with_chunk(tmp_path / "a.docx", "a.rtf", "{\\rtf1 Two.}"))


def test_a_long_document_is_read_whole_unless_it_has_too_many_tags(tmp_path, monkeypatch):
    sentences = [f"Line {n}." for n in range(2000)]
    path = write_docx(tmp_path / "a.docx", "".join(paragraph(run(text)) for text in sentences))
    assert lines(path) == "||".join(sentences)
    monkeypatch.setattr(files, "MAX_TAGS", 1000)
    with pytest.raises(MosesprepError, match="limit of 1,000 tags"):
        lines(path)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused_unread(tmp_path):
    path = write_docx(tmp_path / "a.docx", paragraph(run("It rained.")) * 200_000)
    tracemalloc.start()
    try:
        with pytest.raises(MosesprepError, match="limit of 100 times its size"):
            lines(path)
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()
