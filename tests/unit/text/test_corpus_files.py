"""A corpus as one TSV or TMX file."""

import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.pipeline.layout import lay_out
from mosesprep.pipeline.settings import Inputs, Settings
from mosesprep.pipeline.sources import find_sources
from mosesprep.text.lines import read_lines, write_lines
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
    def pairs(name, content, languages=("en", "vi")):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(find_corpus(tmp_path / name, languages).rows())

    return pairs


def plain(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def spreadsheet(rows, **options):
    csv.writer(text := io.StringIO(), "excel-tab", **options).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("save", [plain, spreadsheet])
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
    ],
)
def test_tables_give_the_same_pairs(read, save, rows):
    assert read("c.tsv", save(rows)) == PAIRS


def test_saved_forms_of_a_table(read):
    assert read("c.txt", spreadsheet(PAIRS).encode("utf-16")) == PAIRS
    assert read("c.tsv.gz", gzip.compress(plain(PAIRS).encode())) == PAIRS
    assert read("c.TSV", spreadsheet(PAIRS, lineterminator="\r")) == PAIRS
    assert read("c.tsv", plain(PAIRS), ("vi", "en")) == [pair[::-1] for pair in PAIRS]


def test_marks_around_a_whole_cell_are_text_unless_a_program_would_add_them(read):
    rows = [("Yes, sir.", "Vâng, thưa ông."), ("Go.", "Đi.")]
    assert read("c.tsv", spreadsheet(rows, quoting=csv.QUOTE_ALL)) == rows
    assert read("c.tsv", '"Yes, sir."\t"Vâng, thưa ông."\nGo.\tĐi.\n') == rows
    assert read("c.tsv", plain([PAIRS[2], *rows])) == [PAIRS[2], *rows]


def test_a_break_inside_a_cell_is_a_space(read):
    rows = [("Go.", "Đi."), ("It\nrains.", "Trời mưa.")]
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
    ("name", "content", "message"),
    [
        ("c.tsv", "Go on.\tVa donc.\tĐi đi.\n", "columns 1 and 2 could each be English"),
        ("c.tsv", "Go on.\tVa donc.\n", "no column looks Vietnamese"),
        ("c.tsv", "en\tvi\tVietnamese\n", "line 1: columns 2 and 3 are each named"),
        ("c.tsv", "Go.,Đi.\n", "has no tabs"),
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


def test_what_align_writes_is_cleaned_and_held_out_as_its_line_files(run, sample, tmp_path):
    books = []
    for language, odd in ("en", '- He said "go" & left.'), ("vi", '- Anh nói "đi" & rời đi.'):
        books.append(tmp_path / f"book.{language}")
        write_lines(books[-1], [*read_lines(sample / f"test.{language}"), odd])
    flags = ["--tsv", "--tmx", "--presplit", "--method", "gale-church"]
    assert run("align", *books, "-o", tmp_path / "c", *flags).status == 0

    def outputs(name):
        assert run("clean", tmp_path / name, "en", "vi", tmp_path / "out1", 1, 80).status == 0
        held = ["-o", tmp_path / "out2", "--set", tmp_path / "out3"]
        assert run("hold-out", tmp_path / name, *held).status == 0
        return {path.name: path.read_text("utf-8") for path in tmp_path.glob("out*")}

    assert outputs("c.tsv") == outputs("c.tmx") == outputs("c")
    assert outputs("c")["out1.en"].endswith('\n- He said "go" & left.\n')


def test_a_stem_finds_its_one_file(read, tmp_path):
    read("c.tsv", plain(PAIRS))
    assert list(find_corpus(tmp_path / "c", ["en", "vi"]).rows()) == PAIRS
    (tmp_path / "c.tmx").touch()
    with pytest.raises(MosesprepError, match="name one in full"):
        find_corpus(tmp_path / "c", ["en", "vi"])


@pytest.mark.parametrize("direction", ["en-vi", "vi-en"])
def test_an_experiment_starts_from_each_side_of_a_table(read, tmp_path, direction):
    read("c.tsv", spreadsheet(PAIRS))
    inputs = Inputs(train=[tmp_path / "c.tsv"], dev=tmp_path / "c", tests=[tmp_path / "c.tsv"])
    settings = Settings(systems=("baseline",), direction=direction)
    lay_out(tmp_path / "out", inputs, find_sources(inputs, settings), settings)
    for name in ("corpus1", "dev", "test"):
        assert list(find_corpus(tmp_path / "out/input" / name, ["en", "vi"]).rows()) == PAIRS
