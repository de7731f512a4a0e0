import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.books import files, reading
from mosesprep.books.reading import read_book
from mosesprep.errors import MosesprepError


@pytest.fixture
def read(tmp_path):
    """Return a text's sentences parted by `|`, and its paragraphs by `||`."""

    def read_text(text, language="en", **options):
        path = tmp_path / "book.txt"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return "|".join(read_book(path, language, **options).presplit_lines())

    return read_text


@pytest.fixture(params=["en", "vi"])
def story(request, sample):
    text = (sample / f"story.{request.param}.txt").read_text(encoding="utf-8")
    return text, request.param


def wrapped(text, width=60, between=("",), **options):
    paragraphs = text.strip().split("\n\n")
    return [
        line for part in paragraphs for line in (*textwrap.wrap(part, width, **options), *between)
    ]


def paged(lines, page, height=14):
    starts = enumerate(range(0, len(lines), height), 1)
    return "".join(page.format(n=n, body="\n".join(lines[at : at + height])) for n, at in starts)


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda text: "\n".join(wrapped(text)),
        lambda text: "\n".join(wrapped(text, between=(), initial_indent="    ")),
        lambda text: "\n\n".join(wrapped(text)),
        lambda text: textwrap.indent("\r\n".join(wrapped(text)), "    "),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
    ],
)
def test_layout_and_encoding_change_nothing(read, story, lay_out):
    text, language = story
    assert read(lay_out(text), language) == read(text, language)


@pytest.mark.parametrize(
    "page",
    [
        "{body}\n\n{n}\n\f",
        "A TALE\n\n{body}\n\n- {n} -\n\f",
        "A Tale      {n}\n\n{body}\n\f",
        "A TALE\n\n{body}\n\nPage {n}\n\n",
        "{body}\n\n{n}\n\n",
    ],
)
def test_page_numbers_and_running_heads_go(read, story, page):
    text, language = story
    sentences = read(paged(wrapped(text, 44), page, height=11), language)
    assert sentences.replace("||", "|") == read(text, language).replace("||", "|")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bà mở\n\n- 17 -\n\x0ccánh cửa.", "Bà mở cánh cửa."),
        (
            "Chapter 1\nIt rained.\fChapter 2\nIt snowed.",
            "Chapter 1||It rained.||Chapter 2||It snowed.",
        ),
        (
            "Chapter 1\n\nOne.\fChapter 1\n\nTwo.\fChapter 1\n\nThree.",
            "Chapter 1||One.||Two.||Three.",
        ),
        ('"Yes."\nA.\f"Yes."\nB.', '"Yes."||A.||"Yes."||B.'),
        (
            "1\n\nIt rained.\n\nWe left.\n\n2\n\nIt snowed.",
            "1||It rained.||We left.||2||It snowed.",
        ),
        (
            "".join(f"Then try\n\ndisk{n}\n\nand wait.\n\n" for n in (1, 2, 3)),
            "||".join(f"Then try||disk{n}||and wait." for n in (1, 2, 3)),
        ),
        ("It was a wonder-\nful, well-\nknown place.", "It was a wonderful, well-known place."),
        ("A by-road is a by-\nroad.", "A by-road is a by-road."),
        ("They went to Lốt An-giơ-\nlét.", "They went to Lốt An-giơ-lét."),
        (
            "A self-\nmade, ill-\nfed, broad-\nbrimmed man.",
            "A self-made, ill-fed, broad-brimmed man.",
        ),
        ("An exam\xad\nple of it.", "An example of it."),
        ("“It’s a café.”".encode("cp1252"), "“It’s a café.”"),
    ],
)
def test_small_texts(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("saved_as", ["utf-8", "latin-1"])
@pytest.mark.parametrize(("text", "name"), [("mét lµng nhá", "TCVN3"), ("moät laøng nhoû", "VNI")])
def test_legacy_encodings_are_converted(run, tmp_path, text, name, saved_as):
    (tmp_path / "vi.txt").write_bytes(text.encode(saved_as))
    outcome = run("split", "-l", "vi", tmp_path / "vi.txt")
    assert outcome.out == "một làng nhỏ\n"
    assert name in outcome.err


@pytest.mark.parametrize("saved_as", ["utf-8", "latin-1"])
def test_a_book_that_is_legacy_only_in_part(read, saved_as):
    unicode = "Cô có nhà.\n\n" + "Trời mưa cả ngày.\n\n" * 40 + "Dài 5 µm.\n\n"
    parts = "Mét ng\xadêi ®Õn lµng nhá nµy.\n\n", "Moät ngöôøi ñeán laøng nhoû naøy.\n\n"
    for legacy in *parts, *(["".join(parts)] if saved_as == "utf-8" else []):
        result = read(unicode.encode() + legacy.encode(saved_as) + unicode.encode(), "vi")
        clean = "Một người đến làng nhỏ này.\n\n" * legacy.count(".")
        assert result == read(unicode + clean + unicode, "vi")


def test_a_legacy_encoding_may_be_named(read):
    assert read("lµng".encode("latin-1"), "vi", encoding="TCVN3") == "làng"
    assert read("“It’s a café.”".encode("cp1252"), encoding="tcvn3") == "“It’s a café.”"
    assert read("Cô có một làng.", "vi", encoding="vni") == "Cô có một làng."


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16", "utf-32"])
def test_unicode_that_looks_like_no_language_is_still_unicode(read, saved_as):
    text = "∑ᵢ xᵢ² ≤ √(α·β) ∀x∈ℝ ★★☆ ©®™"
    assert read(text.encode(saved_as)) == text


@pytest.mark.parametrize("title", ["Ch\xad¬ng 1", "Chöông 1"])
def test_one_word_that_no_language_has_is_enough(read, title):
    assert read(title, "vi") == "Chương 1"


def test_unicode_is_never_converted(read):
    assert read("Cá mè và cá rô dài ba mét.", "vi") == "Cá mè và cá rô dài ba mét."
    assert read("ng\xadêi trong lµng nhá", "vi") == "người trong làng nhỏ"


def test_an_unknown_encoding_is_refused_until_it_is_named(read):
    data = "Mô\u0323t ngươ\u0300i đê\u0301n la\u0300ng nho\u0309. ".encode("cp1258") * 20
    with pytest.raises(MosesprepError, match="--encoding"):
        read(data, "vi")
    assert read(data, "vi", encoding="cp1258").startswith("Một người đến làng nhỏ.|")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n\n", "is empty"),
        (bytes(range(9)) * 50, "not text"),
        ("Trời mưa.\nTôi về.\n".encode() + b"\xff", "line 3: byte 0xFF"),
        ("A\ncafé at 5 °C.".encode().replace(b"at", b"\x92t"), "line 2: byte 0x92"),
        (b"\xef\xbb\xbfIt\x92s.", "line 1: byte 0x92"),
        (b"word " * 30_000, "limit of 100,000 characters"),
    ],
    ids=["empty", "binary", "damaged", "few accents", "marked", "endless"],
)
def test_bad_files(read, data, message):
    with pytest.raises(MosesprepError, match=f"book.txt.*{message}"):
        read(data)


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-16", "cp1258"])
def test_a_named_encoding_does_not_garble_the_other_book(read, saved_as):
    assert read("“It’s a café.”".encode(saved_as), encoding="cp1258") == "“It’s a café.”"


