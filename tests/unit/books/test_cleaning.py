import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.books.layout.drawn_tables import with_cells_apart
from mosesprep.books.layout.lines import text_lines
from mosesprep.books.pdf.glued_syllables import with_syllables_apart
from mosesprep.books.reading import read_book
from mosesprep.errors import MosesprepError
from tests.unit.books.samples import lines, write_epub

STORY = ["Chapter 1", "It rained.", "Chapter 2", "It snowed.", "Chapter 3", "We left in 1990"]


@pytest.fixture(params=["txt", "html", "epub"])
def read(request, tmp_path):
    """Return the sentences of a book that has these paragraphs."""

    def sentences(paragraphs, language="en", **options):
        path, page = tmp_path / f"a.{request.param}", "".join(f"<p>{p}</p>" for p in paragraphs)
        if request.param == "epub":
            write_epub(path, {"OPS/a.xhtml": page, "OPS/text/b b.xhtml": ""})
        else:
            text = page if request.param == "html" else "\n\n".join(paragraphs)
            path.write_text(text, encoding="utf-8")
        return read_book(path, language, **options).sentences

    return sentences


@pytest.mark.parametrize(
    "contents",
    [
        ["Preface ....... iv", "Part One 1", "Rain . . . . . . 3", "Snow……… 17"],
        ["MỤC LỤC", "Mưa 3", "Tuyết 17", "Ra đi 40"],
        ["Contents", "Chapter 1. Rain", "Chapter 2. Snow", "Chapter 3. Away"],
    ],
)
def test_a_list_of_contents_goes(read, contents):
    assert read(contents + STORY) == STORY


def test_numbered_lines_that_come_again_as_headings_need_no_title(read):
    headings = [f"1.{n} The {name} day" for n, name in enumerate("ABCDEFGH", 1)]
    book = [text for heading in headings for text in (heading, "It rained.")]
    assert read([*headings, "A preface.", *book]) == ["A preface.", *book]


def test_what_only_looks_like_contents_stays(read):
    paragraphs = ["Contents", "Two shirts", "A hat", "Some bread", "He counted..... 3"]
    assert "".join(read(paragraphs)).replace(" ", "") == "".join(paragraphs).replace(" ", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Go.\n\n* * * * *\n\n---oOo---\n\n⁂\n\n“...”", "Go.||“...”"),
        ("We left--at dawn -- and--", "We left—at dawn — and—"),
        ("Run git log --all -- src now.", "Run git log --all -- src now."),
        ("Số phận của Milo[11] . Hết.[2][3] Rồi(1) đi.", "Số phận của Milo.|Hết.|Rồi đi."),
        ("Milo^[1] ran. ^[2]\n\n^[1] A Greek.", "Milo ran.||A Greek."),
        ("Milo [1] ran, as in [1].\n\n[1] A Greek.", "Milo ran, as in [1].||A Greek."),
        (
            "Set argv[0], argv[1], x[2] and [3] for ls(1).",
            "Set argv[0], argv[1], x[2] and [3] for ls(1).",
        ),
    ],
)
def test_marks(tmp_path, text, expected):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert lines(tmp_path / "a.txt") == expected


@pytest.mark.parametrize("named", ["(Read more at site.vn)", r".*site\.vn.*"])
def test_named_lines_go(read, named):
    paragraphs = ["It rained.", "(Read  more at site.vn)", "+ x +", "We left."]
    assert read(paragraphs, drop_lines=[named, "+ x +", "rained"]) == ["It rained.", "We left."]


def test_split_drops_a_line_inside_a_sentence(run, tmp_path):
    (tmp_path / "a.txt").write_text("The old man went down to the\nSAMPLE\nriver at dawn.")
    outcome = run("split", "-l", "en", tmp_path / "a.txt", "--drop-line", "SAMPLE")
    assert outcome.out == "The old man went down to the river at dawn.\n"
    assert "left out: 1" in outcome.err


