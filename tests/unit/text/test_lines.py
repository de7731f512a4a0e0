import bz2
import gzip
import lzma
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mosesprep.errors import MosesprepError
from mosesprep.text import lines
from mosesprep.text.files.compression import FORMATS
from mosesprep.text.lines import block_lines, read_blocks, read_lines, split_tokens, write_lines

LINES = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n\r\0\ufeff\x1f")))


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "corpus.vi"
        path.write_bytes(content)
        return path

    return save


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Trời\rmưa.\nTôi về.\r\n", ["Trời\rmưa.", "Tôi về."]),
        ("a\u2028b\x0cc\x85d\n", ["a\u2028b\x0cc\x85d"]),
        ("a\n\nlast", ["a", "", "last"]),
        ("a\rb\n", ["a\rb"]),
        ("a\rb\rc\nd\re", ["a\rb\rc", "d\re"]),
        ("BZh9 is text\n", ["BZh9 is text"]),
        ("", []),
        ("\ufeff", []),
    ],
)
def test_only_line_feeds_end_lines(saved, content, expected):
    assert list(read_lines(saved(content.encode()))) == expected


@given(
    LINES,
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(4, 40),
    st.booleans(),
)
def test_any_saved_form_and_block_size_gives_the_same_lines(saved, text, codec, end, size, packed):
    content = ("\ufeff" + "".join(line + end for line in text)).encode(codec)
    blocks = read_blocks(saved(gzip.compress(content) if packed else content), size=size)
    assert [line for block in blocks for line in block_lines(block)] == text


@given(LINES, st.sampled_from([f"out{ending}" for ending in (".txt", *FORMATS)]))
def test_written_lines_read_back(tmp_path, text, name):
    write_lines(tmp_path / name, text)
    assert list(read_lines(tmp_path / name)) == text


@pytest.mark.parametrize("size", [4, 1000])
def test_a_bad_byte_is_named_with_its_line(saved, size):
    with pytest.raises(MosesprepError, match=r"corpus\.vi, line 3: byte 0xFF"):
        list(read_blocks(saved(b"one\ntwo\nthr\xffee\n"), size=size))


def test_a_stated_encoding_is_used(saved):
    assert list(read_lines(saved(b"caf\xe9\n"), "cp1252")) == ["café"]


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        ("Hello.\n".encode("utf-16-le"), None, "UTF-16"),
        (b"a\n", "klingon", "unknown encoding"),
        (b"a\n", "base64", "unknown encoding"),
        ("mưa".encode()[:2], None, "line 1"),
        (gzip.compress(b"a\n" * 999)[:-9], None, "damaged gzip"),
        (lzma.compress(b"a\n" * 999)[:-9], None, "damaged xz"),
        (bz2.compress(b"a\n" * 999)[:-9], None, "damaged bzip2"),
        (b"PK\x03\x04 cut short", None, "damaged zip"),
        (gzip.compress(bytes(257) + b"ustar\0"), None, "is a tar archive"),
        (b"One.\rTwo.", None, "line 1: lines must end in LF or CRLF, not CR"),
        (b"One.\rTwo.\rThree.\n", None, "line 1: lines must end"),
        (b"One.\nTwo.\rThree.\r", None, "line 2: lines must end"),
        ("One.\rTwo.\r".encode("utf-16"), None, "lines must end"),
    ],
)
def test_unreadable_files_name_the_cause(saved, content, encoding, message):
    with pytest.raises(MosesprepError, match=message):
        list(read_lines(saved(content), encoding))


@pytest.mark.parametrize(("ending", "library"), [("gz", gzip), ("XZ", lzma), ("bz2", bz2)])
def test_an_output_is_compressed_as_it_is_named(tmp_path, ending, library):
    write_lines(tmp_path / f"out.{ending}", ["a"])
    assert library.decompress((tmp_path / f"out.{ending}").read_bytes()) == b"a\n"


def test_a_zip_must_hold_one_file(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "c.zip", "w") as archive:
        for name in ("text/", "text/a", "__MACOSX/text/._a"):
            archive.writestr(name, name)
    assert list(read_lines(path)) == ["text/a"]
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("b", "")
    with pytest.raises(MosesprepError, match=r"holds 2 files \(text/a, b\)"):
        list(read_lines(path))


def test_a_list_may_have_cr_line_ends(saved):
    assert list(read_lines(saved(b"a\rb\r"), cr_ends=True)) == ["a", "b"]


def test_an_endless_line_is_refused(saved, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 100)
    with pytest.raises(MosesprepError, match="line 2: longer than the limit"):
        list(read_blocks(saved(b"ok\n" + b"x" * 500), size=16))


def test_tokens_part_at_spaces_and_tabs_only():
    assert split_tokens(" a\t b\xa0c  d\re ") == ["a", "b\xa0c", "d\re"]
