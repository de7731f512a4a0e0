"""Commands on corpora in the forms that people keep them in."""

import lzma
import os

import pytest

from mosesprep.text.lines import read_lines, write_lines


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


@pytest.mark.parametrize("saved_as", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_normalize_converts_however_the_file_was_saved(run, saved_as):
    given = "ng\xadêi ë mét lµng nhá\n".encode(saved_as)
    assert run("normalize", "--from", "TCVN3", stdin=given).out == "người ở một làng nhỏ\n"
    assert "--encoding tcvn3" in run("lowercase", stdin=given).err


def test_a_filter_unpacks_standard_input(run):
    assert run("lowercase", stdin=lzma.compress("Đi.\n".encode())).out == "đi.\n"


@pytest.mark.parametrize(
    "command",
    ["clean c en vi out/c 1 80 out/kept", "hold-out c -o out/c", "build-lm c.vi -o out/lm"],
)
def test_what_is_made_from_a_private_corpus_is_private(run, sample, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    for language in ("en", "vi"):
        write_lines(f"c.{language}", read_lines(sample / f"train.{language}"))
    (tmp_path / "c.vi").chmod(0o600)
    assert run(*command.split()).status == 0
    assert {entry.stat().st_mode & 0o777 for entry in os.scandir("out")} == {0o600}