def test_utf16_without_a_mark_is_read_when_named(read):
    assert read("It rained.".encode("utf-16-le"), encoding="UTF-16LE") == "It rained."
    with pytest.raises(MosesprepError, match="not valid utf-16-le"):
        read(b"a\0b", encoding="utf-16-le")


def test_project_gutenberg_matter_is_left_out(read):
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK A TALE ***"
    text = "It was _very_ late. _We left. Fast._ See max_len and min_len."
    book = "\n\n".join(
        ["Title: A Tale", marker.format("START"), text, marker.format("END"), "Terms."]
    )
    assert read(book) == "It was very late.|We left.|Fast.|See max_len and min_len."
    assert read(text).count("_") == text.count("_")


def test_size_limits(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_SENTENCES", 2)
    with pytest.raises(MosesprepError, match="limit of 2 sentences"):
        read("One. Two. Three.")
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 5)
    with pytest.raises(MosesprepError, match="limit"):
        read("One. Two.")


def test_presplit_lines_stay_as_they_are(read):
    assert read("a. B\u2028c\x0cd\n17\n \n\n- 3 -\r\n", presplit=True) == "a. B c d|17||- 3 -"


@given(st.text("abA .,?\n\f\t", max_size=200))
def test_no_letter_is_lost_and_split_output_reads_back(read, text):
    # Distinct lines, so that none is a running head.
    lines = text.replace("\f", "\n\f").split("\n")
    text = "\n".join(f"{line}{'z' * n}" if line.strip() else line for n, line in enumerate(lines))
    result = read(f"Go{text}")
    assert "".join(result.replace("|", "").split()) == "".join(f"Go{text}".split())
    assert read(result.replace("|", "\n"), presplit=True) == result


def test_a_folder_is_read_in_natural_order(tmp_path):
    for name in "10.txt", "2.md", "1.html", ".hidden.txt", "cover.jpg":
        (tmp_path / name).write_text(f"File {name}")
    book = read_book(tmp_path, "en")
    assert book.sentences == ["File 1.html", "File 2.md", "File 10.txt"]
    assert book.document_starts == [0, 1, 2, 3]
