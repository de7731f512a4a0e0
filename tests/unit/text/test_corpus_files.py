"""A corpus as one file: a table, a translation memory or an archive."""

import csv
import gzip
import io
import lzma
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.text.lines import write_lines
from mosesprep.text.pairs import find_corpus

PAIRS = [
    ('"Go," he said.', '"Đi đi," anh nói.'),
    ("Tea & <cake>, please.", "Cho tôi trà & <bánh>."),
    ('"It rains."', '"Trời mưa."'),
    ('"Wait for me', '"Đợi tôi với'),
    ('at home."', 'ở nhà."'),
]


@pytest.fixture
def read(tmp_path):
    def pairs(name, content, languages=("en", "vi"), encoding=None):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(find_corpus(tmp_path / name, languages).rows(encoding))

    return pairs


def plain(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def spreadsheet(rows, **options):
    csv.writer(text := io.StringIO(), "excel-tab", **options).writerows(rows)
    return text.getvalue()


def commas(rows):
    return spreadsheet(rows, delimiter=",")


def semicolons(rows):
    return "\ufeff" + spreadsheet(rows, delimiter=";", quoting=csv.QUOTE_ALL)


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def archive(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return content.getvalue()


FORMS = {
    "plain.tsv": plain,
    "quoted.tsv": spreadsheet,
    "commas.csv": commas,
    "semicolons.csv": semicolons,
    "c.xlsx": workbook,
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    "rows",
    [
        PAIRS,
        [pair[::-1] for pair in PAIRS],
        [("en-US", "vi_VN"), *PAIRS],
        [("My corpus", ""), ("source", "target"), *PAIRS, ("", "")],
        [
            ("My corpus",),
            (),
            ("Tiếng Việt", "Note", "English text"),
            *((v, "a b", e) for e, v in PAIRS),
        ],
        [(f"SNT.{n}", "eng", e, v, "0.9") for n, (e, v) in enumerate(PAIRS)],
        [("English", "Vietnamese", *pair) for pair in PAIRS],
        [(str(n), "vi", v, str(n + 9), "en", e) for n, (e, v) in enumerate(PAIRS)],
        [("from", "to", "source", "target"), *(("eng", "vie", *pair) for pair in PAIRS)],
        [("vie", "eng", *PAIRS[0][::-1]), *(("eng", "vie", *pair) for pair in PAIRS[1:])],
        [*(("en", "vi", *pair) for pair in PAIRS), ("en", "fr", "Go.", "Va.")],
        [(*pair, f"Shared under a free licence by user {n}") for n, pair in enumerate(PAIRS)],
        [("daily life", *pair) for pair in PAIRS],
        [("Translator:", "Nguyễn Lan"), ("English", "Vietnamese"), *PAIRS],
    ],
)
def test_tables_give_the_same_pairs(read, name, rows):
    assert read(name, FORMS[name](rows)) == PAIRS


@pytest.mark.parametrize("first", [("Thank you.", "Cảm ơn."), ("Settings", "Cài đặt")])
def test_names_of_languages_below_a_pair_are_a_pair(read, first):
    rows = [first, ("English", "Tiếng Việt"), ("Hello.", "Chào bạn.")]
    assert read("c.tsv", plain(rows)) == rows


def test_a_first_pair_that_mentions_the_languages_is_no_header(read):
    rows = [("We teach English", "Họ học tiếng Việt"), *PAIRS]
    assert read("c.csv", commas(rows)) == rows
    assert read("c.csv", commas([("English", "Nghĩa tiếng Việt"), *PAIRS])) == PAIRS
    assert read("c.csv", commas([("Từ tiếng Anh", "Nghĩa tiếng Việt"), *PAIRS])) == PAIRS


def test_a_cell_may_be_as_long_as_a_line(read):
    rows = [("Go, " * 50_000 + "go.", "Đi.")]
    assert read("c.csv", commas([("en", "vi"), *rows])) == rows


@pytest.mark.parametrize(
    "content",
    [
        "Yes, sir.;Vâng, thưa ông.;0,5\r\nWell, go.;Thôi, đi đi.;0,9\r\n",
        "sep=;\nYes, sir.;Vâng, thưa ông.\nWell, go.;Thôi, đi đi.\n",
        '"Yes, sir.", "Vâng, thưa ông."\r"Well, go.", "Thôi, đi đi."',
        "Yes, sir.\tVâng, thưa ông.\nWell, go.\tThôi, đi đi.\n",
    ],
)
def test_commas_in_sentences_are_not_the_separator(read, content):
    expected = [("Yes, sir.", "Vâng, thưa ông."), ("Well, go.", "Thôi, đi đi.")]
    assert read("c.csv", content) == expected


def test_a_workbook_gives_what_its_sheets_show(read, caplog):
    last = [("vi", "en"), ("Trời_x000D_\nmưa.", "It rains."), (2031, 2031.0), ("#N/A", "Lost.")]
    found = read("c.xlsx", workbook(PAIRS, [("Made by", "Lan")], [], last))
    assert found == [*PAIRS, ("It rains.", "Trời mưa."), ("2031", "2031"), ("Lost.", "")]
    assert "sheet 'Sheet1' is skipped" in caplog.text


def edited(content, *changes):
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    for old, new in changes:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return archive(parts)


def test_a_merged_cell_joins_its_rows(read):
    rows = [
        ("Topic", "en", "vi"),
        ("Home", "Sit. Eat.", "Ngồi."),
        (None, "unseen", "Ăn."),
        (None, "Get up", "Dậy rồi đi."),
        (),
        (None, "and go."),
        (None, "No.", "Không."),
    ]
    areas = b"".join(b'<mergeCell ref="%b"/>' % area for area in (b"A2:A7", b"C4:C6", b"B2:B3"))
    merged = b"</sheetData>", b"</sheetData><mergeCells>%b</mergeCells>" % areas
    expected = [("Sit. Eat.", "Ngồi. Ăn."), ("Get up and go.", "Dậy rồi đi."), ("No.", "Không.")]
    assert read("c.xlsx", edited(workbook(rows), merged)) == expected


def test_a_formula_without_a_value_is_named_if_it_is_needed(read):
    assert read("c.xlsx", workbook([(*pair, "=LEN(A1)") for pair in PAIRS])) == PAIRS
    for rows in ([*PAIRS[:2], ("Go.", "=B1")], [("Go.",), (), ("Go.", "=B1")]):
        with pytest.raises(MosesprepError, match="the formula in B3 was never computed"):
            read("c.xlsx", workbook(rows))


@pytest.mark.parametrize(("value", "shown"), [("Đi.", "Đi."), ("", "")])
def test_a_formula_gives_its_value(read, value, shown):
    content = workbook([*PAIRS, ("Go.", "=C1")])
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        cell = re.search(rb'<c r="B6".*?</c>', book.read("xl/worksheets/sheet1.xml"))[0]
    computed = f'<c r="B6" t="str"><f>C1</f><v>{value}</v></c>'.encode()
    assert read("c.xlsx", edited(content, (cell, computed)))[-1] == ("Go.", shown)
    with pytest.raises(MosesprepError, match="B6 was never computed"):
        read("c.xlsx", edited(content, (cell, b'<c r="B6"><f>C1</f><v>0</v></c>')))


def test_a_strict_workbook_is_named(read):
    strict = b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"
    with pytest.raises(MosesprepError, match="is Strict Open XML"):
        read("c.xlsx", edited(workbook(PAIRS), strict))


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("big.tsv", {"big.tsv": plain(PAIRS)}),
        ("big.tsv.gz", {"big.tsv.gz": gzip.compress(plain(PAIRS).encode())}),
        (
            "big",
            {
                f"big.{c}.xz": lzma.compress(plain([p[n]] for p in PAIRS).encode())
                for n, c in enumerate(["en", "vi"])
            },
        ),
    ],
)
def test_no_kind_of_corpus_in_an_archive_is_passed_over(read, tmp_path, name, files):
    with pytest.raises(MosesprepError, match="name one corpus"):
        read("c.zip", archive({"small.en": "Go.", "small.vi": "Đi.", **files}))
    assert list(find_corpus(tmp_path / "c.zip" / name, ["en", "vi"]).rows()) == PAIRS


