"""`build-lm` and `build-tables` as commands."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RECORDED = Path(__file__).parents[2] / "recorded/moses_decoding"


@pytest.fixture
def arpa_of(run, tmp_path):
    def arpa_of(text, *options):
        assert run("build-lm", "-o", tmp_path / "lm", *options, stdin=text).status == 0
        return (tmp_path / "lm").read_text()

    return arpa_of


def test_build_lm_joins_texts_and_skips_reserved_words(run, arpa_of, tmp_path):
    (tmp_path / "one").write_text("<s> a b </s>\n\n")
    (tmp_path / "two").write_bytes(gzip.compress(b"b\rc <unk>\n"))
    outcome = run("build-lm", tmp_path / "one", tmp_path / "two", "-o", tmp_path / "joined")
    assert outcome.status == 0
    assert "3 in all" in outcome.err
    assert (tmp_path / "joined").read_text() == arpa_of("a b\n\nb c\n")


def test_repeated_lines_count_once_only_with_dedup(arpa_of):
    repeated = "a b\nb c\n a  b\na b\n"
    assert arpa_of(repeated, "--dedup") == arpa_of("a b\nb c\n") != arpa_of(repeated)


def test_build_lm_refuses_a_text_without_words(run, tmp_path):
    outcome = run("build-lm", "-o", tmp_path / "new/lm", stdin="\n \n")
    assert outcome.status == 1
    assert "no words" in outcome.err
    assert not list(tmp_path.iterdir())


def test_a_pipe_gets_the_text_alone(arpa_of):
    command = [sys.executable, "-m", "mosesprep", "build-lm", "-o", "/dev/stdout"]
    piped = subprocess.run(command, input="a b\n", capture_output=True, text=True, check=True)
    assert piped.stdout == arpa_of("a b\n")


@pytest.mark.parametrize("size", ["3", "1K", "99M", "lots", "-1G"])
def test_memory_needs_a_unit_and_some_size(run, tmp_path, size):
    outcome = run("build-lm", "-o", tmp_path / "lm", "--memory", size, stdin="a\n")
    assert outcome.status == 2
    assert "such as 800M" in outcome.err


@pytest.fixture
def build(run, tmp_path):
    corpus = [RECORDED / f"train.{ending}" for ending in ("en", "vi", "links")]

    def build(*options):
        return [
            run("build-tables", *corpus, "-o", tmp_path, *options),
            run("build-lm", corpus[1], "-o", tmp_path / "lm.gz", *options),
        ]

    return build


def test_a_model_without_text_translates_alike(run, build, tmp_path):
    def translated(*options):
        assert [outcome.status for outcome in build(*options)] == [0, 0]
        model = "--tables", tmp_path, "--lm", tmp_path / "lm.gz"
        assert run("configure", *model, "-o", tmp_path / "ini").status == 0
        return run("decode", "-f", tmp_path / "ini", RECORDED / "input.en").out

    expected = translated()
    assert expected
    assert translated("--text", "never", "-threads", 2, "--memory", "0.1gb") == expected
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {"ini", "lm.gz.mmap", "phrase-table.gz.mmap"}


def test_too_little_disk_stops_both_commands(build, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    for outcome in build():
        assert outcome.status == 1
        assert "of disk" in outcome.err
    assert not list(tmp_path.iterdir())
