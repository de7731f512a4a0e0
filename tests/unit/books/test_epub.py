import unicodedata
from urllib.parse import quote

import pytest

from mosesprep.books.formats import archive
from mosesprep.errors import MosesprepError
from tests.unit.books.samples import lines, write_epub

NAME = "Chương hai.xhtml"


def test_the_spine_is_followed_without_the_list_of_contents(tmp_path):
    assert lines(write_epub(tmp_path / "book.epub")) == "First.||Second part."


def test_every_page_of_the_spine_is_read_once(tmp_path):
    names = {"a": "a.xhtml", "again": "a.xhtml#end", "key": "key.xhtml", "gone": "cover.xhtml"}
    items = "".join(f'<item id="{key}" href="{name}"/>' for key, name in names.items())
    package = f"""<package><manifest>{items}</manifest><spine><itemref idref="gone" linear="no"/>
    <itemref idref="a"/><itemref idref="again"/><itemref idref="key" linear="no"/></spine>
    <guide><reference type="toc" href="a.xhtml"/></guide></package>"""
    members = {
        "OPS/p.opf": package,
        "OPS/a.xhtml": '<p>See <a href="key.xhtml">it</a>.</p><p><a href="key.xhtml"><p>It rained.',
        "OPS/key.xhtml": '<p><a href="a.xhtml">Six geese.</a></p>',
    }
    assert lines(write_epub(tmp_path / "a.epub", members)) == "See it.||It rained.||Six geese."


@pytest.mark.parametrize("address", [NAME, quote(NAME), quote(unicodedata.normalize("NFD", NAME))])
@pytest.mark.parametrize("stored", [NAME, NAME.upper(), unicodedata.normalize("NFD", NAME), None])
def test_a_chapter_is_found_however_its_name_is_spelled(tmp_path, address, stored):
    # A name in ASCII is stored without the flag for UTF-8.
    stand_in = "#" * len(NAME.encode())
    path = write_epub(tmp_path / "a.epub", {f"OPS/{stored or stand_in}": "<p>Two.</p>"}, address)
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), NAME.encode()))
    assert lines(path) == "First.||Two."


def test_cdata_and_pop_up_notes_are_text(tmp_path):
    page = """<html><head><script/></head><body><p>One <![CDATA[< two & three]]>.<a
    epub:type="noteref" href="#n2">b</a></p><aside hidden="" epub:type="footnote">
    <p>A note.</p></aside>
    <aside id="n2">Another.</aside><span hidden=""/><aside>A sidebar.</aside></body></html>"""
    path = write_epub(tmp_path / "a.epub", {"OPS/a.xhtml": page})
    assert lines(path) == "One < two & three.||A note.||Another.||A sidebar.||Second part."


def test_linked_sheets_apply(tmp_path):
    members = {
        "OPS/a.xhtml": """<link rel="stylesheet" href="css/a.css"/><link href="gone.css"/>
        <p>10<span class="up">6</span> cells.<span epub:type="x">Hidden.</span></p>""",
        "OPS/css/a.css": '.up { vertical-align: super } [epub|type~="x"] { display: none }',
    }
    assert lines(write_epub(tmp_path / "a.epub", members)) == "10⁶ cells.||Second part."


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.xhtml"/></e>'}, "DRM"),
        ({"OPS/a.xhtml": "Word. " * 1000}, "limit"),
        ({"OPS/a.xhtml": None}, "lacks OPS/a.xhtml"),
    ],
)
def test_refusals(tmp_path, monkeypatch, changes, message):
    monkeypatch.setattr(archive, "MAX_TEXT_BYTES", 5000)
    with pytest.raises(MosesprepError, match=message):
        lines(write_epub(tmp_path / "book.epub", changes))