def test_archives_give_their_corpus(read, tmp_path):
    sides = {f"a/x.{code}": plain([p[n]] for p in PAIRS) for n, code in enumerate(["en", "vi"])}
    assert read("c.zip", archive({"README": "a", "x.ids": "1", **sides})) == PAIRS
    assert read("c.zip", archive({"_about.txt": "a", "vie.txt": plain(PAIRS)})) == PAIRS
    assert read("c.xlsx.zip", archive({"c.xlsx": workbook(PAIRS)})) == PAIRS
    with pytest.raises(MosesprepError, match=r"name one corpus, such as .*c\.zip/a/x"):
        read("c.zip", archive({**sides, "y.en": "Go.", "y.vi": "Đi."}))
    assert list(find_corpus(tmp_path / "c.zip/y", ["en", "vi"]).rows()) == [("Go.", "Đi.")]


def test_a_stem_finds_compressed_sides(tmp_path):
    (tmp_path / "c.en.xz").write_bytes(lzma.compress(b"Go.\n"))
    write_lines(tmp_path / "c.vi.bz2", ["Đi."])
    assert list(find_corpus(tmp_path / "c", ["en", "vi"]).rows()) == [("Go.", "Đi.")]


LEGACY = [("A small café © Zoë", "mét lµng nhá"), ("The way home", "®\xadêng vÒ nhµ")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.tsv", plain(LEGACY).encode("cp1252")),
        ("c.csv", commas(LEGACY)),
        ("c.xlsx", workbook(LEGACY)),
    ],
    ids=["bytes", "garbled", "workbook"],
)
def test_only_the_column_in_a_legacy_encoding_is_converted(read, name, content):
    expected = [(LEGACY[0][0], "một làng nhỏ"), (LEGACY[1][0], "đường về nhà")]
    assert read(name, content, encoding="tcvn3") == expected
    with pytest.raises(MosesprepError, match="--encoding"):
        read(name, content)


