import pytest

from mosesprep import MosesprepError, read_bilingual, read_book
from tests.unit.books.samples import write_docx

ENGLISH = ["The old mill", "Mr. Nguyễn lives in Hà Nội.", "Show me.", "Do you like Windows?"]
VIETNAMESE = ["Cối xay cũ", "Ông Nguyễn sống ở Hà Nội.", "Cho con xem.", "Bạn có thích Windows?"]
PAIRS = list(zip(ENGLISH, VIETNAMESE, strict=True))


def each(pattern, start=""):
    return start + "".join(pattern.format(*pair, at=n) for n, pair in enumerate(PAIRS))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("quoted.md", each("> {0}\n\n{1}\n\n")),
        ("table.md", each("| {0} | {1} |\n", "| | |\n|--|--|\n")),
        ("lines.txt", each("{0}\n{1}\n")),
        ("vietnamese-first.txt", each("{1}\n{0}\n\n")),
        ("tabs.txt", each("{0}\t{1}\n")),
        ("arrows.txt", each("{0} => {1}\n")),
        ("halves.txt", each("{0}\n\n") + each("{1}\n\n")),
        ("columns.html", each("<tr><td>{0}<td>{1}", "<table>")),
        ("film.srt", each("1\n00:0{at}:01,000 --> 00:0{at}:03,000\n{0}\n{1}\n\n")),
        ("pairs.tsv", each("{0}\t{1}\n")),
        ("vi.po", each('msgid "{0}"\nmsgstr "{1}"\n\n') + 'msgid "Not done"\nmsgstr ""\n'),
    ],
)
def test_each_language_becomes_a_book(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert [book.sentences for book in read_bilingual(tmp_path / name)] == [ENGLISH, VIETNAMESE]


@pytest.mark.parametrize("pattern", ["{0}\t{1}\r\n", "{1}\t{0}\n\n"])
def test_a_text_in_two_columns_is_read_by_its_columns(tmp_path, pattern):
    rows = [*PAIRS, ("Print", "In"), ("Tai", "Tai"), ("Not done", "")]
    (tmp_path / "a.txt").write_text("".join(pattern.format(*row) for row in rows), "utf-16")
    english, vietnamese = read_bilingual(tmp_path / "a.txt")
    assert list(zip(english.sentences, vietnamese.sentences, strict=True)) == rows[:-1]
    assert english.units == vietnamese.units == [range(n, n + 1) for n in range(6)]


def test_languages_may_take_turns_inside_a_paragraph(tmp_path):
    (tmp_path / "a.txt").write_text(
        "We came home late. Chúng tôi về TP. Huế muộn. She was reading. (Cô ấy đang đọc.)"
    )
    assert [book.sentences for book in read_bilingual(tmp_path)] == [
        ["We came home late.", "She was reading."],
        ["Chúng tôi về TP. Huế muộn.", "Cô ấy đang đọc."],
    ]


def test_a_document_in_one_language_is_refused(tmp_path):
    (tmp_path / "a.txt").write_text(each("{0}\n\n"))
    with pytest.raises(MosesprepError, match="next to no Vietnamese"):
        read_bilingual(tmp_path / "a.txt")


def test_a_file_of_pairs_is_no_book_in_one_language(tmp_path):
    (tmp_path / "vi.po").write_text(each('msgid "{0}"\nmsgstr "{1}"\n\n'))
    with pytest.raises(MosesprepError, match="holds both languages"):
        read_book(tmp_path / "vi.po", "en")


@pytest.mark.parametrize("ending", ["html", "docx"])
def test_the_rows_of_a_table_in_a_document_are_units(tmp_path, ending):
    terms = [("pen", "bút"), ("Menu", "Menu"), *PAIRS, ("the blue door", "cửa xanh"), PAIRS[1]]
    rows = [("Tools",), *((n, vi, en) for n, (en, vi) in enumerate(terms)), (9, "", "Left over")]
    cell, row, table = {
        "html": ("<td>{}", "<tr>{}", "<meta charset=utf-8><table>{}</table>"),
        "docx": ("<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>", "<w:tr>{}</w:tr>", "{}"),
    }[ending]
    text = table.format("".join(row.format("".join(map(cell.format, cells))) for cells in rows))
    path = tmp_path / f"terms.{ending}"
    if ending == "docx":
        write_docx(path, f"<w:tbl>{text}</w:tbl>")
    else:
        path.write_text(text, "utf-8")
    books = read_bilingual(path)
    assert list(zip(*(map(book.text, book.units) for book in books), strict=True)) == terms
    assert {"Tools", "Left over"} < set(books[0].sentences)