@pytest.mark.parametrize(
    ("letters", "misread"),
    [("ảờộôữạềếơớàáọ", "3O<6G~~6Oo1|Q"), ("aeiouàáôơ", "\ue001" * 9)],
    ids=["OCR", "no letters for a font's codes"],
)
def test_a_garbled_book_is_refused(read, sample, letters, misread):
    text = (sample / "story.vi.txt").read_text(encoding="utf-8")
    garbled = text.translate(str.maketrans(letters, misread)).replace("<", "&")
    with pytest.raises(MosesprepError, match="garbled"):
        read(garbled.split("\n\n"), "vi")


@pytest.mark.parametrize("codes", ["DEFGHIJKLMNOPQRSTUVWXYZ[\\]", "%+,-!./0(12)3$#45'*\"67+89:"])
def test_letters_that_stand_for_others_are_refused(read, sample, codes):
    text = (sample / "story.en.txt").read_text(encoding="utf-8")
    with pytest.raises(MosesprepError, match="garbled"):
        read([text.translate(str.maketrans("abcdefghijklmnopqrstuvwxyz", codes))])


def test_some_garbled_words_are_reported(read, sample, caplog):
    text = (sample / "story.vi.txt").read_text(encoding="utf-8")
    read([*text.split("\n\n"), "Gõ ls, mkfs, ssh và x86 trên iMac. " * 20], "vi")
    assert "garbled" not in caplog.text
    read(text.translate(str.maketrans("àáâ", "{|}")).split("\n\n"), "vi")
    assert "of the words are garbled" in caplog.text


def test_one_garbled_chapter_is_reported(read, sample, caplog):
    text = (sample / "story.vi.txt").read_text(encoding="utf-8")
    read([*[text] * 9, text.translate(str.maketrans("àáâ", "{|}"))], "vi")
    assert "of the words are garbled" in caplog.text


@pytest.mark.parametrize(
    "table",
    [
        """┌─────┬──────────┐
        │     │the first │
        │Disks│and second│
        │     ├──────────┤
        │     │no others │
        ├─────┼──────────┤
        │C++  │          │
        └─────┴──────────┘""",
        """+-----+----------+
        |Disks|the first |
        |     |and second|
        |-----+----------|
        |     |no others |
        |C++  |          |
        +-----+----------+""",
    ],
)
def test_each_cell_of_a_drawn_table_is_a_paragraph(tmp_path, table):
    (tmp_path / "a.txt").write_text(f"You need:\n{table}\nand no more.", encoding="utf-8")
    cells = "Disks||the first and second||no others||C++"
    assert lines(tmp_path / "a.txt") == f"You need:||{cells}||and no more."


@pytest.mark.parametrize(
    ("wrapped", "expected"),
    [
        ("debian/\nrules and debian/rules", "debian/rules and debian/rules"),
        ("doc/\nindex.html or /\netc/hosts", "doc/index.html or /etc/hosts"),
        ("/var/log/\nduring the night", "/var/log/ during the night"),
    ],
)
def test_a_path_that_was_wrapped_at_a_slash(tmp_path, wrapped, expected):
    (tmp_path / "a.txt").write_text(f"The installer writes all of its notes to {wrapped}.")
    assert lines(tmp_path / "a.txt") == f"The installer writes all of its notes to {expected}."


def test_glued_syllables_are_parted_only_if_they_are_many():
    glued = "Tôi làmgì để tìmniềmvui? HLVcủa tôi cảmthấy áo xámvà cũ. Tâmsự."
    apart = "Tôi làm gì để tìm niềm vui? HLV của tôi cảm thấy áo xám và cũ. Tâm sự."
    others = "Làm gì, tìm niềm vui, HLV của ai, cảm thấy tâm sự và Barcelona."
    assert with_syllables_apart([glued, others]) == [apart, others]
    assert with_syllables_apart(["Đi một kilômét.", apart]) == ["Đi một kilômét.", apart]


@given(st.lists(st.lists(st.sampled_from(["", "a", "b c", "──"]), max_size=3), max_size=8))
def test_a_drawn_table_loses_no_word(rows):
    drawn = text_lines("\n".join(f"│{'│'.join(row)}│" for row in rows))
    before, after = (
        " ".join(line.text for line in each) for each in (drawn, with_cells_apart(drawn))
    )
    assert sorted(filter(str.isalpha, before)) == sorted(filter(str.isalpha, after))