def test_saved_forms_of_a_table(read):
    assert read("c.txt", spreadsheet(PAIRS).encode("utf-16")) == PAIRS
    assert read("c.tsv.gz", gzip.compress(plain(PAIRS).encode())) == PAIRS
    assert read("c.TSV", spreadsheet(PAIRS, lineterminator="\r")) == PAIRS
    assert read("c.tsv", plain(PAIRS), ("vi", "en")) == [pair[::-1] for pair in PAIRS]


def test_marks_around_a_whole_cell_are_text_unless_a_program_would_add_them(read):
    rows = [("Yes, sir.", "Vâng, thưa ông."), ("Go.", "Đi.")]
    assert read("c.tsv", spreadsheet(rows, quoting=csv.QUOTE_ALL)) == rows
    speech = [('"Go home, Tom."', '"Về nhà đi, Tom."'), rows[1]]
    assert read("c.tsv", plain(speech)) == speech
    assert read("c.tsv", plain(speech[:1])) == speech[:1]
    excel = '"Yes, sir."\t"Vâng, thưa ông."\nGo.\tĐi.\n'
    assert read("c.tsv", excel * 10) == rows * 10
    assert read("c.tsv", plain([PAIRS[2], *rows])) == [PAIRS[2], *rows]


@pytest.mark.parametrize("gap", "\n\t")
def test_a_break_inside_a_cell_is_a_space(read, gap):
    rows = [("Go.", "Đi."), (f"It{gap}rains.", "Trời mưa.")]
    assert read("c.tsv", spreadsheet(rows)) == [rows[0], ("It rains.", "Trời mưa.")]


CELL = st.text('ađ", ', max_size=8).map(lambda text: f"{text.strip()}!")


@given(st.lists(st.tuples(CELL, CELL), max_size=6))
def test_what_a_spreadsheet_saves_comes_back(read, pairs):
    assert read("c.tsv", spreadsheet([("en", "vi"), *pairs])) == pairs


def memory(body, start=""):
    return f'<?xml version="1.0" encoding="UTF-8"?>{start}\n<tmx><body>{body}</body></tmx>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_memory_gives_its_text_without_codes_or_notes(read, encoding):
    body = """<tu><note>n</note><tuv xml:lang="fr"><seg>Va.</seg></tuv>
      <tuv xml:lang="VI-VN"><seg><bpt i="1">&lt;b></bpt>Đi<ept i="1">&lt;/b></ept>.</seg></tuv>
      <tuv lang="EN-US"><prop type="x">p</prop><seg><hi>Go</hi>
        now.</seg></tuv></tu><tu><tuv xml:lang="en"><seg>Alone.</seg></tuv></tu>"""
    content = memory(body, '<!DOCTYPE tmx SYSTEM "tmx14.dtd">').encode(encoding)
    assert read("c.tmx", content) == [("Go now.", "Đi."), ("Alone.", "")]


@pytest.mark.parametrize(
    ("segment", "shown"),
    [
        ("One<ph>&lt;br/></ph>two<ph>&lt;br/></ph>.", "One two."),
        ("Hi <ph>{0}</ph>, <ph>%d</ph> files", "Hi {0}, %d files"),
        ('Hi <ph x="1"/>, one<ph type="lb"/>two<ph/>three', "Hi {1}, one two three"),
        ('Hi <ph>&lt;x id="n" equiv-text="$name"/></ph>!', "Hi $name!"),
        ("<ph>&lt;b></ph>F<ph>&lt;/b></ph>ile<ut>\\tab </ut>Edit", "File Edit"),
        ("<bpt>&lt;td></bpt>a<ept>&lt;/td></ept><bpt>&lt;td></bpt>b", "a b"),
        ('See<ph>&lt;img alt="<sub>A map</sub>"></ph>this', "See this"),
        ("A<ph>&amp;nbsp;</ph>B <ph>&amp;amp;</ph> C", "A B & C"),
        ("<ph>&amp;lt;p&amp;gt;</ph>It<ph>&amp;amp;#39;</ph>s <ph>&amp;lt;</ph> 2", "It's < 2"),
    ],
)
def test_codes_keep_words_apart_and_placeholders_in_place(read, segment, shown):
    body = f'<tu><tuv lang="en"><seg>{segment}</seg></tuv></tu>'
    assert read("c.tmx", memory(body), ["en"]) == [(shown,)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.tsv", "Go on.\tVa donc.\tĐi đi.\n", "columns 1 and 2 could each be English"),
        ("c.tsv", "Go on.\tVa donc.\n", "no column looks Vietnamese"),
        ("c.tsv", "en\tvi\tVietnamese\n", "line 1: columns 2 and 3 are each named"),
        ("c.tsv", "Go, now. Đi.\n", "has no tabs"),
        ("c.tsv", "cat\tmèo đen\tneeds a check\n", "columns 1 and 3 could each be English"),
        ("c.csv", "en,vi\nYes, sir.,Vâng.\n", "line 2: 3 cells where others have 2"),
        ("c.csv", "en,vi,\nGo.,Đi.,\nNo, sir.,Không.,\n", "line 3: 4 cells where others have 3"),
        ("c.csv", "en,vi\nGo.,Đi.\n" + "No, sir.,Không.\n" * 3, "line 3: 3 cells where"),
        ("c.csv", "en,vi\n" + "1,Go.,Đi.\n" * 10, "the header is too short"),
        ("c.csv", 'en,vi\n"Go," he said.,Đi.\n', "line 2: a quoted cell"),
        ("c.csv", "en,vi\nIt rains.,Tr?i m?a.\n", "CSV UTF-8"),
        ("c.csv", "en,vi\n" + "Đi.,Go.\n" * 10, "named as English is Vietnamese"),
        ("c.xlsx", "en,vi\n", "no XLSX workbook"),
        ("c.xls", "", "save it as XLSX"),
        ("c.tsv", "en\tvi\nGo\ton.\tĐi.\n", "line 2: 3 cells where others have 2"),
        ("c.tsv", spreadsheet(PAIRS) + '"Go\tĐi.\n', "line 6: a quoted cell"),
        ("c.tmx", memory("<tu>"), "line 2: mismatched tag"),
        ("c.tmx", memory("")[:-6], "no element found"),
        ("c.tmx", memory("", '<!DOCTYPE tmx [<!ENTITY a "b">]>'), "no entity &a;"),
        (
            "c.tmx",
            memory('<tu><tuv lang="en"><seg/></tuv></tu>'),
            "no text in vi; its languages: en",
        ),
    ],
)
def test_what_is_unclear_or_damaged_is_named(read, name, content, message):
    with pytest.raises(MosesprepError, match=message):
        read(name, content)


def test_a_stem_finds_its_one_file(read, tmp_path):
    read("c.tsv", plain(PAIRS))
    assert list(find_corpus(tmp_path / "c", ["en", "vi"]).rows()) == PAIRS
    (tmp_path / "c.tmx").touch()
    with pytest.raises(MosesprepError, match="name one in full"):
        find_corpus(tmp_path / "c", ["en", "vi"])
